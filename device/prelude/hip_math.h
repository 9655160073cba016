// The arithmetic that HIP has and CUDA lacks.
#ifndef GPURTC_DEVICE_PRELUDE_HIP_MATH_H_
#define GPURTC_DEVICE_PRELUDE_HIP_MATH_H_

#include "amdgcn.h"
#include "common_math.h"
#include "conversions.h"
#include "hip_vectors.h"
#include "integer.h"

#define __GPURTC_COMPARISON(name)                 \
  __GPURTC_DEVICE bool name(float a, float b) {   \
    return __builtin_##name(a, b);                \
  }                                               \
  __GPURTC_DEVICE bool name(double a, double b) { \
    return __builtin_##name(a, b);                \
  }
#define __GPURTC_COMPARISONS(X) \
  X(isgreater)                  \
  X(isgreaterequal) X(isless) X(islessequal) X(islessgreater) X(isunordered)
__GPURTC_COMPARISONS(__GPURTC_COMPARISON)
__GPURTC_DEVICE bool isnormal(float x) { return __builtin_isnormal(x); }
__GPURTC_DEVICE bool isnormal(double x) { return __builtin_isnormal(x); }

__GPURTC_DEVICE float powif(float x, int exponent) { return pow(x, exponent); }
__GPURTC_DEVICE double powi(double x, int exponent) { return pow(x, exponent); }

template <class T>
__GPURTC_DEVICE T min(T a, T b) {
  return a < b ? a : b;
}
template <class T>
__GPURTC_DEVICE T max(T a, T b) {
  return a > b ? a : b;
}

__GPURTC_DEVICE _Float16 fma(_Float16 a, _Float16 b, _Float16 c) {
  return (_Float16)__gpurtc::fma_to_odd(a, b, c);
}
__GPURTC_DEVICE _Float16 pow(_Float16 x, int exponent) {
  return pow((float)x, exponent);
}

// These are the plain operators, so a product and a sum fuse as those do.
#define __GPURTC_NEAREST_ARITHMETIC(T, prefix, f)               \
  __GPURTC_DEVICE T prefix##add_rn(T a, T b) { return a + b; }  \
  __GPURTC_DEVICE T prefix##sub_rn(T a, T b) { return a - b; }  \
  __GPURTC_DEVICE T prefix##mul_rn(T a, T b) { return a * b; }  \
  __GPURTC_DEVICE T prefix##div_rn(T a, T b) { return a / b; }  \
  __GPURTC_DEVICE T prefix##rcp_rn(T x) { return 1 / x; }       \
  __GPURTC_DEVICE T prefix##sqrt_rn(T x) { return sqrt##f(x); } \
  __GPURTC_DEVICE T __fma##f##_rn(T a, T b, T c) { return fma##f(a, b, c); }
__GPURTC_NEAREST_ARITHMETIC(float, __f, f)
__GPURTC_NEAREST_ARITHMETIC(double, __d, )

// With these, an argument of type long is ambiguous.
__GPURTC_DEVICE int __ffs(unsigned x) { return __builtin_ffs(x); }
__GPURTC_DEVICE int __ffsll(unsigned long long x) { return __builtin_ffsll(x); }

namespace __gpurtc {

// HIP 6 promotes each argument of a binary function before it asks whether that
// is a number. So a class that converts to several numbers, as half does, is an
// error even if the program has its own overload.
struct promotion {
  static __device__ void promote_to_number(...);
#ifndef __GPURTC_HIP_7
  static __device__ void promote_to_number(int);
  static __device__ void promote_to_number(unsigned);
  static __device__ void promote_to_number(long);
  static __device__ void promote_to_number(unsigned long);
  static __device__ void promote_to_number(long long);
  static __device__ void promote_to_number(unsigned long long);
  static __device__ void promote_to_number(_Float16);
  static __device__ void promote_to_number(float);
  static __device__ void promote_to_number(double);
  static __device__ void promote_to_number(long double);
#endif
};
template <class T>
struct promotes : __hip_internal::is_arithmetic<T> {
  typedef decltype(promotion::promote_to_number(*(T*)nullptr)) checked;
};

template <class A, class B, class C = int>
using if_promoted = typename only_if<promotes<A>::value & promotes<B>::value &
                                     promotes<C>::value>::type;

}  // namespace __gpurtc

// As in standard C++, integer and mixed arguments are computed in double.
#define __GPURTC_PROMOTE_UNARY(name)                      \
  template <class T, __gpurtc::if_integer<T> = 0>         \
  __GPURTC_DEVICE auto name(T x) -> decltype(name(0.0)) { \
    return name((double)x);                               \
  }
#define __GPURTC_PROMOTE_FIRST(name, Second)        \
  template <class T, __gpurtc::if_integer<T> = 0>   \
  __GPURTC_DEVICE double name(T x, Second second) { \
    return name((double)x, second);                 \
  }
#define __GPURTC_PROMOTE_BINARY(name)                               \
  template <class A, class B, __gpurtc::if_promoted<A, B> = 0>      \
  __GPURTC_DEVICE auto name(A a, B b) -> decltype(name(0.0, 0.0)) { \
    return name((double)a, (double)b);                              \
  }
template <class A, class B, class C, __gpurtc::if_promoted<A, B, C> = 0>
__GPURTC_DEVICE double fma(A a, B b, C c) {
  return fma((double)a, (double)b, (double)c);
}
template <class A, class B, __gpurtc::if_promoted<A, B> = 0>
__GPURTC_DEVICE double remquo(A a, B b, int* quotient) {
  return remquo((double)a, (double)b, quotient);
}
__GPURTC_PROMOTE_FIRST(frexp, int*)
__GPURTC_PROMOTE_FIRST(ldexp, int)
__GPURTC_PROMOTE_FIRST(modf, double*)
__GPURTC_PROMOTE_FIRST(scalbln, long)
__GPURTC_PROMOTE_FIRST(scalbn, int)
__GPURTC_UNARY_INSTRUCTIONS(__GPURTC_PROMOTE_UNARY)
__GPURTC_STANDARD_UNARY_MATH(__GPURTC_PROMOTE_UNARY)
__GPURTC_PROMOTE_UNARY(isnan)
__GPURTC_PROMOTE_UNARY(isinf)
__GPURTC_PROMOTE_UNARY(isfinite)
__GPURTC_STANDARD_BINARY_MATH(__GPURTC_PROMOTE_BINARY)
__GPURTC_PROMOTE_BINARY(copysign)
__GPURTC_PROMOTE_BINARY(fmin)
__GPURTC_PROMOTE_BINARY(fmax)
__GPURTC_PROMOTE_BINARY(min)
__GPURTC_PROMOTE_BINARY(max)
__GPURTC_COMPARISONS(__GPURTC_PROMOTE_BINARY)
__GPURTC_PROMOTE_UNARY(isnormal)
__GPURTC_PROMOTE_UNARY(signbit)
__GPURTC_PROMOTE_UNARY(ilogb)
__GPURTC_PROMOTE_UNARY(lrint)
__GPURTC_PROMOTE_UNARY(llrint)
__GPURTC_PROMOTE_UNARY(lround)
__GPURTC_PROMOTE_UNARY(llround)

__GPURTC_DEVICE int __fns32(unsigned mask, unsigned base, int offset) {
  return __gpurtc::nth_bit(mask, base, offset);
}
__GPURTC_DEVICE int __fns64(unsigned long long mask, unsigned base,
                            int offset) {
  return __gpurtc::nth_bit(mask, base, offset);
}
__GPURTC_DEVICE unsigned __lastbit_u32_u64(unsigned long long x) {
  return __ffsll(x) - 1;
}

// Shifts wrap in this dialect, as these functions' offsets and widths do.
#define __GPURTC_BIT_FIELDS(suffix, T)                                     \
  __GPURTC_DEVICE T __bitextract_##suffix(T word, unsigned offset,         \
                                          unsigned width) {                \
    return word >> offset & (((T)1 << width) - 1);                         \
  }                                                                        \
  __GPURTC_DEVICE T __bitinsert_##suffix(T word, T field, unsigned offset, \
                                         unsigned width) {                 \
    const T mask = (((T)1 << width) - 1) << offset;                        \
    return (word & ~mask) | (field << offset & mask);                      \
  }
__GPURTC_BIT_FIELDS(u32, unsigned)
__GPURTC_BIT_FIELDS(u64, unsigned long long)

#define __GPURTC_MIXED_DOT(Sum, Vector, bits)                             \
  __GPURTC_DEVICE Sum amd_mixed_dot(Vector a, Vector b, Sum addend,       \
                                    bool clamps) {                        \
    return __gpurtc::packed_dot<bits>(__builtin_bit_cast(Sum, a),         \
                                      __builtin_bit_cast(Sum, b), addend, \
                                      clamps);                            \
  }
__GPURTC_MIXED_DOT(int, short2, 16)
__GPURTC_MIXED_DOT(unsigned, ushort2, 16)
__GPURTC_MIXED_DOT(int, char4, 8)
__GPURTC_MIXED_DOT(unsigned, uchar4, 8)
__GPURTC_MIXED_DOT(int, int, 4)
__GPURTC_MIXED_DOT(unsigned, unsigned, 4)

#endif  // GPURTC_DEVICE_PRELUDE_HIP_MATH_H_
