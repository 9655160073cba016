// The functions that only MUSA's dialect has.
#ifndef GPURTC_DEVICE_PRELUDE_MUSA_BUILTINS_H_
#define GPURTC_DEVICE_PRELUDE_MUSA_BUILTINS_H_

#include "cuda_memory.h"
#include "math_library.h"

namespace __gpurtc_musa {

__GPURTC_DEVICE void __syncthreads_lm() { __gpurtc::barrier(); }
__GPURTC_DEVICE float __musa_exp2_f(float x) { return exp2f(x); }

__GPURTC_DEVICE void __musa_exit() { __gpurtc::exit_thread(); }

__GPURTC_DEVICE void __musa_nanosleep(unsigned nanoseconds) {
  __gpurtc::sleep(nanoseconds);
}

// As PTX's %laneid, %lanemask_lt and its kin, and bfe.u32.
__GPURTC_DEVICE unsigned __get_laneid() { return __gpurtc::lane_id(); }
__GPURTC_DEVICE unsigned __get_lanemask_lt() {
  return (1u << __get_laneid()) - 1;
}
__GPURTC_DEVICE unsigned __get_lanemask_le() {
  return (2u << __get_laneid()) - 1;
}
__GPURTC_DEVICE unsigned __get_lanemask_gt() { return ~__get_lanemask_le(); }
__GPURTC_DEVICE unsigned __get_lanemask_ge() { return ~__get_lanemask_lt(); }
__GPURTC_DEVICE unsigned __bfe_u32(unsigned value, unsigned char start,
                                   unsigned char length) {
  const unsigned shifted = start < 32 ? value >> start : 0;
  return length < 32 ? shifted & ((1u << length) - 1) : shifted;
}

// The copy finishes at once. The wait has no groups: it covers every copy that
// the thread has started.
__GPURTC_DEVICE void __musa_memcpy_g2s(
    __attribute__((address_space(3))) void* to,
    const __attribute__((address_space(1))) void* from, int size,
    int /*prefetch_size*/) {
  const __gpurtc::in_region copy(__gpurtc::copy_region);
  __builtin_memcpy((void*)to, (const void*)from, size);
}
__GPURTC_DEVICE void __musa_memcpy_g2s_wait() {
  __gpurtc::note_commit(__gpurtc::copy_region);
  __gpurtc::note_wait(__gpurtc::copy_region, 0);
}

// Rounds to ten bits of fraction, with ties to even.
__GPURTC_DEVICE float __musa_float_to_tf32(float value) {
  const unsigned bits = __builtin_bit_cast(unsigned, value);
  const unsigned rounded = (bits + 0xfff + (bits >> 13 & 1)) & ~0x1fffu;
  return __builtin_isfinite(value) ? __builtin_bit_cast(float, rounded) : value;
}

// They stand where CUTLASS has PTX's cvt.sat, so NaN is taken to give 0.
#define __GPURTC_MUSA_TO_BYTE(Byte, name, round, least, most)                \
  __GPURTC_DEVICE Byte name(float value) {                                   \
    return __builtin_isnan(value) ? 0                                        \
                                  : round(fminf(fmaxf(value, least), most)); \
  }
__GPURTC_MUSA_TO_BYTE(signed char, __float2char_rn_sat, rintf, -128, 127)
__GPURTC_MUSA_TO_BYTE(signed char, __float2char_rz_sat, truncf, -128, 127)
__GPURTC_MUSA_TO_BYTE(unsigned char, __musa_f2uc_rn_sat, rintf, 0, 255)
__GPURTC_MUSA_TO_BYTE(unsigned char, __musa_f2uc_rz_sat, truncf, 0, 255)
#undef __GPURTC_MUSA_TO_BYTE

// Bits 7 to 13 of `control` are 128 less the width. The real one reaches all of
// mp_22's 128 lanes, but a simulated warp has 32.
__GPURTC_DEVICE int __musa_shfl_xor_sync_i32(int value, int lanes,
                                             int control) {
  const int width = 128 - (control >> 7 & 0x7f), most = __gpurtc::warp_size();
  if (width > most && lanes >= most) {
    __gpurtc::assert_fail(
        "gpurtc does not support a shuffle across more than 32 lanes", "", 0,
        "__musa_shfl_xor_sync_i32");
  }
  return __gpurtc::shuffle_xor(__gpurtc::active_mask(), value, lanes,
                               width < most ? width : most);
}

__GPURTC_IS_IN_SPACE(__musa_isspacep_global, global)
__GPURTC_IS_IN_SPACE(__musa_isspacep_shared, shared)
__GPURTC_DEVICE void* __musa_ptr_gen_to_global(const void* address) {
  return (void*)address;
}
__GPURTC_DEVICE void* __musa_ptr_gen_to_shared(const void* address) {
  return (void*)address;
}

}  // namespace __gpurtc_musa

#endif  // GPURTC_DEVICE_PRELUDE_MUSA_BUILTINS_H_
