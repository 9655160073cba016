// Refuses what Clang accepts and the vendor's compiler does not.
#ifndef GPURTC_RTC_FRONTEND_LANGUAGE_RULES_H_
#define GPURTC_RTC_FRONTEND_LANGUAGE_RULES_H_

#include <memory>

#include "rtc/compile_job.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
}  // namespace clang

namespace gpurtc {

// Reports errors through the context's diagnostics.
std::unique_ptr<clang::ASTConsumer> MakeRuleChecker(
    const CompileJob& job, clang::CompilerInstance& compiler);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_LANGUAGE_RULES_H_
