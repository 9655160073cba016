// Runs Clang in this process, from source text to unoptimised LLVM IR.
#ifndef GPURTC_RTC_FRONTEND_FRONTEND_H_
#define GPURTC_RTC_FRONTEND_FRONTEND_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "rtc/compile_job.h"
#include "rtc/ir/image.h"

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

// Appends the diagnostics to `log`; an error that it explains has no message.
// Hostile source can crash Clang, so call this inside RunGuarded.
absl::StatusOr<TranslationUnit> RunFrontEnd(const CompileJob& job,
                                            llvm::LLVMContext& context,
                                            std::string& log);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_FRONTEND_H_
