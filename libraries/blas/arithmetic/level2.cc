// Operations on a matrix and vectors.
#include "libraries/blas/arithmetic/operations.h"

namespace gpurtc::blas {
namespace {

// OpenBLAS would multiply by a zero beta in some of its routines.
template <typename T>
void ScaleY(const Problem& p, int64_t size) {
  const T beta = Load<T>(p.beta);
  if (beta == T(1)) return;
  const Vector<T> y(p.y, size);
  for (int64_t i = 0; i < size; ++i) y[i] = Term(beta, y[i]);
}

template <typename T>
void Gemv(const Problem& p, Threads threads) {
  const int64_t outputs = p.transposes_a() ? p.n : p.m;
  ScaleY<T>(p, outputs);
  const T alpha = Load<T>(p.alpha);
  const T one = 1;
  if (p.storage == Storage::kBand) {
    return GPURTC_CBLAS(gbmv)(CblasColMajor, ToCblas(p.transpose_a), p.m, p.n,
                              p.kl, p.ku, Pass(alpha), p.a.As<T>(), p.a.step,
                              p.x.As<T>(), p.x.step, Pass(one), p.y.As<T>(),
                              p.y.step);
  }
  const Matrix<T> a(p.a, p.transpose_a);
  const Vector<T> y(p.y, outputs);
  threads.Split(outputs, PassCost(p.m, p.n), [&](int64_t i, int64_t size) {
    GPURTC_CBLAS(gemv)(
        CblasColMajor, ToCblas(p.transpose_a), p.transposes_a() ? p.m : size,
        p.transposes_a() ? size : p.n, Pass(alpha), &a(i, 0), a.step,
        p.x.As<T>(), p.x.step, Pass(one), y.Part(i, size), y.step);
  });
}

// Where row 0 of a column of a full or packed triangle is, or would be.
template <typename T>
T* StoredColumn(const Problem& p, int64_t j) {
  return p.a.As<T>() + (p.storage == Storage::kPacked
                            ? PackedColumn(p.triangle, p.n, j)
                            : j * p.a.step);
}

// BLAS has no routine for a complex matrix that is symmetric, not Hermitian.
template <typename T>
void AddComplexSymmetricProduct(const Problem& p, T alpha) {
  const Vector<T> x(p.x, p.n);
  const Vector<T> y(p.y, p.n);
  for (int64_t j = 0; j < p.n; ++j) {
    const T* const column = StoredColumn<T>(p, j);
    const auto [first, last] = RowsOf(p.triangle, p.n, j);
    for (int64_t i = first; i < last; ++i) {
      y[i] += alpha * column[i] * x[j];
      if (i != j) y[j] += alpha * column[i] * x[i];
    }
  }
}

template <typename T>
void Symv(const Problem& p) {
  ScaleY<T>(p, p.n);
  const T alpha = Load<T>(p.alpha);
  if (kIsComplex<T> && !p.conjugates)
    return AddComplexSymmetricProduct(p, alpha);
  const T one = 1;
  const CBLAS_UPLO triangle = ToCblas(p.triangle);
  const T* const a = p.a.As<T>();
  const T* const x = p.x.As<T>();
  T* const y = p.y.As<T>();
  switch (p.storage) {
    case Storage::kFull:
      return GPURTC_CBLAS2(symv, hemv)(CblasColMajor, triangle, p.n,
                                       Pass(alpha), a, p.a.step, x, p.x.step,
                                       Pass(one), y, p.y.step);
    case Storage::kBand:
      return GPURTC_CBLAS2(sbmv, hbmv)(CblasColMajor, triangle, p.n, p.k,
                                       Pass(alpha), a, p.a.step, x, p.x.step,
                                       Pass(one), y, p.y.step);
    case Storage::kPacked:
      return GPURTC_CBLAS2(spmv, hpmv)(CblasColMajor, triangle, p.n,
                                       Pass(alpha), a, x, p.x.step, Pass(one),
                                       y, p.y.step);
  }
}

// trmv and trsv.
template <typename T>
void ApplyTriangle(const Problem& p) {
  const auto call = [&](auto multiply, auto solve, auto... matrix) {
    (p.operation == Operation::kTrmv ? multiply : solve)(
        CblasColMajor, ToCblas(p.triangle), ToCblas(p.transpose_a),
        ToCblas(p.diagonal), p.n, matrix..., p.x.As<T>(), p.x.step);
  };
  const T* const a = p.a.As<T>();
  switch (p.storage) {
    case Storage::kFull:
      return call(GPURTC_CBLAS(trmv), GPURTC_CBLAS(trsv), a, p.a.step);
    case Storage::kBand:
      return call(GPURTC_CBLAS(tbmv), GPURTC_CBLAS(tbsv), p.k, a, p.a.step);
    case Storage::kPacked:
      return call(GPURTC_CBLAS(tpmv), GPURTC_CBLAS(tpsv), a);
  }
}

template <typename T>
void Ger(const Problem& p, Threads threads) {
  const T alpha = Load<T>(p.alpha);
  const Matrix<T> a(p.a);
  const Vector<T> y(p.y, p.n);
  threads.Split(p.n, PassCost(p.m, p.n), [&](int64_t j, int64_t size) {
    (p.conjugates ? GPURTC_CBLAS2(ger, gerc) : GPURTC_CBLAS2(ger, geru))(
        CblasColMajor, p.m, size, Pass(alpha), p.x.As<T>(), p.x.step,
        y.Part(j, size), y.step, &a(0, j), a.step);
  });
}

// syr and syr2. Each column gains a multiple of x, and for syr2 one of y.
template <typename T>
void Syr(const Problem& p) {
  const bool has_y = p.operation == Operation::kSyr2;
  const T alpha = Load<T>(p.alpha);
  const Vector<T> x(p.x, p.n);
  const Vector<T> y(has_y ? p.y : p.x, p.n);
  for (int64_t j = 0; j < p.n; ++j) {
    T* const column = StoredColumn<T>(p, j);
    const auto [first, last] = RowsOf(p.triangle, p.n, j);
    const auto add = [&](const T& factor, Vector<T> vector) {
      GPURTC_CBLAS(axpy)(last - first, Pass(factor),
                         vector.Part(first, last - first), vector.step,
                         column + first, 1);
    };
    add(alpha * ConjugateIf(p.conjugates, y[j]), x);
    if (has_y) add(ConjugateIf(p.conjugates, alpha * x[j]), y);
    if (p.conjugates) column[j] = std::real(column[j]);
  }
}

}  // namespace

template <typename T>
void RunLevel2(const Problem& p, Threads threads) {
  switch (p.operation) {
    case Operation::kGemv:
      return Gemv<T>(p, threads);
    case Operation::kSymv:
      return Symv<T>(p);
    case Operation::kGer:
      return Ger<T>(p, threads);
    case Operation::kSyr:
    case Operation::kSyr2:
      return Syr<T>(p);
    default:
      return ApplyTriangle<T>(p);
  }
}

// As a product with one column, which converts its matrix in blocks, and not
// all at once.
template <typename T>
bool TryNarrowGemv(const Problem& p, Threads threads) {
  if (p.operation != Operation::kGemv || SizeOf(p.x.type) != sizeof(uint16_t) ||
      p.x.step != 1 || p.y.step != 1)
    return false;
  Problem product = p;
  product.operation = Operation::kGemm;
  product.m = p.transposes_a() ? p.n : p.m;
  product.k = p.transposes_a() ? p.m : p.n;
  product.n = 1;
  product.b = p.x;
  product.c = p.y;
  product.b.step = product.k;
  product.c.step = product.m;
  RunGemm<T>(product, threads);
  return true;
}

GPURTC_FOR_EACH_TYPE(RunLevel2);
GPURTC_FOR_EACH_TYPE(TryNarrowGemv);

}  // namespace gpurtc::blas
