// Makes Clang accept what the vendor's compiler does.
#ifndef GPURTC_RTC_FRONTEND_LENIENCY_H_
#define GPURTC_RTC_FRONTEND_LENIENCY_H_

#include <functional>

#include "mappings/dialect.h"

namespace clang {
class CompilerInstance;
class Token;
}  // namespace clang

namespace gpurtc {

// Call this after the prelude is loaded and before the source is parsed.
// The result must be shown each token that the parser reads.
std::function<void(const clang::Token&)> RelaxClang(
    const Dialect& dialect, clang::CompilerInstance& compiler);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_LENIENCY_H_
