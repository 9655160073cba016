// hip/hip_fp8.h of Hygon's DTK, which brings in its hip/hip_bf16.h.
#ifndef GPURTC_DEVICE_LIBRARY_DTK_FP8_H_
#define GPURTC_DEVICE_LIBRARY_DTK_FP8_H_

#include "dtk_bf16.h"
#include "fp8.h"

#endif  // GPURTC_DEVICE_LIBRARY_DTK_FP8_H_
