// Reads recorded memory as elements of the types that kernels store.
#ifndef GPURTC_DRIVER_RECORD_WORDS_H_
#define GPURTC_DRIVER_RECORD_WORDS_H_

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "driver/record/events.h"

namespace gpurtc::journal {

// `type` is one of Use::Type.
inline uint32_t WidthOf(uint16_t type) {
  if (type == Use::kInt8) return 1;
  if ((type & (Use::kInt16 | Use::kHalf | Use::kBfloat)) != 0) return 2;
  return (type & (Use::kInt32 | Use::kFloat)) != 0 ? 4 : 8;
}

// Of a set of types. Memory that is only copied counts as 32-bit integers.
inline uint16_t NarrowestOf(uint16_t types) {
  uint16_t narrowest = 0;
  for (uint16_t type = 1; type < Use::kCopied; type <<= 1) {
    if ((types & type) != 0 &&
        (narrowest == 0 || WidthOf(type) < WidthOf(narrowest))) {
      narrowest = type;
    }
  }
  return narrowest != 0 ? narrowest : uint16_t{Use::kInt32};
}

// The aligned word of `width` bytes that holds `offset`. What lies past the end
// reads as 0.
inline uint64_t WordAt(std::string_view bytes, size_t offset, uint32_t width) {
  offset &= ~size_t{width - 1};
  uint64_t word = 0;
  if (offset + sizeof(word) <= bytes.size()) {
    std::memcpy(&word, &bytes[offset], sizeof(word));
  } else if (offset < bytes.size()) {
    std::memcpy(&word, &bytes[offset], bytes.size() - offset);
  }
  return word & ~uint64_t{0} >> (64 - 8 * width);
}

inline int64_t Signed(uint64_t bits, uint32_t width) {
  return static_cast<int64_t>(bits << (64 - 8 * width)) >> (64 - 8 * width);
}

inline double ValueOf(uint64_t bits, uint16_t type) {
  switch (type) {
    case Use::kHalf:
      return std::bit_cast<_Float16>(static_cast<uint16_t>(bits));
    case Use::kBfloat:
      return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
    case Use::kFloat:
      return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case Use::kDouble:
      return std::bit_cast<double>(bits);
    default:
      return static_cast<double>(Signed(bits, WidthOf(type)));
  }
}

// Integers read as floats are mostly tiny or not numbers, and sentinels huge.
inline bool IsOrdinary(double value) {
  return std::abs(value) > 1e-30 && std::abs(value) < 1e30;
}

// Hashes words so that their order makes no difference.
inline uint64_t HashInAnyOrder(std::string_view bytes, uint32_t width) {
  uint64_t hash = 0;
  for (size_t at = 0; at < bytes.size(); at += width) {
    hash += Mix(WordAt(bytes, at, width), 0);
  }
  return hash;
}

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_WORDS_H_
