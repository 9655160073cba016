// IEEE half precision: cuda_fp16.h and its twins.
#ifndef GPURTC_DEVICE_LIBRARY_FP16_H_
#define GPURTC_DEVICE_LIBRARY_FP16_H_

#include "narrow_float.h"

#define __T __half
#define __T2 __half2
#define __RAW __half_raw
#define __RAW2 __half2_raw
#define __RAW_DATA _Float16
#define __FORMAT __gpurtc::half_format
#define __NAMED(prefix, suffix) prefix##half##suffix
struct __GPURTC_BFLOAT16(__, );
#define __OTHER __GPURTC_BFLOAT16(__, )
#define __EXTRAS
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __CONVERTS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __PAIR_OPERATORS
#endif
#include "small_float_types.h"
// The functions follow the classes.
#include "small_float.h"

typedef __half half;
typedef __half2 half2;

__GPURTC_DEVICE __half2 __half2half2(__half both) {
  return __half2(both, both);
}

#ifdef __CUDACC__
// A toolkit's other headers look for these.
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
typedef __half __nv_half, nv_half;
typedef __half2 __nv_half2, nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
#endif

#endif  // GPURTC_DEVICE_LIBRARY_FP16_H_
