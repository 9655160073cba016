// Makes Clang accept what the vendor's compiler does.
#ifndef GPURTC_RTC_FRONTEND_LENIENCY_H_
#define GPURTC_RTC_FRONTEND_LENIENCY_H_

#include <functional>

#include "mappings/dialect.h"

namespace clang {
class CompilerInstance;
class Token;
class VarDecl;
}  // namespace clang

namespace gpurtc {

// Adds gpurtc_host, gpurtc_device and gpurtc_shared, which are Clang's
// attributes without the rules that EDG lacks. Clang reads its list of
// attributes once, so call this before it first runs. Thread-safe.
void RegisterAttributes();

// Clang refuses a __shared__ object that has a constructor, which EDG just does
// not run. So a local one becomes __shared__ only here: after Clang's checks,
// and before code is generated.
void SettleSharedVariable(clang::VarDecl& variable);

// Call this after the prelude is loaded and before the source is parsed.
// The result must be shown each token that the parser reads.
std::function<void(const clang::Token&)> RelaxClang(
    const LanguageRules& rules, clang::CompilerInstance& compiler);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_LENIENCY_H_
