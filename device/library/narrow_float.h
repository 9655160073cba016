// Rounding to floating-point formats that are narrower than float.
//
// A format is a class with the functions widen(bits) and nearest(float), and
// has_one_nan if every NaN becomes 0x7fff. Wider values are first rounded to
// odd, which makes the second rounding harmless.
#ifndef GPURTC_DEVICE_LIBRARY_NARROW_FLOAT_H_
#define GPURTC_DEVICE_LIBRARY_NARROW_FLOAT_H_

namespace __gpurtc {

enum rounding { round_rn, round_rz, round_ru, round_rd };

// `value`, or its odd neighbour in the direction of the exact result.
template <class _Bits, class _Float>
__GPURTC_ANYWHERE _Float odd_toward(_Float value, bool exact_is_above,
                                    bool exact_is_below) {
  const _Bits bits = __builtin_bit_cast(_Bits, value);
  const bool shrinks =
      __builtin_signbit(value) ? exact_is_above : exact_is_below;
  return __builtin_bit_cast(
      _Float, (_Bits)((bits - shrinks) | (exact_is_above || exact_is_below)));
}

__GPURTC_ANYWHERE float to_odd(float value) { return value; }
__GPURTC_ANYWHERE float to_odd(_Float16 value) { return value; }
#ifdef __GPURTC_HIP_7
__GPURTC_ANYWHERE float to_odd(__bf16 value) {
  return __builtin_bit_cast(
      float, (unsigned)__builtin_bit_cast(unsigned short, value) << 16);
}
#endif
__GPURTC_ANYWHERE float to_odd(double value) {
  const float nearest = value;
  return odd_toward<unsigned>(nearest, value > nearest, value < nearest);
}
__GPURTC_ANYWHERE float to_odd(unsigned long long value) {
  // Bits that a double would drop are folded into one that it keeps.
  return to_odd((double)(value >> 53 == 0 ? value
                                          : (value & ~0xfffull) |
                                                ((value & 0xfff) != 0) << 12));
}
__GPURTC_ANYWHERE float to_odd(long long value) {
  return value < 0 ? -to_odd(0ull - value) : to_odd(0ull + value);
}
__GPURTC_ANYWHERE float to_odd(long value) { return to_odd((long long)value); }
__GPURTC_ANYWHERE float to_odd(unsigned long value) {
  return to_odd((unsigned long long)value);
}
__GPURTC_ANYWHERE float to_odd(int value) { return to_odd((double)value); }
__GPURTC_ANYWHERE float to_odd(unsigned value) { return to_odd((double)value); }

__GPURTC_ANYWHERE float fma_to_odd(float a, float b, float c) {
#pragma clang fp contract(off)
  const double product = (double)a * b, sum = product + c, part = sum - product;
  const double error = (product - (sum - part)) + (c - part);
  return to_odd(odd_toward<unsigned long long>(sum, error > 0, error < 0));
}

template <class _Format>
__GPURTC_ANYWHERE unsigned short narrow(float value, rounding mode) {
  if (_Format::has_one_nan && __builtin_isnan(value)) return 0x7fff;
  const unsigned short bits = _Format::nearest(value);
  if (mode == round_rn) return bits;
  const float wanted = __builtin_fabsf(value),
              got = __builtin_fabsf(_Format::widen(bits));
  const bool away_from_zero = mode == (value < 0 ? round_rd : round_ru);
  return away_from_zero ? bits + (got < wanted) : bits - (got > wanted);
}

// Saturates, as the conversion instructions do.
template <class _To>
__GPURTC_ANYWHERE _To to_integer(float value) {
  if (sizeof(_To) >= sizeof(int)) return (_To)value;
  const int count = sizeof(_To) == 1 ? 0x100 : 0x10000,
            least = (_To)-1 < 0 ? -count / 2 : 0;
  const int whole = (int)value, most = least + count - 1;
  return whole < least ? least : whole > most ? most : whole;
}

// What small_float.h needs of a class whose bits are in the member __x.
#define __GPURTC_SMALL_FLOAT_MEMBERS(T, Format)                                \
  static __GPURTC_ANYWHERE T __of_bits(unsigned short bits) {                  \
    T result;                                                                  \
    result.__x = bits;                                                         \
    return result;                                                             \
  }                                                                            \
  template <class _From>                                                       \
  static __GPURTC_DEVICE T __rounded(                                          \
      _From value, __gpurtc::rounding mode = __gpurtc::round_rn) {             \
    return __of_bits(__gpurtc::narrow<Format>(__gpurtc::to_odd(value), mode)); \
  }                                                                            \
  __GPURTC_ANYWHERE unsigned short __bits() const { return __x; }              \
  __GPURTC_DEVICE float __wide() const { return Format::widen(__x); }

// Calls X(name in functions, type, promoted type).
#define __GPURTC_SMALL_FLOAT_INTEGERS(X) \
  X(short, short, int)                   \
  X(ushort, unsigned short, int)         \
  X(int, int, int)                       \
  X(uint, unsigned, unsigned)            \
  X(ll, long long, long long) X(ull, unsigned long long, unsigned long long)

struct half_format {
  static const bool has_one_nan = true;
  static __GPURTC_ANYWHERE float widen(unsigned short bits) {
    return __builtin_bit_cast(_Float16, bits);
  }
  static __GPURTC_ANYWHERE unsigned short nearest(float value) {
    return __builtin_bit_cast(unsigned short, (_Float16)value);
  }
};

// HIP converts as a cast does. A test for NaN would also keep sums from fusing.
struct cast_half_format : half_format {
  static const bool has_one_nan = false;
};

struct bfloat16_format {
  static const bool has_one_nan = true;
  static __GPURTC_ANYWHERE float widen(unsigned short bits) {
    return __builtin_bit_cast(float, (unsigned)bits << 16);
  }
  static __GPURTC_ANYWHERE unsigned short nearest(float value) {
    const unsigned bits = __builtin_bit_cast(unsigned, value);
    return (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
};

// What a format spends on values that are not finite.
enum specials {
  no_specials,
  top_is_nan,
  ieee_specials,
  minus_zero_is_nan,  // This also lowers the exponents by one.
};

__GPURTC_ANYWHERE int at_least(int value, int least) {
  return value < least ? least : value;
}
__GPURTC_ANYWHERE int at_most(int value, int most) {
  return value > most ? most : value;
}

// HIP's prelude has this before the host's maths, so it calls only built-ins.
template <int _ExponentBits, int _FractionBits, specials _Specials>
struct tiny_format {
  enum {
    sign = 1 << (_ExponentBits + _FractionBits),
    width = sign <= 8 ? 4 : 8,
    unit = 1 << _FractionBits,
    least_exponent =
        2 - (1 << (_ExponentBits - 1)) - (_Specials == minus_zero_is_nan),
    largest = sign - 1 -
              (_Specials == ieee_specials ? unit : _Specials == top_is_nan),
    nan = _Specials == minus_zero_is_nan ? sign : sign - 1,
  };

  static __GPURTC_ANYWHERE unsigned char encode(double value,
                                                bool saturates = true,
                                                int mode = round_rn) {
    if (__builtin_isnan(value) ||
        (_Specials == minus_zero_is_nan && __builtin_isinf(value)))
      return nan;
    const double magnitude = __builtin_fmin(__builtin_fabs(value), 1048576.0);
    const int exponent =
        at_least((__builtin_bit_cast(long long, magnitude) >> 52) - 1023,
                 least_exponent);
    const double steps =
        magnitude *
        __builtin_bit_cast(double, (1023ll + _FractionBits - exponent) << 52);
    const int bits =
        at_most((exponent - least_exponent) * unit +
                    (int)(mode == round_rz ? steps : __builtin_rint(steps)),
                largest + !saturates);
    return _Specials == minus_zero_is_nan && bits == 0
               ? 0
               : bits | __builtin_signbit(value) * sign;
  }

  static __GPURTC_ANYWHERE float decode(unsigned char bits) {
    const int magnitude = bits & (sign - 1),
              exponent = at_least(magnitude / unit - 1, 0);
    const bool is_infinite =
        _Specials == ieee_specials && magnitude == largest + 1;
    if (_Specials == minus_zero_is_nan ? bits == nan
                                       : magnitude > largest && !is_infinite)
      return __builtin_bit_cast(float, 0x7fffffff);
    const float step = __builtin_bit_cast(
                    float, (127 + least_exponent - _FractionBits + exponent)
                               << 23),
                value = is_infinite ? __builtin_inff()
                                    : (magnitude - exponent * unit) * step;
    return bits & sign ? -value : value;
  }
};

// In the order of fp8_interpretation_t. The functions are templates so that
// they cost nothing until used.
typedef tiny_format<4, 3, top_is_nan> e4m3_format;
typedef tiny_format<5, 2, ieee_specials> e5m2_format;
typedef tiny_format<4, 3, minus_zero_is_nan> e4m3_fnuz_format;
typedef tiny_format<5, 2, minus_zero_is_nan> e5m2_fnuz_format;

template <class _Index>
__GPURTC_ANYWHERE unsigned char to_fp8(double value, bool saturates,
                                       _Index format) {
  return format == 0   ? e4m3_format::encode(value, saturates)
         : format == 1 ? e5m2_format::encode(value, saturates)
         : format == 2 ? e4m3_fnuz_format::encode(value, saturates)
                       : e5m2_fnuz_format::encode(value, saturates);
}
template <class _Index>
__GPURTC_ANYWHERE float from_fp8(unsigned char bits, _Index format) {
  return format == 0   ? e4m3_format::decode(bits)
         : format == 1 ? e5m2_format::decode(bits)
         : format == 2 ? e4m3_fnuz_format::decode(bits)
                       : e5m2_fnuz_format::decode(bits);
}

}  // namespace __gpurtc

#endif  // GPURTC_DEVICE_LIBRARY_NARROW_FLOAT_H_
