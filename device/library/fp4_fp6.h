// The 4-bit and 6-bit formats, which always saturate: cuda_fp4.h and
// cuda_fp6.h.
#ifndef GPURTC_DEVICE_LIBRARY_FP4_FP6_H_
#define GPURTC_DEVICE_LIBRARY_FP4_FP6_H_

#include "fp8.h"

#define __CUDA_FP4_H__
#define __CUDA_FP4_TYPES_EXIST__
#define __CUDA_FP6_H__
#define __CUDA_FP6_TYPES_EXIST__

#ifndef GPURTC_CUDA_ROUND_MODE
#define GPURTC_CUDA_ROUND_MODE
enum cudaRoundMode {
  cudaRoundNearest,
  cudaRoundZero,
  cudaRoundPosInf,
  cudaRoundMinInf
};
#endif

__GPURTC_TINY_STORAGE(fp4, unsigned char, unsigned short)
__GPURTC_TINY_STORAGE(fp6, unsigned short, unsigned)
enum __nv_fp4_interpretation_t { __NV_E2M1 };
enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 };

namespace __gpurtc {

typedef tiny_format<2, 1, no_specials> e2m1_format;
typedef tiny_format<2, 3, no_specials> e2m3_format;
typedef tiny_format<3, 2, no_specials> e3m2_format;

__GPURTC_DEVICE unsigned char to_fp4(double value, int, int mode) {
  return e2m1_format::encode(value, true, mode);
}
__GPURTC_DEVICE float from_fp4(unsigned char bits, int) {
  return e2m1_format::decode(bits);
}

__GPURTC_DEVICE unsigned char to_fp6(double value, int format, int mode) {
  return format == __NV_E2M3 ? e2m3_format::encode(value, true, mode)
                             : e3m2_format::encode(value, true, mode);
}
__GPURTC_DEVICE float from_fp6(unsigned char bits, int format) {
  return format == __NV_E2M3 ? e2m3_format::decode(bits)
                             : e3m2_format::decode(bits);
}

}  // namespace __gpurtc

__GPURTC_TINY_CONVERSIONS(fp4, 4, __nv_fp4_interpretation_t, cudaRoundMode)
__GPURTC_TINY_CONVERSIONS(fp6, 8, __nv_fp6_interpretation_t, cudaRoundMode)
__GPURTC_TINY_CLASSES(fp4, e2m1)
__GPURTC_TINY_CLASSES(fp6, e2m3)
__GPURTC_TINY_CLASSES(fp6, e3m2)

#endif  // GPURTC_DEVICE_LIBRARY_FP4_FP6_H_
