// Decides which warnings are given, from the dialect, options and pragmas.
#ifndef GPURTC_RTC_FRONTEND_WARNINGS_H_
#define GPURTC_RTC_FRONTEND_WARNINGS_H_

#include "rtc/compile_job.h"

namespace clang {
class DiagnosticsEngine;
class Preprocessor;
}  // namespace clang

namespace llvm::vfs {
class FileSystem;
}  // namespace llvm::vfs

namespace gpurtc {

// Also applies what Clang's own arguments say of diagnostics.
void ChooseWarnings(const CompileJob& job, clang::DiagnosticsEngine& engine,
                    llvm::vfs::FileSystem& files);

// The vendor's pragmas: those that control warnings, and those that must not
// draw one. `job` must outlive the preprocessor.
void AddVendorPragmas(const CompileJob& job, clang::Preprocessor& preprocessor);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_WARNINGS_H_
