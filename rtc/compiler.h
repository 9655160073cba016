// The stages from source text to an image.
#ifndef GPURTC_RTC_COMPILER_H_
#define GPURTC_RTC_COMPILER_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/image.h"
#include "rtc/compile_job.h"

namespace gpurtc {

struct Compilation {
  Image image;
  // One for each name expression; empty where the dialect gives it none.
  std::vector<std::string> lowered_names;
};

// Survives a crash in Clang or LLVM. A failure's message is what `log` does not
// already say. Thread-safe.
absl::StatusOr<Compilation> CompileToImage(CompileJob job, std::string& log);

// The two halves of a command's device pass, so that architectures for which
// the source reads the same can share the first.
class ParsedSource {
 public:
  // It may set `job.warp_size_is_constant`.
  static absl::StatusOr<ParsedSource> Parse(CompileJob& job, std::string& log);

  // Fails with kNotSupported if the source is valid, but uses an instruction
  // that gpurtc lacks.
  absl::StatusOr<Image> Lower(const CompileJob& job, std::string& log) const;

 private:
  struct State;

  std::shared_ptr<State> state_;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMPILER_H_
