// Floating-point formats of 8 bits or fewer, and classes that hold them.
//
// A format is a class with `width`, the bits that a value takes in a pair, and
// the functions encode(value, saturates, rounding) and decode(bits).
#ifndef GPURTC_DEVICE_LIBRARY_TINY_FLOAT_H_
#define GPURTC_DEVICE_LIBRARY_TINY_FLOAT_H_

// HIP's 8-bit classes convert implicitly.
#ifdef __GPURTC_HIP_FORMATS
#include "hip_bf16.h"
#include "hip_fp16.h"
#define __GPURTC_TINY_EXPLICIT
#else
#include "bf16.h"
#define __GPURTC_TINY_EXPLICIT explicit
#endif

namespace __gpurtc {

// Powers of two, with no sign and no zero.
struct e8m0_format {
  enum { width = 8 };

  static __GPURTC_DEVICE unsigned char encode(double value,
                                              bool saturates = true,
                                              int mode = round_ru) {
    if (__builtin_isnan(value)) return 0xff;
    const unsigned long long bits = __double_as_longlong(fabs(value));
    const int exponent =
        (bits >> 52) + (mode == round_ru && bits << 12 != 0) - 1023 + 127;
    const bool is_capped =
        saturates || (mode == round_rz && !__builtin_isinf(value));
    return min(max(exponent, 0), 0xff - is_capped);
  }

  static __GPURTC_DEVICE float decode(unsigned char bits) {
    return __int_as_float(bits == 0xff ? 0x7fff0000
                          : bits == 0  ? 1 << 22
                                       : bits << 23);
  }
};

template <class _Format>
struct tiny_float {
  tiny_float() = default;
  template <class _From, typename only_if<__is_arithmetic(_From)>::type = 0>
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE tiny_float(_From value)
      : __x(_Format::encode(value)) {}
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE tiny_float(__half value)
      : tiny_float(value.__wide()) {}
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE tiny_float(__GPURTC_BFLOAT16(__, )
                                                        value)
      : tiny_float(value.__wide()) {}

  template <class _To, typename only_if<__is_arithmetic(_To)>::type = 0>
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE operator _To() const {
    const float value = _Format::decode(__x);
    return __is_integral(_To) && !__is_same(_To, bool) ? to_integer<_To>(value)
                                                       : (_To)value;
  }
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE operator __half() const {
    return __float2half(_Format::decode(__x));
  }
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE
  operator __GPURTC_BFLOAT16(__, )() const {
    return __float2bfloat16(_Format::decode(__x));
  }

  unsigned char __x;
};

template <class _Format, class _Storage>
struct tiny_pair {
  tiny_pair() = default;
  template <class _Pair, class = decltype(tiny_float<_Format>(_Pair().y))>
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE tiny_pair(_Pair pair)
      : __x(tiny_float<_Format>(pair.x).__x | tiny_float<_Format>(pair.y).__x
                                                  << _Format::width) {}

  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE operator float2() const {
    return make_float2(_Format::decode(__x),
                       _Format::decode(__x >> _Format::width));
  }
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE operator __half2() const {
    return __float22half2_rn((float2) * this);
  }
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE operator __GPURTC_BFLOAT16(__,
                                                                    2)() const {
    return __float22bfloat162_rn((float2) * this);
  }

  _Storage __x;
};

template <class _Format, class _Storage>
struct tiny_quad {
  tiny_quad() = default;
  template <class _Pair>
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE tiny_quad(_Pair low, _Pair high)
      : __x(tiny_pair<_Format, _Storage>(low).__x |
            tiny_pair<_Format, _Storage>(high).__x << 2 * _Format::width) {}
  template <class _Quad, class = decltype(tiny_float<_Format>(_Quad().w))>
  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE tiny_quad(_Quad all)
      : tiny_quad(make_double2(all.x, all.y), make_double2(all.z, all.w)) {}

  __GPURTC_TINY_EXPLICIT __GPURTC_DEVICE operator float4() const {
    const int width = _Format::width;
    return make_float4(_Format::decode(__x), _Format::decode(__x >> width),
                       _Format::decode(__x >> 2 * width),
                       _Format::decode(__x >> 3 * width));
  }

  _Storage __x;
};

// The sources of the conversion functions.
__GPURTC_DEVICE double exact(double value) { return value; }
__GPURTC_DEVICE double exact(__half_raw value) { return __half2float(value); }
__GPURTC_DEVICE double exact(__GPURTC_BFLOAT16(__, _raw) value) {
  return __bfloat162float(value);
}

}  // namespace __gpurtc

// For a `family` such as fp8, these make the vendor's names.
#define __GPURTC_TINY_STORAGE(family, Two, Four)               \
  typedef unsigned char __GPURTC_FP8_NAME(family##_storage_t); \
  typedef Two __GPURTC_FP8_NAME(family##x2_storage_t);         \
  typedef Four __GPURTC_FP8_NAME(family##x4_storage_t);

#define __GPURTC_TINY_CLASS(name, members, Base, ...)            \
  struct __GPURTC_FP8_NAME(name) : __gpurtc::Base<__VA_ARGS__> { \
    using Base::Base;                                            \
    members                                                      \
  };
// Each of the three classes also gets `members`, if they are given.
#define __GPURTC_TINY_CLASSES(family, format, ...)                 \
  __GPURTC_TINY_CLASS(family##_##format, __VA_ARGS__, tiny_float,  \
                      __gpurtc::format##_format)                   \
  __GPURTC_TINY_CLASS(family##x2_##format, __VA_ARGS__, tiny_pair, \
                      __gpurtc::format##_format,                   \
                      __GPURTC_FP8_NAME(family##x2_storage_t))     \
  __GPURTC_TINY_CLASS(family##x4_##format, __VA_ARGS__, tiny_quad, \
                      __gpurtc::format##_format,                   \
                      __GPURTC_FP8_NAME(family##x4_storage_t))

// These call __gpurtc::to_<family>(value, first, second).
#define __GPURTC_TINY_ENCODER(family, width, First, Second, name, pair_name, \
                              One, Pair)                                     \
  __GPURTC_DEVICE unsigned char __GPURTC_FP8_NAME(cvt_##name##_to_##family)( \
      One value, First first, Second second) {                               \
    return __gpurtc::to_##family(__gpurtc::exact(value), first, second);     \
  }                                                                          \
  __GPURTC_DEVICE unsigned short __GPURTC_FP8_NAME(                          \
      cvt_##pair_name##_to_##family##x2)(Pair pair, First first,             \
                                         Second second) {                    \
    return __gpurtc::to_##family(__gpurtc::exact((One){pair.x}), first,      \
                                 second) |                                   \
           __gpurtc::to_##family(__gpurtc::exact((One){pair.y}), first,      \
                                 second)                                     \
               << width;                                                     \
  }
#define __GPURTC_TINY_CONVERSIONS(family, width, First, Second)                \
  __GPURTC_TINY_ENCODER(family, width, First, Second, float, float2, float,    \
                        float2)                                                \
  __GPURTC_TINY_ENCODER(family, width, First, Second, double, double2, double, \
                        double2)                                               \
  __GPURTC_TINY_ENCODER(family, width, First, Second, halfraw, halfraw2,       \
                        __half_raw, __half2_raw)                               \
  __GPURTC_TINY_ENCODER(family, width, First, Second, bfloat16raw,             \
                        bfloat16raw2, __GPURTC_BFLOAT16(__, _raw),             \
                        __GPURTC_BFLOAT16(__, 2_raw))                          \
  __GPURTC_DEVICE __half_raw __GPURTC_FP8_NAME(cvt_##family##_to_halfraw)(     \
      unsigned char bits,                                                      \
      __GPURTC_FP8_NAME(family##_interpretation_t) format) {                   \
    return __float2half(__gpurtc::from_##family(bits, format));                \
  }                                                                            \
  __GPURTC_DEVICE __half2_raw __GPURTC_FP8_NAME(cvt_##family##x2_to_halfraw2)( \
      unsigned short bits,                                                     \
      __GPURTC_FP8_NAME(family##_interpretation_t) format) {                   \
    return __floats2half2_rn(__gpurtc::from_##family(bits, format),            \
                             __gpurtc::from_##family(bits >> width, format));  \
  }

#endif  // GPURTC_DEVICE_LIBRARY_TINY_FLOAT_H_
