// The functions that only NVIDIA's dialect has.
#ifndef GPURTC_DEVICE_PRELUDE_NVIDIA_BUILTINS_H_
#define GPURTC_DEVICE_PRELUDE_NVIDIA_BUILTINS_H_

#include "coordinates.h"
#include "cuda_atomics.h"
#include "cuda_memory.h"
#include "cuda_warp.h"
#include "math_overloads.h"

namespace __gpurtc_nvidia {

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define __ATOMIC(name) __nv_atomic_##name
#define __BLOCK_SCOPE __NV_THREAD_SCOPE_BLOCK
#include "ordered_atomics.h"

__GPURTC_DEVICE unsigned short __nv_bswap16(unsigned short x) {
  return __builtin_bswap16(x);
}
__GPURTC_DEVICE unsigned __nv_bswap32(unsigned x) {
  return __builtin_bswap32(x);
}
__GPURTC_DEVICE unsigned long long __nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}

__GPURTC_DEVICE void* __nv_aligned_device_malloc(size_t size,
                                                 size_t alignment) {
  return __gpurtc::allocate_aligned(size, alignment);
}
__GPURTC_DEVICE void* __nv_associate_access_property(const void* address,
                                                     unsigned long long) {
  return (void*)address;
}

__GPURTC_DEVICE void __assertfail(const char* expression, const char* file,
                                  unsigned line, const char* function, size_t) {
  __gpurtc::assert_fail(expression, file, line, function);
}

__GPURTC_DEVICE bool syncthreads_and(bool predicate) {
  return __syncthreads_and(predicate);
}
__GPURTC_DEVICE bool syncthreads_or(bool predicate) {
  return __syncthreads_or(predicate);
}
__GPURTC_DEVICE int syncthreads_count(bool predicate) {
  return __syncthreads_count(predicate);
}

// These finish at once. `size` bytes are copied, and the rest are zeros.
#define __GPURTC_ASYNC_COPY(bytes)                              \
  __GPURTC_DEVICE void __nv_memcpy_async_shared_global_##bytes( \
      void* to, const void* from, unsigned size) {              \
    const __gpurtc::in_region copy(__gpurtc::copy_region);      \
    memcpy(to, from, size);                                     \
    memset((char*)to + size, 0, bytes - size);                  \
  }
__GPURTC_ASYNC_COPY(4)
__GPURTC_ASYNC_COPY(8)
__GPURTC_ASYNC_COPY(16)

// Old functions that take a cudaRoundMode.
#define __GPURTC_IN_MODE(name, ...)         \
  (mode == 1   ? __##name##_rz(__VA_ARGS__) \
   : mode == 2 ? __##name##_ru(__VA_ARGS__) \
   : mode == 3 ? __##name##_rd(__VA_ARGS__) \
               : __##name##_rn(__VA_ARGS__))
#define __GPURTC_ARITHMETIC_IN_MODE(name)                         \
  __GPURTC_DEVICE double name(double a, double b, int mode = 0) { \
    return __GPURTC_IN_MODE(name, a, b);                          \
  }
#define __GPURTC_CONVERSION_IN_MODE(To, name, From, usual_mode) \
  __GPURTC_DEVICE To name(From x, int mode = usual_mode) {      \
    return __GPURTC_IN_MODE(name, x);                           \
  }
__GPURTC_ARITHMETIC_IN_MODE(dadd)
__GPURTC_ARITHMETIC_IN_MODE(dsub)
__GPURTC_ARITHMETIC_IN_MODE(dmul)
__GPURTC_CONVERSION_IN_MODE(int, double2int, double, 1)
__GPURTC_CONVERSION_IN_MODE(unsigned, double2uint, double, 1)
__GPURTC_CONVERSION_IN_MODE(long long, double2ll, double, 1)
__GPURTC_CONVERSION_IN_MODE(unsigned long long, double2ull, double, 1)
__GPURTC_CONVERSION_IN_MODE(double, ll2double, long long, 0)
__GPURTC_CONVERSION_IN_MODE(double, ull2double, unsigned long long, 0)
__GPURTC_DEVICE double int2double(int x, int = 0) { return x; }
__GPURTC_DEVICE double uint2double(unsigned x, int = 0) { return x; }
__GPURTC_DEVICE double float2double(float x, int = 0) { return x; }

}  // namespace __gpurtc_nvidia

// Arithmetic on both elements of a float2.
namespace __gpurtc_float_pairs {

#define __GPURTC_FLOAT_PAIRS(mode)                                        \
  __GPURTC_DEVICE float2 __fadd2_##mode(float2 a, float2 b) {             \
    return make_float2(__fadd_##mode(a.x, b.x), __fadd_##mode(a.y, b.y)); \
  }                                                                       \
  __GPURTC_DEVICE float2 __fmul2_##mode(float2 a, float2 b) {             \
    return make_float2(__fmul_##mode(a.x, b.x), __fmul_##mode(a.y, b.y)); \
  }                                                                       \
  __GPURTC_DEVICE float2 __ffma2_##mode(float2 a, float2 b, float2 c) {   \
    return make_float2(__fmaf_##mode(a.x, b.x, c.x),                      \
                       __fmaf_##mode(a.y, b.y, c.y));                     \
  }
__GPURTC_FLOAT_PAIRS(rn)
__GPURTC_FLOAT_PAIRS(rz)
__GPURTC_FLOAT_PAIRS(ru)
__GPURTC_FLOAT_PAIRS(rd)

}  // namespace __gpurtc_float_pairs

// The warp functions that take no mask, and act on the active lanes.
namespace __gpurtc_maskless {

__GPURTC_DEVICE unsigned __ballot(int predicate) {
  return __ballot_sync(__activemask(), predicate);
}
__GPURTC_DEVICE int __any(int predicate) {
  return __any_sync(__activemask(), predicate);
}
__GPURTC_DEVICE int __all(int predicate) {
  return __all_sync(__activemask(), predicate);
}

#define __GPURTC_MASKLESS_SHUFFLE(name, operation, Operand, T) \
  __GPURTC_DEVICE T name(T value, Operand operand,             \
                         int width = __gpurtc::warp_size()) {  \
    return name##_sync(__activemask(), value, operand, width); \
  }
#define __GPURTC_MASKLESS_SHUFFLES(T) \
  __GPURTC_SHUFFLE_KINDS(__GPURTC_MASKLESS_SHUFFLE, T)
__GPURTC_LANE_TYPES(__GPURTC_MASKLESS_SHUFFLES)

}  // namespace __gpurtc_maskless

// Each block is a cluster of its own, as in a launch that asks for no clusters.
namespace __gpurtc_clusters {

template <int x = 1, int y = 1, int z = 1>
struct __cluster_shape {
  _Static_assert(x * y * z == 1,
                 "gpurtc does not support clusters of more than one block.");
  enum { size = 1 };
};

__GPURTC_DEVICE unsigned __clusterDimIsSpecified() { return 0; }
__GPURTC_DEVICE dim3 __clusterDim() { return dim3(); }
__GPURTC_DEVICE dim3 __clusterGridDimInClusters() { return gridDim; }
__GPURTC_DEVICE dim3 __clusterIdx() { return blockIdx; }
__GPURTC_DEVICE dim3 __clusterRelativeBlockIdx() { return dim3(0, 0, 0); }
__GPURTC_DEVICE unsigned __clusterRelativeBlockRank() { return 0; }
__GPURTC_DEVICE unsigned __clusterSizeInBlocks() { return 1; }

__GPURTC_DEVICE unsigned __isCtaShared(const void* address) {
  return __isShared(address);
}
__GPURTC_DEVICE unsigned __isClusterShared(const void* address) {
  return __isShared(address);
}
__GPURTC_DEVICE unsigned __cluster_query_shared_rank(const void*) { return 0; }
__GPURTC_DEVICE void* __cluster_map_shared_rank(const void* address,
                                                unsigned rank) {
  if (rank != 0) __gpurtc::trap();
  return (void*)address;
}

__GPURTC_DEVICE void __cluster_barrier_arrive() {}
__GPURTC_DEVICE void __cluster_barrier_arrive_relaxed() {}
__GPURTC_DEVICE void __cluster_barrier_wait() { __gpurtc::barrier(); }
__GPURTC_DEVICE void __threadfence_cluster() { __threadfence(); }

}  // namespace __gpurtc_clusters

#endif  // GPURTC_DEVICE_PRELUDE_NVIDIA_BUILTINS_H_
