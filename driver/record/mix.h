// Combines hashes.
#ifndef GPURTC_DRIVER_RECORD_MIX_H_
#define GPURTC_DRIVER_RECORD_MIX_H_

#include <cstdint>

namespace gpurtc::journal {

// The order matters. Mix(word, 0) scrambles one word.
inline uint64_t Mix(uint64_t hash, uint64_t next) {
  hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
  return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9 + next;
}

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_MIX_H_
