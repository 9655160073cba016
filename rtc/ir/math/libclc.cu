// The functions that come from libclc, whose names are mangled overloads.
// The prelude's own overloads have the same names, so they stay out of this
// file.
#include "rtc/headers/prelude/math_library.h"

#define EXPORT extern "C" __device__

#define UNARY(T, name, symbol)                 \
  __device__ T clc_##name(T) __asm__(#symbol); \
  EXPORT T name(T x) { return clc_##name(x); }
#define BINARY(T, name, symbol)                   \
  __device__ T clc_##name(T, T) __asm__(#symbol); \
  EXPORT T name(T x, T y) { return clc_##name(x, y); }

#define DOUBLE(length, name) UNARY(double, name, _Z##length##name##d)
#define BOTH(length, name) \
  DOUBLE(length, name) UNARY(float, name##f, _Z##length##name##f)
#define BINARY_DOUBLE(length, name) BINARY(double, name, _Z##length##name##dd)
#define BINARY_BOTH(length, name) \
  BINARY_DOUBLE(length, name) BINARY(float, name##f, _Z##length##name##ff)

BOTH(4, acos)
BOTH(5, acosh)
BOTH(4, asin)
BOTH(5, asinh)
BOTH(4, atan)
BOTH(5, atanh)
BOTH(4, cbrt)
DOUBLE(3, cos)
BOTH(4, cosh)
BOTH(5, cospi)
DOUBLE(3, erf)
BOTH(4, erfc)
DOUBLE(3, exp)
DOUBLE(5, exp10)
DOUBLE(4, exp2)
BOTH(5, expm1)
BOTH(6, lgamma)
DOUBLE(3, log)
DOUBLE(5, log10)
BOTH(5, log1p)
DOUBLE(4, log2)
DOUBLE(3, sin)
BOTH(4, sinh)
BOTH(5, sinpi)
DOUBLE(3, tan)
DOUBLE(4, tanh)
BINARY_BOTH(5, atan2)
BINARY_DOUBLE(3, pow)

EXPORT void sincos(double x, double* sine, double* cosine) {
  *sine = sin(x);
  *cosine = cos(x);
}

EXPORT void sincospi(double x, double* sine, double* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}

EXPORT void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
