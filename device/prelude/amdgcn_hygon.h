// Built-ins of Hygon's compiler. Their shapes come from public kernels. That
// the conversions round to nearest, as AMD's of the same names do, is inferred.
#ifndef GPURTC_DEVICE_PRELUDE_AMDGCN_HYGON_H_
#define GPURTC_DEVICE_PRELUDE_AMDGCN_HYGON_H_

#include "amdgcn.h"

// For a modifier whose other values have no public meaning.
#define __GPURTC_UNMODIFIED(parameter)                                     \
  __GPURTC_IMMEDIATE(parameter)                                            \
  __GPURTC_REFUSE_IF(parameter != 0,                                       \
                     "gpurtc supports only 0 as the argument '" #parameter \
                     "'")

__GPURTC_DEVICE __gpurtc::half_pair __builtin_hcu_cvt_pk_f16_f32(
    int low_modifier, float low, int high_modifier, float high, bool clamps,
    int scale) __GPURTC_UNMODIFIED(low_modifier)
    __GPURTC_UNMODIFIED(high_modifier) __GPURTC_UNMODIFIED(clamps)
        __GPURTC_UNMODIFIED(scale) {
  return (__gpurtc::half_pair)(__gpurtc::float16_pair){(_Float16)low,
                                                       (_Float16)high};
}
__GPURTC_DEVICE unsigned short __builtin_hcu_cvt_bf16_f32(float value,
                                                          bool clamps,
                                                          bool is_high)
    __GPURTC_UNMODIFIED(clamps) __GPURTC_UNMODIFIED(is_high) {
  return __gpurtc::bfloat16_format::nearest(value);
}
__GPURTC_DEVICE __gpurtc::short_pair __builtin_hcu_cvt_pk_bf16_f32(
    int low_modifier, float low, int high_modifier, float high, bool clamps)
    __GPURTC_UNMODIFIED(low_modifier) __GPURTC_UNMODIFIED(high_modifier)
        __GPURTC_UNMODIFIED(clamps) {
  return (__gpurtc::short_pair){
      (short)__gpurtc::bfloat16_format::nearest(low),
      (short)__gpurtc::bfloat16_format::nearest(high)};
}

// Their formats are the OCP's.
#define __GPURTC_HCU_FP8(name, kind)                                          \
  __GPURTC_DEVICE int __builtin_hcu_cvt_pk_##name##_f32(                      \
      float first, float second, int old, bool is_high)                       \
      __GPURTC_IMMEDIATE(is_high) {                                           \
    return __gpurtc::with_fp8_pair(old, is_high, first, second, kind);        \
  }                                                                           \
  __GPURTC_DEVICE float __builtin_hcu_cvt_f32_##name(                         \
      int word, bool clamps, int scale, int byte) __GPURTC_UNMODIFIED(clamps) \
      __GPURTC_UNMODIFIED(scale) __GPURTC_IMMEDIATE(byte) {                   \
    return __gpurtc::from_fp8(word >> 8 * (byte & 3), kind);                  \
  }                                                                           \
  __GPURTC_DEVICE __gpurtc::float_pair __builtin_hcu_cvt_pk_f32_##name(       \
      int word, bool clamps, int scale, int byte) __GPURTC_UNMODIFIED(clamps) \
      __GPURTC_UNMODIFIED(scale) __GPURTC_IMMEDIATE(byte) __GPURTC_REFUSE_IF( \
          byte != 0 && byte != 2, "a pair starts at byte 0 or 2") {           \
    const int pair = word >> 8 * byte;                                        \
    return __gpurtc::float_pair{__gpurtc::from_fp8(pair, kind),               \
                                __gpurtc::from_fp8(pair >> 8, kind)};         \
  }
__GPURTC_HCU_FP8(fp8, 0)
__GPURTC_HCU_FP8(bf8, 1)

template <class Words>
__GPURTC_DEVICE __gpurtc::four_words __builtin_amdgcn_buffer_load_dwordx4(
    Words descriptor, int index, int offset, bool /*glc*/, bool /*slc*/) {
  return __builtin_amdgcn_raw_buffer_load_b128(
      __gpurtc::buffer_of(descriptor, index != 0, index), offset, 0, 0);
}

// The meanings of these are not public. Each is its instruction, which the
// reader of assembly refuses by name if a kernel can reach it.
#define __GPURTC_HCU_UNSUPPORTED(Result, name)                \
  template <class... Arguments>                               \
  __GPURTC_DEVICE Result __builtin_hcu_##name(Arguments...) { \
    __asm__ volatile(#name);                                  \
    return Result();                                          \
  }
namespace __gpurtc {
typedef _Float16 eight_halves __attribute__((vector_size(16)));
typedef short eight_shorts __attribute__((vector_size(16)));
}  // namespace __gpurtc
__GPURTC_HCU_UNSUPPORTED(void, matrix_load_32x16_b16)
__GPURTC_HCU_UNSUPPORTED(void, matrix_load_32x32_b16)
__GPURTC_HCU_UNSUPPORTED(void, matrix_load_64x16_b16)
__GPURTC_HCU_UNSUPPORTED(void, matrix_load_64x16_b8)
__GPURTC_HCU_UNSUPPORTED(void, matrix_load_64x32_b8)
__GPURTC_HCU_UNSUPPORTED(void, matrix_load_128x16_b8)
__GPURTC_HCU_UNSUPPORTED(__gpurtc::eight_halves, ds_read_matrix_format_f16)
__GPURTC_HCU_UNSUPPORTED(__gpurtc::eight_shorts, ds_read_matrix_format_bf16)
__GPURTC_HCU_UNSUPPORTED(__gpurtc::eight_halves,
                         ds_read_matrix_trans_format_f16)
__GPURTC_HCU_UNSUPPORTED(__gpurtc::eight_shorts,
                         ds_read_matrix_trans_format_bf16)

#endif  // GPURTC_DEVICE_PRELUDE_AMDGCN_HYGON_H_
