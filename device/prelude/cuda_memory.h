// Address spaces, and loads and stores with hints for the caches.
#ifndef GPURTC_DEVICE_PRELUDE_CUDA_MEMORY_H_
#define GPURTC_DEVICE_PRELUDE_CUDA_MEMORY_H_

#include "runtime.h"
#include "warp.h"

namespace __gpurtc {

extern __shared__ char shared_anchor[];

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

#define __GPURTC_IS_IN_SPACE(name, space)                               \
  __GPURTC_DEVICE unsigned name(const void* address) {                  \
    return __gpurtc::address_space(address) == __gpurtc::space##_space; \
  }
__GPURTC_IS_IN_SPACE(__isGlobal, global)
__GPURTC_IS_IN_SPACE(__isShared, shared)
__GPURTC_IS_IN_SPACE(__isConstant, constant)
__GPURTC_IS_IN_SPACE(__isLocal, local)

// NVIDIA's and T-Head's dialects have it. rtc/lowering.cc defines it.
namespace __gpurtc_grid_constants {
__device__ unsigned __isGridConstant(const void* address) __asm__(
    "gpurtc.is_grid_constant");
}  // namespace __gpurtc_grid_constants

#define __GPURTC_SAME_ADDRESSES(space)                                    \
  __GPURTC_DEVICE size_t __cvta_generic_to_##space(const void* address) { \
    return (size_t)address;                                               \
  }                                                                       \
  __GPURTC_DEVICE void* __cvta_##space##_to_generic(size_t address) {     \
    return (void*)address;                                                \
  }
__GPURTC_SAME_ADDRESSES(global)
__GPURTC_SAME_ADDRESSES(constant)
__GPURTC_SAME_ADDRESSES(grid_constant)
__GPURTC_SAME_ADDRESSES(local)

// A shared address is the low half of the generic one. All of a block's shared
// memory is close to any one shared variable, which supplies the upper half.
__GPURTC_DEVICE size_t __cvta_generic_to_shared(const void* address) {
  return (unsigned)(size_t)address;
}
__GPURTC_DEVICE void* __cvta_shared_to_generic(size_t address) {
  const size_t anchor = (size_t)__gpurtc::shared_anchor;
  return (void*)(anchor + (int)(address - anchor));
}

#define __GPURTC_UNCACHED_LOAD(name, T) \
  __GPURTC_DEVICE T name(const T* address) { return __gpurtc::reload(address); }
#define __GPURTC_STORE(name, T) \
  __GPURTC_DEVICE void name(T* address, T value) { *address = value; }
#define __GPURTC_HINTED_ACCESSES(T) \
  __GPURTC_LOAD(__ldca, T)          \
  __GPURTC_LOAD(__ldcs, T)          \
  __GPURTC_LOAD(__ldlu, T)          \
  __GPURTC_UNCACHED_LOAD(__ldcg, T) \
  __GPURTC_UNCACHED_LOAD(__ldcv, T) \
  __GPURTC_STORE(__stwb, T)         \
  __GPURTC_STORE(__stcg, T)         \
  __GPURTC_STORE(__stcs, T)         \
  __GPURTC_STORE(__stwt, T)
__GPURTC_CACHED_TYPES(__GPURTC_HINTED_ACCESSES)

#endif  // GPURTC_DEVICE_PRELUDE_CUDA_MEMORY_H_
