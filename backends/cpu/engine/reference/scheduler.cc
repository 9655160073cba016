#include "backends/cpu/engine/reference/scheduler.h"

#include <bit>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "backends/cpu/engine/host_calls.h"
#include "backends/cpu/engine/reference/calls.h"
#include "backends/cpu/engine/scheduling/resident_blocks.h"
#include "backends/cpu/engine/warp_results.h"
#include "support/fiber.h"

namespace gpurtc::cpu {
namespace {

// Below a fiber's stack limit, for host functions such as printf.
constexpr size_t kHostReserve = size_t{64} << 10;
// For recursion and spills. The extra three cache lines put the tops of
// neighbouring stacks in different cache sets.
constexpr size_t kStackAllowance = (size_t{192} << 10) + 192;
// A frame on the host may be this many times as large as the size that counts
// against the device's stack limit.
constexpr size_t kFrameGrowth = 8;

// A stack, which serves one thread after another.
struct ThreadFiber : Fiber {
  std::span<std::byte> stack;
};

struct Thread {
  DeviceThreadState state;
  ThreadFiber* fiber = nullptr;  // Null until the thread starts.
  absl::InlinedVector<uint32_t, 4> position = {0};  // See points.h.
  uint64_t stack_charged = 0;
};

// What this engine adds to a Warp.
struct WarpState {
  uint64_t passed = 0;   // Parked lanes that others no longer wait for.
  uint64_t in_loop = 0;  // Their point is a wait loop's back edge.
  uint64_t idle = 0;
  int polls = 0;  // Since the warp last let others run.
};

// Keeps a warp's lanes together. Each runs on its fiber to its next point (see
// points.h), and then *follows*: it waits until no other lane can run. The
// lanes at the earliest position then perform their point's operation together,
// and go on.
class FiberScheduler final : public BlockScheduler {
 public:
  FiberScheduler(const RunningBlock& running, Grid& grid, void (*entry)(),
                 std::span<std::byte> stacks, uint64_t stack_limit)
      : BlockScheduler(running, grid),
        entry_(entry),
        threads_(Volume(running.state.block_dim)),
        fibers_(threads_.size()),
        stack_limit_(stack_limit),
        states_(warps().size()) {
    block().local_memory = stacks;
    block().scheduler = this;
    const size_t stack_size = stacks.size() / fibers_.size();
    for (uint32_t i = 0; i < threads_.size(); ++i) {
      DeviceThreadState& state = threads_[i].state = running.state;
      state.thread_id = CoordinatesOf(i, state.block_dim);
      state.lane_id = i % running.kernel->warps.lanes;
      if (observer() != nullptr) state.checker = observer()->RecordOf(i);
      fibers_[i].stack = stacks.subspan(i * stack_size, stack_size);
      free_fibers_.push_back(&fibers_[i]);
    }
  }

  // What generated code calls, on a fiber: see calls.h.

  static DeviceThreadState* State() { return &Current().thread_->state; }

  static uint64_t Suspend(uint32_t point, uint32_t operation, uint64_t first,
                          uint64_t second, uint64_t third) {
    FiberScheduler& self = Current();
    const uint32_t lane = self.thread_->state.lane_id;
    self.warp_->requests[lane] = {static_cast<Operation>(operation),
                                  {first, second, third}};
    self.StopAt(point);
    return self.warp_->results[lane];
  }

  static void SuspendInLoop(uint32_t point, uint32_t idle) {
    FiberScheduler& self = Current();
    const uint64_t lane = Bit(self.thread_->state.lane_id);
    WarpState& state = self.states_[self.IndexOf(*self.warp_)];
    state.in_loop |= lane;
    if (idle != 0) state.idle |= lane;
    self.StopAt(point);
  }

  static void Note(uint32_t activity) { Current().NoteActivity(activity); }

  static void EnterCall(uint32_t point) {
    auto& position = Current().thread_->position;
    position.back() = point;
    position.push_back(0);
  }

  static void LeaveCall() { Current().thread_->position.pop_back(); }

  static void ChargeStack(uint64_t bytes) {
    FiberScheduler& self = Current();
    self.thread_->stack_charged += bytes;
    if (self.thread_->stack_charged > self.stack_limit_)
      RaiseFault(ErrorKind::kIllegalAddress, "overflowed its stack");
  }

 private:
  void StartThreads() override {
    for (Thread& thread : threads_) {
      thread.state.block_id = block().state.block_id;
      thread.fiber = nullptr;
      thread.stack_charged = 0;
    }
  }

  void RunLanes(Warp& warp) override {
    warp_ = &warp;
    WarpState& state = states_[IndexOf(warp)];
    while (true) {
      round_ = std::exchange(warp.ready, 0);
      state.passed &= ~round_;
      while (round_ != 0) Resume(AdvanceRound());
      if (!FollowersMayGo(warp)) return;

      const uint64_t group = EarliestFollowers(warp);
      const Operation operation =
          warp.requests[std::countr_zero(group)].operation;
      warp.following &= ~group;
      if (warp.lock_step && observer() != nullptr) observer()->Step(warp);
      if ((group & state.in_loop) != 0) {
        const uint64_t idle = state.idle & group;
        state.in_loop &= ~group;
        state.idle &= ~group;
        if (idle == group || ++state.polls == kPollsPerTurn) {
          state.polls = 0;
          return ParkInLoop(warp, group, idle);
        }
      } else if (operation == Operation::kActiveMask) {
        ForEachLane(group, [&](int lane) { warp.results[lane] = group; });
      } else {
        return Park(warp, group, operation);
      }
      warp.ready = group;
    }
  }

  bool LetFollowersPass(Warp& warp, uint64_t parked) override {
    states_[IndexOf(warp)].passed |= parked & warp.live & ~warp.following;
    return FollowersMayGo(warp);
  }

  uint32_t PointOf(const Warp& warp, int lane) const override {
    return threads_[warp.first_thread + lane].position.back();
  }

  bool FollowersMayGo(const Warp& warp) const {
    return warp.following != 0 &&
           (warp.following | states_[IndexOf(warp)].passed) == warp.live;
  }

  uint64_t EarliestFollowers(const Warp& warp) const {
    const Thread* lanes = &threads_[warp.first_thread];
    const Thread* earliest = lanes + std::countr_zero(warp.following);
    uint64_t group = 0;
    ForEachLane(warp.following, [&](int lane) {
      if (lanes[lane].position == earliest->position) {
        group |= Bit(lane);
      } else if (lanes[lane].position < earliest->position) {
        earliest = lanes + lane;
        group = Bit(lane);
      }
    });
    return group;
  }

  // A thread that finishes hands its fiber to the next, if that has not begun.
  static void RunThreads(void* scheduler) {
    FiberScheduler& self = *static_cast<FiberScheduler*>(scheduler);
    ThreadFiber& fiber = *self.thread_->fiber;
    while (true) {
      self.entry_();
      self.Retire(*self.warp_, Bit(self.thread_->state.lane_id));
      if (self.round_ == 0 || self.NextInRound().fiber != nullptr) break;
      Assign(self.AdvanceRound(), fiber);
    }
    self.free_fibers_.push_back(&fiber);
  }

  static void Assign(Thread& thread, ThreadFiber& fiber) {
    thread.fiber = &fiber;
    thread.state.stack_limit = fiber.stack.data() + kHostReserve;
  }

  Thread& NextInRound() {
    return threads_[warp_->first_thread + std::countr_zero(round_)];
  }

  Thread& AdvanceRound() {
    thread_ = &NextInRound();
    round_ &= round_ - 1;
    return *thread_;
  }

  void StopAt(uint32_t point) {
    thread_->position.back() = point;
    warp_->following |= Bit(thread_->state.lane_id);
    thread_->fiber->Suspend();
  }

  void Resume(Thread& thread) {
    if (thread.fiber == nullptr) {
      ThreadFiber& fiber = *free_fibers_.back();
      free_fibers_.pop_back();
      Assign(thread, fiber);
      fiber.Prepare(fiber.stack, RunThreads, this);
    }
    thread.fiber->Resume();
  }

  static FiberScheduler& Current() {
    return *static_cast<FiberScheduler*>(CurrentBlock().scheduler);
  }

  void (*entry_)();
  std::vector<Thread> threads_;
  std::vector<ThreadFiber> fibers_;
  uint64_t stack_limit_;
  std::vector<WarpState> states_;  // By warp.
  // Threads that never stop all use the same fiber.
  std::vector<ThreadFiber*> free_fibers_;

  Warp* warp_ = nullptr;
  Thread* thread_ = nullptr;
  uint64_t round_ = 0;  // The lanes of warp_ yet to run to their next point.
};

void ForeignCall() {
  RaiseFault(ErrorKind::kIllegalAddress,
             "called an address that is not a device function");
}

class FiberKernel : public KernelCode {
 public:
  FiberKernel(LoadedKernel kernel, void* entry, uint64_t local_size,
              bool blocks_may_wait)
      : kernel_(std::move(kernel)),
        entry_(reinterpret_cast<void (*)()>(entry)),
        local_size_(local_size),
        blocks_may_wait_(blocks_may_wait) {}

  absl::Status RunBlocks(const Launch& launch, Grid& grid) const override {
    // Real drivers add the static frame sizes to the stack limit.
    const uint64_t limit = local_size_ + launch.stack_limit;
    const size_t stack_size =
        kHostReserve + kStackAllowance +
        (local_size_ + kFrameGrowth * launch.stack_limit + 4095) / 4096 * 4096;
    const auto make = [&](const RunningBlock& block,
                          std::span<std::byte> stacks) {
      return std::make_unique<FiberScheduler>(block, grid, entry_, stacks,
                                              limit);
    };
    return RunResidentBlocks(
        kernel_, launch, grid,
        {.memory_size = Volume(launch.shape.block) * stack_size,
         .make_scheduler = make});
  }

  bool BlocksMayWait() const override { return blocks_may_wait_; }

 private:
  LoadedKernel kernel_;
  void (*entry_)();
  uint64_t local_size_;
  bool blocks_may_wait_;
};

}  // namespace

std::unique_ptr<KernelCode> MakeFiberKernel(LoadedKernel kernel, void* entry,
                                            uint64_t local_size,
                                            bool blocks_may_wait) {
  return std::make_unique<FiberKernel>(std::move(kernel), entry, local_size,
                                       blocks_may_wait);
}

void AddSchedulerSymbols(SymbolTable& symbols) {
  symbols.insert({
      {kThreadStateSymbol, SymbolAddress(FiberScheduler::State)},
      {kSuspendSymbol, SymbolAddress(FiberScheduler::Suspend)},
      {kSuspendInLoopSymbol, SymbolAddress(FiberScheduler::SuspendInLoop)},
      {kNoteActivitySymbol, SymbolAddress(FiberScheduler::Note)},
      {kEnterCallSymbol, SymbolAddress(FiberScheduler::EnterCall)},
      {kLeaveCallSymbol, SymbolAddress(FiberScheduler::LeaveCall)},
      {kChargeStackSymbol, SymbolAddress(FiberScheduler::ChargeStack)},
      {kForeignCallSymbol, SymbolAddress(ForeignCall)},
  });
}

}  // namespace gpurtc::cpu
