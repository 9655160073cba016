// What a type's spelling says, in a template too.
#ifndef GPURTC_TOOLS_PTO_LINTER_TYPES_H_
#define GPURTC_TOOLS_PTO_LINTER_TYPES_H_

#include <string_view>

#include "absl/functional/function_ref.h"

namespace clang {
class CXXRecordDecl;
class QualType;
}  // namespace clang

namespace gpurtc::pto {

// If `type` is written `X::member`, through any aliases, the type X; else null.
clang::QualType OwnerOfMemberType(clang::QualType type,
                                  std::string_view member);

// Whether it is some tile's TileDType, or a reference to that.
bool IsTileData(clang::QualType type);

// Whether something that is declared so takes an address, and not the data.
bool TakesAddress(clang::QualType type);

// Without references, pointers and array bounds.
clang::QualType Innermost(clang::QualType type);

// The definition of the innermost type's class, or of its template. May be
// null.
const clang::CXXRecordDecl* ClassOf(clang::QualType type);

// The nearest of a class, which may be null, and its bases that passes `test`.
const clang::CXXRecordDecl* FindInHierarchy(
    const clang::CXXRecordDecl* record,
    absl::FunctionRef<bool(const clang::CXXRecordDecl&)> test);

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_TYPES_H_
