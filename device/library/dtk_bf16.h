// hip/hip_bf16.h of Hygon's DTK.
#ifndef GPURTC_DEVICE_LIBRARY_DTK_BF16_H_
#define GPURTC_DEVICE_LIBRARY_DTK_BF16_H_

#include "hip_bf16.h"

// A uint16_t is taken as bits, and not as a number. That is inferred from
// kernels which keep their data so, and check it against a host that shifts.
template <class _Bits, class = char[__is_same(_Bits, unsigned short) ? 1 : -1]>
__GPURTC_DEVICE float __bfloat162float(_Bits bits) {
  return __gpurtc::bfloat16_format::widen(bits);
}

#endif  // GPURTC_DEVICE_LIBRARY_DTK_BF16_H_
