// Writes Clang's diagnostics in each vendor's format.
#ifndef GPURTC_RTC_FRONTEND_DIAGNOSTICS_H_
#define GPURTC_RTC_FRONTEND_DIAGNOSTICS_H_

#include <memory>

#include "rtc/compile_job.h"

namespace clang {
class DiagnosticConsumer;
class DiagnosticOptions;
}  // namespace clang

namespace llvm {
class raw_ostream;
}  // namespace llvm

namespace gpurtc {

// All three arguments must outlive the result.
std::unique_ptr<clang::DiagnosticConsumer> MakeLogWriter(
    const CompileJob& job, clang::DiagnosticOptions& options,
    llvm::raw_ostream& log);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_DIAGNOSTICS_H_
