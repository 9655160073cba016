// Bfloat16, the upper half of a float: cuda_bf16.h and its twins.
#ifndef GPURTC_DEVICE_LIBRARY_BF16_H_
#define GPURTC_DEVICE_LIBRARY_BF16_H_

#include "fp16.h"

#define __T __GPURTC_BFLOAT16(__, )
#define __T2 __GPURTC_BFLOAT16(__, 2)
#define __RAW __GPURTC_BFLOAT16(__, _raw)
#define __RAW2 __GPURTC_BFLOAT16(__, 2_raw)
#define __RAW_DATA __bf16
#define __FORMAT __gpurtc::bfloat16_format
#define __NAMED(prefix, suffix) prefix##bfloat16##suffix
#define __OTHER __half
#define __EXTRAS
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __CONVERTS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __PAIR_OPERATORS
#endif
#include "small_float_types.h"
// The functions follow the classes.
#include "small_float.h"

typedef __GPURTC_BFLOAT16(__, ) __GPURTC_BFLOAT16(, );
typedef __GPURTC_BFLOAT16(__, 2) __GPURTC_BFLOAT16(, 2);

__GPURTC_DEVICE __GPURTC_BFLOAT16(__, 2)
    __bfloat162bfloat162(__GPURTC_BFLOAT16(__, ) both) {
  return make_bfloat162(both, both);
}

#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
__GPURTC_DEVICE __GPURTC_BFLOAT16(__, )::__GPURTC_BFLOAT16(__, )(__half value)
    : __x(__rounded(value.__wide()).__x) {}
#endif
#ifndef __CUDA_NO_HALF_CONVERSIONS__
__GPURTC_DEVICE __half::__half(__GPURTC_BFLOAT16(__, ) value)
    : __x(__rounded(value.__wide()).__x) {}
#endif

#ifdef __CUDACC__
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__
#endif

#endif  // GPURTC_DEVICE_LIBRARY_BF16_H_
