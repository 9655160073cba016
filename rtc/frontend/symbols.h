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

// The same for a command's pass, where they are those that the host's side
// registers.
Symbols ExportRegisteredSymbols(const CompileJob& job, llvm::Module& module);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_SYMBOLS_H_
