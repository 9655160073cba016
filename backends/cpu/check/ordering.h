// Which accesses happen before which, as the threads of one block see it.
#ifndef GPURTC_BACKENDS_CPU_CHECK_ORDERING_H_
#define GPURTC_BACKENDS_CPU_CHECK_ORDERING_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "backends/cpu/check/handoffs.h"
#include "backends/cpu/check/stamp.h"

namespace gpurtc::cpu::check {

// A block's time advances at each synchronisation. Barriers and whole warps
// need only a time; anything finer gives the threads clocks. It serves blocks
// one after another, in rising order.
class Ordering {
 public:
  // With `needs_acquire`, what an atomic read receives counts only from the
  // next acquire fence.
  Ordering(const StampLayout& layout, Handoffs& handoffs, uint32_t threads,
           uint32_t lanes, bool needs_acquire);

  void StartBlock(uint64_t block);
  // Tells the accesses so far from those that follow.
  void Tick();

  // The block and time of an access made now.
  Stamp now() const { return now_; }
  // The block's stamps from before its last barrier are less than this.
  Stamp barrier() const { return barrier_; }
  // Time has run out of bits, so that nothing more can be told.
  bool exhausted() const { return exhausted_; }

  // A quick test, which may fail to see an order.
  bool PlainlyPrecedes(Stamp earlier, Stamp later) const {
    return ((earlier ^ later) & thread_bits_) == 0 ||
           earlier - start_ < barrier_ - start_;
  }
  bool PrecedesInWarp(Stamp earlier, uint32_t thread) const;
  bool PrecedesInBlock(Stamp earlier, uint32_t thread) const;
  bool Precedes(Stamp earlier, uint32_t thread);
  // Whether it would, after an acquire fence.
  bool WouldPrecede(Stamp earlier, uint32_t thread);
  // Whether PrecedesInBlock can say more than PlainlyPrecedes.
  bool HasFinerOrder() const { return has_clocks_ || now_ != barrier_; }

  void PassBarrier();
  // `lanes` of the warp that starts at thread `first` meet; `is_whole` if no
  // live lane is missing. A vote or shuffle does not order writes.
  void Meet(uint32_t first, uint64_t lanes, bool is_whole, bool orders_writes);
  void ArriveAtNamedBarrier(uint32_t id, uint32_t first, uint64_t lanes);
  void LeaveNamedBarrier(uint32_t id, uint32_t first, uint64_t lanes);
  void ResetNamedBarrier(uint32_t id) { named_barriers_[id] = {}; }

  void AcquireFence(uint32_t thread, Scope scope);
  void ReleaseFence(uint32_t thread, Scope scope);
  // An atomic write passes on what was fenced, and an atomic read receives it.
  void Release(uint32_t thread, uintptr_t address, bool is_shared);
  void Acquire(uint32_t thread, uintptr_t address, bool is_shared);

 private:
  struct View {
    bool operator==(const View&) const = default;

    Predecessors known;
    std::array<Predecessors, 2> fenced;  // By scope.
    // Received and not yet acquired, through shared and global memory.
    Predecessors received{};
    const check::Release* received_history = nullptr;
  };
  struct ThreadOrder {
    View view;
    // These let a thread that polls skip a release or an acquire that it has
    // done.
    uintptr_t released_to = 0;
    const check::Release* acquired_release = nullptr;
    uint64_t acquired_version = 0;
    const check::Release* narrowed_history = nullptr;
  };
  struct WarpTimes {
    uint32_t accesses = 0;
    uint32_t reads = 0;
  };
  struct SharedFlag {
    Predecessors predecessors;
    uint64_t version = 0;
  };
  struct Memo {
    const check::Release* history = nullptr;
    uint64_t block = 0;
    Predecessors predecessors;
  };

  void StartClocks();
  bool Includes(const Predecessors& predecessors, Stamp earlier);
  Predecessors Join(const Predecessors& a, const Predecessors& b);
  View Join(const View& a, const View& b);
  View JoinViews(std::span<const View* const> views);
  void Gather(uint32_t first, uint64_t lanes);
  View JoinGathered();
  Predecessors AllBefore(uint32_t first, uint64_t lanes,
                         const Predecessors& known);
  void Adopt(uint32_t thread, const View& view);

  const StampLayout& layout_;
  Handoffs& handoffs_;
  const uint32_t thread_count_;
  const uint32_t lanes_;
  const bool needs_acquire_;
  const Stamp thread_bits_;
  const uint32_t last_time_;

  uint64_t block_ = 0;
  uint32_t time_ = 0;
  Stamp start_ = 0;
  Stamp barrier_ = 0;
  Stamp now_ = 0;
  bool exhausted_ = false;
  bool has_clocks_ = false;  // Otherwise the rest is empty, but for warps_.

  std::vector<WarpTimes> warps_;
  std::vector<ThreadOrder> threads_;
  std::vector<const View*> gathered_;
  std::array<View, 16> named_barriers_;
  absl::flat_hash_map<uintptr_t, SharedFlag> shared_flags_;
  uint64_t versions_ = 0;
  std::array<Memo, 64> memos_;  // Recent searches, by the other block.
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_ORDERING_H_
