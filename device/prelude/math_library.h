// The C maths functions. Those that are one instruction are defined here, and
// the rest in the device library, device/math.
#ifndef GPURTC_DEVICE_PRELUDE_MATH_LIBRARY_H_
#define GPURTC_DEVICE_PRELUDE_MATH_LIBRARY_H_

#include "qualifiers.h"

// Each list calls X with the name of a double-precision function.
#define __GPURTC_UNARY_INSTRUCTIONS(X) \
  X(ceil) X(fabs) X(floor) X(nearbyint) X(rint) X(round) X(sqrt) X(trunc)
// clang-format off
#define __GPURTC_STANDARD_UNARY_MATH(X) \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(cos) X(cosh) \
  X(erf) X(erfc) X(exp) X(exp2) X(expm1) X(lgamma) X(log) X(log10) X(log1p) \
  X(log2) X(logb) X(sin) X(sinh) X(tan) X(tanh) X(tgamma)
#define __GPURTC_OTHER_UNARY_MATH(X) \
  X(cospi) X(cyl_bessel_i0) X(cyl_bessel_i1) X(erfcinv) X(erfcx) X(erfinv) \
  X(exp10) X(j0) X(j1) X(normcdf) X(normcdfinv) X(rcbrt) X(sinpi) X(y0) X(y1)
// clang-format on
#define __GPURTC_STANDARD_BINARY_MATH(X) \
  X(atan2) X(fdim) X(fmod) X(hypot) X(nextafter) X(pow) X(remainder)

// Declares the functions of one precision, whose names end in `f` or nothing.
#define __GPURTC_MATH_OF_TYPE(T, f)                                            \
  __GPURTC_DEVICE T copysign##f(T x, T sign) {                                 \
    return __builtin_elementwise_copysign(x, sign);                            \
  }                                                                            \
  __GPURTC_DEVICE T fma##f(T a, T b, T c) {                                    \
    return __builtin_elementwise_fma(a, b, c);                                 \
  }                                                                            \
  __GPURTC_DEVICE T fmin##f(T a, T b) {                                        \
    return __builtin_elementwise_minimumnum(a, b);                             \
  }                                                                            \
  __GPURTC_DEVICE T fmax##f(T a, T b) {                                        \
    return __builtin_elementwise_maximumnum(a, b);                             \
  }                                                                            \
  __GPURTC_DEVICE T rsqrt##f(T x) { return 1 / sqrt##f(x); }                   \
  __GPURTC_DEVICE T nan##f(const char*) { return __builtin_nan##f(""); }       \
  __GPURTC_DEVICE long lrint##f(T x) { return (long)rint##f(x); }              \
  __GPURTC_DEVICE long long llrint##f(T x) { return (long long)rint##f(x); }   \
  __GPURTC_DEVICE long lround##f(T x) { return (long)round##f(x); }            \
  __GPURTC_DEVICE long long llround##f(T x) { return (long long)round##f(x); } \
  __GPURTC_DEVICE int __isnan##f(T x) { return __builtin_isnan(x); }           \
  __GPURTC_DEVICE int __isinf##f(T x) { return __builtin_isinf(x); }           \
  __GPURTC_DEVICE int __finite##f(T x) { return __builtin_isfinite(x); }       \
  __GPURTC_DEVICE int __signbit##f(T x) { return __builtin_signbit(x); }       \
  __device__ T frexp##f(T x, int* exponent);                                   \
  __device__ int ilogb##f(T x);                                                \
  __device__ T ldexp##f(T x, int exponent);                                    \
  __device__ T scalbn##f(T x, int exponent);                                   \
  __device__ T scalbln##f(T x, long exponent);                                 \
  __device__ T modf##f(T x, T* whole);                                         \
  __device__ T remquo##f(T x, T y, int* quotient);                             \
  __device__ void sincos##f(T x, T* sine, T* cosine);                          \
  __device__ void sincospi##f(T x, T* sine, T* cosine);                        \
  __device__ T jn##f(int order, T x);                                          \
  __device__ T yn##f(int order, T x);                                          \
  __device__ T norm##f(int count, const T* values);                            \
  __device__ T norm3d##f(T x, T y, T z);                                       \
  __device__ T norm4d##f(T x, T y, T z, T w);                                  \
  __device__ T rnorm##f(int count, const T* values);                           \
  __device__ T rnorm3d##f(T x, T y, T z);                                      \
  __device__ T rnorm4d##f(T x, T y, T z, T w);

#define __GPURTC_ROUNDED(Result, name, ...) \
  __device__ Result name##_rn(__VA_ARGS__); \
  __device__ Result name##_rz(__VA_ARGS__); \
  __device__ Result name##_ru(__VA_ARGS__); \
  __device__ Result name##_rd(__VA_ARGS__);

extern "C" {

#define __GPURTC_DEFINE_INSTRUCTION(name)                                   \
  __GPURTC_DEVICE float name##f(float x) { return __builtin_##name##f(x); } \
  __GPURTC_DEVICE double name(double x) { return __builtin_##name(x); }
__GPURTC_UNARY_INSTRUCTIONS(__GPURTC_DEFINE_INSTRUCTION)

#define __GPURTC_DECLARE_UNARY(name) \
  __device__ float name##f(float);   \
  __device__ double name(double);
__GPURTC_STANDARD_UNARY_MATH(__GPURTC_DECLARE_UNARY)
__GPURTC_OTHER_UNARY_MATH(__GPURTC_DECLARE_UNARY)

#define __GPURTC_DECLARE_BINARY(name)     \
  __device__ float name##f(float, float); \
  __device__ double name(double, double);
__GPURTC_STANDARD_BINARY_MATH(__GPURTC_DECLARE_BINARY)
__GPURTC_DECLARE_BINARY(rhypot)

__GPURTC_MATH_OF_TYPE(float, f)
__GPURTC_MATH_OF_TYPE(double, )

__GPURTC_DEVICE float fdividef(float a, float b) { return a / b; }

__GPURTC_ROUNDED(float, __ll2float, long long)
__GPURTC_ROUNDED(float, __ull2float, unsigned long long)
__GPURTC_ROUNDED(double, __ll2double, long long)
__GPURTC_ROUNDED(double, __ull2double, unsigned long long)
__GPURTC_ROUNDED(float, __int2float, int)
__GPURTC_ROUNDED(float, __uint2float, unsigned)
__GPURTC_ROUNDED(float, __double2float, double)
__device__ float __frsqrt_rn(float);

// The fast forms, which --use_fast_math substitutes for the plain ones.
__device__ float __cosf(float);
__device__ float __exp10f(float);
__device__ float __expf(float);
__device__ float __fdividef(float, float);
__device__ float __log10f(float);
__device__ float __log2f(float);
__device__ float __logf(float);
__device__ float __powf(float, float);
__device__ void __sincosf(float x, float* sine, float* cosine);
__device__ float __sinf(float);
__device__ float __tanf(float);

__GPURTC_DEVICE float __saturatef(float x) {
  return x > 0 ? (x < 1 ? x : 1.0f) : 0.0f;
}

}  // extern "C"

#endif  // GPURTC_DEVICE_PRELUDE_MATH_LIBRARY_H_
