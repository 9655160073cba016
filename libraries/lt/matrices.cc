#include "libraries/lt/matrices.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc::lt {
namespace {

struct TypeName {
  int32_t number;  // In cudaDataType, which every vendor follows.
  char letter;
  ElementType type;
};

constexpr TypeName kTypes[] = {
    {0, 's', ElementType::kFloat},        {1, 'd', ElementType::kDouble},
    {2, 'h', ElementType::kHalf},         {3, 'q', ElementType::kInt8},
    {4, 'c', ElementType::kComplexFloat}, {5, 'z', ElementType::kComplexDouble},
    {10, 'i', ElementType::kInt32},       {14, 'b', ElementType::kBfloat16},
    {28, 'e', ElementType::kE4M3},        {29, 'f', ElementType::kE5M2},
    {1000, 'n', ElementType::kE4M3Fnuz},  {1001, 'o', ElementType::kE5M2Fnuz}};

const TypeName* FindType(int32_t number) {
  const auto* const found =
      std::ranges::find(kTypes, number, &TypeName::number);
  return found == std::end(kTypes) ? nullptr : found;
}

}  // namespace

char LetterOf(int32_t type) {
  const TypeName* const found = FindType(type);
  return found == nullptr ? '?' : found->letter;
}

absl::StatusOr<ElementType> DecodeType(int32_t type, const char* owner) {
  if (const TypeName* const found = FindType(type)) return found->type;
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
  // Larger ones fit in no memory, and would overflow.
  constexpr int64_t kLargestSize = int64_t{1} << 48;
  if (std::min(layout.rows, layout.columns) < 0 ||
      std::max(layout.rows, layout.columns) > kLargestSize) {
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

bool HasPrefix(std::string_view list, std::string_view start) {
  for (size_t at = list.find(start); at != list.npos;
       at = list.find(start, at + 1)) {
    if (at == 0 || list[at - 1] == ' ') return true;
  }
  return false;
}

bool HasNumber(std::string_view list, int32_t number) {
  return HasPrefix(std::string(list) + ' ', absl::StrCat(number, " "));
}

}  // namespace gpurtc::lt
