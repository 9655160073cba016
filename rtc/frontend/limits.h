// Stops Clang, in good order, once a compilation passes a limit.
#ifndef GPURTC_RTC_FRONTEND_LIMITS_H_
#define GPURTC_RTC_FRONTEND_LIMITS_H_

#include <functional>
#include <memory>

#include "rtc/budget.h"

namespace clang {
class ASTConsumer;
class Preprocessor;
class Token;
}  // namespace clang

namespace gpurtc {

// Takes Clang's one token watcher, and passes the parser's tokens on to `next`.
void LimitTokens(Budget& budget, clang::Preprocessor& preprocessor,
                 std::function<void(const clang::Token&)> next);

// For instantiating templates, which reads no tokens.
std::unique_ptr<clang::ASTConsumer> LimitInstantiation(
    Budget& budget, clang::Preprocessor& preprocessor);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_LIMITS_H_
