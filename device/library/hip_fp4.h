// hip/hip_fp4.h of HIP 7. It always saturates, and rounds to nearest whatever
// mode is asked for.
#ifndef GPURTC_DEVICE_LIBRARY_HIP_FP4_H_
#define GPURTC_DEVICE_LIBRARY_HIP_FP4_H_

#include "fp8.h"

enum hipRoundMode {
  hipRoundNearest,
  hipRoundZero,
  hipRoundPosInf,
  hipRoundMinInf
};
enum __hip_fp4_interpretation_t { __HIP_E2M1 };
__GPURTC_TINY_STORAGE(fp4, unsigned char, unsigned short)

namespace __gpurtc {

typedef tiny_format<2, 1, no_specials> e2m1_format;

// A double is rounded to float first.
__GPURTC_DEVICE unsigned char to_fp4(float value, int, int) {
  return e2m1_format::encode(value);
}
__GPURTC_DEVICE float from_fp4(unsigned char bits, int) {
  return e2m1_format::decode(bits);
}

}  // namespace __gpurtc

__GPURTC_TINY_CONVERSIONS(fp4, 4, __hip_fp4_interpretation_t, hipRoundMode)
__GPURTC_TINY_CLASSES(fp4, e2m1)

#endif  // GPURTC_DEVICE_LIBRARY_HIP_FP4_H_
