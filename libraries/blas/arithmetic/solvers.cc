// LU factors, and the solutions and inverses that come from them. Pivots count
// from 1, and a null list of them means that no rows are exchanged.
#include <openblas64-pthread/f77blas.h>

#include <cmath>
#include <vector>

#include "libraries/blas/arithmetic/operations.h"

namespace gpurtc::blas {
namespace {

// The position of the first zero on the diagonal, from 1, or else 0.
template <typename T>
int32_t FirstZeroPivot(int64_t n, Matrix<T> lu) {
  for (int64_t i = 0; i < n; ++i) {
    if (lu(i, i) == T(0)) return static_cast<int32_t>(i + 1);
  }
  return 0;
}

template <typename T>
void Factor(int64_t n, Matrix<T> a, int32_t* pivots) {
  if (pivots != nullptr) {
    absl::InlinedVector<blasint, 32> wide(n);
    blasint order = n;
    blasint step = a.step;
    blasint info = 0;
    Pick<T>(sgetrf_, dgetrf_, cgetrf_, zgetrf_)(
        &order, &order, reinterpret_cast<Real<T>*>(a.first), &step, wide.data(),
        &info);
    std::ranges::copy(wide, pivots);
    return;
  }
  for (int64_t j = 0; j + 1 < n; ++j) {
    if (a(j, j) == T(0)) continue;
    for (int64_t i = j + 1; i < n; ++i) a(i, j) /= a(j, j);
    GPURTC_CBLAS2(ger, geru)(CblasColMajor, n - j - 1, n - j - 1, Pass(T(-1)),
                             &a(j + 1, j), 1, &a(j, j + 1), a.step,
                             &a(j + 1, j + 1), a.step);
  }
}

template <typename T>
bool HasSubnormalPivot(int64_t n, Matrix<T> a) {
  if constexpr (!kIsComplex<T>) {
    for (int64_t i = 0; i < n; ++i) {
      if (std::fpclassify(a(i, i)) == FP_SUBNORMAL) return true;
    }
  }
  return false;
}

template <typename T>
void SolveLeft(int64_t n, int64_t columns, Matrix<T> a, Triangle triangle,
               Diagonal diagonal, Matrix<T> b) {
  SolveTriangle(Side::kLeft, triangle, diagonal, n, columns, T(1), a, b);
}

template <typename T>
Outcome Solve(int64_t n, int64_t columns, Matrix<T> lu, const int32_t* pivots,
              Matrix<T> b) {
  const int64_t exchanges = pivots == nullptr ? 0 : n;
  if (std::any_of(pivots, pivots + exchanges,
                  [&](int32_t pivot) { return pivot < 1 || pivot > n; }))
    return Outcome::kBadPivot;
  const auto exchange = [&](int64_t i) {
    GPURTC_CBLAS(swap)(columns, &b(i, 0), b.step, &b(pivots[i] - 1, 0), b.step);
  };
  if (lu.transpose == Transpose::kNone) {
    for (int64_t i = 0; i < exchanges; ++i) exchange(i);
    SolveLeft(n, columns, lu, Triangle::kLower, Diagonal::kUnit, b);
    SolveLeft(n, columns, lu, Triangle::kUpper, Diagonal::kNonUnit, b);
  } else {
    SolveLeft(n, columns, lu, Triangle::kUpper, Diagonal::kNonUnit, b);
    SolveLeft(n, columns, lu, Triangle::kLower, Diagonal::kUnit, b);
    for (int64_t i = exchanges - 1; i >= 0; --i) exchange(i);
  }
  return Outcome::kDone;
}

// getri, matinv and trtri. It works on a copy of A, which may be C too.
template <typename T>
Outcome Invert(const Problem& p) {
  const int64_t n = p.n;
  std::vector<T> elements(n * n);
  const Matrix<T> a(elements.data(), n);
  const Matrix<T> c(p.c);
  for (int64_t j = 0; j < n; ++j) {
    const auto [first, last] = p.operation == Operation::kTrtri
                                   ? RowsOf(p.triangle, n, j)
                                   : RowRange{0, n};
    for (int64_t i = first; i < last; ++i) {
      if (i != j || p.diagonal != Diagonal::kUnit)
        a(i, j) = Matrix<T>(p.a)(i, j);
    }
  }
  for (int64_t j = 0; j < n; ++j) {
    for (int64_t i = 0; i < n; ++i) c(i, j) = i == j ? 1 : 0;
  }
  if (p.operation == Operation::kTrtri) {
    SolveLeft(n, n, a, p.triangle, p.diagonal, c);
    return Outcome::kDone;
  }
  std::vector<int32_t> own_pivots(n);
  const int32_t* pivots = p.x.As<int32_t>();
  if (p.operation == Operation::kMatinv) {
    Factor(n, a, own_pivots.data());
    pivots = own_pivots.data();
  }
  Store(p.result, FirstZeroPivot(n, a));
  return Solve(n, n, a, pivots, c);
}

}  // namespace

// OpenBLAS's trsm multiplies by a pivot's reciprocal, which may overflow. Its
// trsv divides, as cuBLAS's trsm and getrs do with real numbers.
template <typename T>
void SolveTriangle(Side side, Triangle triangle, Diagonal diagonal, int64_t m,
                   int64_t n, T alpha, Matrix<T> a, Matrix<T> b) {
  const bool is_left = side == Side::kLeft;
  const int64_t order = is_left ? m : n;
  if (diagonal == Diagonal::kUnit || !HasSubnormalPivot(order, a)) {
    return GPURTC_CBLAS(trsm)(CblasColMajor, ToCblas(side), ToCblas(triangle),
                              ToCblas(a.transpose), ToCblas(diagonal), m, n,
                              Pass(alpha), a.first, a.step, b.first, b.step);
  }
  const bool transposes = (a.transpose != Transpose::kNone) == is_left;
  const int64_t step = is_left ? 1 : b.step;
  for (int64_t i = 0; i < (is_left ? n : m); ++i) {
    T* const line = is_left ? &b(0, i) : &b(i, 0);
    for (int64_t j = 0; j < order; ++j) line[j * step] *= alpha;
    GPURTC_CBLAS(trsv)(CblasColMajor, ToCblas(triangle),
                       transposes ? CblasTrans : CblasNoTrans, CblasNonUnit,
                       order, a.first, a.step, line, step);
  }
}

template <typename T>
Outcome RunSolver(const Problem& p) {
  const Matrix<T> a(p.a, p.transpose_a);
  if (p.operation == Operation::kGetrs)
    return Solve(p.n, p.k, a, p.x.As<int32_t>(), Matrix<T>(p.b));
  if (p.operation != Operation::kGetrf) return Invert<T>(p);
  Factor(p.n, a, p.x.As<int32_t>());
  if (p.result.address != nullptr) Store(p.result, FirstZeroPivot(p.n, a));
  return Outcome::kDone;
}

GPURTC_FOR_EACH_TYPE(SolveTriangle);
GPURTC_FOR_EACH_TYPE(RunSolver);

}  // namespace gpurtc::blas
