// Where a generator's words come from, in the order of the vendor's library.
//
// That order follows the vendor's kernels. A fixed number of GPU threads, the
// lanes, each own a subsequence. They take turns in a ring, and in a turn a
// lane draws the words for the next few outputs. So a lane's state depends on
// what was generated before, and lives with the work in the stream: a graph
// gives new numbers each time. Whose turn is next is fixed when a call is made.
#ifndef GPURTC_LIBRARIES_RANDOM_SOURCE_H_
#define GPURTC_LIBRARIES_RANDOM_SOURCE_H_

#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/functional/function_ref.h"
#include "backends/routine.h"
#include "libraries/random/rules.h"

namespace gpurtc::random {

// A source hands over at most this many turns at once.
inline constexpr size_t kBatch = 512;
inline constexpr size_t kMostWordsInTurn = 8;

struct Turns {
  uint64_t position = 0;  // The sum of the earlier calls' `Distance`.
  uint64_t count = 0;
  int words = 1;  // Drawn in each turn, and each of 32 bits.
  // The next call gets the rest of the last turn, so its lane stays put.
  bool repeats_last = false;
  // A lane draws two words in every other turn. A turn's words are those and a
  // third, which is 1 if the lane drew them in its previous turn.
  bool reuses_pairs = false;
};

// Takes the words of `count` turns, starting at this call's turn `first`.
// Several threads may call it at once.
using Sink = absl::FunctionRef<void(uint64_t first, size_t count,
                                    const uint32_t* words)>;

// Thread-safe.
class Source {
 public:
  virtual ~Source() = default;

  // How far these turns move the position.
  virtual uint64_t Distance(const Turns& turns) const {
    return turns.count - (turns.repeats_last ? 1 : 0);
  }
  virtual void Draw(Executor& executor, const Turns& turns, Sink sink) = 0;
};

struct Settings {
  Family family;
  Type type;
  Ordering ordering;
  uint64_t seed = 0;
  uint64_t offset = 0;  // As a position.
  uint32_t dimensions = 1;
};

std::shared_ptr<Source> MakeXorwow(const Settings& settings);
std::shared_ptr<Source> MakeMrg32k3a(const Settings& settings);
std::shared_ptr<Source> MakePhilox(const Settings& settings);
std::shared_ptr<Source> MakeMt19937(const Settings& settings);
std::shared_ptr<Source> MakeMtgp32(const Settings& settings);
std::shared_ptr<Source> MakeSobol(const Settings& settings);

// Visits [0, count) in batches, on several threads if there are many.
void ForEachBatch(Executor& executor, uint64_t count,
                  absl::FunctionRef<void(uint64_t first, size_t size)> visit);

}  // namespace gpurtc::random

#endif  // GPURTC_LIBRARIES_RANDOM_SOURCE_H_
