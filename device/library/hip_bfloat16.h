// hip_bfloat16, the older and smaller of HIP's two bfloat16 types.
#ifndef GPURTC_DEVICE_LIBRARY_HIP_BFLOAT16_H_
#define GPURTC_DEVICE_LIBRARY_HIP_BFLOAT16_H_

#include "narrow_float.h"

struct hip_bfloat16 {
  enum truncate_t { truncate };

  hip_bfloat16() = default;
  explicit __GPURTC_DEVICE hip_bfloat16(float value)
      : data(__gpurtc::narrow<__gpurtc::bfloat16_format>(value,
                                                         __gpurtc::round_rn)) {}
  explicit __GPURTC_DEVICE hip_bfloat16(float value, truncate_t)
      : data(__gpurtc::narrow<__gpurtc::bfloat16_format>(value,
                                                         __gpurtc::round_rz)) {}

  static __GPURTC_DEVICE hip_bfloat16 round_to_bfloat16(float value) {
    return hip_bfloat16(value);
  }
  static __GPURTC_DEVICE hip_bfloat16 round_to_bfloat16(float value,
                                                        truncate_t) {
    return hip_bfloat16(value, truncate);
  }

  __GPURTC_DEVICE hip_bfloat16& operator=(float value) {
    return *this = hip_bfloat16(value);
  }
  __GPURTC_DEVICE operator float() const {
    return __gpurtc::bfloat16_format::widen(data);
  }

  unsigned short data;
};

struct hip_bfloat16_public {
  unsigned short data;
};

#define __GPURTC_BFLOAT16_OPERATOR(op)                                       \
  __GPURTC_DEVICE hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) { \
    return hip_bfloat16((float)a op(float) b);                               \
  }                                                                          \
  __GPURTC_DEVICE hip_bfloat16& operator op## =                              \
      (hip_bfloat16 & a, hip_bfloat16 b) {                                   \
    return a = a op b;                                                       \
  }
__GPURTC_BFLOAT16_OPERATOR(+)
__GPURTC_BFLOAT16_OPERATOR(-)
__GPURTC_BFLOAT16_OPERATOR(*)
__GPURTC_BFLOAT16_OPERATOR(/)

#define __GPURTC_BFLOAT16_STEP(op)                                     \
  __GPURTC_DEVICE hip_bfloat16 operator op(hip_bfloat16 a) {           \
    return hip_bfloat16(op(float) a);                                  \
  }                                                                    \
  __GPURTC_DEVICE hip_bfloat16& operator op##op(hip_bfloat16& a) {     \
    return a = (float)a op 1;                                          \
  }                                                                    \
  __GPURTC_DEVICE hip_bfloat16 operator op##op(hip_bfloat16& a, int) { \
    const hip_bfloat16 old = a;                                        \
    op##op a;                                                          \
    return old;                                                        \
  }
__GPURTC_BFLOAT16_STEP(+)
__GPURTC_BFLOAT16_STEP(-)

#define __GPURTC_BFLOAT16_RELATION(op)                               \
  __GPURTC_DEVICE bool operator op(hip_bfloat16 a, hip_bfloat16 b) { \
    return (float)a op(float) b;                                     \
  }
__GPURTC_BFLOAT16_RELATION(==)
__GPURTC_BFLOAT16_RELATION(!=)
__GPURTC_BFLOAT16_RELATION(<)
__GPURTC_BFLOAT16_RELATION(>)

// Unlike float's, these two are true of NaN.
__GPURTC_DEVICE bool operator<=(hip_bfloat16 a, hip_bfloat16 b) {
  return !((float)a > (float)b);
}
__GPURTC_DEVICE bool operator>=(hip_bfloat16 a, hip_bfloat16 b) {
  return !((float)a < (float)b);
}

namespace std {
__GPURTC_DEVICE bool isinf(hip_bfloat16 a) { return ::isinf((float)a); }
__GPURTC_DEVICE bool isnan(hip_bfloat16 a) { return ::isnan((float)a); }
__GPURTC_DEVICE bool iszero(hip_bfloat16 a) { return (a.data & 0x7fff) == 0; }
}  // namespace std

#endif  // GPURTC_DEVICE_LIBRARY_HIP_BFLOAT16_H_
