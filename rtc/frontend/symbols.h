// Decides which symbols the host can look up, and under what names.
#ifndef GPURTC_RTC_FRONTEND_SYMBOLS_H_
#define GPURTC_RTC_FRONTEND_SYMBOLS_H_

#include "absl/status/statusor.h"
#include "rtc/compile_job.h"
#include "rtc/frontend/frontend.h"

namespace clang {
class CodeGenerator;
}  // namespace clang

namespace gpurtc {

// Changes the generator's finished module. The AST must still be alive.
absl::StatusOr<Symbols> ExportSymbols(const CompileJob& job,
                                      clang::CodeGenerator& generator);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_SYMBOLS_H_
