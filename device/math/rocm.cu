// The functions of ROCm's device libraries that a program must declare itself.
#include "device/math/support.h"
// It needs min and max.
#include "device/prelude/fold.h"

#define UNARY(name) \
  EXPORT _Float16 __ocml_##name##_f16(_Float16 x) { return name##f(x); }
#define BINARY(name)                                            \
  EXPORT _Float16 __ocml_##name##_f16(_Float16 x, _Float16 y) { \
    return name##f(x, y);                                       \
  }

#define REDUCTION(name, suffix, T)                                        \
  EXPORT T __ockl_wfred_##name##_##suffix(T value) {                      \
    return __gpurtc::fold<__gpurtc::fold_##name>(__gpurtc::active_mask(), \
                                                 value);                  \
  }
#define REDUCTIONS(suffix, T) \
  REDUCTION(add, suffix, T) REDUCTION(min, suffix, T) REDUCTION(max, suffix, T)
#define INTEGER_REDUCTIONS(suffix, T) \
  REDUCTIONS(suffix, T)               \
  REDUCTION(and, suffix, T) REDUCTION(or, suffix, T) REDUCTION(xor, suffix, T)

// clang-format off
UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh)
UNARY(cbrt) UNARY(cosh) UNARY(cospi) UNARY(erf) UNARY(erfc) UNARY(erfinv)
UNARY(expm1) UNARY(lgamma) UNARY(log1p) UNARY(nearbyint) UNARY(round)
UNARY(sinh) UNARY(sinpi) UNARY(tan) UNARY(tanh) UNARY(tgamma)
BINARY(atan2) BINARY(copysign) BINARY(fdim) BINARY(fmod) BINARY(hypot)
BINARY(pow) BINARY(remainder)

REDUCTIONS(f32, float) REDUCTIONS(f64, double)
INTEGER_REDUCTIONS(i32, int) INTEGER_REDUCTIONS(u32, unsigned)
INTEGER_REDUCTIONS(i64, long long) INTEGER_REDUCTIONS(u64, unsigned long long)
    // clang-format on
