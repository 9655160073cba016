// What CUDA declares according to its options and architecture.
#include "common_tail.h"
#ifndef __GPURTC_SINGLE_SOURCE
#include "nvrtc_tail.h"
#endif

__GPURTC_ROUNDING_MODES(cuda)
#ifndef __CUDACC_RTC_MINIMAL__
__GPURTC_RUNTIME_TYPES(cuda, CUstream_st, CUevent_st)
#endif

using namespace __gpurtc_nvidia;
#if __CUDA_ARCH__ >= 800
using namespace __gpurtc_reductions;
#endif
#if __CUDA_ARCH__ >= 900
using namespace __gpurtc_clusters;
using namespace __gpurtc_wide_atomics;
#define __cluster_dims__(...) \
  __attribute__((aligned(__cluster_shape<__VA_ARGS__>::size)))
#define __GPURTC_CLUSTERS
#endif

#define __nv_pure__ __attribute__((pure))

// This vendor's names in the built-in headers.
#define __GPURTC_BFLOAT16(prefix, suffix) prefix##nv_bfloat16##suffix
#define __GPURTC_FP8_NAME(name) __nv_##name
#define __GPURTC_FP8_CONSTANT(name) __NV_##name
#define __GPURTC_COMPLEX_NAME(prefix, name) prefix##cu##name
#define __GPURTC_MATRIX_NAMESPACE nvcuda::wmma
