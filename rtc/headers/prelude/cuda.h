// The precompiled prelude of CUDA and the dialects that mirror it.
#ifndef GPURTC_RTC_HEADERS_PRELUDE_CUDA_H_
#define GPURTC_RTC_HEADERS_PRELUDE_CUDA_H_

// Every function exists on both sides, so annotations merge across
// redeclarations and never overload. The compiler refuses host code itself.
#ifndef __GPURTC_SINGLE_SOURCE
#pragma clang force_cuda_host_device begin
#endif

#include "plain_vectors.h"
// The coordinates need the vector types.
#include "atomics.h"
#include "conversions.h"
#include "coordinates.h"
#include "cuda_warp.h"
#include "integer.h"
#include "math_overloads.h"
#include "runtime.h"
#include "simd.h"
#include "textures.h"

#ifndef __GPURTC_SINGLE_SOURCE
// Clang defines this for the architecture that the prelude is built with.
#undef __CUDA_ARCH__

#define NULL 0

typedef __builtin_va_list va_list;
#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_end(list) __builtin_va_end(list)
#endif

extern const __device__ int warpSize __asm__("gpurtc.warp_size.variable");

__GPURTC_MIN_MAX(u, unsigned, unsigned, unsigned)
__GPURTC_MIN_MAX(ll, long long, long long, long long)
__GPURTC_MIN_MAX(ull, unsigned long long, unsigned long long,
                 unsigned long long)

__GPURTC_COMMON_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP)
__GPURTC_BITWISE_ATOMICS(, __MEMORY_SCOPE_DEVICE, long long)
__GPURTC_BITWISE_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP, long long)
__GPURTC_BITWISE_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM, long long)

// Each element is added atomically, but not the vector as a whole. Only some
// architectures have these.
namespace __gpurtc_vector_atomics {
#define __GPURTC_VECTOR_ATOMICS(name)                             \
  __GPURTC_DEVICE float2 name(float2* to, float2 v) {             \
    return make_float2(::name(&to->x, v.x), ::name(&to->y, v.y)); \
  }                                                               \
  __GPURTC_DEVICE float4 name(float4* to, float4 v) {             \
    return make_float4(::name(&to->x, v.x), ::name(&to->y, v.y),  \
                       ::name(&to->z, v.z), ::name(&to->w, v.w)); \
  }
__GPURTC_VECTOR_ATOMICS(atomicAdd)
__GPURTC_VECTOR_ATOMICS(atomicAdd_block)
__GPURTC_VECTOR_ATOMICS(atomicAdd_system)
}  // namespace __gpurtc_vector_atomics

__GPURTC_DEVICE void __trap() { __gpurtc::trap(); }
__GPURTC_DEVICE void __brkpt() { __gpurtc::trap(); }
__GPURTC_DEVICE void __nanosleep(unsigned nanoseconds) {
  __gpurtc::sleep(nanoseconds);
}
// Profiler counters are not simulated.
__GPURTC_DEVICE void __prof_trigger(int) {}

// A shared address is the low half of the generic one.
__GPURTC_DEVICE size_t __cvta_generic_to_shared(const void* address) {
  return (unsigned)(size_t)address;
}
__GPURTC_DEVICE size_t __cvta_generic_to_global(const void* address) {
  return (size_t)address;
}
__GPURTC_DEVICE void* __cvta_global_to_generic(size_t address) {
  return (void*)address;
}

namespace __gpurtc {

template <class T>
struct same {
  typedef T type;
};
template <class T>
struct unreferenced {
  typedef __remove_reference_t(T) __type;
};

// Reads memory again each time, as a load that bypasses the cache does.
template <class T>
__GPURTC_DEVICE T reload(const T* address) {
  typedef char Bytes
      __attribute__((vector_size(sizeof(T)), aligned(__alignof__(T))));
  return __builtin_bit_cast(T, (Bytes) * (const volatile Bytes*)address);
}
#define __GPURTC_RELOAD(T)                     \
  __GPURTC_DEVICE T reload(const T* address) { \
    return *(const volatile T*)address;        \
  }
__GPURTC_LANE_TYPES(__GPURTC_RELOAD)

}  // namespace __gpurtc

#define __GPURTC_CACHED_LOAD(name, load)     \
  template <class T>                         \
  __GPURTC_DEVICE T name(const T* address) { \
    return load(address);                    \
  }
__GPURTC_CACHED_LOAD(__ldca, *)
__GPURTC_CACHED_LOAD(__ldcs, *)
__GPURTC_CACHED_LOAD(__ldlu, *)
__GPURTC_CACHED_LOAD(__ldcg, __gpurtc::reload)
__GPURTC_CACHED_LOAD(__ldcv, __gpurtc::reload)

#define __GPURTC_CACHED_STORE(name)                                   \
  template <class T>                                                  \
  __GPURTC_DEVICE void name(T* address,                               \
                            typename __gpurtc::same<T>::type value) { \
    *address = value;                                                 \
  }
__GPURTC_CACHED_STORE(__stwb)
__GPURTC_CACHED_STORE(__stcg)
__GPURTC_CACHED_STORE(__stcs)
__GPURTC_CACHED_STORE(__stwt)

#endif  // GPURTC_RTC_HEADERS_PRELUDE_CUDA_H_
