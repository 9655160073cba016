// Complex arithmetic on numbers and on vectors of them, and roots of unity.
#ifndef GPURTC_LIBRARIES_FFT_COMPLEX_H_
#define GPURTC_LIBRARIES_FFT_COMPLEX_H_

#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

namespace gpurtc::fft {

// Unlike std::complex, it can hold vectors, and its product is only arithmetic.
template <typename V>
struct Complex {
  V re;
  V im;

  Complex operator+(Complex b) const { return {re + b.re, im + b.im}; }
  Complex operator-(Complex b) const { return {re - b.re, im - b.im}; }
  template <typename T>
  Complex operator*(Complex<T> b) const {
    return {re * b.re - im * b.im, re * b.im + im * b.re};
  }
  template <typename T>
  Complex Scaled(T factor) const {
    return {re * factor, im * factor};
  }
  Complex Conjugate() const { return {re, -im}; }
  Complex TimesI() const { return {-im, re}; }
};

// An array of complex numbers whose real and imaginary parts lie apart.
template <typename T>
struct Planes {
  T* re;
  T* im;

  Complex<T> Get(size_t i) const { return {re[i], im[i]}; }
  void Set(size_t i, Complex<T> value) const {
    re[i] = value.re;
    im[i] = value.im;
  }
  Planes operator+(size_t offset) const { return {re + offset, im + offset}; }
  // A forward transform of the swapped planes is an inverse one of these.
  Planes Swapped() const { return {im, re}; }
};

// The powers of exp(-2 pi i / n). Each is the product of entries from two short
// tables, in extended precision.
class Roots {
 public:
  explicit Roots(size_t n) {
    while ((n >> shift_ >> shift_) != 0) ++shift_;
    const auto root = [n](size_t k) -> Complex<long double> {
      const long double angle = -2 * std::numbers::pi_v<long double> * k / n;
      return {std::cos(angle), std::sin(angle)};
    };
    for (size_t k = 0; (k >> shift_) == 0; ++k) fine_.push_back(root(k));
    for (size_t k = 0; k < n; k += fine_.size()) coarse_.push_back(root(k));
  }

  // `k` is less than n.
  template <typename T>
  Complex<T> Power(size_t k) const {
    const auto [re, im] = coarse_[k >> shift_] * fine_[k & (fine_.size() - 1)];
    // Quarter turns are exact.
    const auto round = [](long double x) {
      return std::abs(x) < 1e-17L ? T{0} : static_cast<T>(x);
    };
    return {round(re), round(im)};
  }

 private:
  int shift_ = 0;
  std::vector<Complex<long double>> fine_;
  std::vector<Complex<long double>> coarse_;
};

}  // namespace gpurtc::fft

#endif  // GPURTC_LIBRARIES_FFT_COMPLEX_H_
