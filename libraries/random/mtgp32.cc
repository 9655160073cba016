// M. Saito and M. Matsumoto, "Variants of Mersenne twister suitable for graphic
// processors", 2013, with a period of 2^11213 - 1. The vendors interleave many
// generators, each with a set of parameters from the authors' table. This is
// one generator, with the first set.
#include <algorithm>
#include <array>
#include <memory>

#include "libraries/random/source.h"
#include "support/mutex.h"

namespace gpurtc::random {
namespace {

constexpr int kWords = 351;
constexpr int kMiddle = 88;
constexpr int kLeftShift = 19;
constexpr int kRightShift = 5;
constexpr uint32_t kMask = 0xfff80000;

// A matrix of four rows, as the sum of each choice of them.
constexpr std::array<uint32_t, 16> Sums(std::array<uint32_t, 4> rows) {
  std::array<uint32_t, 16> sums = {};
  for (int i = 1; i < 16; ++i)
    sums[i] = sums[i & (i - 1)] ^ rows[__builtin_ctz(i)];
  return sums;
}
constexpr auto kRecursion =
    Sums({0xaba4d62c, 0xbb076f87, 0x22000000, 0x000095ba});
constexpr auto kTempering =
    Sums({0x06100000, 0x25d80000, 0x282c0000, 0x3302de00});

class Mtgp32 final : public Source {
 public:
  explicit Mtgp32(uint64_t seed) {
    const uint32_t hidden = kRecursion[4] ^ kRecursion[8] << 16;
    uint32_t filler = hidden + (hidden >> 16);
    filler += filler >> 8;
    sequence_.fill((filler & 0xff) * 0x01010101);
    sequence_[0] = (seed ^ seed >> 32) + 1;
    sequence_[1] = hidden;
    for (uint32_t i = 1; i < kWords; ++i)
      sequence_[i] ^=
          1812433253 * (sequence_[i - 1] ^ sequence_[i - 1] >> 30) + i;
  }

  void Draw(Executor& /*executor*/, const Turns& turns, Sink sink) override {
    const MutexLock lock(mutex_);
    uint32_t words[kBatch * kMostWordsInTurn];
    for (uint64_t first = 0; first < turns.count; first += kBatch) {
      const size_t count = std::min(kBatch, turns.count - first);
      Fill(count * turns.words, words);
      sink(first, count, words);
    }
  }

 private:
  void Fill(size_t count, uint32_t* words)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    for (size_t i = 0; i < count; ++i) {
      uint32_t* const old = &sequence_[i];
      const uint32_t joined = (old[0] & kMask) ^ old[1];
      const uint32_t mixed =
          joined ^ joined << kLeftShift ^ old[kMiddle] >> kRightShift;
      old[kWords] = mixed ^ kRecursion[mixed & 15];
      const uint32_t folded = old[kMiddle - 1] ^ old[kMiddle - 1] >> 16;
      words[i] = old[kWords] ^ kTempering[(folded ^ folded >> 8) & 15];
    }
    std::copy_n(&sequence_[count], kWords, sequence_.begin());
  }

  Mutex mutex_;
  // The state, and then room for a batch.
  std::array<uint32_t, kWords + kBatch * kMostWordsInTurn> sequence_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace

std::shared_ptr<Source> MakeMtgp32(const Settings& settings) {
  return std::make_shared<Mtgp32>(settings.seed);
}

}  // namespace gpurtc::random
