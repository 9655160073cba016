// What the warp functions of all dialects have in common.
#ifndef GPURTC_DEVICE_PRELUDE_WARP_H_
#define GPURTC_DEVICE_PRELUDE_WARP_H_

#include "operations.h"

#define __GPURTC_LANE_TYPES(X) \
  X(int)                       \
  X(unsigned)                  \
  X(long) X(unsigned long) X(long long) X(unsigned long long) X(float) X(double)

namespace __gpurtc {

const lane_mask all_lanes = ~0ull;

// A 32-bit mask applies to each half of a 64-lane warp.
__GPURTC_DEVICE lane_mask widen(unsigned mask) { return mask * 0x100000001ull; }

// Shuffles any value, a word at a time.
template <int (*shuffle_word)(lane_mask, int, int, int), class T>
__GPURTC_DEVICE T shuffle(lane_mask mask, T value, int operand, int width) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
#pragma unroll
  for (unsigned i = 0; i < sizeof(words) / 4; ++i)
    words[i] = shuffle_word(mask, words[i], operand, width);
  __builtin_memcpy((void*)&value, words, sizeof(T));
  return value;
}

template <class T>
__GPURTC_DEVICE T first_active(T value) {
  const lane_mask active = active_mask();
  return shuffle<shuffle_index>(active, value, __builtin_ctzll(active),
                                warp_size());
}

template <class T>
__GPURTC_DEVICE lane_mask match(lane_mask mask, T value) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return match_any(mask, bits);
}

template <class T>
__GPURTC_DEVICE bool all_match(lane_mask mask, T value) {
  const lane_mask same = match(mask, value);
  return same == ballot(mask, 1);
}

}  // namespace __gpurtc

// Calls X(name, operation, operand type, T) for each kind of shuffle.
#define __GPURTC_SHUFFLE_KINDS(X, T)        \
  X(__shfl, shuffle_index, int, T)          \
  X(__shfl_up, shuffle_up, unsigned, T)     \
  X(__shfl_down, shuffle_down, unsigned, T) \
  X(__shfl_xor, shuffle_xor, int, T)

// Calls X(name, operation, T) for each reduction of a word.
#define __GPURTC_REDUCTION_KINDS(X) \
  X(add, add, int)                  \
  X(add, add, unsigned)             \
  X(min, smin, int)                 \
  X(min, umin, unsigned)            \
  X(max, smax, int)                 \
  X(max, umax, unsigned)            \
  X(and, and, unsigned) X(or, or, unsigned) X(xor, xor, unsigned)

#endif  // GPURTC_DEVICE_PRELUDE_WARP_H_
