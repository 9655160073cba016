// Lays a program out as files in memory, beside the real disk's.
#ifndef GPURTC_RTC_FRONTEND_VIRTUAL_FILES_H_
#define GPURTC_RTC_FRONTEND_VIRTUAL_FILES_H_

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "rtc/compile_job.h"

namespace gpurtc {

// The variable that points to what a name expression names is this and an
// index.
inline constexpr char kNameVariablePrefix[] = "__gpurtc_name_";

struct VirtualFiles {
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> file_system;
  // For Clang: the prelude, the search path and the main file.
  std::vector<std::string> arguments;
  // Spellings of #include, with their quotes or brackets, and the file that
  // each means wherever it stands.
  std::vector<std::pair<std::string, std::string>> aliases;
  size_t prelude_size = 0;
};

absl::StatusOr<VirtualFiles> LayOutProgram(const CompileJob& job);

// Only the source's first `size` bytes. The last part of each path that is
// looked for goes into `sought_names`.
absl::StatusOr<VirtualFiles> LayOutPrefix(const CompileJob& job, size_t size,
                                          std::set<std::string>& sought_names);

// The macros, headers and folders that come before the source.
std::string DescribeLayout(const CompileJob& job);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_VIRTUAL_FILES_H_
