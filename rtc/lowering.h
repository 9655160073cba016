// Turns Clang's IR into the portable IR that ir/operations.h describes.
#ifndef GPURTC_RTC_LOWERING_H_
#define GPURTC_RTC_LOWERING_H_

#include <string>

#include "absl/status/status.h"
#include "rtc/compile_job.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc {

// Drops unused code and links device maths. What cannot be made portable is
// left in place, for MakeImage to report. `assembler_error` is for the image.
absl::Status LowerModule(const CompileJob& job, llvm::Module& module,
                         std::string& assembler_error);

}  // namespace gpurtc

#endif  // GPURTC_RTC_LOWERING_H_
