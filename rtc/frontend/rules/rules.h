// The language rules: where a vendor's compiler takes what Clang refuses, or
// refuses what Clang takes. rules.cc says which dialects and passes have each.
// EDG makes the front end of NVIDIA's compilers.
#ifndef GPURTC_RTC_FRONTEND_RULES_RULES_H_
#define GPURTC_RTC_FRONTEND_RULES_RULES_H_

#include "rtc/frontend/rules/hooks.h"

namespace gpurtc {

// Call it after the prelude is loaded and before the source is parsed.
void InstallRules(RuleHooks& hooks);

// attributes.cc
void MergeExecutionSpaces(RuleHooks& hooks);

// constants.cc
void AllowDivisionByZero(RuleHooks& hooks);
void RefuseFalseAssertions(RuleHooks& hooks);

// device_warnings.cc
void SilenceDeviceCode(RuleHooks& hooks);

// execution_spaces.cc
void RequireExtendedLambda(RuleHooks& hooks);
void RequireRelaxedConstexpr(RuleHooks& hooks);
void RefuseHostArrays(RuleHooks& hooks);

// extensions.cc
void RefuseExtensions(RuleHooks& hooks);
void RefuseWhatGccLacks(RuleHooks& hooks);
bool GccLacks(unsigned extension);  // Takes the number of its diagnostic.
void RefuseClangBuiltins(RuleHooks& hooks);
void IgnoreVectorAttributes(RuleHooks& hooks);
void RefuseExceptions(RuleHooks& hooks);
void AllowHarmlessErrors(RuleHooks& hooks);
void AllowChainedComparisons(RuleHooks& hooks);
void RefuseUnicodeNames(RuleHooks& hooks);

// foreign_words.cc
void RefuseForeignWords(RuleHooks& hooks);

// host_code.cc
void RefuseHostCode(RuleHooks& hooks);
void RefuseLocalHostCode(RuleHooks& hooks);
void RefuseMismatchedOverrides(RuleHooks& hooks);
void AllowKernelRedeclarations(RuleHooks& hooks);

// inline_assembly.cc
void RespellAssembly(RuleHooks& hooks);
void CheckAssemblyOperands(RuleHooks& hooks);

// jumps.cc
void RelaxJumps(RuleHooks& hooks);
void AllowCasesInDeviceCode(RuleHooks& hooks);

// loop_pragmas.cc
void RelaxUnrollPragmas(RuleHooks& hooks);
void AllowPragmasInMacros(RuleHooks& hooks);

// pointer_casts.cc
void TrustPointerCasts(RuleHooks& hooks);

// pointer_comparisons.cc
void AllowOrderingAgainstZero(RuleHooks& hooks);

// printf_arguments.cc
void AllowClassesInPrintf(RuleHooks& hooks);

// qualifiers.cc
void CheckQualifiers(RuleHooks& hooks);
void RefuseStrayLaunchBounds(RuleHooks& hooks);

// redefinitions.cc
void AllowRedefiningBuiltins(RuleHooks& hooks);
void RefuseReusedCNames(RuleHooks& hooks);

// target_features.cc
// Whether Clang or our headers declare it, and not the program.
bool IsProvided(const RuleHooks& hooks, const clang::Decl& function);
void CheckTargetFeatures(RuleHooks& hooks);

// has_builtin.cc
void AnswerHasBuiltin(RuleHooks& hooks);

// template_errors.cc
void DelayTemplateErrors(RuleHooks& hooks);
void AllowOffsetFromNull(RuleHooks& hooks);

// variables.cc
void PreferHostInitializers(RuleHooks& hooks);
void AllowSharedObjects(RuleHooks& hooks);
void RefuseThreadLocal(RuleHooks& hooks);
void CheckDeviceVariables(RuleHooks& hooks);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_RULES_RULES_H_
