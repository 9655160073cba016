// Where a thread is in its launch, and how it waits for others. A vector header
// comes first.
#ifndef GPURTC_DEVICE_PRELUDE_COORDINATES_H_
#define GPURTC_DEVICE_PRELUDE_COORDINATES_H_

#include "operations.h"

struct dim3 {
  unsigned x, y, z;

  __GPURTC_ANYWHERE __GPURTC_CONSTEXPR dim3(unsigned x = 1, unsigned y = 1,
                                            unsigned z = 1)
      : x(x), y(y), z(z) {}
#ifdef __GPURTC_CONVERTS_DIM3
  __GPURTC_ANYWHERE __GPURTC_CONSTEXPR dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __GPURTC_ANYWHERE __GPURTC_CONSTEXPR operator uint3() const {
    return (uint3){x, y, z};
  }
#endif
};

#ifdef __GPURTC_CONVERTS_DIM3
#define __GPURTC_INDEX_TYPE uint3
#else
#define __GPURTC_INDEX_TYPE dim3
#endif

// These are never defined: the compiler turns each read into an operation.
extern const __device__ __GPURTC_INDEX_TYPE
    threadIdx __asm__("gpurtc.thread_id");
extern const __device__ __GPURTC_INDEX_TYPE blockIdx __asm__("gpurtc.block_id");
extern const __device__ dim3 blockDim __asm__("gpurtc.block_dim");
extern const __device__ dim3 gridDim __asm__("gpurtc.grid_dim");

namespace __gpurtc {

__GPURTC_DEVICE unsigned thread_rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

}  // namespace __gpurtc

// __syncthreads itself is built into Clang.
__GPURTC_DEVICE int __syncthreads_count(int predicate) {
  return __gpurtc::barrier_count(predicate);
}
__GPURTC_DEVICE int __syncthreads_and(int predicate) {
  return __gpurtc::barrier_count(!predicate) == 0;
}
__GPURTC_DEVICE int __syncthreads_or(int predicate) {
  return __gpurtc::barrier_count(predicate) != 0;
}

__GPURTC_DEVICE void __threadfence_block() {
  const __gpurtc::in_scope scope(true);
  __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_WRKGRP);
}
__GPURTC_DEVICE void __threadfence() {
  __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_DEVICE);
}
__GPURTC_DEVICE void __threadfence_system() {
  __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_SYSTEM);
}

#endif  // GPURTC_DEVICE_PRELUDE_COORDINATES_H_
