// The rules about an architecture's features that act outside a parse.
#ifndef GPURTC_RTC_FRONTEND_RULES_TARGET_FEATURES_H_
#define GPURTC_RTC_FRONTEND_RULES_TARGET_FEATURES_H_

#include "clang/Basic/Diagnostic.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Module.h"
#include "rtc/target.h"

namespace gpurtc {

// Reports each call in `module` that the source made of a built-in that the
// target lacks.
void RefuseMissingBuiltins(const Target& target, llvm::Module& module,
                           clang::DiagnosticsEngine& diagnostics);

// Makes __has_builtin answer as it does in a compilation, for a `compiler` that
// only preprocesses. `target` must outlive it.
void AnswerHasBuiltinWithoutParser(const Target& target,
                                   clang::CompilerInstance& compiler);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_RULES_TARGET_FEATURES_H_
