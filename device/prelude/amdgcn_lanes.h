// The AMD builtins that move data between the lanes of a wavefront.
#ifndef GPURTC_DEVICE_PRELUDE_AMDGCN_LANES_H_
#define GPURTC_DEVICE_PRELUDE_AMDGCN_LANES_H_

#include "amdgcn_checks.h"
#include "conversions.h"
#include "hip_warp.h"

namespace __gpurtc {

// The value in `lane`, or `otherwise` if that is negative or not active.
__GPURTC_DEVICE int read_if_active(int value, int lane, int otherwise) {
  const bool is_active = (active_mask() >> (lane & 63) & 1) && lane >= 0;
  const int read = __shfl(value, is_active ? lane : lane_id());
  return is_active ? read : otherwise;
}

// The lane that a DPP control word reads, or -1. Lanes come in rows of 16.
__GPURTC_DEVICE int dpp_source(int control) {
  const int lane = lane_id(), column = lane % 16, row = lane - column,
            n = control % 16;
  if (control < 0x100) return (lane & ~3) | (control >> 2 * (lane % 4) & 3);
  switch (control - n) {
    case 0x100:
      return column + n < 16 ? lane + n : -1;
    case 0x110:
      return column >= n ? lane - n : -1;
    case 0x120:
      return row | ((column - n) & 15);
    case 0x150:
      return row | n;
    case 0x160:
      return lane ^ n;
  }
  switch (control) {
    case 0x130:
      return lane < 63 ? lane + 1 : -1;
    case 0x134:
      return (lane + 1) & 63;
    case 0x138:
      return lane - 1;
    case 0x13c:
      return (lane - 1) & 63;
    case 0x140:
      return lane ^ 15;
    case 0x141:
      return lane ^ 7;
    case 0x142:
      return row - 1;
    case 0x143:
      return lane >= 32 ? 31 : -1;
  }
  return -1;
}

__GPURTC_DEVICE void check_dpp_control(int control) {
  const int family = control & ~15, n = control & 15;
  if (family == 0x150) return need_dpp_row_share();
  if (family == 0x160) return need_dpp_row_xmask();
  if ((family == 0x130 && n % 4 == 0) || control == 0x142 || control == 0x143)
    return need_dpp_across_rows();
  const bool is_shift = family >= 0x100 && family <= 0x120 && n != 0;
  if ((unsigned)control >= 0x100 && !is_shift && control != 0x140 &&
      control != 0x141)
    need_dpp_undefined_controls();
}

// Only the rows and banks (of four lanes in each row) in the masks change.
__GPURTC_DEVICE bool dpp_changes_lane(int rows, int banks) {
  return rows >> lane_id() / 16 & banks >> lane_id() / 4 % 4 & 1;
}

// Three bits of `selectors` for each of eight lanes say which of them it reads.
__GPURTC_DEVICE int dpp8_source(unsigned selectors) {
  return (lane_id() & ~7) | (selectors >> 3 * (lane_id() % 8) & 7);
}

// The pattern permutes each four lanes, or has three masks for 32 lanes.
__GPURTC_DEVICE int swizzle_source(int pattern) {
  const int lane = lane_id(),
            masked = ((lane & pattern) | pattern >> 5) ^ pattern >> 10;
  return pattern & 0x8000 ? dpp_source(pattern & 0xff)
                          : (lane & 32) | (masked & 31);
}

__GPURTC_DEVICE int update_dpp(int old, int value, int control, int rows,
                               int banks, bool fills_zeros) {
  check_dpp_control(control);
  const int moved =
      read_if_active(value, dpp_source(control), fills_zeros ? 0 : old);
  return dpp_changes_lane(rows, banks) ? moved : old;
}

}  // namespace __gpurtc

__GPURTC_DEVICE unsigned long long __builtin_amdgcn_read_exec() {
  return __gpurtc::active_mask();
}
__GPURTC_DEVICE unsigned __builtin_amdgcn_read_exec_lo() {
  return __gpurtc::active_mask();
}
__GPURTC_DEVICE unsigned __builtin_amdgcn_read_exec_hi() {
  return __gpurtc::active_mask() >> 32;
}
__GPURTC_DEVICE unsigned long long __builtin_amdgcn_ballot_w64(bool predicate) {
  return __ballot(predicate);
}
__GPURTC_DEVICE unsigned __builtin_amdgcn_ballot_w32(bool predicate) {
  return __ballot(predicate);
}

// These count the bits of `mask` that are below the lane.
__GPURTC_DEVICE unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask,
                                                   unsigned sum) {
  return sum + __builtin_popcountll(mask & (__lanemask_eq() - 1));
}
__GPURTC_DEVICE unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask,
                                                   unsigned sum) {
  return sum + __builtin_popcountll(mask & (__lanemask_eq() - 1) >> 32);
}

__GPURTC_DEVICE int __builtin_amdgcn_readlane(int value, int lane) {
  return __shfl(value, lane);
}
__GPURTC_DEVICE int __builtin_amdgcn_readfirstlane(int value) {
  return __gpurtc::first_active(value);
}

__GPURTC_DEVICE int __builtin_amdgcn_ds_bpermute(int byte_address, int value) {
  return __gpurtc::read_if_active(
      value, byte_address >> 2 & (__gpurtc::warp_size() - 1), 0);
}

// Each lane sends. The highest sender wins, and a lane with none gets 0.
__GPURTC_DEVICE int __builtin_amdgcn_ds_permute(int byte_address, int value) {
  __gpurtc::lane_mask senders = __gpurtc::active_mask();
  for (int bit = 1; bit < __gpurtc::warp_size(); bit *= 2) {
    const __gpurtc::lane_mask with_bit = __ballot(byte_address >> 2 & bit);
    senders &= __lane_id() & bit ? with_bit : ~with_bit;
  }
  return __gpurtc::read_if_active(value, 63 - __builtin_clzg(senders, 64), 0);
}

__GPURTC_DEVICE int __builtin_amdgcn_ds_swizzle(int value, int pattern)
    __GPURTC_IMMEDIATE(pattern) __GPURTC_REFUSE_IF(
        pattern >= 0xc000,
        "gpurtc supports neither rotations nor FFT patterns") {
  return __gpurtc::read_if_active(value, __gpurtc::swizzle_source(pattern), 0);
}

// clang-format off
#define __GPURTC_DPP_IMMEDIATES                        \
  __GPURTC_IMMEDIATE(control) __GPURTC_IMMEDIATE(rows) \
  __GPURTC_IMMEDIATE(banks) __GPURTC_IMMEDIATE(fills_zeros)
// clang-format on
__GPURTC_DEVICE int __builtin_amdgcn_update_dpp(
    int old, int value, int control, int rows, int banks,
    bool fills_zeros) __GPURTC_DPP_IMMEDIATES {
  return __gpurtc::update_dpp(old, value, control, rows, banks, fills_zeros);
}
__GPURTC_DEVICE int __builtin_amdgcn_mov_dpp(int value, int control, int rows,
                                             int banks, bool fills_zeros)
    __GPURTC_DPP_IMMEDIATES {
  return __gpurtc::update_dpp(0, value, control, rows, banks, fills_zeros);
}

// Later compilers move the bits of a float or of a 64-bit number.
#ifdef __GPURTC_HIP_7
namespace __gpurtc {
template <class T, bool = __is_floating_point(T) || sizeof(T) == 8>
struct dpp_words {};
template <class T>
struct dpp_words<T, true> {
  typedef T type;
  union {
    T number;
    int words[2];
  };
};
}  // namespace __gpurtc

template <class T>
__GPURTC_DEVICE typename __gpurtc::dpp_words<T>::type
__builtin_amdgcn_update_dpp(T old, T value, int control, int rows, int banks,
                            bool fills_zeros) __GPURTC_DPP_IMMEDIATES {
  __gpurtc::dpp_words<T> result = {{old}}, moved = {{value}};
#pragma unroll
  for (unsigned i = 0; i < (sizeof(T) + 3) / 4; ++i)
    result.words[i] = __gpurtc::update_dpp(result.words[i], moved.words[i],
                                           control, rows, banks, fills_zeros);
  return result.number;
}
template <class T>
__GPURTC_DEVICE typename __gpurtc::dpp_words<T>::type __builtin_amdgcn_mov_dpp(
    T value, int control, int rows, int banks,
    bool fills_zeros) __GPURTC_DPP_IMMEDIATES {
  __gpurtc::dpp_words<T> moved = {{value}};
#pragma unroll
  for (unsigned i = 0; i < (sizeof(T) + 3) / 4; ++i)
    moved.words[i] = __gpurtc::update_dpp(0, moved.words[i], control, rows,
                                          banks, fills_zeros);
  return moved.number;
}
#endif

__GPURTC_DEVICE unsigned __builtin_amdgcn_mov_dpp8(unsigned value,
                                                   unsigned selectors)
    __GPURTC_IMMEDIATE(selectors) {
  return __gpurtc::read_if_active(value, __gpurtc::dpp8_source(selectors), 0);
}

namespace __gpurtc {

// Four bits for each lane of a row say which it reads, in its own row or, with
// a `flip` of 16, in the other of a pair.
__GPURTC_DEVICE int permlane_source(unsigned low, unsigned high, int flip) {
  const int lane = lane_id();
  return ((lane & ~15) ^ flip) | ((lane & 8 ? high : low) >> lane % 8 * 4 & 15);
}

// rtc/early_calls.h explains these two. A lane that never had a value gives 0.
#define __GPURTC_EARLY __device__ __inline__ __attribute__((noinline, nodebug))
typedef int lane_row __attribute__((ext_vector_type(16)));
__GPURTC_EARLY int early_lane(int, unsigned, unsigned,
                              int) __asm__("gpurtc.early.lane");
__GPURTC_EARLY lane_row early_row(int, int) __asm__("gpurtc.early.row");
__GPURTC_EARLY int early_lane(int value, unsigned low, unsigned high,
                              int flip) {
  return read_if_active(value, permlane_source(low, high, flip), 0);
}
__GPURTC_EARLY lane_row early_row(int value, int flip) {
  lane_row row = {};
#pragma unroll
  for (int i = 0; i < 16; ++i)
    row[i] = read_if_active(value, ((lane_id() & ~15) ^ flip) | i, 0);
  return row;
}

// Selectors that are not constants may be known only where the lane is
// inactive.
__GPURTC_DEVICE int permlane_of_any(int value, unsigned low, unsigned high,
                                    int flip) {
  const int source = permlane_source(low, high, flip);
  const int earlier = __builtin_constant_p(low) && __builtin_constant_p(high)
                          ? early_lane(value, low, high, flip)
                          : early_row(value, flip)[source % 16];
  return read_if_active(value, source, earlier);
}

}  // namespace __gpurtc

// Only the second overload costs the early calls.
#define __GPURTC_AMDGCN_PERMLANE(name, flip)                                 \
  __GPURTC_DEVICE unsigned __builtin_amdgcn_##name(                          \
      unsigned old, unsigned value, unsigned low, unsigned high,             \
      bool fetches_inactive, bool fills_zeros)                               \
      __GPURTC_IMMEDIATE(fetches_inactive) __GPURTC_IMMEDIATE(fills_zeros) { \
    return __gpurtc::read_if_active(                                         \
        value, __gpurtc::permlane_source(low, high, flip),                   \
        fills_zeros ? 0 : old);                                              \
  }                                                                          \
  __GPURTC_DEVICE unsigned __builtin_amdgcn_##name(                          \
      unsigned /*old*/, unsigned value, unsigned low, unsigned high,         \
      bool fetches_inactive, bool fills_zeros)                               \
      __attribute__((enable_if(fetches_inactive, ""))) __GPURTC_IMMEDIATE(   \
          fills_zeros) {                                                     \
    return __gpurtc::permlane_of_any(value, low, high, flip);                \
  }
__GPURTC_AMDGCN_PERMLANE(permlane16, 0)
__GPURTC_AMDGCN_PERMLANE(permlanex16, 16)

// Swaps the halves of a wavefront of 64.
__GPURTC_DEVICE unsigned __builtin_amdgcn_permlane64(unsigned value) {
  return __gpurtc::read_if_active(
      value, __lane_id() ^ (__gpurtc::warp_size() - 32), 0);
}

// HIP's names for them.
#define __mbcnt_lo __builtin_amdgcn_mbcnt_lo
#define __mbcnt_hi __builtin_amdgcn_mbcnt_hi
#define __hip_move_dpp __builtin_amdgcn_mov_dpp
#define __hip_ds_swizzle(value, pattern) \
  ((unsigned)__builtin_amdgcn_ds_swizzle(value, pattern))
#define __hip_ds_swizzlef(value, pattern) \
  __uint_as_float(__hip_ds_swizzle(__float_as_int(value), pattern))
#define __GPURTC_HIP_PERMUTE(name)                                          \
  __GPURTC_DEVICE unsigned __hip_##name(int byte_address, unsigned value) { \
    return __builtin_amdgcn_##name(byte_address, value);                    \
  }                                                                         \
  __GPURTC_DEVICE float __hip_##name##f(int byte_address, float value) {    \
    return __uint_as_float(                                                 \
        __hip_##name(byte_address, __float_as_uint(value)));                \
  }
__GPURTC_HIP_PERMUTE(ds_permute)
__GPURTC_HIP_PERMUTE(ds_bpermute)

#endif  // GPURTC_DEVICE_PRELUDE_AMDGCN_LANES_H_
