// One access to one word of memory, in 64 bits.
#ifndef GPURTC_BACKENDS_CPU_CHECK_STAMP_H_
#define GPURTC_BACKENDS_CPU_CHECK_STAMP_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>

namespace gpurtc::cpu::check {

// From the top: block, time, thread, site, use, and the bytes touched. So the
// stamps of one block rise with time, and 0 is no access.
using Stamp = uint64_t;

enum class Use : uint8_t {
  kRead = 0,
  kWrite = 1,
  kAtomicRead = 2,
  kAtomicWrite = 3,
  // In global memory, and atomic only to the thread's own block.
  kBlockAtomicRead = 6,
  kBlockAtomicWrite = 7
};

constexpr const char* VerbFor(Use use) {
  constexpr const char* kVerbs[] = {"reads", "writes", "atomically reads",
                                    "atomically updates"};
  return kVerbs[static_cast<size_t>(use) % std::size(kVerbs)];
}

inline constexpr uint64_t kWordSize = 4;
inline constexpr Stamp kByteBits = 0xf;
inline constexpr int kUseShift = 4;
inline constexpr Stamp kWriteBit = 1 << kUseShift;
inline constexpr Stamp kAtomicBit = 2 << kUseShift;
inline constexpr Stamp kBlockScopeBit = 4 << kUseShift;
inline constexpr Stamp kUseBits = kWriteBit | kAtomicBit | kBlockScopeBit;
inline constexpr int kSiteShift = 7;

constexpr Use UseOf(Stamp stamp) {
  return static_cast<Use>((stamp & kUseBits) >> kUseShift);
}

// Atomics of block scope count, although they conflict only across blocks.
constexpr bool Conflict(Stamp a, Stamp b) {
  return ((a | b) & kWriteBit) != 0 &&
         ((a & b & kAtomicBit) | ((a | b) & kBlockScopeBit)) != kAtomicBit;
}

// A launch gives each field the bits that it needs, and time the rest.
struct StampLayout {
  StampLayout(uint64_t blocks, uint32_t threads, uint32_t sites)
      : thread_shift(kSiteShift + std::bit_width(sites)),
        time_shift(thread_shift + std::bit_width(threads - 1)),
        block_shift(std::max(
            time_shift, 64 - std::max<int>(1, std::bit_width(blocks - 1)))) {}

  uint32_t Site(Stamp stamp) const {
    return Field(stamp, kSiteShift, thread_shift);
  }
  uint32_t Thread(Stamp stamp) const {
    return Field(stamp, thread_shift, time_shift);
  }
  uint32_t Time(Stamp stamp) const {
    return Field(stamp, time_shift, block_shift);
  }
  uint64_t Block(Stamp stamp) const { return stamp >> block_shift; }
  uint32_t LastTime() const { return Time(~Stamp{0}); }

  // The bits of the block, and of the thread's index from `thread_bit` up.
  Stamp OwnerBits(int thread_bit = 0) const {
    return ~Stamp{0} << block_shift |
           (~Stamp{0} << (thread_shift + thread_bit) &
            ~(~Stamp{0} << time_shift));
  }

  int thread_shift;
  int time_shift;
  int block_shift;

 private:
  static uint64_t Field(Stamp stamp, int first, int end) {
    return (stamp & ~(~Stamp{0} << end)) >> first;
  }
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_STAMP_H_
