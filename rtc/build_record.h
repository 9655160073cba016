// How a translation unit was compiled, so that a tool can preprocess it again
// as another vendor's compiler would. It travels as text in the flags of the
// unit's debug information, which images without it simply lack.
#ifndef GPURTC_RTC_BUILD_RECORD_H_
#define GPURTC_RTC_BUILD_RECORD_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpurtc {

// The kind of metadata on the result of a shift that the compiler has clamped.
inline constexpr char kClampedShiftMark[] = "gpurtc.clamped_shift";

struct BuildRecord {
  std::string main_file{};
  // Clang's: -D, -U, -include and the search path, with the vendor's macros.
  std::vector<std::string> preprocessor_arguments{};
  // The vendor's options, at least those that have no effect here.
  std::vector<std::string> options{};
  // The text of source that is not on disk, by name.
  std::map<std::string, std::string> files{};
};

std::string WriteBuildRecord(const BuildRecord& record);

// Empty if `text` is anything else.
std::optional<BuildRecord> ReadBuildRecord(std::string_view text);

}  // namespace gpurtc

#endif  // GPURTC_RTC_BUILD_RECORD_H_
