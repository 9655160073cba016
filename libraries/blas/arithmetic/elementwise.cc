// Operations that make each element of a matrix from one or two others.
#include "libraries/blas/arithmetic/operations.h"

namespace gpurtc::blas {
namespace {

// A transposed input is read in squares of this side, which stay in the cache.
constexpr int64_t kSquare = 32;

// A factor of one changes no bit, so geam can copy or transpose exactly.
template <typename T>
T Scaled(T factor, Matrix<T> matrix, int64_t row, int64_t column) {
  if (factor == T(0)) return 0;
  const T value = matrix.Value(row, column);
  return factor == T(1) ? value : factor * value;
}

template <typename T>
void Geam(const Problem& p, int64_t first, int64_t columns) {
  const T alpha = Load<T>(p.alpha);
  const T beta = Load<T>(p.beta);
  const Matrix<T> a(p.a, p.transpose_a);
  const Matrix<T> b(p.b, p.transpose_b);
  const Matrix<T> c(p.c);
  const int64_t height = p.transposes_a() || p.transposes_b() ? kSquare : p.m;
  for (int64_t top = 0; top < p.m; top += height) {
    const int64_t bottom = std::min(top + height, p.m);
    for (int64_t j = first; j < first + columns; ++j) {
      for (int64_t i = top; i < bottom; ++i) {
        c(i, j) = beta != T(0) ? Scaled(alpha, a, i, j) + Scaled(beta, b, i, j)
                               : Scaled(alpha, a, i, j);
      }
    }
  }
}

template <typename T>
void Dgmm(const Problem& p, int64_t first, int64_t columns) {
  const Matrix<T> a(p.a);
  const Matrix<T> c(p.c);
  const Vector<T> x(p.x, p.is_left() ? p.m : p.n);
  for (int64_t j = first; j < first + columns; ++j) {
    for (int64_t i = 0; i < p.m; ++i)
      c(i, j) = a(i, j) * x[p.is_left() ? i : j];
  }
}

template <typename T>
void Repack(const Problem& p, int64_t first, int64_t columns) {
  for (int64_t j = first; j < first + columns; ++j) {
    const auto [top, bottom] = RowsOf(p.triangle, p.n, j);
    T* const full = &Matrix<T>(p.a)(top, j);
    T* const packed = p.b.As<T>() + PackedColumn(p.triangle, p.n, j) + top;
    if (p.operation == Operation::kTpttr) {
      std::copy_n(packed, bottom - top, full);
    } else {
      std::copy_n(full, bottom - top, packed);
    }
  }
}

}  // namespace

template <typename T>
void RunElementwise(const Problem& p, Threads threads) {
  const auto run = p.operation == Operation::kGeam   ? Geam<T>
                   : p.operation == Operation::kDgmm ? Dgmm<T>
                                                     : Repack<T>;
  threads.ForBlocks(
      p.n, kSquare, PassCost(p.m, p.n),
      [&](int64_t first, int64_t columns) { run(p, first, columns); });
}

GPURTC_FOR_EACH_TYPE(RunElementwise);

}  // namespace gpurtc::blas
