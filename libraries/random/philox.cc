// Philox's words, whose blocks depend only on a counter.
#include <memory>
#include <vector>

#include "libraries/random/device_code.h"
#include "libraries/random/lanes.h"

namespace gpurtc::random {
namespace {

// Stores the four words of a subsequence's block.
inline void StoreBlock(uint64_t seed, uint32_t subsequence, uint64_t block,
                       uint32_t* words) {
  struct Four {
    uint32_t x, y, z, w;
  };
  const Four counter = {static_cast<uint32_t>(block),
                        static_cast<uint32_t>(block >> 32), subsequence, 0};
  const Four made = device::philox::block(counter, seed, seed >> 32);
  words[0] = made.x, words[1] = made.y, words[2] = made.z, words[3] = made.w;
}

// A turn takes one block or two.
class PhiloxLanes final : public Lanes {
 public:
  PhiloxLanes(const Settings& settings, uint32_t count)
      : Lanes(count), seed_(settings.seed), offset_(settings.offset) {}

 private:
  void Prepare(size_t lanes, const Turns& /*turns*/) override {
    while (blocks_.size() < lanes)
      blocks_.push_back((offset_ + blocks_.size()) / count());
  }

  void Take(size_t first, size_t lanes, const Turns& turns,
            uint32_t* __restrict words) override {
    const uint64_t seed = seed_;
    // The count is a power of 2.
    const uint32_t start = offset_ + first, mask = count() - 1;
    uint64_t* __restrict const blocks = &blocks_[first];
    if (turns.words == 4) {
      for (size_t i = 0; i < lanes; ++i)
        StoreBlock(seed, (start + i) & mask, blocks[i]++, words + 4 * i);
      return;
    }
    for (size_t i = 0; i < lanes; ++i) {
      StoreBlock(seed, (start + i) & mask, blocks[i]++, words + 8 * i);
      StoreBlock(seed, (start + i) & mask, blocks[i]++, words + 8 * i + 4);
    }
  }

  void Rewind(size_t lane, int words) override { blocks_[lane] -= words / 4; }

  const uint64_t seed_;
  const uint64_t offset_;
  std::vector<uint64_t> blocks_;  // Each lane's next one.
};

// Subsequence 0, in order. A position counts words.
class PhiloxSequence final : public Source {
 public:
  explicit PhiloxSequence(const Settings& settings)
      : seed_(settings.seed), offset_(settings.offset) {}

  uint64_t Distance(const Turns& turns) const override {
    return turns.count * turns.words;
  }

  void Draw(Executor& executor, const Turns& turns, Sink sink) override {
    ForEachBatch(executor, turns.count, [&](uint64_t first, size_t count) {
      // The sum with the whole offset could overflow.
      const uint64_t at = offset_ % 4 + turns.position + first * turns.words;
      const uint64_t seed = seed_, block = offset_ / 4 + at / 4;
      const size_t blocks = (at % 4 + count * turns.words + 3) / 4;
      uint32_t words[kBatch * kMostWordsInTurn];
      for (size_t i = 0; i < blocks; ++i)
        StoreBlock(seed, 0, block + i, words + 4 * i);
      sink(first, count, words + at % 4);
    });
  }

 private:
  const uint64_t seed_;
  const uint64_t offset_;
};

}  // namespace

std::shared_ptr<Source> MakePhilox(const Settings& settings) {
  const uint32_t lanes = RulesOf(settings.family).philox_lanes;
  if (lanes == 0) return std::make_shared<PhiloxSequence>(settings);
  return std::make_shared<PhiloxLanes>(settings, lanes);
}

}  // namespace gpurtc::random
