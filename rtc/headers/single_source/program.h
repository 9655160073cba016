// What nvcc and its kin put before a source file, in both passes: the prelude
// as text, beside the host's C library. Clang lets a __device__ function
// overload a host one, if it is declared first.
//
// The compiler defines __GPURTC_PRELUDE, __GPURTC_TAIL and __GPURTC_RUNTIME as
// headers, and __GPURTC_PREFIX as the "cuda" of cudaMalloc.
#pragma clang system_header
#define __GPURTC_SINGLE_SOURCE

#include __GPURTC_PRELUDE
#include __GPURTC_TAIL

// The tail's own needs gpurtc's front end.
#undef __shared__
#define __shared__ __attribute__((shared))

// The prelude has the vector types.
#define __VECTOR_TYPES_H__

// Otherwise Clang's wrapper of this header would repeat the prelude.
#pragma push_macro("__device__")
#undef __device__
#include <new>
#pragma pop_macro("__device__")
#define __CLANG_CUDA_WRAPPERS_NEW

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include __GPURTC_RUNTIME
#include "host_math.h"

#ifdef __GPURTC_HOST_PASS
#include "host_pass.h"
#endif
