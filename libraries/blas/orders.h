// Where each order keeps a matrix's elements.
#ifndef GPURTC_LIBRARIES_BLAS_ORDERS_H_
#define GPURTC_LIBRARIES_BLAS_ORDERS_H_

#include <cstdint>

#include "libraries/blas/problem.h"

namespace gpurtc::blas {

// The tiled orders cut a matrix into groups of this many columns, which lie a
// leading dimension apart.
inline constexpr int64_t kGroupColumns = 32;

constexpr int64_t OffsetOf(const Array& matrix, int64_t row, int64_t column) {
  const int64_t group = column / kGroupColumns * matrix.step;
  const int64_t inner = column % kGroupColumns;
  switch (matrix.order) {
    case Order::kColumns:
      return row + column * matrix.step;
    case Order::kRows:
      return column + row * matrix.step;
    case Order::kTilesOf1Row:
      return group + row * kGroupColumns + inner;
    case Order::kTilesOf8Rows:
      // The even rows come first, and four columns of each at a time.
      return group + (row / 8 * 8 + row % 2 * 4) * kGroupColumns +
             inner / 4 * 16 + row % 8 / 2 * 4 + inner % 4;
    case Order::kTilesOf32Rows:
      return group + inner +
             (row / 32 * 32 + row % 8 / 2 * 8 + row % 32 / 8 * 2 + row % 2) *
                 kGroupColumns;
  }
  __builtin_unreachable();
}

// A matrix's memory, as `count` runs of `length` adjacent elements.
struct Runs {
  int64_t length;
  int64_t count;
};

// Those of a tiled order include the padding of its last tiles.
constexpr Runs RunsOf(Order order, int64_t rows, int64_t columns) {
  if (order == Order::kColumns) return {rows, columns};
  if (order == Order::kRows) return {columns, rows};
  const int64_t height = order == Order::kTilesOf1Row    ? 1
                         : order == Order::kTilesOf8Rows ? 8
                                                         : 32;
  return {(rows + height - 1) / height * height * kGroupColumns,
          (columns + kGroupColumns - 1) / kGroupColumns};
}

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_ORDERS_H_
