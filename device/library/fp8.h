// The 8-bit formats: cuda_fp8.h and its twins.
#ifndef GPURTC_DEVICE_LIBRARY_FP8_H_
#define GPURTC_DEVICE_LIBRARY_FP8_H_

#include "tiny_float.h"

#define __NAME __GPURTC_FP8_NAME
#define __CONSTANT __GPURTC_FP8_CONSTANT

__GPURTC_TINY_STORAGE(fp8, unsigned short, unsigned)
enum __NAME(saturation_t) { __CONSTANT(NOSAT), __CONSTANT(SATFINITE) };
enum __NAME(fp8_interpretation_t) {
  __CONSTANT(E4M3),
  __CONSTANT(E5M2),
#ifdef __GPURTC_HIP_FORMATS
  __CONSTANT(E4M3_FNUZ),
  __CONSTANT(E5M2_FNUZ),
#endif
};

namespace __gpurtc {

__GPURTC_DEVICE unsigned char to_e8m0(double value, bool saturates, int mode) {
  return e8m0_format::encode(value, saturates, mode);
}

}  // namespace __gpurtc

__GPURTC_TINY_CONVERSIONS(fp8, 8, __NAME(saturation_t),
                          __NAME(fp8_interpretation_t))

#ifdef __GPURTC_HIP_FORMATS
#define __CLASSES(format, FORMAT, exponent_bits)                        \
  __GPURTC_TINY_CLASSES(                                                \
      fp8, format,                                                      \
      static constexpr __hip_saturation_t __default_saturation =        \
          __HIP_SATFINITE;                                              \
      static constexpr __hip_fp8_interpretation_t __default_interpret = \
          __HIP_##FORMAT;                                               \
      static constexpr unsigned __we = exponent_bits;                   \
      static constexpr unsigned __wm = 7 - exponent_bits;)
__CLASSES(e4m3, E4M3, 4)
__CLASSES(e5m2, E5M2, 5)
__CLASSES(e4m3_fnuz, E4M3_FNUZ, 4)
__CLASSES(e5m2_fnuz, E5M2_FNUZ, 5)
#undef __CLASSES
#else
__GPURTC_TINY_CLASSES(fp8, e4m3)
__GPURTC_TINY_CLASSES(fp8, e5m2)
#define __RAW __GPURTC_BFLOAT16(__, _raw)
#define __RAW2 __GPURTC_BFLOAT16(__, 2_raw)
__GPURTC_TINY_CLASSES(fp8, e8m0)
__GPURTC_TINY_ENCODER(e8m0, 8, __NAME(saturation_t), int, float, float2, float,
                      float2)
__GPURTC_TINY_ENCODER(e8m0, 8, __NAME(saturation_t), int, double, double2,
                      double, double2)
__GPURTC_TINY_ENCODER(e8m0, 8, __NAME(saturation_t), int, bfloat16raw,
                      bfloat162raw, __RAW, __RAW2)

__GPURTC_DEVICE __RAW __NAME(cvt_e8m0_to_bf16raw)(unsigned char bits) {
  return (__RAW){
      (unsigned short)(__float_as_uint(__gpurtc::e8m0_format::decode(bits)) >>
                       16)};
}
__GPURTC_DEVICE __RAW2 __NAME(cvt_e8m0x2_to_bf162raw)(unsigned short bits) {
  return (__RAW2){__NAME(cvt_e8m0_to_bf16raw)(bits).x,
                  __NAME(cvt_e8m0_to_bf16raw)(bits >> 8).x};
}
#undef __RAW
#undef __RAW2
#endif

#undef __CONSTANT
#undef __NAME

#ifdef __CUDACC__
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__
#endif

#endif  // GPURTC_DEVICE_LIBRARY_FP8_H_
