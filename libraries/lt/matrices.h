// Turns the numbers in descriptors into the terms of a BLAS problem.
#ifndef GPURTC_LIBRARIES_LT_MATRICES_H_
#define GPURTC_LIBRARIES_LT_MATRICES_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "libraries/blas/problem.h"
#include "libraries/blas/types.h"
#include "libraries/lt/descriptors.h"
#include "libraries/lt/rules.h"

namespace gpurtc::lt {

// A data type's letter in the lists of Rules, or blas::kNoLetter.
char LetterOf(int32_t type);
// `owner` names what has the type.
absl::StatusOr<ElementType> DecodeType(int32_t type, const char* owner);

constexpr bool IsFloat8(ElementType type) {
  return SizeOf(type) == 1 && type != ElementType::kInt8;
}

constexpr bool IsTiled(const blas::Array& matrix) {
  return matrix.order > blas::Order::kRows;
}

absl::StatusOr<blas::Transpose> DecodeTranspose(const Rules& rules,
                                                int32_t transpose);

// `result` is the layout of the call's output, whose batch it must share.
absl::StatusOr<blas::Array> DecodeMatrix(const char* name, const Layout& layout,
                                         const Layout& result,
                                         const void* address);

absl::Status CheckShape(const char* name, const Layout& layout,
                        blas::Transpose transpose, int64_t rows,
                        int64_t columns);

// The list has spaces between its numbers.
bool HasNumber(std::string_view list, int32_t number);

}  // namespace gpurtc::lt

#endif  // GPURTC_LIBRARIES_LT_MATRICES_H_
