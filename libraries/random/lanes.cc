#include "libraries/random/lanes.h"

#include <algorithm>

namespace gpurtc::random {
namespace {

// Fewer turns than this are not worth waking a thread.
constexpr uint64_t kLeastSharedTurns = 1 << 15;

void ForEach(Executor& executor, uint64_t turns, uint64_t batches,
             absl::FunctionRef<void(uint64_t, uint64_t)> body) {
  if (turns < kLeastSharedTurns) return body(0, batches);
  executor.ForEach(batches, body);
}

}  // namespace

void ForEachBatch(Executor& executor, uint64_t count,
                  absl::FunctionRef<void(uint64_t, size_t)> visit) {
  ForEach(executor, count, (count + kBatch - 1) / kBatch,
          [&](uint64_t first, uint64_t last) {
            for (uint64_t at = first * kBatch; at < last * kBatch; at += kBatch)
              visit(at, std::min(kBatch, count - at));
          });
}

// A thread takes a batch of lanes through all their turns, while their states
// are in its cache. Turns are counted here from lane 0's in the current round.
void Lanes::Draw(Executor& executor, const Turns& turns, Sink sink) {
  const uint64_t begin = turns.position % count_, end = begin + turns.count;
  const uint64_t first_batch = begin / kBatch;
  const uint64_t batches = std::min<uint64_t>(
      count_ / kBatch, (end + kBatch - 1) / kBatch - first_batch);
  const MutexLock lock(mutex_);
  Prepare(std::min<uint64_t>(end, count_), turns);
  ForEach(executor, turns.count, batches, [&](uint64_t first, uint64_t last) {
    uint32_t words[kBatch * kMostWordsInTurn];
    for (uint64_t batch = first; batch < last; ++batch) {
      for (uint64_t at = (first_batch + batch) * kBatch; at < end;
           at += count_) {
        const uint64_t from = std::max(at, begin);
        const size_t lanes = std::min(at + kBatch, end) - from;
        Take(from % count_, lanes, turns, words);
        sink(from - begin, lanes, words);
      }
    }
  });
  if (turns.repeats_last) Rewind((end - 1) % count_, turns.words);
}

}  // namespace gpurtc::random
