/* dim3 and the vector types for host code, laid out as kernels see them. */

/* If a toolkit's header has brought in its own types, take its functions. */
#if defined(__location__) && defined(__VECTOR_TYPES_H__)
#pragma GCC system_header
#if __has_include_next(<vector_functions.h>)
#include_next <vector_functions.h>
#endif
#endif

#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__

#define GPURTC_VECTOR(name, alignment, members, parameters, ...) \
  typedef struct __attribute__((aligned(alignment))) name {      \
    members;                                                     \
  } name;                                                        \
  static inline name make_##name parameters {                    \
    name vector = {__VA_ARGS__};                                 \
    return vector;                                               \
  }

#define GPURTC_VECTORS(name, T)                                              \
  GPURTC_VECTOR(name##1, sizeof(T), T x, (T x), x)                           \
  GPURTC_VECTOR(name##2, 2 * sizeof(T), T x; T y, (T x, T y), x, y)          \
  GPURTC_VECTOR(name##3, sizeof(T), T x; T y; T z, (T x, T y, T z), x, y, z) \
  GPURTC_VECTOR(name##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, T x; T y; T z;  \
                T w, (T x, T y, T z, T w), x, y, z, w)

GPURTC_VECTORS(char, signed char)
GPURTC_VECTORS(uchar, unsigned char)
GPURTC_VECTORS(short, short)
GPURTC_VECTORS(ushort, unsigned short)
GPURTC_VECTORS(int, int)
GPURTC_VECTORS(uint, unsigned)
GPURTC_VECTORS(long, long)
GPURTC_VECTORS(ulong, unsigned long)
GPURTC_VECTORS(longlong, long long)
GPURTC_VECTORS(ulonglong, unsigned long long)
GPURTC_VECTORS(float, float)
GPURTC_VECTORS(double, double)

#undef GPURTC_VECTORS
#undef GPURTC_VECTOR

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  /* NOLINTBEGIN(google-explicit-constructor): programs rely on converting. */
  constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  constexpr operator uint3() const { return uint3{x, y, z}; }
  /* NOLINTEND(google-explicit-constructor) */
#endif
} dim3;

/* Declarations that host and device code share compile as ordinary ones. */
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#ifndef __global__
#define __global__
#endif
#ifndef __shared__
#define __shared__
#endif
#ifndef __constant__
#define __constant__
#endif
#ifndef __managed__
#define __managed__
#endif
#ifndef __launch_bounds__
#define __launch_bounds__(...)
#endif
#ifndef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

#endif
