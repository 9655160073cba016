// The libraries of mappings/apis/, as the generator describes them.
#ifndef GPURTC_TRANSLATE_LIBRARY_H_
#define GPURTC_TRANSLATE_LIBRARY_H_

#include <span>

#include "support/error.h"
#include "translate/generated/forward.h"

namespace gpurtc {

using Library = gpurtcApiLibrary;

// Null if the library has no such code.
const gpurtcNamedCode* FindCode(const Library& library, int code);

// An error that the library has no code for becomes its internal error.
int CodeFor(const Library& library, gpurtcError error);

// Those that were built with the core. The unified API's comes first.
std::span<const Library* const> BuiltinLibraries();

gpurtcError UnifiedError(ErrorKind kind);

}  // namespace gpurtc

#endif  // GPURTC_TRANSLATE_LIBRARY_H_
