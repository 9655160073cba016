// Rewrites the tokens that mean more to a vendor's compiler than to Clang.
#ifndef GPURTC_RTC_FRONTEND_TOKEN_REWRITING_H_
#define GPURTC_RTC_FRONTEND_TOKEN_REWRITING_H_

#include <functional>

#include "mappings/assembly_spelling.h"

namespace clang {
class Preprocessor;
class Token;
}  // namespace clang

namespace gpurtc {

// The result must be given each token that the parser reads.
std::function<void(clang::Token&)> RewriteTokens(
    const AssemblySpelling::Table& constraints, bool follows_edg,
    clang::Preprocessor& preprocessor);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_TOKEN_REWRITING_H_
