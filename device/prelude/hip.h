// The precompiled prelude of HIP.
#ifndef GPURTC_DEVICE_PRELUDE_HIP_H_
#define GPURTC_DEVICE_PRELUDE_HIP_H_

#define __GPURTC_COUNT_TYPE unsigned

#include "hip_vectors.h"
// The rest needs the vector types.
#include "amdgcn.h"
#include "amdgcn_hygon.h"
#include "amdgcn_matrices.h"
#include "atomics.h"
#include "coordinates.h"
#include "hip_math.h"
#include "hip_sync.h"
#include "rocm_libraries.h"
#define __GPURTC_LACKS_USHORT4_LOAD
#include "runtime.h"
#define __GPURTC_HIP_BOUNDARY_MODES
#include "textures.h"

#ifndef __GPURTC_SINGLE_SOURCE
// Clang describes the target that all dialects are compiled for.
#undef __CUDA__
#undef __CUDA_ARCH__
#undef __NVPTX__
#undef __PTX__

#undef __managed__

#define __local __attribute__((address_space(3)))

#include "hip_runtime_types.h"
#include "hip_texture_types.h"
#endif

// The number of waves must be a constant, and has no effect.
#undef __launch_bounds__
#define __launch_bounds__(...)                            \
  __GPURTC_THIRD(__VA_ARGS__, __GPURTC_THREADS_AND_WAVES, \
                 __GPURTC_THREADS, )(__VA_ARGS__)
#define __GPURTC_THIRD(first, second, third, ...) third
#define __GPURTC_THREADS(threads) __attribute__((launch_bounds(threads)))
#define __GPURTC_THREADS_AND_WAVES(threads, waves) \
  __GPURTC_THREADS((threads) + 0 * (waves))

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;
typedef unsigned long long ullong;

// Programs for DCU use these old spellings.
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
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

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

#define __GPURTC_ATOMICS_BY_SAFETY(safety, T)                             \
  __GPURTC_ATOMIC(safety##AtomicAdd, fetch_add, __MEMORY_SCOPE_DEVICE, T) \
  __GPURTC_ATOMIC(safety##AtomicMin, fetch_min, __MEMORY_SCOPE_DEVICE, T) \
  __GPURTC_ATOMIC(safety##AtomicMax, fetch_max, __MEMORY_SCOPE_DEVICE, T)
__GPURTC_ATOMICS_BY_SAFETY(safe, float)
__GPURTC_ATOMICS_BY_SAFETY(safe, double)
__GPURTC_ATOMICS_BY_SAFETY(unsafe, float)
__GPURTC_ATOMICS_BY_SAFETY(unsafe, double)
__GPURTC_DEVICE void atomicAddNoRet(float* address, float value) {
  atomicAdd(address, value);
}

#ifdef __GPURTC_HIP_7
__GPURTC_COMPARE_EXCHANGE(atomicCAS, __MEMORY_SCOPE_DEVICE, unsigned short)
__GPURTC_COMPARE_EXCHANGE(atomicCAS_system, __MEMORY_SCOPE_SYSTEM,
                          unsigned short)
#endif

namespace __gpurtc {

// An atomic sum of 16-bit floats, or of pairs, which fill one Word.
template <class Word, class T, T (*add)(T, T)>
__GPURTC_DEVICE T add_by_exchange(T* address, T value) {
  Word seen = __atomic_load_n((Word*)address, order_relaxed);
  while (!__atomic_compare_exchange_n(
      (Word*)address, &seen,
      __builtin_bit_cast(Word, add(__builtin_bit_cast(T, seen), value)), false,
      order_relaxed, order_relaxed)) {
  }
  return __builtin_bit_cast(T, seen);
}

}  // namespace __gpurtc

// For Clang's __hip_atomic_* builtins.
#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5
#include "hip_scoped_atomics.h"

// HIP's headers leave this defined, and programs use it.
#ifdef __GPURTC_SINGLE_SOURCE
#define __HOST_DEVICE__ __host__ __device__
#else
#define __HOST_DEVICE__ __device__
#endif

#define __CLK_LOCAL_MEM_FENCE 1
__GPURTC_DEVICE void __barrier(int /*fences*/) { __gpurtc::barrier(); }
__GPURTC_DEVICE void __work_group_barrier(unsigned /*fences*/) {
  __gpurtc::barrier();
}
__GPURTC_DEVICE void __named_sync() { __gpurtc::barrier(); }

__GPURTC_DEVICE void abort() { __gpurtc::trap(); }
__GPURTC_DEVICE long long __clock() { return clock64(); }
__GPURTC_DEVICE long long __clock64() { return clock64(); }
__GPURTC_DEVICE long long wall_clock64() { return clock64(); }

#include "../tails/hip_names.h"

#ifdef __GPURTC_SINGLE_SOURCE
#include "../single_source/hip_features.h"
#include "../single_source/host_library.h"
#else
// hipRTC has these with no #include.
#include "../library/groups.h"
#include "../library/hip_bfloat16.h"
#include "../library/hip_complex.h"
#include "../library/hip_constants.h"
#include "../library/hip_half.h"
#endif

#endif  // GPURTC_DEVICE_PRELUDE_HIP_H_
