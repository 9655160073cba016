// Refuses what Clang accepts and the vendor's compiler does not.
#ifndef GPURTC_RTC_FRONTEND_LANGUAGE_RULES_H_
#define GPURTC_RTC_FRONTEND_LANGUAGE_RULES_H_

#include "rtc/compile_job.h"

namespace clang {
class ASTContext;
}  // namespace clang

namespace gpurtc {

// Reports errors through the context's diagnostics.
void CheckLanguageRules(const CompileJob& job, clang::ASTContext& context);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_LANGUAGE_RULES_H_
