// HIP's half and its functions: what hip_fp16.h declares under any macros.
#ifndef GPURTC_DEVICE_LIBRARY_HIP_HALF_H_
#define GPURTC_DEVICE_LIBRARY_HIP_HALF_H_

#include "narrow_float.h"

#define __T __half
#define __T2 __half2
#define __RAW __half_raw
#define __RAW2 __half2_raw
#define __FORMAT __gpurtc::cast_half_format
#define __NAMED(prefix, suffix) prefix##half##suffix
#define __CLAMPS_KEEP_NAN
#define __IGNORES_INTEGER_MODES
#define __NEGATES_RELATIONS
#define __OPERATORS
#define __PAIR_OPERATORS
#define __OPERATOR_SPACE __gpurtc_half_operators
#ifdef __GPURTC_HOST_COMPILER
// GCC has no vectors of Clang's kind.
#define __CONVERTS
#include "small_float_types.h"
#else
#define __FUSING_TYPE _Float16
#include "hip_half_types.h"
#endif
#include "small_float.h"

__GPURTC_DEVICE __half2 __half2half2(__half both) {
  return __half2(both, both);
}

#ifndef __GPURTC_HOST_COMPILER
#define __GPURTC_HINTED_LOADS(T) \
  __GPURTC_LOAD(__ldca, T) __GPURTC_LOAD(__ldcg, T) __GPURTC_LOAD(__ldcs, T)
__GPURTC_HINTED_LOADS(__half)
__GPURTC_HINTED_LOADS(__half2)

// NaN stays NaN.
__GPURTC_DEVICE __half __clamp_01(__half x) {
  const __half zero = __float2half(0), one = __float2half(1);
  return __hlt(x, zero) ? zero : __hgt(x, one) ? one : x;
}

// Each infinity, of either sign, gives -1.
__GPURTC_DEVICE __half2 __hisinf2(__half2 a) {
  return __floats2half2_rn(__hisinf(a.x) ? -1 : 0, __hisinf(a.y) ? -1 : 0);
}

__GPURTC_DEVICE float amd_mixed_dot(__half2 a, __half2 b, float addend,
                                    bool clamps) {
  return __ockl_fdot2(a.data, b.data, addend, clamps);
}

// Adds both halves in one atomic step.
__GPURTC_DEVICE __half2 unsafeAtomicAdd(__half2* address, __half2 value) {
  return __gpurtc::add_by_exchange<unsigned, __half2, __hadd2>(address, value);
}

#ifdef __GPURTC_HIP_7
__GPURTC_DEVICE __half unsafeAtomicAdd(__half* address, __half value) {
  return __gpurtc::add_by_exchange<unsigned short, __half, __hadd>(address,
                                                                   value);
}

#define HIPRT_ZERO_FP16 __ushort_as_half(0)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(1)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)
#endif
#endif  // __GPURTC_HOST_COMPILER

#endif  // GPURTC_DEVICE_LIBRARY_HIP_HALF_H_
