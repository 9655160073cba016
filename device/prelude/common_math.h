// The C++ overloads of the maths functions that every dialect has.
#ifndef GPURTC_DEVICE_PRELUDE_COMMON_MATH_H_
#define GPURTC_DEVICE_PRELUDE_COMMON_MATH_H_

#include "math_library.h"

#define __GPURTC_OVERLOAD_UNARY(name) \
  __GPURTC_DEVICE float name(float x) { return name##f(x); }
#define __GPURTC_OVERLOAD_BINARY(name) \
  __GPURTC_DEVICE float name(float x, float y) { return name##f(x, y); }
__GPURTC_UNARY_INSTRUCTIONS(__GPURTC_OVERLOAD_UNARY)
__GPURTC_STANDARD_UNARY_MATH(__GPURTC_OVERLOAD_UNARY)
__GPURTC_STANDARD_BINARY_MATH(__GPURTC_OVERLOAD_BINARY)
__GPURTC_OVERLOAD_BINARY(copysign)
__GPURTC_OVERLOAD_BINARY(fmin)
__GPURTC_OVERLOAD_BINARY(fmax)

__GPURTC_DEVICE float fma(float a, float b, float c) { return fmaf(a, b, c); }
__GPURTC_DEVICE float frexp(float x, int* exponent) {
  return frexpf(x, exponent);
}
__GPURTC_DEVICE int ilogb(float x) { return ilogbf(x); }
__GPURTC_DEVICE float ldexp(float x, int exponent) {
  return ldexpf(x, exponent);
}
__GPURTC_DEVICE float scalbn(float x, int exponent) {
  return scalbnf(x, exponent);
}
__GPURTC_DEVICE float scalbln(float x, long exponent) {
  return scalblnf(x, exponent);
}
__GPURTC_DEVICE float modf(float x, float* whole) { return modff(x, whole); }
__GPURTC_DEVICE float remquo(float x, float y, int* quotient) {
  return remquof(x, y, quotient);
}
__GPURTC_DEVICE long lrint(float x) { return lrintf(x); }
__GPURTC_DEVICE long long llrint(float x) { return llrintf(x); }
__GPURTC_DEVICE long lround(float x) { return lroundf(x); }
__GPURTC_DEVICE long long llround(float x) { return llroundf(x); }

#define __GPURTC_OVERLOADS_OF_TYPE(T, f)                               \
  __GPURTC_DEVICE T abs(T x) { return fabs##f(x); }                    \
  __GPURTC_DEVICE bool isnan(T x) { return __builtin_isnan(x); }       \
  __GPURTC_DEVICE bool isinf(T x) { return __builtin_isinf(x); }       \
  __GPURTC_DEVICE bool isfinite(T x) { return __builtin_isfinite(x); } \
  __GPURTC_DEVICE bool signbit(T x) { return __builtin_signbit(x); }   \
  __GPURTC_DEVICE T pow(T x, int exponent) {                           \
    T result = 1;                                                      \
    for (unsigned n = exponent < 0 ? 0u - exponent : exponent; n != 0; \
         n >>= 1, x *= x) {                                            \
      if (n & 1) result *= x;                                          \
    }                                                                  \
    return exponent < 0 ? 1 / result : result;                         \
  }
__GPURTC_OVERLOADS_OF_TYPE(float, f)
__GPURTC_OVERLOADS_OF_TYPE(double, )

#define __GPURTC_FLOAT_MIN_MAX(Result, A, B)                       \
  __GPURTC_DEVICE Result min(A a, B b) {                           \
    return __builtin_elementwise_minimumnum((Result)a, (Result)b); \
  }                                                                \
  __GPURTC_DEVICE Result max(A a, B b) {                           \
    return __builtin_elementwise_maximumnum((Result)a, (Result)b); \
  }
__GPURTC_FLOAT_MIN_MAX(float, float, float)
__GPURTC_FLOAT_MIN_MAX(double, double, double)

__GPURTC_DEVICE double copysign(float x, double sign) {
  return copysign((double)x, sign);
}
__GPURTC_DEVICE double copysign(double x, float sign) {
  return copysign(x, (double)sign);
}

#endif  // GPURTC_DEVICE_PRELUDE_COMMON_MATH_H_
