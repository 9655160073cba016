// The maths of CUDA and its mirrors: common_math.h, and what HIP lacks.
#ifndef GPURTC_DEVICE_PRELUDE_MATH_OVERLOADS_H_
#define GPURTC_DEVICE_PRELUDE_MATH_OVERLOADS_H_

#include "common_math.h"
#include "conversions.h"
#include "integer.h"

__GPURTC_OTHER_UNARY_MATH(__GPURTC_OVERLOAD_UNARY)
__GPURTC_OVERLOAD_UNARY(rsqrt)
__GPURTC_OVERLOAD_BINARY(rhypot)
__GPURTC_DEVICE void sincos(float x, float* sine, float* cosine) {
  sincosf(x, sine, cosine);
}
__GPURTC_DEVICE void sincospi(float x, float* sine, float* cosine) {
  sincospif(x, sine, cosine);
}
__GPURTC_DEVICE float jn(int order, float x) { return jnf(order, x); }
__GPURTC_DEVICE float yn(int order, float x) { return ynf(order, x); }

#define __GPURTC_UNSIGNED_MIN_MAX(T)                     \
  __GPURTC_MIN_MAX(, unsigned T, unsigned T, unsigned T) \
  __GPURTC_MIN_MAX(, unsigned T, T, unsigned T)          \
  __GPURTC_MIN_MAX(, unsigned T, unsigned T, T)
__GPURTC_UNSIGNED_MIN_MAX(int)
__GPURTC_UNSIGNED_MIN_MAX(long)
__GPURTC_UNSIGNED_MIN_MAX(long long)
__GPURTC_MIN_MAX(, long, long, long)
__GPURTC_MIN_MAX(, long long, long long, long long)
__GPURTC_MIN_MAX(u, unsigned, unsigned, unsigned)
__GPURTC_MIN_MAX(ll, long long, long long, long long)
__GPURTC_MIN_MAX(ull, unsigned long long, unsigned long long,
                 unsigned long long)
__GPURTC_FLOAT_MIN_MAX(double, float, double)
__GPURTC_FLOAT_MIN_MAX(double, double, float)

// Arithmetic in one rounding mode. It is never fused.
#define __GPURTC_ROUNDED_OF_TYPE(T, prefix, f, mode) \
  __device__ T prefix##add_##mode(T, T);             \
  __device__ T prefix##sub_##mode(T, T);             \
  __device__ T prefix##mul_##mode(T, T);             \
  __device__ T prefix##div_##mode(T, T);             \
  __device__ T prefix##rcp_##mode(T);                \
  __device__ T prefix##sqrt_##mode(T);               \
  __device__ T __fma##f##_##mode(T, T, T);
#define __GPURTC_ROUNDED_ARITHMETIC(mode)       \
  __GPURTC_ROUNDED_OF_TYPE(float, __f, f, mode) \
  __GPURTC_ROUNDED_OF_TYPE(double, __d, , mode)

extern "C" {
__GPURTC_ROUNDED_ARITHMETIC(rn)
__GPURTC_ROUNDED_ARITHMETIC(rz)
__GPURTC_ROUNDED_ARITHMETIC(ru)
__GPURTC_ROUNDED_ARITHMETIC(rd)
__GPURTC_ROUNDED(float, __fmaf_ieee, float, float, float)
__device__ float __tanhf(float);
__GPURTC_DEVICE double fdivide(double a, double b) { return a / b; }
}

// A long double is a double in device code.
#define __GPURTC_LONG_DOUBLE_TEST(name, c_name)                        \
  __GPURTC_DEVICE bool name(long double x) { return name((double)x); } \
  extern "C" __GPURTC_DEVICE int c_name(long double x) { return name(x); }
__GPURTC_LONG_DOUBLE_TEST(isnan, __isnanl)
__GPURTC_LONG_DOUBLE_TEST(isinf, __isinfl)
__GPURTC_LONG_DOUBLE_TEST(isfinite, __finitel)
__GPURTC_LONG_DOUBLE_TEST(signbit, __signbitl)

#endif  // GPURTC_DEVICE_PRELUDE_MATH_OVERLOADS_H_
