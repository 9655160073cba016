// The part of CheckTargetFeatures that follows code generation.
#ifndef GPURTC_RTC_FRONTEND_RULES_TARGET_FEATURES_H_
#define GPURTC_RTC_FRONTEND_RULES_TARGET_FEATURES_H_

#include "clang/Basic/Diagnostic.h"
#include "llvm/IR/Module.h"
#include "rtc/target.h"

namespace gpurtc {

// Reports each call in `module` that the source made of a built-in that the
// target lacks.
void RefuseMissingBuiltins(const Target& target, llvm::Module& module,
                           clang::DiagnosticsEngine& diagnostics);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_RULES_TARGET_FEATURES_H_
