// Warp functions with 32-bit masks.
#ifndef GPURTC_DEVICE_PRELUDE_CUDA_WARP_H_
#define GPURTC_DEVICE_PRELUDE_CUDA_WARP_H_

#include "warp.h"

#define __GPURTC_MASK_TYPE unsigned

__GPURTC_DEVICE unsigned __activemask() { return __gpurtc::active_mask(); }
__GPURTC_DEVICE void __syncwarp(unsigned mask = ~0u) {
  __gpurtc::warp_sync(__gpurtc::widen(mask));
}

__GPURTC_DEVICE unsigned __ballot_sync(unsigned mask, int predicate) {
  return __gpurtc::ballot(__gpurtc::widen(mask), predicate);
}
__GPURTC_DEVICE int __any_sync(unsigned mask, int predicate) {
  return __gpurtc::ballot(__gpurtc::widen(mask), predicate) != 0;
}
__GPURTC_DEVICE int __all_sync(unsigned mask, int predicate) {
  return __gpurtc::ballot(__gpurtc::widen(mask), !predicate) == 0;
}
__GPURTC_DEVICE int __uni_sync(unsigned mask, int predicate) {
  return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
}

#define __GPURTC_SYNC_SHUFFLE(name, operation, Operand, T)                \
  __GPURTC_DEVICE T name##_sync(unsigned mask, T value, Operand operand,  \
                                int width = __gpurtc::warp_size()) {      \
    return __gpurtc::shuffle<__gpurtc::operation>(__gpurtc::widen(mask),  \
                                                  value, operand, width); \
  }
#define __GPURTC_SHUFFLES(T) __GPURTC_SHUFFLE_KINDS(__GPURTC_SYNC_SHUFFLE, T)
__GPURTC_LANE_TYPES(__GPURTC_SHUFFLES)

#define __GPURTC_MATCHES(T)                                           \
  __GPURTC_DEVICE unsigned __match_any_sync(unsigned mask, T value) { \
    return __gpurtc::match(__gpurtc::widen(mask), value);             \
  }                                                                   \
  __GPURTC_DEVICE unsigned __match_all_sync(unsigned mask, T value,   \
                                            int* all) {               \
    *all = __gpurtc::all_match(__gpurtc::widen(mask), value);         \
    return *all ? mask : 0;                                           \
  }
__GPURTC_LANE_TYPES(__GPURTC_MATCHES)

// Only some architectures have these: see the dialects' tails.
namespace __gpurtc_reductions {

#define __GPURTC_REDUCTION(name, operation, T)                         \
  __GPURTC_DEVICE T __reduce_##name##_sync(unsigned mask, T value) {   \
    return __gpurtc::reduce_##operation(__gpurtc::widen(mask), value); \
  }
__GPURTC_REDUCTION_KINDS(__GPURTC_REDUCTION)

}  // namespace __gpurtc_reductions

#endif  // GPURTC_DEVICE_PRELUDE_CUDA_WARP_H_
