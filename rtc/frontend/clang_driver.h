// Runs a command line as the clang++ command would, but compiles in this
// process. The linker and the assembler are the system's.
#ifndef GPURTC_RTC_FRONTEND_CLANG_DRIVER_H_
#define GPURTC_RTC_FRONTEND_CLANG_DRIVER_H_

#include <filesystem>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class CompilerInstance;
}  // namespace clang

namespace gpurtc {

// A command that does no more than RunDriver, for build systems that link by
// themselves.
inline constexpr char kDriverName[] = "gpurtc-clang";
std::filesystem::path DriverPath();

// Holds Clang's own headers, and the libraries that its code may call.
std::filesystem::path ResourceFolder();

// Does what the compiler's arguments ask for. False if that fails.
bool RunStandardAction(clang::CompilerInstance& compiler);

// Calls `compile` for each step that compiles. Appends the diagnostics to
// `log`; an error that it explains has no message.
absl::Status RunDriver(std::span<const std::string> arguments, std::string& log,
                       llvm::function_ref<bool(clang::CompilerInstance&)>
                           compile = RunStandardAction);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_CLANG_DRIVER_H_
