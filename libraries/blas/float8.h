// The 8-bit floats.
#ifndef GPURTC_LIBRARIES_BLAS_FLOAT8_H_
#define GPURTC_LIBRARIES_BLAS_FLOAT8_H_

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

namespace gpurtc::blas {

// AMD's "FNUZ" formats have a bias that is one more, and their only NaN stands
// where the others have a negative zero.
template <int kMantissaBits, bool kIsFnuz>
struct Float8 {
  // Rounds to the nearest finite value, and to even on a tie.
  static Float8 Nearest(float value) {
    if (std::isnan(value)) return {kIsFnuz ? kSign : uint8_t{0x7f}};
    const float size = std::min(std::abs(value), Decode(kLargest));
    const int exponent = std::max(std::ilogb(size), 1 - kBias);
    // It includes the leading bit, which counts as one step of the exponent.
    const auto steps = static_cast<int>(
        std::nearbyint(std::ldexp(size, kMantissaBits - exponent)));
    const int code = ((exponent + kBias - 1) << kMantissaBits) + steps;
    const bool has_sign = std::signbit(value) && (code != 0 || !kIsFnuz);
    return {static_cast<uint8_t>(code | (has_sign ? kSign : 0))};
  }

  explicit operator float() const {
    static constexpr std::array<float, 256> kValues = [] {
      std::array<float, 256> values{};
      for (int code = 0; code < 256; ++code) values[code] = Decode(code);
      return values;
    }();
    return kValues[bits];
  }

  static constexpr uint8_t kSign = 0x80;
  static constexpr int kBias = (1 << (6 - kMantissaBits)) - (kIsFnuz ? 0 : 1);
  static constexpr bool kHasInfinity = !kIsFnuz && kMantissaBits == 2;
  static constexpr int kLargest = kIsFnuz ? 0x7f : kHasInfinity ? 0x7b : 0x7e;

  static constexpr float Decode(int code) {
    using Limits = std::numeric_limits<float>;
    if (kIsFnuz && code == kSign) return Limits::quiet_NaN();
    if (code >= kSign) return -Decode(code - kSign);
    if (kHasInfinity && code == kLargest + 1) return Limits::infinity();
    if (code > kLargest) return Limits::quiet_NaN();
    const int doublings = std::max((code >> kMantissaBits) - 1, 0);
    const int64_t steps = code - (doublings << kMantissaBits);
    return static_cast<float>(steps << doublings) /
           (1 << (kBias - 1 + kMantissaBits));
  }

  uint8_t bits;
};

using E4M3 = Float8<3, false>;
using E5M2 = Float8<2, false>;
using E4M3Fnuz = Float8<3, true>;
using E5M2Fnuz = Float8<2, true>;

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_FLOAT8_H_
