// Operations on vectors.
#include <cmath>
#include <numeric>

#include "absl/container/inlined_vector.h"
#include "libraries/blas/arithmetic/operations.h"

namespace gpurtc::blas {
namespace {

// A sum is made of sums of this many terms, so that it is about as accurate as
// a card's, and the same on any number of threads.
constexpr int64_t kTermsInPart = 1 << 14;

template <typename Sum, typename Function>
absl::InlinedVector<Sum, 1> SumsOfParts(int64_t n, Threads threads,
                                        Function sum_part) {
  absl::InlinedVector<Sum, 1> sums((n + kTermsInPart - 1) / kTermsInPart);
  threads.ForBlocks(n, kTermsInPart, PassCost(n),
                    [&](int64_t first, int64_t size) {
                      sums[first / kTermsInPart] = sum_part(first, size);
                    });
  return sums;
}

template <typename T>
T DotOfPart(Vector<T> x, Vector<T> y, int64_t first, int64_t size,
            bool conjugates) {
  T sum = 0;
  if (x.step != 1 || y.step != 1) {
    // OpenBLAS's loop for complex numbers would read past the last element.
    for (int64_t i = first; i < first + size; ++i)
      sum += ConjugateIf(conjugates, x[i]) * y[i];
  } else if constexpr (kIsComplex<T>) {
    (conjugates ? GPURTC_CBLAS2(dot, dotc_sub) : GPURTC_CBLAS2(dot, dotu_sub))(
        size, &x[first], 1, &y[first], 1, &sum);
  } else {
    sum = GPURTC_CBLAS2(dot, dotu_sub)(size, &x[first], 1, &y[first], 1);
  }
  return sum;
}

template <typename T>
std::complex<double> Dot(const Problem& p, Threads threads) {
  const Vector<T> x(p.x, p.n);
  const Vector<T> y(p.y, p.n);
  const auto sums = SumsOfParts<std::complex<double>>(
      p.n, threads, [&](int64_t i, int64_t size) {
        return Convert<std::complex<double>>(
            DotOfPart(x, y, i, size, p.conjugates));
      });
  return std::reduce(sums.begin(), sums.end());
}

template <typename T>
double Norm(const Problem& p, Threads threads) {
  const Vector<T> x(p.x, p.n);
  const bool is_sum = p.operation == Operation::kAsum;
  const auto of_part =
      is_sum ? Pick<T>(cblas_sasum, cblas_dasum, cblas_scasum, cblas_dzasum)
             : Pick<T>(cblas_snrm2, cblas_dnrm2, cblas_scnrm2, cblas_dznrm2);
  const auto parts = SumsOfParts<double>(
      p.n, threads,
      [&](int64_t i, int64_t size) { return of_part(size, &x[i], x.step); });
  return is_sum ? std::reduce(parts.begin(), parts.end())
                : cblas_dnrm2(std::ssize(parts), parts.data(), 1);
}

// Counts from 1, and passes over NaNs as cuBLAS does.
template <typename T>
int64_t IndexOfExtreme(const Problem& p) {
  const Vector<T> x(p.x, p.n);
  const Real<T> sign = p.operation == Operation::kAmax ? 1 : -1;
  int64_t index = 0;
  Real<T> best = 0;
  for (int64_t i = 0; i < p.n; ++i) {
    const Real<T> size =
        sign * (std::abs(std::real(x[i])) + std::abs(std::imag(x[i])));
    if (index == 0 ? !std::isnan(size) : size > best) {
      index = i + 1;
      best = size;
    }
  }
  return std::max(index, std::min<int64_t>(p.n, 1));
}

// OpenBLAS would turn a NaN times zero into zero, which cards do not.
template <typename T, typename Factor>
void Scale(Vector<T> x, int64_t first, int64_t size, Factor alpha) {
  for (int64_t i = first; i < first + size; ++i) x[i] *= alpha;
}

template <typename T>
void UpdatePart(const Problem& p, int64_t i, int64_t size) {
  const Vector<T> x(p.x, p.n);
  const Vector<T> y(p.y, p.n);
  switch (p.operation) {
    case Operation::kScal:
      if (IsComplex(p.alpha.type)) return Scale(x, i, size, Load<T>(p.alpha));
      return Scale(x, i, size, Load<Real<T>>(p.alpha));
    case Operation::kAxpy:
      return GPURTC_CBLAS(axpy)(size, Pass(Load<T>(p.alpha)), x.Part(i, size),
                                x.step, y.Part(i, size), y.step);
    case Operation::kCopy:
      return GPURTC_CBLAS(copy)(size, x.Part(i, size), x.step, y.Part(i, size),
                                y.step);
    case Operation::kSwap:
      return GPURTC_CBLAS(swap)(size, x.Part(i, size), x.step, y.Part(i, size),
                                y.step);
    case Operation::kRot: {
      const auto c = Load<Real<T>>(p.alpha);
      const T s = Load<T>(p.beta);
      for (int64_t j = i; j < i + size; ++j) {
        const T old_x = x[j];
        x[j] = c * old_x + s * y[j];
        y[j] = c * y[j] - ConjugateIf(true, s) * old_x;
      }
      return;
    }
    default:
      if constexpr (!kIsComplex<T>) {
        T parameters[5];
        ConvertRun(p.alpha.type, p.alpha.address, kTypeOf<T>, parameters, 5);
        Pick<T>(cblas_srotm, cblas_drotm)(size, x.Part(i, size), x.step,
                                          y.Part(i, size), y.step, parameters);
      }
  }
}

}  // namespace

template <typename T>
void RunLevel1(const Problem& p, Threads threads) {
  switch (p.operation) {
    case Operation::kAmax:
    case Operation::kAmin:
      return Store(p.result, IndexOfExtreme<T>(p));
    case Operation::kAsum:
    case Operation::kNrm2:
      return Store(p.result, Norm<T>(p, threads));
    case Operation::kDot:
      return Store(p.result, Dot<T>(p, threads));
    default:
      // With an increment of 0, every slice would write the same element.
      if (p.x.step == 0 || p.y.step == 0) threads = Threads();
      threads.Split(p.n, PassCost(p.n), [&](int64_t first, int64_t size) {
        UpdatePart<T>(p, first, size);
      });
  }
}

// It converts nothing, and so keeps even a NaN's bits.
bool TryNarrowMove(const Problem& p) {
  const bool swaps = p.operation == Operation::kSwap;
  if ((!swaps && p.operation != Operation::kCopy) ||
      SizeOf(p.x.type) != sizeof(uint16_t))
    return false;
  const Vector<uint16_t> x(p.x, p.n);
  const Vector<uint16_t> y(p.y, p.n);
  for (int64_t i = 0; i < p.n; ++i) {
    if (swaps) {
      std::swap(x[i], y[i]);
    } else {
      y[i] = x[i];
    }
  }
  return true;
}

template <typename T>
void MakeRotation(const Problem& p) {
  T& a = *p.x.As<T>();
  T& b = *p.y.As<T>();
  if constexpr (kIsComplex<T>) {
    const Real<T> norm = std::hypot(std::abs(a), std::abs(b));
    const bool swaps = a == T(0);
    const T direction = a / std::abs(a);
    Store(p.alpha, swaps ? 0 : std::abs(a) / norm);
    Store(p.beta, swaps ? T(1) : direction * std::conj(b) / norm);
    a = swaps ? b : direction * norm;
  } else if (p.operation == Operation::kRotg) {
    Pick<T>(cblas_srotg, cblas_drotg)(&a, &b, p.alpha.As<T>(), p.beta.As<T>());
  } else {
    Pick<T>(cblas_srotmg, cblas_drotmg)(p.a.As<T>(), p.b.As<T>(), &a, b,
                                        p.alpha.As<T>());
  }
}

GPURTC_FOR_EACH_TYPE(RunLevel1);
GPURTC_FOR_EACH_TYPE(MakeRotation);

}  // namespace gpurtc::blas
