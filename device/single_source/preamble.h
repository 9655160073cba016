// The part of program.h that may be precompiled: the prelude, beside the host's
// C library. Clang lets a __device__ function overload a host one, if it is
// declared first.
//
// The compiler defines __GPURTC_PRELUDE, __GPURTC_TAIL and __GPURTC_RUNTIME as
// headers.
#ifndef __GPURTC_SINGLE_SOURCE
#define __GPURTC_SINGLE_SOURCE
#pragma clang system_header

// See rtc/frontend/option_macros.h.
#pragma gpurtc hide_option_macros
#include __GPURTC_PRELUDE
#include __GPURTC_TAIL
#pragma gpurtc restore_option_macros

// See rtc/frontend/rules/attributes.h.
#ifdef __GPURTC_EDG
#undef __shared__
#define __shared__ __attribute__((gpurtc_shared))
#endif

// The prelude has the vector types.
#define __VECTOR_TYPES_H__

#include "host_library.h"
// Programs count on what hipcc's own headers include.
#ifdef __HIP__
#include <algorithm>
#include <array>
#include <complex>
#include <thread>
#endif
#ifdef __GPURTC_INCLUDES_RUNTIME
#include __GPURTC_RUNTIME
#endif

#endif  // __GPURTC_SINGLE_SOURCE
