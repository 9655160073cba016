// The 8-bit formats E4M3 and E5M2: cuda_fp8.h and its twins.
#ifndef GPURTC_RTC_HEADERS_LIBRARY_FP8_H_
#define GPURTC_RTC_HEADERS_LIBRARY_FP8_H_

#include "bf16.h"

#define __BF16(suffix) __GPURTC_BFLOAT16(__, suffix)
#define __NAME __GPURTC_FP8_NAME
#define __CONSTANT __GPURTC_FP8_CONSTANT

typedef unsigned char __NAME(fp8_storage_t);
typedef unsigned short __NAME(fp8x2_storage_t);
typedef unsigned __NAME(fp8x4_storage_t);
enum __NAME(saturation_t) { __CONSTANT(NOSAT), __CONSTANT(SATFINITE) };
enum __NAME(fp8_interpretation_t) { __CONSTANT(E4M3), __CONSTANT(E5M2) };

#define __ENCODERS(name, pair_name, One, Pair, widen)                       \
  __GPURTC_DEVICE unsigned char __NAME(cvt_##name##_to_fp8)(                \
      One value, __NAME(saturation_t) saturation,                           \
      __NAME(fp8_interpretation_t) format) {                                \
    return __gpurtc::to_fp8(widen, saturation, format);                     \
  }                                                                         \
  __GPURTC_DEVICE unsigned short __NAME(cvt_##pair_name##_to_fp8x2)(        \
      Pair pair, __NAME(saturation_t) saturation,                           \
      __NAME(fp8_interpretation_t) format) {                                \
    return __NAME(cvt_##name##_to_fp8)((One){pair.x}, saturation, format) | \
           __NAME(cvt_##name##_to_fp8)((One){pair.y}, saturation, format)   \
               << 8;                                                        \
  }
__ENCODERS(float, float2, float, float2, value)
__ENCODERS(double, double2, double, double2, value)
__ENCODERS(halfraw, halfraw2, __half_raw, __half2_raw, __half2float(value))
__ENCODERS(bfloat16raw, bfloat16raw2, __BF16(_raw), __BF16(2_raw),
           __bfloat162float(value))

__GPURTC_DEVICE __half_raw __NAME(cvt_fp8_to_halfraw)(
    unsigned char bits, __NAME(fp8_interpretation_t) format) {
  return __float2half(__gpurtc::from_fp8(bits, format));
}
__GPURTC_DEVICE __half2_raw __NAME(cvt_fp8x2_to_halfraw2)(
    unsigned short bits, __NAME(fp8_interpretation_t) format) {
  return __floats2half2_rn(__gpurtc::from_fp8(bits, format),
                           __gpurtc::from_fp8(bits >> 8, format));
}

#define __FP8_TYPES(One, Two, Four, is_e5m2)                                 \
  struct One {                                                               \
    One() = default;                                                         \
    explicit __GPURTC_DEVICE One(__half value) : One(__half2float(value)) {} \
    explicit __GPURTC_DEVICE One(__BF16() value)                             \
        : One(__bfloat162float(value)) {}                                    \
    template <class _From, class = char[__is_arithmetic(_From) ? 1 : -1]>    \
    explicit __GPURTC_DEVICE One(_From value)                                \
        : __x(__gpurtc::to_fp8(value, true, is_e5m2)) {}                     \
    explicit __GPURTC_DEVICE operator __half() const {                       \
      return __float2half((float)*this);                                     \
    }                                                                        \
    explicit __GPURTC_DEVICE operator __BF16()() const {                     \
      return __float2bfloat16((float)*this);                                 \
    }                                                                        \
    template <class _To, class = char[__is_arithmetic(_To) ? 1 : -1]>        \
    explicit __GPURTC_DEVICE operator _To() const {                          \
      const float value = __gpurtc::from_fp8(__x, is_e5m2);                  \
      return __is_integral(_To) && !__is_same(_To, bool)                     \
                 ? __half::__integer<_To>(value)                             \
                 : (_To)value;                                               \
    }                                                                        \
    unsigned char __x;                                                       \
  };                                                                         \
  struct __align__(2) Two {                                                  \
    Two() = default;                                                         \
    template <class _Pair, class = decltype(One(_Pair().y))>                 \
    explicit __GPURTC_DEVICE Two(_Pair pair)                                 \
        : __x(One(pair.x).__x | One(pair.y).__x << 8) {}                     \
    explicit __GPURTC_DEVICE operator float2() const {                       \
      return make_float2(__gpurtc::from_fp8(__x, is_e5m2),                   \
                         __gpurtc::from_fp8(__x >> 8, is_e5m2));             \
    }                                                                        \
    explicit __GPURTC_DEVICE operator __half2() const {                      \
      return __float22half2_rn((float2) * this);                             \
    }                                                                        \
    unsigned short __x;                                                      \
  };                                                                         \
  struct __align__(4) Four {                                                 \
    Four() = default;                                                        \
    template <class _Pair>                                                   \
    explicit __GPURTC_DEVICE Four(_Pair low, _Pair high)                     \
        : __x(Two(low).__x | (unsigned)Two(high).__x << 16) {}               \
    template <class _Quad, class = decltype(One(_Quad().w))>                 \
    explicit __GPURTC_DEVICE Four(_Quad all)                                 \
        : Four(make_double2(all.x, all.y), make_double2(all.z, all.w)) {}    \
    explicit __GPURTC_DEVICE operator float4() const {                       \
      return make_float4(__gpurtc::from_fp8(__x, is_e5m2),                   \
                         __gpurtc::from_fp8(__x >> 8, is_e5m2),              \
                         __gpurtc::from_fp8(__x >> 16, is_e5m2),             \
                         __gpurtc::from_fp8(__x >> 24, is_e5m2));            \
    }                                                                        \
    unsigned __x;                                                            \
  };
__FP8_TYPES(__NAME(fp8_e4m3), __NAME(fp8x2_e4m3), __NAME(fp8x4_e4m3), false)
__FP8_TYPES(__NAME(fp8_e5m2), __NAME(fp8x2_e5m2), __NAME(fp8x4_e5m2), true)

#undef __BF16
#undef __CONSTANT
#undef __ENCODERS
#undef __FP8_TYPES
#undef __NAME

#endif  // GPURTC_RTC_HEADERS_LIBRARY_FP8_H_
