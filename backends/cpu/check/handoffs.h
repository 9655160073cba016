// A hand-off is a release by one thread that another acquires. This is the
// order that fences and atomics in global memory give a launch's threads.
//
// A grid is too large for vector clocks. Each release is instead a node in a
// graph, which is searched only when two accesses would otherwise race.
#ifndef GPURTC_BACKENDS_CPU_CHECK_HANDOFFS_H_
#define GPURTC_BACKENDS_CPU_CHECK_HANDOFFS_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "backends/cpu/check/clock.h"
#include "backends/cpu/check/hooks.h"
#include "support/mutex.h"

namespace gpurtc::cpu::check {

struct Release;

// What is ordered before some thread of a block.
struct Predecessors {
  bool Covers(Stamp access, const StampLayout& layout) const;
  bool empty() const {
    return accesses.empty() && reads.empty() && history == nullptr;
  }
  bool operator==(const Predecessors&) const = default;

  Clock accesses{};
  Clock reads{};  // A shuffle or vote waits for reads, but publishes no write.
  const Release* history = nullptr;
};

struct Release {
  enum class Role : uint8_t {
    kRelease,
    kJoin,  // Of its history and `previous`.
    // As much of its history as a fence of block scope acquires: the releases
    // of that block, and all that came before them.
    kNarrowing,
  };

  uint64_t block;
  Scope scope;
  Predecessors predecessors;
  const Release* previous;  // To the same address.
  Role role = Role::kRelease;
};

// Thread-safe.
class Handoffs {
 public:
  explicit Handoffs(const StampLayout& layout) : layout_(layout) {}

  bool any() const { return any_.load(std::memory_order_relaxed); }

  void Publish(uintptr_t address, uint64_t block, Scope scope,
               const Predecessors& predecessors);
  const Release* Latest(uintptr_t address);

  // Both histories in one, for a thread of `block`.
  const Release* Join(uint64_t block, const Release* a, const Release* b);
  const Release* Narrow(uint64_t block, const Release* history);

  // What was released with `access` to a thread of `block` with this history,
  // if it was. If the history is too long to search, what was released at all
  // is taken to have reached the thread.
  std::optional<Predecessors> Find(uint64_t block, const Release* history,
                                   Stamp access);

 private:
  const StampLayout& layout_;
  std::atomic<bool> any_ = false;
  Mutex mutex_;
  std::deque<Release> releases_ ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<uintptr_t, const Release*> latest_
      ABSL_GUARDED_BY(mutex_);
  // All that each block has released, with its widest scope.
  absl::flat_hash_map<uint64_t, Release> totals_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_HANDOFFS_H_
