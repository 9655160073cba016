// The precompiled prelude of HIP.
#ifndef GPURTC_RTC_HEADERS_PRELUDE_HIP_H_
#define GPURTC_RTC_HEADERS_PRELUDE_HIP_H_

#include "hip_vectors.h"
// The coordinates need the vector types.
#include "atomics.h"
#include "conversions.h"
#include "coordinates.h"
#include "hip_warp.h"
#include "integer.h"
#include "math_overloads.h"
#include "runtime.h"
#include "textures.h"

#ifndef __GPURTC_SINGLE_SOURCE
// Clang describes the target that all dialects are compiled for.
#undef __CUDA__
#undef __CUDA_ARCH__
#undef __NVPTX__
#undef __PTX__

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long long uint64_t;
typedef struct __hip_texture* hipTextureObject_t;
typedef struct __hip_surface* hipSurfaceObject_t;
#endif
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define __GPURTC_HIP_FLOAT_ATOMICS(suffix, scope, T)      \
  __GPURTC_ATOMIC(atomicSub##suffix, fetch_sub, scope, T) \
  __GPURTC_ORDERING_ATOMICS(suffix, scope, T)             \
  __GPURTC_COMPARE_EXCHANGE(atomicCAS##suffix, scope, T)
#define __GPURTC_HIP_ATOMICS(suffix, scope)                                \
  __GPURTC_INTEGER_ATOMICS(suffix, scope, unsigned long)                   \
  __GPURTC_ATOMIC(atomicSub##suffix, fetch_sub, scope, unsigned long)      \
  __GPURTC_ATOMIC(atomicSub##suffix, fetch_sub, scope, unsigned long long) \
  __GPURTC_HIP_FLOAT_ATOMICS(suffix, scope, float)                         \
  __GPURTC_HIP_FLOAT_ATOMICS(suffix, scope, double)                        \
  __GPURTC_EXCHANGE(atomicExch##suffix, scope, double)
__GPURTC_HIP_ATOMICS(, __MEMORY_SCOPE_DEVICE)
__GPURTC_HIP_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM)
__GPURTC_ATOMIC(unsafeAtomicAdd, fetch_add, __MEMORY_SCOPE_DEVICE, float)
__GPURTC_ATOMIC(unsafeAtomicAdd, fetch_add, __MEMORY_SCOPE_DEVICE, double)
__GPURTC_ATOMIC(safeAtomicAdd, fetch_add, __MEMORY_SCOPE_DEVICE, float)
__GPURTC_ATOMIC(safeAtomicAdd, fetch_add, __MEMORY_SCOPE_DEVICE, double)

// As in standard C++, integer and mixed arguments are computed in double.
#define __GPURTC_PROMOTE_UNARY(name)                                         \
  template <class T, typename __gpurtc::only_if<__is_integral(T)>::type = 0> \
  __GPURTC_DEVICE auto name(T x) -> decltype(name(0.0)) {                    \
    return name((double)x);                                                  \
  }
#define __GPURTC_PROMOTE_BINARY(name)                                 \
  template <class A, class B,                                         \
            typename __gpurtc::only_if<__is_arithmetic(A) &&          \
                                       __is_arithmetic(B)>::type = 0> \
  __GPURTC_DEVICE double name(A a, B b) {                             \
    return name((double)a, (double)b);                                \
  }
__GPURTC_UNARY_INSTRUCTIONS(__GPURTC_PROMOTE_UNARY)
__GPURTC_UNARY_MATH(__GPURTC_PROMOTE_UNARY)
__GPURTC_PROMOTE_UNARY(isnan)
__GPURTC_PROMOTE_UNARY(isinf)
__GPURTC_PROMOTE_UNARY(isfinite)
__GPURTC_BINARY_MATH(__GPURTC_PROMOTE_BINARY)
__GPURTC_PROMOTE_BINARY(copysign)
__GPURTC_PROMOTE_BINARY(fmin)
__GPURTC_PROMOTE_BINARY(fmax)

__GPURTC_DEVICE void abort() { __gpurtc::trap(); }
__GPURTC_DEVICE long long wall_clock64() { return clock64(); }

// hipRTC has these with no #include.
#define __GPURTC_BFLOAT16(prefix, suffix) prefix##hip_bfloat16##suffix
#define __GPURTC_COMPLEX_NAME(prefix, name) prefix##hip##name
#include "../library/bf16.h"
#include "../library/complex.h"
#include "amdgcn.h"

#endif  // GPURTC_RTC_HEADERS_PRELUDE_HIP_H_
