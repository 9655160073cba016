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

// Clang reads its list of attributes once, so call this before it first runs.
// Thread-safe.
void RegisterAttributes();

// Call this after the prelude is loaded and before the source is parsed.
// The result must be shown each token that the parser reads.
std::function<void(const clang::Token&)> RelaxClang(
    const LanguageRules& rules, clang::CompilerInstance& compiler);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_LENIENCY_H_
