// What CUDA declares according to its options and architecture.
#include "common_tail.h"

__GPURTC_RUNTIME_TYPES(cuda, CUstream_st, CUevent_st)

#undef __shared__
#define __shared__ __attribute__((gpurtc_shared))

#if __CUDA_ARCH__ >= 800
using namespace __gpurtc_reductions;
#endif
#if __CUDA_ARCH__ >= 900
using namespace __gpurtc_vector_atomics;
#endif

#ifdef __GPURTC_MOVE_FORWARD
#define __NV_BUILTIN_MOVE_FORWARD 1
#endif
#ifdef __GPURTC_INITIALIZER_LIST
#define __NV_BUILTIN_INITIALIZER_LIST 1
#endif

#define __nv_bswap16(value) __builtin_bswap16(value)
#define __nv_bswap32(value) __builtin_bswap32(value)
#define __nv_bswap64(value) __builtin_bswap64(value)

// This vendor's names in the built-in headers.
#define __GPURTC_BFLOAT16(prefix, suffix) prefix##nv_bfloat16##suffix
#define __GPURTC_FP8_NAME(name) __nv_##name
#define __GPURTC_FP8_CONSTANT(name) __NV_##name
#define __GPURTC_COMPLEX_NAME(prefix, name) prefix##cu##name
#define __GPURTC_MATRIX_NAMESPACE nvcuda::wmma
