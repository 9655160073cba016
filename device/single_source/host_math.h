// The device functions that the vendors let host code call too.
#ifndef GPURTC_DEVICE_SINGLE_SOURCE_HOST_MATH_H_
#define GPURTC_DEVICE_SINGLE_SOURCE_HOST_MATH_H_

#include "host_bits.h"

#define __GPURTC_HOST_MIN_MAX(A, B)            \
  inline __typeof__(A() + B()) min(A a, B b) { \
    return b < a || a != a ? b : a;            \
  }                                            \
  inline __typeof__(A() + B()) max(A a, B b) { return b > a || a != a ? b : a; }
#define __GPURTC_HOST_MIN_MAX_PAIR(A, B) \
  __GPURTC_HOST_MIN_MAX(A, A)            \
  __GPURTC_HOST_MIN_MAX(A, B)            \
  __GPURTC_HOST_MIN_MAX(B, A) __GPURTC_HOST_MIN_MAX(B, B)

namespace __gpurtc {
typedef long long int64;
typedef unsigned long long uint64;
}  // namespace __gpurtc

__GPURTC_HOST_MIN_MAX_PAIR(int, unsigned)
__GPURTC_HOST_MIN_MAX_PAIR(long, size_t)
__GPURTC_HOST_MIN_MAX_PAIR(__gpurtc::int64, __gpurtc::uint64)
__GPURTC_HOST_MIN_MAX_PAIR(float, double)

inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rsqrt(float x) { return 1 / sqrtf(x); }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }

#ifndef __HIP__
namespace __gpurtc {
namespace host {

typedef long double wide;
#define __GPURTC_PI 3.14159265358979323846264338327950288L

inline wide sinpi(wide x) {
  x = remainderl(x, 2);
  return sinl(__GPURTC_PI * (fabsl(x) > 0.5 ? copysignl(1, x) - x : x));
}
inline wide cospi(wide x) { return sinpi(0.5 - fabsl(remainderl(x, 2))); }
inline wide rcbrt(wide x) { return 1 / cbrtl(x); }
inline wide normcdf(wide x) { return erfcl(-x / sqrtl(2)) / 2; }

inline wide erfcx(wide x) {
  if (x < 100) return expl(x * x) * erfcl(x);
  const wide t = 0.5 / (x * x);  // The asymptotic series.
  return (1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t)))) /
         (x * sqrtl(__GPURTC_PI));
}

// The inverses take Newton's steps: on erf near 0, and on log erfc in the tail.
inline wide erfcinv(wide y);
inline wide erfinv(wide y) {
  if (fabsl(y) > 0.5) return copysignl(erfcinv(1 - fabsl(y)), y);
  wide x = y;
  for (int i = 0; i < 8; ++i)
    x -= (erfl(x) - y) * expl(x * x) * sqrtl(__GPURTC_PI) / 2;
  return x;
}
inline wide erfcinv(wide y) {
  if (y >= 0.5) return y > 1.5 ? -erfcinv(2 - y) : erfinv(1 - y);
  wide x = sqrtl(-logl(y));
  for (int i = 0; i < 8 && y > 0; ++i)
    x += logl(erfcl(x) / y) * erfcx(x) * sqrtl(__GPURTC_PI) / 2;
  return x;
}
inline wide normcdfinv(wide p) { return -sqrtl(2) * erfcinv(2 * p); }

}  // namespace host
}  // namespace __gpurtc

// As templates, these yield to the C library's or the program's own.
#if __cplusplus >= 201103L
#define __GPURTC_YIELDS template <class = void>
#else
#define __GPURTC_YIELDS inline
#endif
#define __GPURTC_HOST_FUNCTION(name)                                        \
  __GPURTC_YIELDS double name(double x) { return __gpurtc::host::name(x); } \
  __GPURTC_YIELDS float name(float x) { return __gpurtc::host::name(x); }   \
  __GPURTC_YIELDS float name##f(float x) { return __gpurtc::host::name(x); }
__GPURTC_HOST_FUNCTION(sinpi)
__GPURTC_HOST_FUNCTION(cospi)
__GPURTC_HOST_FUNCTION(rcbrt)
__GPURTC_HOST_FUNCTION(normcdf)
__GPURTC_HOST_FUNCTION(normcdfinv)
__GPURTC_HOST_FUNCTION(erfcx)
__GPURTC_HOST_FUNCTION(erfinv)
__GPURTC_HOST_FUNCTION(erfcinv)
#endif  // __HIP__

#endif  // GPURTC_DEVICE_SINGLE_SOURCE_HOST_MATH_H_
