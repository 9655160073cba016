// C = alpha * A + beta * B, where each matrix has a type and order of its own.
#include <array>

#include "libraries/blas/arithmetic/columns.h"

namespace gpurtc::blas {
namespace {

// It goes by squares of this side, so that rows are read from the cache too.
constexpr int64_t kSquare = 64;

template <typename T>
void TransformColumn(const Problem& p, int64_t row, int64_t column) {
  std::array<T, kSquare> a{}, b{};
  const size_t rows = std::min(kSquare, p.m - row);
  const T alpha = Load<T>(p.alpha);
  const T beta = Load<T>(p.beta);
  const std::span<T> sums(a.data(), rows);
  if (alpha != T(0)) LoadColumn(p.a, p.transpose_a, row, column, sums);
  if (beta != T(0))
    LoadColumn(p.b, p.transpose_b, row, column, std::span(b.data(), rows));
  for (size_t i = 0; i < rows; ++i) a[i] = alpha * a[i] + beta * b[i];
  Quantize(p.c.type, sums);
  StoreColumn(p.c, row, column, sums);
}

}  // namespace

template <typename T>
void RunTransform(const Problem& p, Threads threads) {
  threads.ForBlocks(p.n, kSquare, PassCost(p.m, p.n),
                    [&](int64_t first, int64_t columns) {
                      for (int64_t i = 0; i < p.m; i += kSquare) {
                        for (int64_t j = first; j < first + columns; ++j)
                          TransformColumn<T>(p, i, j);
                      }
                    });
}

GPURTC_FOR_EACH_TYPE(RunTransform);

}  // namespace gpurtc::blas
