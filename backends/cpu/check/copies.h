// Finds the accesses that race with a block's asynchronous copies.
//
// A copy is made at once, and checked then like any read and write. On a card
// it may go on until its wait, so when that comes it is checked twice more: the
// stamps that its words have gained since are of accesses made too early, and
// it is recorded again, for the threads that are not yet ordered after the
// wait. No other access has to look for copies.
#ifndef GPURTC_BACKENDS_CPU_CHECK_COPIES_H_
#define GPURTC_BACKENDS_CPU_CHECK_COPIES_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "backends/cpu/check/accesses.h"
#include "ir/operations.h"

namespace gpurtc::cpu::check {

// The methods that take a thread are the hooks of those names.
class Copies {
 public:
  Copies(const StampLayout& layout, Ordering& ordering, Accesses& accesses)
      : layout_(layout), ordering_(ordering), accesses_(accesses) {}

  void InFlight(Thread& thread, Object* object, uintptr_t address,
                uint64_t size, How how, NotedRegion kind);
  void Commit(Thread& thread, NotedRegion kind);
  void Wait(Thread& thread, NotedRegion kind, uint32_t left, bool only_reads);
  void Tie(Thread& thread, NotedRegion kind, uintptr_t barrier);
  void Passed(Thread& thread, uintptr_t barrier);

  bool any() const { return pieces_ != 0; }

  // After this, shared memory forgets the accesses so far.
  void PassBarrier();
  // Checks the copies that nothing waited for.
  void EndBlock();

 private:
  // Bytes that a copy reads, or that it writes.
  struct Piece {
    const Object* object;
    uintptr_t address;
    uint64_t size;
    How how;
    Stamp stamp;  // With no bytes.
    Stamp since;  // The block's stamps from here up are of later accesses.
    NotedRegion kind;
    uint64_t group;
    absl::InlinedVector<uintptr_t, 1> barriers{};
  };
  struct ThreadCopies {
    std::vector<Piece> pieces;
    // How many are committed.
    absl::flat_hash_map<NotedRegion, uint64_t> groups;
  };
  struct EarlyAccess {
    Stamp stamp;
    uintptr_t address;
  };

  std::optional<EarlyAccess> FindEarlyAccess(const Piece& piece) const;
  // Returns whether there was one.
  bool ReportEarlyAccess(const Piece& piece);
  void RecordAgain(const Thread& thread, const Piece& piece);

  const StampLayout& layout_;
  Ordering& ordering_;
  Accesses& accesses_;
  std::vector<ThreadCopies> threads_;  // As far as any has copied.
  size_t pieces_ = 0;                  // Of them all.
  // The threads that have pieces for which a barrier waits.
  absl::flat_hash_map<uintptr_t, std::vector<uint32_t>> tied_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_COPIES_H_
