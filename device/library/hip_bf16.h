// hip/hip_bf16.h: __hip_bfloat16, which has fewer functions than CUDA's type.
#ifndef GPURTC_DEVICE_LIBRARY_HIP_BF16_H_
#define GPURTC_DEVICE_LIBRARY_HIP_BF16_H_

#include "narrow_float.h"

#define __T __hip_bfloat16
#define __T2 __hip_bfloat162
#define __RAW __hip_bfloat16_raw
#define __RAW2 __hip_bfloat162_raw
#define __FORMAT __gpurtc::bfloat16_format
#define __NAMED(prefix, suffix) prefix##bfloat16##suffix
#define __BASICS_ONLY
#define __CONVERTS
#define __OPERATORS
#define __PAIR_OPERATORS
#define __PAIR_MEMBERS                          \
  __GPURTC_DEVICE operator float2() const {     \
    return make_float2(x.__wide(), y.__wide()); \
  }
#ifdef __GPURTC_HIP_7
#define __NATIVE __bf16
#endif
#include "small_float_types.h"
// The functions follow the classes.
#include "small_float.h"

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)

__GPURTC_DEVICE __hip_bfloat16 __double2bfloat16(double value) { return value; }
__GPURTC_DEVICE __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 both) {
  return __hip_bfloat162(both, both);
}
__GPURTC_DEVICE __hip_bfloat162 __hmin2(__hip_bfloat162 a, __hip_bfloat162 b) {
  return __hip_bfloat162(__hmin(a.x, b.x), __hmin(a.y, b.y));
}
__GPURTC_DEVICE __hip_bfloat162 __hmax2(__hip_bfloat162 a, __hip_bfloat162 b) {
  return __hip_bfloat162(__hmax(a.x, b.x), __hmax(a.y, b.y));
}

#ifndef __GPURTC_HOST_COMPILER
// Adds both halves in one atomic step.
__GPURTC_DEVICE __hip_bfloat162 unsafeAtomicAdd(__hip_bfloat162* address,
                                                __hip_bfloat162 value) {
  return __gpurtc::add_by_exchange<unsigned, __hip_bfloat162, __hadd2>(address,
                                                                       value);
}

namespace __gpurtc_sync {
__GPURTC_SHUFFLE_KINDS(__GPURTC_SYNC_SHUFFLE_OF_TYPE, __hip_bfloat16)
__GPURTC_SHUFFLE_KINDS(__GPURTC_SYNC_SHUFFLE_OF_TYPE, __hip_bfloat162)
}  // namespace __gpurtc_sync

#ifdef __GPURTC_HIP_7
__GPURTC_SHUFFLES(__hip_bfloat16)
__GPURTC_DEVICE __hip_bfloat16 __int2bfloat16_rn(int value) { return value; }
__GPURTC_DEVICE __hip_bfloat16 unsafeAtomicAdd(__hip_bfloat16* address,
                                               __hip_bfloat16 value) {
  return __gpurtc::add_by_exchange<unsigned short, __hip_bfloat16, __hadd>(
      address, value);
}
#endif
#endif  // __GPURTC_HOST_COMPILER

#endif  // GPURTC_DEVICE_LIBRARY_HIP_BF16_H_
