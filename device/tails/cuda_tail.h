// What CUDA declares according to its options and architecture.
#include "common_tail.h"
#include "cuda_names.h"
#ifdef __GPURTC_SINGLE_SOURCE
// Both passes see a lambda's own type, never a stand-in as with NVIDIA's nvcc.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#include "../library/device_runtime.h"
#else
#include "nvrtc_tail.h"
#endif

__GPURTC_ROUNDING_MODES(cuda)
#define GPURTC_CUDA_ROUND_MODE
#ifndef __CUDACC_RTC_MINIMAL__
__GPURTC_RUNTIME_TYPES(cuda, CUstream_st, CUevent_st)
#endif

using namespace __gpurtc_nvidia;
using namespace __gpurtc_grid_constants;
#if __CUDA_ARCH__ >= 800
using namespace __gpurtc_reductions;
#endif
#if __CUDA_ARCH__ >= 900 || defined(__GPURTC_HOST_PASS)
using namespace __gpurtc_clusters;
using namespace __gpurtc_wide_atomics;
#define __cluster_dims__(...) \
  __attribute__((aligned(__cluster_shape<__VA_ARGS__>::size)))
#define __GPURTC_CLUSTERS
#endif
#if __CUDA_ARCH__ >= 1000 || defined(__GPURTC_HOST_PASS)
using namespace __gpurtc_float_pairs;
#endif

#define __nv_pure__ __attribute__((pure))
#define __no_return__ __attribute__((noreturn))
#define __device_builtin__

#define __CUDA_ARCH_HAS_FEATURE__(name) __CUDA_ARCH_FEAT_##name
#ifdef __CUDA_ARCH_SPECIFIC__
#define __CUDA_HAS_ARCH_SPECIFIC(n) (__CUDA_ARCH_SPECIFIC__ == n##0)
#else
#define __CUDA_HAS_ARCH_SPECIFIC(n) 0
#endif
#ifdef __CUDA_ARCH_FAMILY_SPECIFIC__
// A family is a major version, except that sm_101 has one of its own.
#define __CUDA_HAS_ARCH_FAMILY_SPECIFIC(n)       \
  (__CUDA_ARCH_FAMILY_SPECIFIC__ >= n##0 &&      \
   __CUDA_ARCH_FAMILY_SPECIFIC__ < n##0 + 100 && \
   (__CUDA_ARCH_FAMILY_SPECIFIC__ == 1010) == (n == 101))
#else
#define __CUDA_HAS_ARCH_FAMILY_SPECIFIC(n) 0
#endif
