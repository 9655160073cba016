#include "backends/cpu/engine/reference/scheduler.h"

#include <algorithm>
#include <bit>
#include <boost/context/detail/fcontext.hpp>
#include <deque>
#include <vector>

#include "backends/cpu/engine/host_calls.h"
#include "backends/cpu/engine/reference/named_barriers.h"
#include "backends/cpu/engine/reference/observer.h"
#include "backends/cpu/engine/reference/warp.h"
#include "backends/cpu/engine/warp_results.h"
#include "support/fenced_memory.h"

namespace gpurtc::cpu {
namespace {

namespace context = boost::context::detail;

// Below a fiber's stack limit, for host functions such as printf.
constexpr size_t kHostReserve = size_t{64} << 10;
// For recursion and spills. The odd cache lines keep stacks in different sets.
constexpr size_t kStackAllowance = (size_t{192} << 10) + 192;
// Rounds that one warp runs before the next gets a turn.
constexpr int kRoundsPerTurn = 64;
// Turns after which lanes stop waiting to reconverge with ones that may spin.
constexpr int kConvergencePatience = 1024;

class Scheduler {
 public:
  Scheduler(void (*entry)(), uint32_t lanes, const Launch& launch,
            std::byte* stacks, size_t stack_size)
      : entry_(entry),
        lanes_(lanes),
        cancelled_(launch.cancelled),
        stack_size_(stack_size),
        stacks_(stacks, ThreadCount(launch) * stack_size),
        fibers_(ThreadCount(launch)),
        warps_((fibers_.size() + lanes - 1) / lanes),
        observer_(launch.observer != nullptr ? launch.observer->ObserveBlocks()
                                             : nullptr),
        named_barriers_(observer_.get()) {
    for (size_t i = 0; i < fibers_.size(); ++i)
      free_stacks_.push_back(stacks + i * stack_size);
  }

  static size_t ThreadCount(const Launch& launch) {
    return Volume(launch.shape.block);
  }

  void RunBlock(RunningBlock& block) {
    if (Cancelled()) return;
    block.local_memory = stacks_;
    block.scheduler = this;
    if (warps_.front().existing == 0) NumberThreads(block.state);
    Reset(block.state);
    if (observer_ != nullptr) observer_->StartBlock(block, warps_);
    while (std::ranges::any_of(warps_, &Warp::live) && !Cancelled()) {
      bool ran = false;
      for (Warp& warp : warps_) ran |= TakeTurn(warp);
      if (!ReleaseBarrier() && !ran) BreakStalemate();
      if (observer_ != nullptr) observer_->EndRound();
      YieldToOtherBlocks();
    }
    if (observer_ != nullptr) observer_->EndBlock();
  }

  // What generated code calls, on a fiber.

  static ThreadState* State() { return &Current().fiber_->state; }
  static void Yield() { Current().Suspend(&Warp::ready); }
  static void Barrier() { Current().Suspend(&Warp::at_barrier); }

  static uint64_t NamedBarrier(uint32_t id, uint32_t threads, uint32_t vote) {
    return Current().ComeToBarrier(Operation::kNamedBarrier, id, threads, vote);
  }

  static void Arrive(uint32_t id, uint32_t threads) {
    Current().ComeToBarrier(Operation::kBarrierArrive, id, threads, 0);
  }

  static uint64_t Meet(uint32_t operation, uint64_t mask, uint64_t value,
                       uint64_t source) {
    Scheduler& self = Current();
    const uint32_t lane = self.fiber_->state.lane_id;
    self.fiber_->operation = static_cast<Operation>(operation);
    self.fiber_->operand = source;
    self.warp_->masks[lane] = mask & self.warp_->existing;
    self.warp_->values[lane] = value;
    return self.Suspend(&Warp::meeting);
  }

  static uint64_t Converge(uint32_t point) {
    Current().fiber_->operand = point;
    return Current().Suspend(&Warp::converging);
  }

 private:
  bool Cancelled() const { return cancelled_ != nullptr && cancelled_->load(); }

  // A thread that finishes hands its fiber to the next, if that has not begun.
  static void Start(context::transfer_t from) {
    Scheduler& self = Current();
    self.scheduler_context_ = from.fctx;
    std::byte* const stack_limit = self.fiber_->state.stack_limit;
    while (true) {
      self.entry_();
      self.warp_->live &= ~Bit(self.fiber_->state.lane_id);
      if (self.round_ == 0 || self.NextInRound().context != nullptr) break;
      self.AdvanceRound().state.stack_limit = stack_limit;
    }
    self.free_stacks_.push_back(stack_limit - kHostReserve);
    context::jump_fcontext(self.scheduler_context_, nullptr);
  }

  Fiber& NextInRound() const { return warp_->fibers[std::countr_zero(round_)]; }

  Fiber& AdvanceRound() {
    fiber_ = &NextInRound();
    round_ &= round_ - 1;
    return *fiber_;
  }

  uint64_t Suspend(uint64_t Warp::* set) {
    warp_->*set |= Bit(fiber_->state.lane_id);
    scheduler_context_ =
        context::jump_fcontext(scheduler_context_, nullptr).fctx;
    return warp_->results[fiber_->state.lane_id];
  }

  uint64_t ComeToBarrier(Operation operation, uint32_t id, uint32_t threads,
                         uint32_t vote) {
    fiber_->operation = operation;
    fiber_->operand = id;
    fiber_->barrier_threads = threads;
    warp_->values[fiber_->state.lane_id] = vote;
    used_named_barriers_ = true;
    return Suspend(&Warp::at_named_barrier);
  }

  void Reset(const ThreadState& block) {
    if (std::exchange(used_named_barriers_, false)) named_barriers_.Reset();
    for (Fiber& fiber : fibers_) {
      fiber.state.block_id = block.block_id;
      fiber.context = nullptr;
    }
    for (Warp& warp : warps_) warp.live = warp.ready = warp.existing;
  }

  // Sets what stays the same from block to block.
  void NumberThreads(const ThreadState& block) {
    for (uint32_t i = 0; i < fibers_.size(); ++i) {
      ThreadState& state = fibers_[i].state = block;
      const uint32_t row = i / block.block_dim[0];
      state.thread_id = {i % block.block_dim[0], row % block.block_dim[1],
                         row / block.block_dim[1]};
      state.lane_id = i % lanes_;
      Warp& warp = warps_[i / lanes_];
      warp.first_thread = i - state.lane_id;
      warp.fibers = &fibers_[warp.first_thread];
      warp.existing |= Bit(state.lane_id);
    }
  }

  void Resume(Fiber& fiber) {
    if (fiber.context == nullptr) {
      std::byte* stack = free_stacks_.back();
      free_stacks_.pop_back();
      fiber.state.stack_limit = stack + kHostReserve;
      fiber.context =
          context::make_fcontext(stack + stack_size_, stack_size_, Start);
    }

    const context::transfer_t suspended =
        context::jump_fcontext(fiber.context, nullptr);
    // It may be a later thread by now.
    fiber_->context = suspended.fctx;
  }

  // Returns whether any lane ran.
  bool TakeTurn(Warp& warp) {
    warp_ = &warp;
    if (warp.converging != 0 && ++warp.turns_converging > kConvergencePatience)
      ReleaseEarliestPoint(warp);
    for (int round = 0; round < kRoundsPerTurn; ++round) {
      if (warp.ready == 0) ReleaseEarliestPoint(warp);
      if (warp.ready == 0) return round > 0;
      round_ = std::exchange(warp.ready, 0);
      while (round_ != 0) Resume(AdvanceRound());
      ReleaseMeetings(warp, warp.live);
      if (warp.at_named_barrier != 0) named_barriers_.Admit(warp);
    }
    return true;
  }

  // Completes each operation in which all the `awaited` lanes of its mask wait.
  void ReleaseMeetings(Warp& warp, uint64_t awaited) const {
    for (uint64_t unseen = warp.meeting; unseen != 0;) {
      const int first = std::countr_zero(unseen);
      const Operation operation = warp.fibers[first].operation;
      uint64_t group = 0;
      ForEachLane(unseen, [&](int lane) {
        if (warp.fibers[lane].operation == operation &&
            warp.masks[lane] == warp.masks[first])
          group |= Bit(lane);
      });
      unseen &= ~group;
      if ((warp.masks[first] & awaited & ~group) != 0) continue;

      if (observer_ != nullptr) observer_->Meet(warp, group);
      if (operation == Operation::kShuffleIndex) {
        ForEachLane(group, [&](int lane) {
          warp.results[lane] = warp.values[warp.fibers[lane].operand % lanes_];
        });
      } else if (operation != Operation::kWarpSync) {
        ResolveWarp(operation, group, warp.masks.data(), warp.values.data(),
                    warp.results.data());
      }
      warp.meeting &= ~group;
      warp.ready |= group;
    }
  }

  // The lanes furthest behind go first, so that they catch up with the rest.
  static void ReleaseEarliestPoint(Warp& warp) {
    uint64_t earliest = UINT64_MAX;
    uint64_t group = 0;
    ForEachLane(warp.converging, [&](int lane) {
      earliest = std::min(earliest, warp.fibers[lane].operand);
    });
    ForEachLane(warp.converging, [&](int lane) {
      if (warp.fibers[lane].operand == earliest) group |= Bit(lane);
    });
    ForEachLane(group, [&](int lane) { warp.results[lane] = group; });
    warp.converging &= ~group;
    warp.ready |= group;
    warp.turns_converging = 0;
  }

  bool ReleaseBarrier() {
    if (std::ranges::any_of(warps_, [](const Warp& warp) {
          return warp.at_barrier != warp.live;
        }))
      return false;
    if (observer_ != nullptr) observer_->PassBarrier();
    for (Warp& warp : warps_) warp.ready = std::exchange(warp.at_barrier, 0);
    return true;
  }

  // If lanes wait in a warp operation for lanes that wait elsewhere, a wave of
  // 64 has one program counter and just goes on; a warp of 32 hangs.
  void BreakStalemate() {
    if (named_barriers_.OpenStalled(warps_)) return;
    const bool some_meet = std::ranges::any_of(warps_, &Warp::meeting);
    if (observer_ != nullptr)
      observer_->Stall(!some_meet || lanes_ < kMaxLanes);
    if (!some_meet) {
      RaiseFault(
          ErrorKind::kLaunchFailed,
          "is deadlocked: a barrier waits for threads that never arrive");
    }
    if (lanes_ < kMaxLanes) {
      RaiseFault(ErrorKind::kLaunchFailed,
                 "is deadlocked: a warp operation's mask names lanes that "
                 "never arrive");
    }
    for (Warp& warp : warps_) ReleaseMeetings(warp, 0);
  }

  static Scheduler& Current() {
    return *static_cast<Scheduler*>(CurrentBlock().scheduler);
  }

  void (*entry_)();
  uint32_t lanes_;
  const std::atomic<bool>* cancelled_;
  size_t stack_size_;
  std::span<const std::byte> stacks_;
  std::vector<Fiber> fibers_;
  std::vector<Warp> warps_;
  // Threads that never wait all use the same stack.
  std::vector<std::byte*> free_stacks_;
  const std::unique_ptr<BlockObserver> observer_;  // May be null.
  NamedBarriers named_barriers_;
  bool used_named_barriers_ = false;

  context::fcontext_t scheduler_context_ = nullptr;
  Warp* warp_ = nullptr;
  Fiber* fiber_ = nullptr;
  uint64_t round_ = 0;  // The lanes of warp_ yet to run in this round.
};

class FiberKernel : public KernelCode {
 public:
  FiberKernel(KernelFrame frame, void* entry, uint32_t lanes,
              uint64_t local_size, bool may_spin)
      : frame_(std::move(frame)),
        entry_(reinterpret_cast<void (*)()>(entry)),
        lanes_(lanes),
        stack_size_(kHostReserve + kStackAllowance +
                    (local_size + 4095) / 4096 * 4096),
        may_spin_(may_spin) {}

  absl::Status RunBlocks(const Launch& launch, uint64_t first,
                         uint64_t last) const override {
    // The many stacks of a cooperative launch are not worth keeping.
    thread_local FencedMemory kept_stacks;
    FencedMemory own_stacks;
    FencedMemory& stacks = launch.shape.cooperative ? own_stacks : kept_stacks;
    const uint64_t residents = launch.shape.cooperative ? last - first : 1;
    const size_t block_stacks = Scheduler::ThreadCount(launch) * stack_size_;
    RETURN_IF_ERROR(stacks.Reserve(residents * block_stacks));
    std::deque<Scheduler> schedulers;
    for (uint64_t i = 0; i < residents; ++i) {
      schedulers.emplace_back(entry_, lanes_, launch,
                              stacks.begin() + i * block_stacks, stack_size_);
    }
    return RunEachBlock(frame_, launch, first, last, 0,
                        [&](RunningBlock& block) {
                          schedulers[block.resident_index].RunBlock(block);
                        });
  }

  bool MaySpin() const override { return may_spin_; }

 private:
  KernelFrame frame_;
  void (*entry_)();
  uint32_t lanes_;
  size_t stack_size_;
  bool may_spin_;
};

}  // namespace

std::unique_ptr<KernelCode> MakeFiberKernel(KernelFrame frame, void* entry,
                                            uint32_t lanes, uint64_t local_size,
                                            bool may_spin) {
  return std::make_unique<FiberKernel>(std::move(frame), entry, lanes,
                                       local_size, may_spin);
}

void AddSchedulerSymbols(SymbolTable& symbols) {
  symbols.insert({
      {std::string(NameOf(Operation::kBarrier)),
       SymbolAddress(Scheduler::Barrier)},
      {std::string(NameOf(Operation::kNamedBarrier)),
       SymbolAddress(Scheduler::NamedBarrier)},
      {std::string(NameOf(Operation::kBarrierArrive)),
       SymbolAddress(Scheduler::Arrive)},
      {kThreadStateSymbol, SymbolAddress(Scheduler::State)},
      {kYieldSymbol, SymbolAddress(Scheduler::Yield)},
      {kMeetSymbol, SymbolAddress(Scheduler::Meet)},
      {kConvergeSymbol, SymbolAddress(Scheduler::Converge)},
  });
}

}  // namespace gpurtc::cpu
