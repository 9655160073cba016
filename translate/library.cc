#include "translate/library.h"

#include <algorithm>

// Generated.
extern "C" const gpurtcApiLibrary* const gpurtcBuiltinLibraries[];
extern "C" const size_t gpurtcBuiltinLibraryCount;

namespace gpurtc {

const gpurtcNamedCode* FindCode(const Library& library, int code) {
  const std::span codes(library.codes, library.code_count);
  const auto found = std::ranges::find(codes, code, &gpurtcNamedCode::code);
  return found == codes.end() ? nullptr : &*found;
}

int CodeFor(const Library& library, gpurtcError error) {
  const std::span errors(library.errors, library.error_count);
  const auto found = std::ranges::find(errors, error, &gpurtcErrorCode::error);
  return found != errors.end() ? found->code
                               : CodeFor(library, GPURTC_ERROR_INTERNAL);
}

std::span<const Library* const> BuiltinLibraries() {
  return {&gpurtcBuiltinLibraries[0], gpurtcBuiltinLibraryCount};
}

}  // namespace gpurtc
