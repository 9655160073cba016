// HIP's warp functions that take no mask, and involve the lanes that are
// active.
#ifndef GPURTC_DEVICE_PRELUDE_HIP_WARP_H_
#define GPURTC_DEVICE_PRELUDE_HIP_WARP_H_

#include "warp.h"

#define __GPURTC_MASK_TYPE unsigned long long

namespace __gpurtc {

// The type of warpSize from HIP 7 on.
struct warp_size_object {
  __GPURTC_DEVICE operator int() const { return warp_size(); }

  int lanes;
};

}  // namespace __gpurtc

__GPURTC_DEVICE unsigned __lane_id() { return __gpurtc::lane_id(); }
__GPURTC_DEVICE unsigned long long __lanemask_eq() {
  return 1ull << __lane_id();
}
__GPURTC_DEVICE unsigned long long __lanemask_lt() {
  return (__lanemask_eq() - 1) & __gpurtc::active_mask();
}
__GPURTC_DEVICE unsigned long long __lanemask_gt() {
  return ~1ull << __lane_id() & __gpurtc::active_mask();
}

__GPURTC_DEVICE unsigned long long __ballot(int predicate) {
  return __gpurtc::ballot(__gpurtc::active_mask(), predicate);
}
__GPURTC_DEVICE unsigned long long __ballot64(int predicate) {
  return __ballot(predicate);
}
__GPURTC_DEVICE int __any(int predicate) { return __ballot(predicate) != 0; }
__GPURTC_DEVICE int __all(int predicate) { return __ballot(!predicate) == 0; }

#define __GPURTC_ACTIVE_SHUFFLE(name, operation, Operand, T)               \
  __GPURTC_DEVICE T name(T value, Operand operand,                         \
                         int width = __gpurtc::warp_size()) {              \
    return __gpurtc::shuffle<__gpurtc::operation>(__gpurtc::active_mask(), \
                                                  value, operand, width);  \
  }
#define __GPURTC_SHUFFLES(T) __GPURTC_SHUFFLE_KINDS(__GPURTC_ACTIVE_SHUFFLE, T)
__GPURTC_LANE_TYPES(__GPURTC_SHUFFLES)

#endif  // GPURTC_DEVICE_PRELUDE_HIP_WARP_H_
