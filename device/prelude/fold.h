// Reductions across lanes, for any type. The dialect's min and max come first.
#ifndef GPURTC_DEVICE_PRELUDE_FOLD_H_
#define GPURTC_DEVICE_PRELUDE_FOLD_H_

#include "warp.h"

namespace __gpurtc {

#define __GPURTC_FOLD(name, expression)     \
  struct fold_##name {                      \
    template <class T>                      \
    static __GPURTC_DEVICE T of(T a, T b) { \
      return expression;                    \
    }                                       \
  };
__GPURTC_FOLD(add, a + b)
__GPURTC_FOLD(min, min(a, b))
__GPURTC_FOLD(max, max(a, b))
__GPURTC_FOLD(and, (a & b))
__GPURTC_FOLD(or, a | b)
__GPURTC_FOLD(xor, a ^ b)

// Combines the values of the lanes, from the lowest up.
template <class Fold, class T>
__GPURTC_DEVICE T fold(lane_mask lanes, T value) {
  T total =
      shuffle<shuffle_index>(lanes, value, __builtin_ctzll(lanes), warp_size());
  for (lane_mask rest = lanes & (lanes - 1); rest != 0; rest &= rest - 1)
    total =
        Fold::of(total, shuffle<shuffle_index>(
                            lanes, value, __builtin_ctzll(rest), warp_size()));
  return total;
}

}  // namespace __gpurtc

#endif  // GPURTC_DEVICE_PRELUDE_FOLD_H_
