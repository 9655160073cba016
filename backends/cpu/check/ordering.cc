#include "backends/cpu/check/ordering.h"

#include <algorithm>

#include "backends/cpu/engine/warp_results.h"

namespace gpurtc::cpu::check {
namespace {

constexpr uint64_t kAllLanes = ~uint64_t{0};

}  // namespace

Ordering::Ordering(const StampLayout& layout, Handoffs& handoffs,
                   uint32_t threads, uint32_t lanes, bool needs_acquire)
    : layout_(layout),
      handoffs_(handoffs),
      thread_count_(threads),
      lanes_(lanes),
      needs_acquire_(needs_acquire),
      thread_bits_(layout.OwnerBits()),
      last_time_(layout.LastTime()),
      warps_((threads + lanes - 1) / lanes) {}

void Ordering::StartBlock(uint64_t block) {
  if (std::exchange(has_clocks_, false)) {
    threads_.clear();
    named_barriers_ = {};
    shared_flags_.clear();
  }
  std::ranges::fill(warps_, WarpTimes());
  block_ = block;
  time_ = 0;
  now_ = start_ = block << layout_.block_shift;
  exhausted_ |= layout_.Block(start_) != block;
  Tick();
  barrier_ = now_;
}

void Ordering::StartClocks() {
  if (!std::exchange(has_clocks_, true)) threads_.resize(thread_count_);
}

void Ordering::Tick() {
  exhausted_ |= time_ == last_time_;
  if (exhausted_) return;
  ++time_;
  now_ += Stamp{1} << layout_.time_shift;
}

bool Ordering::PrecedesInWarp(Stamp earlier, uint32_t thread) const {
  const uint32_t warp = thread / lanes_;
  const WarpTimes& times = warps_[warp];
  return layout_.Block(earlier) == block_ &&
         layout_.Thread(earlier) - warp * lanes_ < lanes_ &&
         layout_.Time(earlier) <
             ((earlier & kWriteBit) != 0 ? times.accesses : times.reads);
}

bool Ordering::PrecedesInBlock(Stamp earlier, uint32_t thread) const {
  return PrecedesInWarp(earlier, thread) ||
         (has_clocks_ && layout_.Block(earlier) == block_ &&
          threads_[thread].view.known.Covers(earlier, layout_));
}

bool Ordering::Precedes(Stamp earlier, uint32_t thread) {
  return exhausted_ || PrecedesInWarp(earlier, thread) ||
         (has_clocks_ && Includes(threads_[thread].view.known, earlier));
}

bool Ordering::WouldPrecede(Stamp earlier, uint32_t thread) {
  if (!has_clocks_) return false;
  const View& view = threads_[thread].view;
  return Includes(view.received, earlier) ||
         Includes({.history = view.received_history}, earlier);
}

bool Ordering::Includes(const Predecessors& predecessors, Stamp earlier) {
  if (layout_.Block(earlier) == block_ && predecessors.Covers(earlier, layout_))
    return true;
  const check::Release* history = predecessors.history;
  if (history == nullptr) return false;
  const uint64_t source = layout_.Block(earlier);
  Memo& memo = memos_[source % memos_.size()];
  if (memo.history == history && memo.block == source &&
      memo.predecessors.Covers(earlier, layout_))
    return true;
  std::optional<Predecessors> found = handoffs_.Find(block_, history, earlier);
  if (!found) return false;
  memo = {history, source, *std::move(found)};
  return true;
}

Predecessors Ordering::Join(const Predecessors& a, const Predecessors& b) {
  return {Clock::Join(a.accesses, b.accesses), Clock::Join(a.reads, b.reads),
          handoffs_.Join(block_, a.history, b.history)};
}

Ordering::View Ordering::Join(const View& a, const View& b) {
  if (a == b) return a;
  View view = {Join(a.known, b.known),
               {Join(a.fenced[kBlockScope], b.fenced[kBlockScope])},
               Join(a.received, b.received),
               handoffs_.Join(block_, a.received_history, b.received_history)};
  const bool scopes_agree = a.fenced[kBlockScope] == a.fenced[kDeviceScope] &&
                            b.fenced[kBlockScope] == b.fenced[kDeviceScope];
  view.fenced[kDeviceScope] =
      scopes_agree ? view.fenced[kBlockScope]
                   : Join(a.fenced[kDeviceScope], b.fenced[kDeviceScope]);
  return view;
}

// By halves, since a join takes as long as its result has steps.
Ordering::View Ordering::JoinViews(std::span<const View* const> views) {
  if (views.size() == 1) return *views.front();
  const size_t half = views.size() / 2;
  return Join(JoinViews(views.first(half)), JoinViews(views.subspan(half)));
}

void Ordering::Gather(uint32_t first, uint64_t lanes) {
  ForEachLane(lanes, [&](int lane) {
    const View& view = threads_[first + lane].view;
    if (gathered_.empty() || *gathered_.back() != view)
      gathered_.push_back(&view);
  });
}

Ordering::View Ordering::JoinGathered() {
  View view = JoinViews(gathered_);
  gathered_.clear();
  return view;
}

// Adds to `known` what is ordered before `lanes` without a clock.
Predecessors Ordering::AllBefore(uint32_t first, uint64_t lanes,
                                 const Predecessors& known) {
  const uint32_t barrier = layout_.Time(barrier_);
  const WarpTimes& times = warps_[first / lanes_];
  const auto whole_warp = [&](uint32_t time, uint32_t covered) {
    return time > covered
               ? Clock::OfLanes(first, kAllLanes >> (64 - lanes_), time)
               : Clock();
  };
  return Join(known,
              {Clock::Join(Clock::OfLanes(first, lanes, time_, barrier),
                           whole_warp(times.accesses, barrier)),
               whole_warp(times.reads, std::max(times.accesses, barrier))});
}

void Ordering::Adopt(uint32_t thread, const View& view) {
  ThreadOrder& order = threads_[thread];
  if (order.view == view) return;
  if (order.view.fenced != view.fenced) order.released_to = 0;
  order.view = view;
}

void Ordering::PassBarrier() {
  Tick();
  barrier_ = now_;
  if (!has_clocks_) return;
  for (uint32_t thread = 0; thread < threads_.size(); ++thread)
    Gather(thread, 1);
  View view = JoinGathered();
  view.known = {.history = view.known.history};
  view.received = {.history = view.received.history};
  for (uint32_t thread = 0; thread < threads_.size(); ++thread)
    Adopt(thread, view);
}

void Ordering::Meet(uint32_t first, uint64_t lanes, bool is_whole,
                    bool orders_writes) {
  Tick();
  if (is_whole) {
    WarpTimes& times = warps_[first / lanes_];
    times.reads = time_;
    if (orders_writes) times.accesses = time_;
    if (!has_clocks_) return;
  }
  StartClocks();
  Gather(first, lanes);
  View view = JoinGathered();
  if (!is_whole) {
    Clock& clock = orders_writes ? view.known.accesses : view.known.reads;
    clock = Clock::Join(clock, Clock::OfLanes(first, lanes, time_));
  }
  // One lane often acquires for all, and tells them by a shuffle. So even that
  // shares what the lanes know of others.
  ForEachLane(lanes, [&](int lane) { Adopt(first + lane, view); });
}

void Ordering::ArriveAtNamedBarrier(uint32_t id, uint32_t first,
                                    uint64_t lanes) {
  Tick();
  StartClocks();
  gathered_.push_back(&named_barriers_[id]);
  Gather(first, lanes);
  View& view = named_barriers_[id] = JoinGathered();
  view.known = AllBefore(first, lanes, view.known);
}

void Ordering::LeaveNamedBarrier(uint32_t id, uint32_t first, uint64_t lanes) {
  ForEachLane(lanes,
              [&](int lane) { Adopt(first + lane, named_barriers_[id]); });
}

void Ordering::AcquireFence(uint32_t thread, Scope scope) {
  if (!has_clocks_ || !needs_acquire_) return;
  ThreadOrder& order = threads_[thread];
  View& view = order.view;
  view.known = Join(view.known, std::exchange(view.received, {}));
  const check::Release* history = view.received_history;
  if (history == nullptr) return;
  if (scope == kDeviceScope) {
    view.received_history = nullptr;
  } else {
    if (std::exchange(order.narrowed_history, history) == history) return;
    history = handoffs_.Narrow(block_, history);
  }
  view.known.history = handoffs_.Join(block_, history, view.known.history);
}

void Ordering::ReleaseFence(uint32_t thread, Scope scope) {
  Tick();
  StartClocks();
  ThreadOrder& order = threads_[thread];
  const uint32_t lane = thread % lanes_;
  order.view.fenced[scope] =
      AllBefore(thread - lane, uint64_t{1} << lane, order.view.known);
  order.view.fenced[kBlockScope] = order.view.fenced[scope];
  order.released_to = 0;
}

void Ordering::Release(uint32_t thread, uintptr_t address, bool is_shared) {
  if (!has_clocks_) return;
  ThreadOrder& order = threads_[thread];
  const auto& [to_block, to_device] = order.view.fenced;
  if (to_block.empty() || std::exchange(order.released_to, address) == address)
    return;
  if (is_shared) {
    SharedFlag& flag = shared_flags_[address];
    flag = {Join(flag.predecessors, to_block), ++versions_};
    return;
  }
  if (!to_device.empty())
    handoffs_.Publish(address, block_, kDeviceScope, to_device);
  if (to_block != to_device)
    handoffs_.Publish(address, block_, kBlockScope, to_block);
}

void Ordering::Acquire(uint32_t thread, uintptr_t address, bool is_shared) {
  if (!is_shared) {
    const check::Release* latest = handoffs_.Latest(address);
    if (latest == nullptr) return;
    StartClocks();
    ThreadOrder& order = threads_[thread];
    const check::Release*& history =
        needs_acquire_ ? order.view.received_history : order.view.known.history;
    if (std::exchange(order.acquired_release, latest) != latest)
      history = handoffs_.Join(block_, latest, history);
  } else if (const auto found = shared_flags_.find(address);
             found != shared_flags_.end()) {
    const SharedFlag& flag = found->second;
    ThreadOrder& order = threads_[thread];
    Predecessors& predecessors =
        needs_acquire_ ? order.view.received : order.view.known;
    if (std::exchange(order.acquired_version, flag.version) != flag.version)
      predecessors = Join(predecessors, flag.predecessors);
  }
}

}  // namespace gpurtc::cpu::check
