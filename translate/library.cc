#include "translate/library.h"

#include <algorithm>

namespace gpurtc {

const NamedCode* Library::FindCode(int code) const {
  const auto found = std::ranges::find(codes, code, &NamedCode::code);
  return found == codes.end() ? nullptr : &*found;
}

int Library::CodeFor(gpurtcError error) const {
  const auto found = std::ranges::find(errors, error, &gpurtcErrorCode::error);
  return found != errors.end() ? found->code : CodeFor(GPURTC_ERROR_INTERNAL);
}

}  // namespace gpurtc
