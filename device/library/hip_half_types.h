// HIP's classes for half precision, which are built around _Float16.
#ifndef GPURTC_DEVICE_LIBRARY_HIP_HALF_TYPES_H_
#define GPURTC_DEVICE_LIBRARY_HIP_HALF_TYPES_H_

#include "narrow_float.h"

typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));

// Braces give `data` its value, so __half_raw{0x3c00} is 15360 and not 1.
struct __half_raw {
  union {
    _Float16 data;
    unsigned short x;
  };
};
struct __half2_raw {
  union {
    struct {
      __half_raw x, y;
    };
    _Float16_2 data;
  };
};

#ifdef __GPURTC_HIP_7
#define __GPURTC_HIP_7_CONSTEXPR constexpr
#else
#define __GPURTC_HIP_7_CONSTEXPR
#endif

namespace __gpurtc {

// hip_fp16.h defines this as only_if, unless __HIP_NO_HALF_CONVERSIONS__ is
// set. So one precompiled __half serves both cases.
template <bool>
struct half_converts_if;

}  // namespace __gpurtc

struct __half {
  __half() = default;
  __GPURTC_DEVICE __GPURTC_HIP_7_CONSTEXPR __half(const __half_raw& raw)
      : __x(__builtin_bit_cast(unsigned short, raw.data)) {}
  __GPURTC_DEVICE operator __half_raw() const { return __raw(__x); }
  __GPURTC_DEVICE operator __half_raw() const volatile { return __raw(__x); }
  __GPURTC_DEVICE __half& operator=(const __half_raw& raw) {
    __x = raw.x;
    return *this;
  }
  __GPURTC_DEVICE volatile __half& operator=(const __half_raw& raw) volatile {
    __x = raw.x;
    return *this;
  }

  template <bool _Always = true,
            typename __gpurtc::half_converts_if<_Always>::type = 0>
  __GPURTC_DEVICE __half(_Float16 value)
      : __x(__builtin_bit_cast(unsigned short, value)) {}
  template <class _From,
            typename __gpurtc::half_converts_if<
                __hip_internal::is_arithmetic<_From>::value>::type = 0>
  __GPURTC_DEVICE __half(_From value) : __x(__rounded(+value).__x) {}
  template <class _To, typename __gpurtc::half_converts_if<
                           __hip_internal::is_arithmetic<_To>::value ||
                           __is_same(_To, _Float16)>::type = 0>
  __GPURTC_DEVICE operator _To() const {
    return (_To)__wide();
  }

  __GPURTC_SMALL_FLOAT_MEMBERS(__half, __gpurtc::cast_half_format)

 protected:
  static __GPURTC_DEVICE __half_raw __raw(unsigned short bits) {
    return __builtin_bit_cast(__half_raw, bits);
  }

  unsigned short __x;
};

struct __half2 {
  __half2() = default;
  __GPURTC_DEVICE __GPURTC_HIP_7_CONSTEXPR __half2(const __half& low,
                                                   const __half& high)
      : x(low), y(high) {}
  __GPURTC_DEVICE __half2(const __half2_raw& raw) : x(raw.x), y(raw.y) {}
  __GPURTC_DEVICE __half2(_Float16_2 both) : data(both) {}
  __GPURTC_DEVICE operator __half2_raw() const { return {{{x, y}}}; }
  __GPURTC_DEVICE operator _Float16_2() const { return data; }

  union {
    // Aligned as the vector is, so that Clang lays the union out as this.
    struct __align__(4) {
      __half x, y;
    };
    _Float16_2 data;
  };
};

#endif  // GPURTC_DEVICE_LIBRARY_HIP_HALF_TYPES_H_
