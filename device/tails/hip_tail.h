// What HIP declares according to its options.

// The warp size binds at load, unless the source compiles only with a constant.
// HIP 7 never has a constant.
#if defined(__GPURTC_HIP_7)
extern const __device__ __gpurtc::warp_size_object warpSize __asm__(
    "gpurtc.warp_size.variable");
#elif defined(__GPURTC_WARP_SIZE)
static constexpr int warpSize = __GPURTC_WARP_SIZE;
#else
extern const __device__ int warpSize __asm__("gpurtc.warp_size.variable");
#endif

#ifdef __HIP_DEVICE_COMPILE__
#define __hip_atomic_load __gpurtc_atomic_load
#define __hip_atomic_store __gpurtc_atomic_store
#define __hip_atomic_exchange __gpurtc_atomic_exchange
#define __hip_atomic_compare_exchange_weak __gpurtc_atomic_compare_exchange_weak
#define __hip_atomic_compare_exchange_strong \
  __gpurtc_atomic_compare_exchange_strong
#define __hip_atomic_fetch_add __gpurtc_atomic_fetch_add
#define __hip_atomic_fetch_sub __gpurtc_atomic_fetch_sub
#define __hip_atomic_fetch_and __gpurtc_atomic_fetch_and
#define __hip_atomic_fetch_or __gpurtc_atomic_fetch_or
#define __hip_atomic_fetch_xor __gpurtc_atomic_fetch_xor
#define __hip_atomic_fetch_min __gpurtc_atomic_fetch_min
#define __hip_atomic_fetch_max __gpurtc_atomic_fetch_max
#endif

#ifdef NDEBUG
#define __hip_assert(condition)
#define __GPURTC_CHECKS_MASKS false
#else
#define __hip_assert(condition) ((condition) ? (void)0 : __gpurtc::trap())
#define __GPURTC_CHECKS_MASKS true
#endif
__device__ inline bool __gpurtc::checks_masks() {
  return __GPURTC_CHECKS_MASKS;
}

// Under hipcc, the program's own #includes do this.
#ifndef __GPURTC_SINGLE_SOURCE
#include "../library/hip_fp16.h"
#include "../library/hip_groups.h"
#endif
