// What the routines share: views of arrays, threads, and calls of OpenBLAS.
// `T` is always float, double or the complex form of one.
#ifndef GPURTC_LIBRARIES_BLAS_ARITHMETIC_COMMON_H_
#define GPURTC_LIBRARIES_BLAS_ARITHMETIC_COMMON_H_

#include <openblas64-pthread/cblas.h>

#include <algorithm>
#include <atomic>
#include <complex>
#include <cstdint>
#include <memory>
#include <new>
#include <tuple>
#include <type_traits>
#include <utility>

#include "absl/functional/function_ref.h"
#include "backends/routine.h"
#include "libraries/blas/problem.h"
#include "libraries/blas/scalars.h"

// OpenBLAS's routine for the type T, given its real and its complex name.
#define GPURTC_CBLAS2(real, complex) \
  Pick<T>(cblas_s##real, cblas_d##real, cblas_c##complex, cblas_z##complex)
#define GPURTC_CBLAS(name) GPURTC_CBLAS2(name, name)

// Defines a function template's code for each type.
#define GPURTC_FOR_EACH_TYPE(function)                  \
  template decltype(function<float>) function<float>;   \
  template decltype(function<double>) function<double>; \
  template decltype(function<std::complex<float>>)      \
      function<std::complex<float>>;                    \
  template decltype(function<std::complex<double>>)     \
      function<std::complex<double>>

namespace gpurtc::blas {

template <typename T>
using Real = decltype(std::real(T()));

template <typename T>
inline constexpr ElementType kTypeOf =
    kIsComplex<T>
        ? (sizeof(T) == 8 ? ElementType::kComplexFloat
                          : ElementType::kComplexDouble)
        : (sizeof(T) == 4 ? ElementType::kFloat : ElementType::kDouble);

template <typename T, typename... Functions>
constexpr auto Pick(Functions... functions) {
  return std::get<(kIsComplex<T> ? 2 : 0) + (sizeof(Real<T>) == 8 ? 1 : 0)>(
      std::tuple(functions...));
}

// CBLAS takes a real scalar by value, and a complex one by its address.
template <typename T>
auto Pass(const T& scalar) {
  if constexpr (kIsComplex<T>) {
    return &scalar;
  } else {
    return scalar;
  }
}

template <typename T>
T ConjugateIf(bool conjugates, T value) {
  if constexpr (kIsComplex<T>) {
    if (conjugates) return std::conj(value);
  }
  return value;
}

// `factor * value`, where a zero factor hides even a NaN.
template <typename T>
T Term(T factor, const T& value) {
  return factor == T(0) ? T(0) : factor * value;
}

constexpr CBLAS_TRANSPOSE ToCblas(Transpose transpose) {
  return transpose == Transpose::kNone        ? CblasNoTrans
         : transpose == Transpose::kTranspose ? CblasTrans
                                              : CblasConjTrans;
}
constexpr CBLAS_UPLO ToCblas(Triangle triangle) {
  return triangle == Triangle::kUpper ? CblasUpper : CblasLower;
}
constexpr CBLAS_DIAG ToCblas(Diagonal diagonal) {
  return diagonal == Diagonal::kUnit ? CblasUnit : CblasNonUnit;
}
constexpr CBLAS_SIDE ToCblas(Side side) {
  return side == Side::kLeft ? CblasLeft : CblasRight;
}

// With a negative increment, the first element has the highest address.
template <typename T>
struct Vector {
  Vector(const Array& array, int64_t size)
      : step(array.step),
        first(array.As<T>() + (step < 0 ? (1 - size) * step : 0)) {}

  T& operator[](int64_t i) const { return first[i * step]; }
  // What CBLAS takes as the address of `size` elements from the `i`th.
  T* Part(int64_t i, int64_t size) const {
    return &(*this)[step < 0 ? i + size - 1 : i];
  }

  int64_t step;
  T* first;
};

// Its indices are those after the transpose.
template <typename T>
struct Matrix {
  Matrix(T* first, int64_t step, Transpose transpose = Transpose::kNone)
      : first(first), step(step), transpose(transpose) {}
  explicit Matrix(const Array& array, Transpose transpose = Transpose::kNone)
      : Matrix(array.As<T>(), array.step, transpose) {}

  T& operator()(int64_t row, int64_t column) const {
    return transpose == Transpose::kNone ? first[row + column * step]
                                         : first[column + row * step];
  }
  T Value(int64_t row, int64_t column) const {
    return ConjugateIf(transpose == Transpose::kConjugateTranspose,
                       (*this)(row, column));
  }
  // The part that starts at that element.
  Matrix From(int64_t row, int64_t column) const {
    return {&(*this)(row, column), step, transpose};
  }

  T* first;
  int64_t step;
  Transpose transpose;
};

// The rows [first, last) that a column has within a triangle of order `n`.
struct RowRange {
  int64_t first;
  int64_t last;
};

constexpr RowRange RowsOf(Triangle triangle, int64_t n, int64_t column) {
  return triangle == Triangle::kUpper ? RowRange{0, column + 1}
                                      : RowRange{column, n};
}

// Where row 0 of a packed triangle's column would be.
constexpr int64_t PackedColumn(Triangle triangle, int64_t n, int64_t column) {
  return triangle == Triangle::kUpper ? column * (column + 1) / 2
                                      : column * (2 * n - column - 1) / 2;
}

template <typename T>
std::unique_ptr<T[]> Scratch(int64_t count) {
  return std::make_unique_for_overwrite<T[]>(count);
}

class Threads {
 public:
  using Body = absl::FunctionRef<void(int64_t first, int64_t size)>;

  explicit Threads(Executor* executor = nullptr) : executor_(executor) {}

  // Cuts [0, count) into a slice for each thread that the work is worth.
  // `cost` is that of it all, in multiplications of a matrix product.
  void Split(int64_t count, double cost, Body body) const {
    // Slices start on a cache line, and hold whole register tiles.
    constexpr int64_t kAlignment = 16;
    const int64_t wanted = ThreadsFor(cost);
    const int64_t even = (count + wanted - 1) / wanted;
    ForBlocks(count, (even + kAlignment - 1) / kAlignment * kAlignment, cost,
              body);
  }

  // The same, with slices of at most `size`.
  void ForBlocks(int64_t count, int64_t size, double cost, Body body) const {
    const auto run = [&](uint64_t first, uint64_t last) {
      for (auto i = static_cast<int64_t>(first); std::cmp_less(i, last); ++i)
        body(i * size, std::min(size, count - i * size));
    };
    if (count == 0) return;
    const int64_t blocks = (count + size - 1) / size;
    if (ThreadsFor(cost) == 1) return run(0, blocks);
    std::atomic<bool> is_out_of_memory = false;
    executor_->ForEach(blocks, [&](uint64_t first, uint64_t last) {
      try {
        run(first, last);
      } catch (const std::bad_alloc&) {
        is_out_of_memory = true;
      }
    });
    if (is_out_of_memory) throw std::bad_alloc();
  }

 private:
  int64_t ThreadsFor(double cost) const {
    // About 20 microseconds.
    constexpr double kLeastShare = 1 << 20;
    if (executor_ == nullptr || cost < 2 * kLeastShare) return 1;
    return static_cast<int64_t>(
        std::min<double>(cost / kLeastShare, executor_->threads()));
  }

  Executor* executor_;
};

constexpr double ProductCost(int64_t m, int64_t n, int64_t k) {
  return static_cast<double>(m) * static_cast<double>(n) *
         static_cast<double>(k);
}

// Of a pass over memory, which takes far longer for each element.
constexpr double PassCost(int64_t rows, int64_t columns = 1) {
  return ProductCost(rows, columns, 16);
}

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_ARITHMETIC_COMMON_H_
