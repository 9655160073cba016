// The host's C library, which must follow the prelude's overloads of it. The
// built-in headers after this point serve host code too, as the vendors' do.
#ifndef GPURTC_DEVICE_SINGLE_SOURCE_HOST_LIBRARY_H_
#define GPURTC_DEVICE_SINGLE_SOURCE_HOST_LIBRARY_H_

#include "../prelude/placement_new.h"

// Otherwise Clang's wrapper of this header would repeat the prelude.
#pragma push_macro("__device__")
#undef __device__
#include <new>
#pragma pop_macro("__device__")
#define __CLANG_CUDA_WRAPPERS_NEW

// Device code has only the forms that take no size.
#ifdef __cpp_sized_deallocation
#define __GPURTC_SIZED(name)                                           \
  __GPURTC_DEVICE void operator name(void* address, size_t) noexcept { \
    operator name(address);                                            \
  }
__GPURTC_SIZED(delete)
__GPURTC_SIZED(delete[])
#ifdef __cpp_aligned_new
#define __GPURTC_SIZED_ALIGNED(name)                                        \
  __GPURTC_DEVICE void operator name(void* address, size_t,                 \
                                     std::align_val_t alignment) noexcept { \
    operator name(address, alignment);                                      \
  }
__GPURTC_SIZED_ALIGNED(delete)
__GPURTC_SIZED_ALIGNED(delete[])
#endif
#endif

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "host_math.h"

#undef __GPURTC_DEVICE
#define __GPURTC_DEVICE \
  __host__ __device__ __inline__ __attribute__((always_inline, nodebug))

#endif  // GPURTC_DEVICE_SINGLE_SOURCE_HOST_LIBRARY_H_
