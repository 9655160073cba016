// Runs Clang in this process, from source text to unoptimised LLVM IR.
#ifndef GPURTC_RTC_FRONTEND_FRONTEND_H_
#define GPURTC_RTC_FRONTEND_FRONTEND_H_

#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/image.h"
#include "rtc/compile_job.h"

namespace clang {
class FrontendAction;
}  // namespace clang

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace gpurtc {

// What the host may look up. All of it has external linkage.
struct Symbols {
  std::vector<VariableInfo> variables;
  // One for each name expression; empty where the dialect gives it none.
  std::vector<std::string> lowered_names;
};

struct TranslationUnit {
  std::unique_ptr<llvm::Module> module;
  Symbols symbols;
  bool used_warp_size_macro = false;
};

struct Precompiled {
  std::string ast;
  size_t loaded_size = 0;  // With the prelude, which it builds on.
  // The last part of each path that was looked for, in memory or on disk.
  std::set<std::string> sought_names;
};

// Hostile source can crash Clang, so the next four run under a guard. Call
// this before that, on the thread's own stack.
void PrepareFrontEnd();

// Appends the diagnostics to `log`; an error that it explains has no message.
absl::StatusOr<TranslationUnit> RunFrontEnd(const CompileJob& job,
                                            llvm::LLVMContext& context,
                                            std::string& log);

// For a command's pass whose result is not device code. Its arguments say what
// to do: to preprocess, to check the syntax or to write an object file.
absl::Status RunPass(const CompileJob& job, std::string& log);

// Runs `action` on the file of a command's device pass.
absl::Status RunOnFile(const CompileJob& job, clang::FrontendAction& action,
                       std::string& log);

// Parses the options' macros and headers, and the source's first `size` bytes.
absl::StatusOr<Precompiled> Precompile(const CompileJob& job, size_t size,
                                       std::string& log);

// Jobs for which this is the same read the same text in the same way.
std::string FrontEndConfiguration(const CompileJob& job);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_FRONTEND_H_
