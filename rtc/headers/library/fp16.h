// IEEE half precision: cuda_fp16.h and its twins.
#ifndef GPURTC_RTC_HEADERS_LIBRARY_FP16_H_
#define GPURTC_RTC_HEADERS_LIBRARY_FP16_H_

#include "narrow_float.h"

#define __T __half
#define __T2 __half2
#define __RAW __half_raw
#define __RAW2 __half2_raw
#define __FORMAT __gpurtc::half_format
#define __NAMED(prefix, suffix) prefix##half##suffix
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __CONVERTS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __PAIR_OPERATORS
#endif
#include "small_float.h"

typedef __half half;
typedef __half2 half2;

__GPURTC_DEVICE __half2 __half2half2(__half both) {
  return __half2(both, both);
}

#endif  // GPURTC_RTC_HEADERS_LIBRARY_FP16_H_
