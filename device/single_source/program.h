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

// See rtc/frontend/rules/attributes.h.
#ifdef __GPURTC_EDG
#undef __shared__
#define __shared__ __attribute__((gpurtc_shared))
#endif

// The prelude has the vector types.
#define __VECTOR_TYPES_H__

#include "host_library.h"
#ifdef __GPURTC_INCLUDES_RUNTIME
#include __GPURTC_RUNTIME
#endif

#ifdef __GPURTC_HOST_PASS
#include "host_pass.h"
#endif

#ifdef __GPURTC_EDG
#pragma clang attribute gpurtc.push(__attribute__((gpurtc_merge_spaces)), \
                                    apply_to = function)
#endif
