// Makes the vendor compiler's dialect readable by stock Clang.
#ifndef GPURTC_TOOLS_PTO_LINTER_DIALECT_H_
#define GPURTC_TOOLS_PTO_LINTER_DIALECT_H_

#include <string>
#include <string_view>

namespace clang {
class Decl;
class ExplicitCastExpr;
class SourceLocation;
class SourceManager;
}  // namespace clang

namespace gpurtc::pto {

// Definitions of the keywords, to be read before any source.
std::string KeywordDefinitions();

// Replaces the syntax that no macro can, and disarms the source's own
// definitions of the keywords. Every line keeps its number.
std::string ToStandardSyntax(const std::string& source);

// Whether any declaration of it was written with `keyword`: __tf__, __in__,
// __out__, __global__, PTO_INTERNAL or PTO_INST.
bool IsMarked(const clang::Decl& declaration, std::string_view keyword);

// Address spaces expand to nothing, so these read the text. The first looks
// from `start` up to the next '{' or ';'.
bool NamesAddressSpace(const clang::SourceManager& sources,
                       clang::SourceLocation start);
bool IsInGlobalMemory(const clang::Decl& parameter);
// Such as "__gm__"; empty if it names none.
std::string_view AddressSpaceOf(const clang::SourceManager& sources,
                                const clang::ExplicitCastExpr& cast);

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_DIALECT_H_
