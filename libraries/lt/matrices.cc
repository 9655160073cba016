#include "libraries/lt/matrices.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "libraries/blas/validation.h"
#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc::lt {

char LetterOf(int32_t type) {
  const blas::TypeName* const found = blas::FindType(type);
  return found == nullptr ? blas::kNoLetter : found->letter;
}

absl::StatusOr<ElementType> DecodeType(int32_t type, const char* owner) {
  if (LetterOf(type) != blas::kNoLetter) return blas::FindType(type)->type;
  return MakeRefusal(ErrorKind::kNotSupported,
                     "Lt does not support the data type %d, of %s.", type,
                     owner);
}

absl::StatusOr<blas::Transpose> DecodeTranspose(const Rules& rules,
                                                int32_t transpose) {
  const int64_t index = int64_t{transpose} - rules.no_transpose;
  if (index >= 0 && index <= 2) return static_cast<blas::Transpose>(index);
  return MakeRefusal(ErrorKind::kNotSupported,
                     "Lt does not support the transpose %d.", transpose);
}

absl::StatusOr<blas::Array> DecodeMatrix(const char* name, const Layout& layout,
                                         const Layout& result,
                                         const void* address) {
  if (std::min(layout.rows, layout.columns) < 0 ||
      std::max(layout.rows, layout.columns) > blas::kLargestSize) {
    return MakeError(ErrorKind::kInvalidSize, "%s is %d by %d.", name,
                     layout.rows, layout.columns);
  }
  if (layout.batch != result.batch || layout.batch_mode != result.batch_mode) {
    return MakeError(ErrorKind::kInvalidSize,
                     "The batch count or mode of %s is not the output's.",
                     name);
  }
  ASSIGN_OR_RETURN(const ElementType type, DecodeType(layout.type, name));
  if (layout.order < 0 ||
      layout.order > static_cast<int>(blas::Order::kTilesOf32Rows)) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Lt does not support the order %d.", layout.order);
  }
  if (layout.batch_mode != 0 && layout.batch_mode != 1) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Lt does not support the batch mode %d.",
                       layout.batch_mode);
  }
  if (layout.plane_offset != 0) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Lt does not support MATRIX_LAYOUT_PLANE_OFFSET.");
  }
  return blas::Array{.address = const_cast<void*>(address),
                     .step = layout.step,
                     .stride = layout.stride,
                     .type = type,
                     .spacing = layout.batch_mode == 0
                                    ? blas::Spacing::kStrided
                                    : blas::Spacing::kIndirect,
                     .order = static_cast<blas::Order>(layout.order)};
}

absl::Status CheckShape(const char* name, const Layout& layout,
                        blas::Transpose transpose, int64_t rows,
                        int64_t columns) {
  if (transpose != blas::Transpose::kNone) std::swap(rows, columns);
  if (layout.rows == rows && layout.columns == columns) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidSize, "%s is %d by %d, and not %d by %d.",
                   name, layout.rows, layout.columns, rows, columns);
}

bool HasNumber(std::string_view list, int32_t number) {
  return blas::HasPrefix(std::string(list) + ' ', absl::StrCat(number, " "));
}

}  // namespace gpurtc::lt
