// Rounding to floating-point formats that are narrower than float.
//
// A format is a class with the functions widen(bits) and nearest(float). Wider
// values are first rounded to odd, which makes the second rounding harmless.
#ifndef GPURTC_RTC_HEADERS_LIBRARY_NARROW_FLOAT_H_
#define GPURTC_RTC_HEADERS_LIBRARY_NARROW_FLOAT_H_

namespace __gpurtc {

enum rounding { round_rn, round_rz, round_ru, round_rd };

// `value`, or its odd neighbour in the direction of the exact result.
template <class _Bits, class _Float>
__GPURTC_DEVICE _Float odd_toward(_Float value, bool exact_is_above,
                                  bool exact_is_below) {
  const _Bits bits = __builtin_bit_cast(_Bits, value);
  const bool shrinks =
      __builtin_signbit(value) ? exact_is_above : exact_is_below;
  return __builtin_bit_cast(
      _Float, (_Bits)((bits - shrinks) | (exact_is_above || exact_is_below)));
}

__GPURTC_DEVICE float to_odd(float value) { return value; }
__GPURTC_DEVICE float to_odd(double value) {
  const float nearest = value;
  return odd_toward<unsigned>(nearest, value > nearest, value < nearest);
}
__GPURTC_DEVICE float to_odd(unsigned long long value) {
  // Bits that a double would drop are folded into one that it keeps.
  return to_odd((double)(value >> 53 == 0 ? value
                                          : (value & ~0xfffull) |
                                                ((value & 0xfff) != 0) << 12));
}
__GPURTC_DEVICE float to_odd(long long value) {
  return value < 0 ? -to_odd(0ull - value) : to_odd(0ull + value);
}
__GPURTC_DEVICE float to_odd(long value) { return to_odd((long long)value); }
__GPURTC_DEVICE float to_odd(unsigned long value) {
  return to_odd((unsigned long long)value);
}
__GPURTC_DEVICE float to_odd(int value) { return to_odd((double)value); }
__GPURTC_DEVICE float to_odd(unsigned value) { return to_odd((double)value); }

__GPURTC_DEVICE float fma_to_odd(float a, float b, float c) {
#pragma clang fp contract(off)
  const double product = (double)a * b, sum = product + c, part = sum - product;
  const double error = (product - (sum - part)) + (c - part);
  return to_odd(odd_toward<unsigned long long>(sum, error > 0, error < 0));
}

template <class _Format>
__GPURTC_DEVICE unsigned short narrow(float value, rounding mode) {
  if (__builtin_isnan(value)) return 0x7fff;
  const unsigned short bits = _Format::nearest(value);
  if (mode == round_rn) return bits;
  const float wanted = __builtin_fabsf(value),
              got = __builtin_fabsf(_Format::widen(bits));
  const bool away_from_zero = mode == (value < 0 ? round_rd : round_ru);
  return away_from_zero ? bits + (got < wanted) : bits - (got > wanted);
}

struct half_format {
  static __GPURTC_DEVICE float widen(unsigned short bits) {
    return __builtin_bit_cast(_Float16, bits);
  }
  static __GPURTC_DEVICE unsigned short nearest(float value) {
    return __builtin_bit_cast(unsigned short, (_Float16)value);
  }
};

struct bfloat16_format {
  static __GPURTC_DEVICE float widen(unsigned short bits) {
    return __uint_as_float((unsigned)bits << 16);
  }
  static __GPURTC_DEVICE unsigned short nearest(float value) {
    const unsigned bits = __float_as_uint(value);
    return (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
};

// E4M3 has no infinity, and E5M2 is the upper byte of a half.
__GPURTC_DEVICE unsigned char to_fp8(double value, bool saturates,
                                     bool is_e5m2) {
  const int fraction_bits = is_e5m2 ? 2 : 3,
            least_exponent = is_e5m2 ? -14 : -6,
            largest = is_e5m2 ? 0x7b : 0x7e;
  if (__builtin_isnan(value)) return 0x7f;
  const double magnitude = fmin(fabs(value), 1048576.0);
  const int exponent =
      max((__double2hiint(magnitude) >> 20) - 1023, least_exponent);
  const int steps = __double2int_rn(
      magnitude * __hiloint2double((1023 + fraction_bits - exponent) << 20, 0));
  const int bits = min(((exponent - least_exponent) << fraction_bits) + steps,
                       largest + !saturates);
  return bits == 0x7f ? bits : bits | __builtin_signbit(value) << 7;
}

__GPURTC_DEVICE float from_fp8(unsigned char bits, bool is_e5m2) {
  if (is_e5m2) return half_format::widen(bits << 8);
  return (bits & 0x7f) == 0x7f
             ? __builtin_nanf("")
             : half_format::widen((bits & 0x80) << 8 | (bits & 0x7f) << 7) *
                   256;
}

}  // namespace __gpurtc

#endif  // GPURTC_RTC_HEADERS_LIBRARY_NARROW_FLOAT_H_
