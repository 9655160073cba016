// Reads and writes parts of the columns of a matrix of any type and order.
#ifndef GPURTC_LIBRARIES_BLAS_ARITHMETIC_COLUMNS_H_
#define GPURTC_LIBRARIES_BLAS_ARITHMETIC_COLUMNS_H_

#include <cmath>
#include <span>

#include "libraries/blas/arithmetic/operations.h"
#include "libraries/blas/orders.h"

namespace gpurtc::blas {

inline void* AddressOf(const Array& matrix, int64_t row, int64_t column) {
  return matrix.As<char>() +
         OffsetOf(matrix, row, column) * SizeOf(matrix.type);
}

// The row and column are those after the transpose.
template <typename T>
void LoadColumn(const Array& matrix, Transpose transpose, int64_t row,
                int64_t column, std::span<T> to) {
  const bool is_plain = transpose == Transpose::kNone;
  if (is_plain && matrix.order == Order::kColumns) {
    return ConvertRun(matrix.type, AddressOf(matrix, row, column), kTypeOf<T>,
                      to.data(), to.size());
  }
  for (T& value : to) {
    value =
        ConjugateIf(transpose == Transpose::kConjugateTranspose,
                    Load<T>(matrix, is_plain ? OffsetOf(matrix, row, column)
                                             : OffsetOf(matrix, column, row)));
    ++row;
  }
}

template <typename T>
void StoreColumn(const Array& matrix, int64_t row, int64_t column,
                 std::span<T> values) {
  if (matrix.order == Order::kColumns) {
    return ConvertRun(kTypeOf<T>, values.data(), matrix.type,
                      AddressOf(matrix, row, column), values.size());
  }
  for (const T& value : values)
    Store(matrix, value, OffsetOf(matrix, row++, column));
}

// If `type` is an integer, makes each value the nearest that it can hold.
template <typename T>
void Quantize(ElementType type, std::span<T> values) {
  if constexpr (!kIsComplex<T>) {
    if (type != ElementType::kInt8 && type != ElementType::kInt32) return;
    const double limit = type == ElementType::kInt8 ? 0x1p7 : 0x1p31;
    // A float rounds the largest int32 up, and so out of range.
    const T largest = std::min(T(limit - 1), std::nextafter(T(limit), T(0)));
    for (T& value : values) {
      value = std::isnan(value)
                  ? 0
                  : std::clamp(std::nearbyint(value), T(-limit), largest);
    }
  }
}

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_ARITHMETIC_COLUMNS_H_
