// HIP's _sync functions, which take a 64-bit mask and check it.
#ifndef GPURTC_DEVICE_PRELUDE_HIP_SYNC_H_
#define GPURTC_DEVICE_PRELUDE_HIP_SYNC_H_

#include "amdgcn.h"
#include "hip_math.h"
#include "hip_warp.h"
// It needs min and max.
#include "fold.h"

namespace __gpurtc {

// False under NDEBUG: see hip_tail.h.
__GPURTC_DEVICE bool checks_masks();

// The lanes that a _sync function's mask names. It traps unless they are
// exactly those that call it with that mask.
template <class Mask>
__GPURTC_DEVICE lane_mask checked_lanes(Mask mask) {
  static_assert(__is_integral(Mask) && sizeof(Mask) == 8,
                "The mask must be a 64-bit integer, since a wavefront may have "
                "64 lanes.");
  const lane_mask named = mask & all_lanes >> (64 - warp_size());
  if (checks_masks()) {
    const lane_mask callers =
        __builtin_constant_p(mask) ? ballot(mask, 1) : match_any(mask, named);
    // The first test lets the usual mask fold away.
    const bool is_named = mask == Mask(all_lanes) || (named >> lane_id() & 1);
    if (callers != named || !is_named) trap();
  }
  return named;
}

template <class T>
__GPURTC_DEVICE T matchable(T value) {
  static_assert(__is_arithmetic(T) && (sizeof(T) == 4 || sizeof(T) == 8),
                "Only integers and floats of 4 or 8 bytes can be matched.");
  return value;
}

}  // namespace __gpurtc

// tails/hip_sync_names.h makes this visible.
namespace __gpurtc_sync {

__GPURTC_DEVICE unsigned long long __activemask() {
  return __gpurtc::active_mask();
}

template <class Mask>
__GPURTC_DEVICE unsigned long long __ballot_sync(Mask mask, int predicate) {
  return __gpurtc::ballot(__gpurtc::checked_lanes(mask), predicate);
}
template <class Mask>
__GPURTC_DEVICE int __any_sync(Mask mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
template <class Mask>
__GPURTC_DEVICE int __all_sync(Mask mask, int predicate) {
  return __ballot_sync(mask, !predicate) == 0;
}

// These take the types that the plain shuffles take.
#define __GPURTC_SYNC_SHUFFLE(name, operation, Operand, T)           \
  template <class Mask, class T>                                     \
  __GPURTC_DEVICE T name##_sync(Mask mask, T value, Operand operand, \
                                int width = __gpurtc::warp_size()) { \
    return __gpurtc::shuffle<__gpurtc::operation,                    \
                             decltype(name(value, operand))>(        \
        __gpurtc::checked_lanes(mask), value, operand, width);       \
  }
#define __GPURTC_SYNC_SHUFFLE_OF_TYPE(name, operation, Operand, T)   \
  template <class Mask>                                              \
  __GPURTC_DEVICE T name##_sync(Mask mask, T value, Operand operand, \
                                int width = __gpurtc::warp_size()) { \
    return __gpurtc::shuffle<__gpurtc::operation>(                   \
        __gpurtc::checked_lanes(mask), value, operand, width);       \
  }
__GPURTC_SHUFFLE_KINDS(__GPURTC_SYNC_SHUFFLE, Value)

template <class Mask, class T>
__GPURTC_DEVICE unsigned long long __match_any_sync(Mask mask, T value) {
  return __gpurtc::match(__gpurtc::checked_lanes(mask),
                         __gpurtc::matchable(value));
}
template <class Mask, class T>
__GPURTC_DEVICE unsigned long long __match_all_sync(Mask mask, T value,
                                                    int* all) {
  const __gpurtc::lane_mask lanes = __gpurtc::checked_lanes(mask);
  *all = __gpurtc::all_match(lanes, __gpurtc::matchable(value));
  return *all ? lanes : 0;
}
template <class T>
__GPURTC_DEVICE unsigned long long __match_any(T value) {
  return __match_any_sync(__gpurtc::active_mask(), value);
}
template <class T>
__GPURTC_DEVICE unsigned long long __match_all(T value, int* all) {
  return __match_all_sync(__gpurtc::active_mask(), value, all);
}

#ifdef __GPURTC_HIP_7
__GPURTC_DEVICE void __syncwarp() { __builtin_amdgcn_wave_barrier(); }
template <class Mask>
__GPURTC_DEVICE void __syncwarp(Mask mask) {
  __gpurtc::warp_sync(__gpurtc::checked_lanes(mask));
}

#define __GPURTC_SYNC_REDUCTION(name, operation, T)                            \
  template <class Mask>                                                        \
  __GPURTC_DEVICE T __reduce_##name##_sync(Mask mask, T value) {               \
    return __gpurtc::reduce_##operation(__gpurtc::checked_lanes(mask), value); \
  }
__GPURTC_REDUCTION_KINDS(__GPURTC_SYNC_REDUCTION)
#endif

}  // namespace __gpurtc_sync

#ifdef __GPURTC_HIP_7
// Visible with HIP_ENABLE_EXTRA_WARP_SYNC_TYPES as well.
namespace __gpurtc_sync_extras {

#define __GPURTC_EXTRA_REDUCTION(name, T)                        \
  template <class Mask>                                          \
  __GPURTC_DEVICE T __reduce_##name##_sync(Mask mask, T value) { \
    return __gpurtc::fold<__gpurtc::fold_##name>(                \
        __gpurtc::checked_lanes(mask), value);                   \
  }
#define __GPURTC_ARITHMETIC_REDUCTIONS(T) \
  __GPURTC_EXTRA_REDUCTION(add, T)        \
  __GPURTC_EXTRA_REDUCTION(min, T) __GPURTC_EXTRA_REDUCTION(max, T)
#define __GPURTC_BITWISE_REDUCTIONS(T) \
  __GPURTC_EXTRA_REDUCTION(and, T)     \
  __GPURTC_EXTRA_REDUCTION(or, T) __GPURTC_EXTRA_REDUCTION(xor, T)
__GPURTC_ARITHMETIC_REDUCTIONS(long long)
__GPURTC_ARITHMETIC_REDUCTIONS(unsigned long long)
__GPURTC_ARITHMETIC_REDUCTIONS(float)
__GPURTC_ARITHMETIC_REDUCTIONS(double)
__GPURTC_BITWISE_REDUCTIONS(int)
__GPURTC_BITWISE_REDUCTIONS(long long)
__GPURTC_BITWISE_REDUCTIONS(unsigned long long)

}  // namespace __gpurtc_sync_extras
#endif

#endif  // GPURTC_DEVICE_PRELUDE_HIP_SYNC_H_
