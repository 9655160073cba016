// The products that have a symmetric or triangular matrix.
#include "libraries/blas/arithmetic/operations.h"

namespace gpurtc::blas {
namespace {

constexpr int64_t kPanelWidth = 192;

// One product of an update, with n rows and n columns.
template <typename T>
struct Product {
  T alpha;
  Matrix<T> left;
  Matrix<T> right;
};

template <typename T>
absl::InlinedVector<Product<T>, 2> ProductsOf(const Problem& p) {
  if (p.a.address == nullptr) return {};
  const T alpha = Load<T>(p.alpha);
  if (p.operation == Operation::kGemmt) {
    return {
        {alpha, Matrix<T>(p.a, p.transpose_a), Matrix<T>(p.b, p.transpose_b)}};
  }
  const Transpose flip =
      p.conjugates ? Transpose::kConjugateTranspose : Transpose::kTranspose;
  const auto product = [&](T factor, const Array& left, const Array& right) {
    return Product<T>{
        factor, Matrix<T>(left, p.transposes_a() ? flip : Transpose::kNone),
        Matrix<T>(right, p.transposes_a() ? Transpose::kNone : flip)};
  };
  if (p.operation == Operation::kSyrk) return {product(alpha, p.a, p.a)};
  if (p.operation == Operation::kSyrkx) return {product(alpha, p.a, p.b)};
  return {product(alpha, p.a, p.b),
          product(ConjugateIf(p.conjugates, alpha), p.b, p.a)};
}

// A panel of columns is a rectangle that lies wholly in the triangle, and a
// square on the diagonal. That is made apart, and half of it is kept.
template <typename T>
void UpdatePanel(const Problem& p, std::span<const Product<T>> products,
                 int64_t first, int64_t width) {
  const Matrix<T> c(p.c);
  const T beta = Load<T>(p.beta);
  const int64_t row = p.is_upper() ? 0 : first + width;
  const int64_t rows = p.is_upper() ? first : p.n - row;
  const auto scratch = std::make_unique<T[]>(width * width);
  const Matrix<T> square(scratch.get(), width);
  for (int64_t j = first; j < first + width; ++j) {
    const auto [begin, end] = RowsOf(p.triangle, p.n, j);
    for (int64_t i = begin; i < end; ++i) c(i, j) = Term(beta, c(i, j));
  }
  for (const auto& [alpha, left, right] : products) {
    if (rows > 0) {
      Multiply(rows, width, p.k, alpha, left.From(row, 0), right.From(0, first),
               T(1), c.From(row, first));
    }
    Multiply(width, width, p.k, alpha, left.From(first, 0),
             right.From(0, first), T(1), square);
  }
  const Matrix<T> target = c.From(first, first);
  for (int64_t j = 0; j < width; ++j) {
    const auto [begin, end] = RowsOf(p.triangle, width, j);
    for (int64_t i = begin; i < end; ++i) target(i, j) += square(i, j);
    if (p.conjugates) target(j, j) = std::real(target(j, j));
  }
}

// The square matrix acts on each column from the left, or each row from the
// right, so any slice of those is a problem of its own.
template <typename T>
void ApplyToSlice(const Problem& p, int64_t first, int64_t size) {
  const int64_t m = p.is_left() ? p.m : size;
  const int64_t n = p.is_left() ? size : p.n;
  const auto slice = [&](const Array& array) {
    return Matrix<T>(array).From(p.is_left() ? 0 : first,
                                 p.is_left() ? first : 0);
  };
  const T alpha = Load<T>(p.alpha);
  Matrix<T> b = slice(p.b);
  if (p.operation == Operation::kSymm) {
    const Matrix<T> c = slice(p.c);
    return (p.conjugates ? GPURTC_CBLAS2(symm, hemm) : GPURTC_CBLAS(symm))(
        CblasColMajor, ToCblas(p.side), ToCblas(p.triangle), m, n, Pass(alpha),
        p.a.As<T>(), p.a.step, b.first, b.step, Pass(Load<T>(p.beta)), c.first,
        c.step);
  }
  if (p.operation == Operation::kTrsm) {
    return SolveTriangle(p.side, p.triangle, p.diagonal, m, n, alpha,
                         Matrix<T>(p.a, p.transpose_a), b);
  }
  if (p.c.address != p.b.address) {
    const Matrix<T> c = slice(p.c);
    for (int64_t j = 0; j < n; ++j) std::copy_n(&b(0, j), m, &c(0, j));
    b = c;
  }
  GPURTC_CBLAS(trmm)(CblasColMajor, ToCblas(p.side), ToCblas(p.triangle),
                     ToCblas(p.transpose_a), ToCblas(p.diagonal), m, n,
                     Pass(alpha), p.a.As<T>(), p.a.step, b.first, b.step);
}

}  // namespace

template <typename T>
void UpdateTriangle(const Problem& p, Threads threads) {
  const auto products = ProductsOf<T>(p);
  if (products.empty() && Load<T>(p.beta) == T(1)) return;
  threads.ForBlocks(p.n, kPanelWidth, ProductCost(p.n, p.n, p.k) / 2,
                    [&](int64_t first, int64_t width) {
                      UpdatePanel<T>(p, products, first, width);
                    });
}

template <typename T>
void ApplySquare(const Problem& p, Threads threads) {
  const int64_t order = p.is_left() ? p.m : p.n;
  threads.Split(
      p.is_left() ? p.n : p.m, ProductCost(p.m, p.n, order),
      [&](int64_t first, int64_t size) { ApplyToSlice<T>(p, first, size); });
}

GPURTC_FOR_EACH_TYPE(UpdateTriangle);
GPURTC_FOR_EACH_TYPE(ApplySquare);

}  // namespace gpurtc::blas
