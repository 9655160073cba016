// Bfloat16, the upper half of a float: cuda_bf16.h and its twins.
#ifndef GPURTC_RTC_HEADERS_LIBRARY_BF16_H_
#define GPURTC_RTC_HEADERS_LIBRARY_BF16_H_

#include "fp16.h"

#define __T __GPURTC_BFLOAT16(__, )
#define __T2 __GPURTC_BFLOAT16(__, 2)
#define __RAW __GPURTC_BFLOAT16(__, _raw)
#define __RAW2 __GPURTC_BFLOAT16(__, 2_raw)
#define __FORMAT __gpurtc::bfloat16_format
#define __NAMED(prefix, suffix) prefix##bfloat16##suffix
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __CONVERTS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __PAIR_OPERATORS
#endif
#include "small_float.h"

typedef __GPURTC_BFLOAT16(__, ) __GPURTC_BFLOAT16(, );
typedef __GPURTC_BFLOAT16(__, 2) __GPURTC_BFLOAT16(, 2);

__GPURTC_DEVICE __GPURTC_BFLOAT16(__, 2)
    __bfloat162bfloat162(__GPURTC_BFLOAT16(__, ) both) {
  return make_bfloat162(both, both);
}

#endif  // GPURTC_RTC_HEADERS_LIBRARY_BF16_H_
