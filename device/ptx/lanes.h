// What the instructions on warps and matrices share.
#ifndef GPURTC_DEVICE_PTX_LANES_H_
#define GPURTC_DEVICE_PTX_LANES_H_

#include "device/ptx/formats.h"

using __gpurtc::widen;

HELPER u32 Lane() { return __gpurtc::lane_id() % 32; }

template <class T>
HELPER T From(u32 lane, T value, u32 mask = ~0u) {
  return __gpurtc::shuffle<__gpurtc::shuffle_index>(widen(mask), value, lane,
                                                    32);
}

// Moves word `member` of row `group`, or with .trans its halves from two rows.
// Lanes 8 * i to 8 * i + 7 have the addresses of the rows of matrix i.
template <bool kStores, class... Words>
HELPER void MoveMatrices(Modifiers modifiers, u16* address, Words&... words) {
  const u32 group = Lane() / 4, member = Lane() % 4;
  // All rows are in shared memory, so their distances fit in a word.
  const u64 start = From(0, reinterpret_cast<u64>(address));
  const s32 distance = reinterpret_cast<u64>(address) - start;
  const auto row = [&](u32 index) {
    return reinterpret_cast<u16*>(start + From(index, distance));
  };
  const auto move = [&](u32 first, u32& word) {
    if (!HAS(trans)) {
      u32& whole = reinterpret_cast<u32*>(row(first + group))[member];
      kStores ? whole = word : word = whole;
      return;
    }
    u16& low = row(first + 2 * member)[group];
    u16& high = row(first + 2 * member + 1)[group];
    if constexpr (kStores) {
      low = word, high = word >> 16;
    } else {
      word = low | u32{high} << 16;
    }
  };
  u32 index = 0;
  const __gpurtc::in_matrix_access access(widen(~0u));
  (move(8 * index++, words), ...);
}

#endif  // GPURTC_DEVICE_PTX_LANES_H_
