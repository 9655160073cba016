// Finds the accesses that a lock fails to guard, for want of an acquire fence.
//
// Happens-before sees that fault only if the thread without the fence is the
// second to take the lock. So critical sections are remembered too: two
// accesses under one lock race, in either order, if one came before its
// thread's first acquire fence of a scope that holds both threads. A lock is a
// word that a thread changes with a swap, and later restores with an atomic.
#ifndef GPURTC_BACKENDS_CPU_CHECK_LOCKS_H_
#define GPURTC_BACKENDS_CPU_CHECK_LOCKS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "backends/cpu/check/ordering.h"
#include "support/mutex.h"

namespace gpurtc::cpu::check {

// Its stamps have only a block and a time.
struct CriticalSection {
  static constexpr Stamp kNever = ~Stamp{0};

  uintptr_t lock;
  uint64_t unlocked;  // The value that the thread replaced.
  uint32_t site;      // Where it did.
  Stamp begin;
  std::array<Stamp, 2> fenced = {kNever, kNever};  // By scope.
  Stamp end = kNever;
};

// The finished critical sections of a launch. Thread-safe.
class CriticalSections {
 public:
  // An `owner` has a stamp's bits for the block and the thread.
  void Add(Stamp owner, const CriticalSection& section);
  std::optional<CriticalSection> Find(uintptr_t lock, Stamp owner, Stamp time);

 private:
  Mutex mutex_;
  // By lock and owner, in order.
  absl::flat_hash_map<std::pair<uintptr_t, Stamp>, std::vector<CriticalSection>>
      sections_ ABSL_GUARDED_BY(mutex_);
};

// The locks that a block's threads hold.
class Locks {
 public:
  Locks(const StampLayout& layout, CriticalSections& finished,
        Ordering& ordering)
      : layout_(layout), finished_(finished), ordering_(ordering) {}

  void StartBlock() { held_.clear(); }

  // An atomic has changed `address` from `old` to `value`.
  void NoteChange(uint32_t thread, uintptr_t address, uint64_t old,
                  uint64_t value, How how);
  void AcquireFence(uint32_t thread, Scope scope);

  // If `earlier` and what `thread` does now are under one lock that does not
  // guard them, the site at which it was taken with no fence.
  std::optional<uint32_t> FindUnfenced(Stamp earlier, uint32_t thread);

 private:
  const StampLayout& layout_;
  CriticalSections& finished_;
  Ordering& ordering_;
  absl::flat_hash_map<uint32_t, std::vector<CriticalSection>> held_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_LOCKS_H_
