#include "backends/cpu/check/block_checker.h"

#include <bit>
#include <tuple>
#include <vector>

#include "backends/cpu/check/accesses.h"
#include "backends/cpu/check/copies.h"
#include "backends/cpu/check/meetings.h"
#include "backends/cpu/check/packet_accesses.h"
#include "backends/cpu/check/printing.h"
#include "backends/cpu/engine/host_calls.h"
#include "backends/cpu/engine/scheduling/observer.h"

namespace gpurtc::cpu::check {

class BlockChecker final : public BlockObserver {
 public:
  explicit BlockChecker(CheckedLaunch& launch)
      : launch_(launch),
        lanes_(launch.kernel().lanes),
        threads_(launch.threads()),
        reporter_(launch),
        ordering_(launch.layout(), launch.handoffs(), launch.threads(),
                  launch.kernel().lanes, launch.kernel().kinds.is_strict()),
        accesses_(launch, ordering_, reporter_),
        copies_(launch.layout(), ordering_, accesses_),
        packets_(accesses_, copies_),
        printing_(accesses_),
        meetings_(threads_, launch.kernel().lanes, reporter_) {
    for (uint32_t i = 0; i < threads_.size(); ++i) {
      threads_[i].checker = this;
      threads_[i].index = i;
      threads_[i].identity = Stamp{i} << launch.layout().thread_shift;
    }
  }

  ~BlockChecker() override {
    EndBlock();
    if (ordering_.exhausted())
      reporter_.Note(
          "synchronises too often for its grid, and was not fully checked for "
          "races.");
  }

  void StartBlock(const RunningBlock& block, std::span<Warp> warps) override {
    const auto& [x, y, z] = block.state.block_id;
    const uint64_t index =
        (uint64_t{z} * block.state.grid_dim[1] + y) * block.state.grid_dim[0] +
        x;
    EndBlock();
    warps_ = warps;
    for (Thread& thread : threads_)
      thread.joins_reached = thread.bad_accesses = 0;
    reporter_.StartBlock(index);
    ordering_.StartBlock(index);
    meetings_.StartBlock();
    accesses_.unwritten().StartBlock();
    accesses_.races().locks().StartBlock();
    accesses_.objects().StartBlock(block);
  }

  void* RecordOf(uint32_t thread) override {
    return static_cast<ThreadNotes*>(&threads_[thread]);
  }
  bool TakeProgress() override { return accesses_.TakeChanged(); }

  void PassBarrier() override {
    meetings_.CheckBarrier(warps_);
    copies_.PassBarrier();
    ordering_.PassBarrier();
    if (!copies_.any()) accesses_.objects().MeasureWritten();
  }
  void PassGridBarrier(uint64_t passed) override {
    accesses_.races().SetGridBarriers(passed);
  }

  void Step(const Warp& warp) override {
    ordering_.Meet(warp.first_thread, warp.live, /*is_whole=*/true,
                   /*orders_writes=*/true);
  }

  void Meet(const Warp& warp, uint64_t group) override {
    meetings_.CheckMeeting(warp, group);
    ordering_.Meet(warp.first_thread, group, group == warp.live,
                   warp.requests[std::countr_zero(group)].operation ==
                       Operation::kWarpSync);
  }

  void ArriveAtNamedBarrier(uint32_t id, const Warp& warp,
                            uint64_t lanes) override {
    ordering_.ArriveAtNamedBarrier(id, warp.first_thread, lanes);
  }
  void LeaveNamedBarrier(uint32_t id, const Warp& warp,
                         uint64_t lanes) override {
    ordering_.LeaveNamedBarrier(id, warp.first_thread, lanes);
  }
  void ResetNamedBarrier(uint32_t id) override {
    ordering_.ResetNamedBarrier(id);
  }

  void Stall(const Warp& warp) override { meetings_.CheckStalled(warp); }

  static void AddSymbols(SymbolTable& symbols) {
    const auto add = [&](const char* name, auto hook) {
      symbols[name] = SymbolAddress(+hook);
    };
    add(kReadHook, Forward<&Accesses::Read>::Call);
    add(kReadCopyHook, Forward<&Accesses::ReadCopy>::Call);
    add(kStoreHook, Forward<&Accesses::Store>::Call);
    add(kWriteHook, Forward<&Accesses::Write>::Call);
    add(kFillHook, Forward<&Accesses::Fill>::Call);
    add(kBeforeAtomicHook, Forward<&Accesses::BeforeAtomic>::Call);
    add(kAfterAtomicHook, Forward<&Accesses::AfterAtomic>::Call);
    add(kBadAccessHook, Forward<&Accesses::BadAccess>::Call);
    add(kFreeHook, Forward<&Accesses::Free>::Call);
    add(kIndexHook,
        [](Thread& thread, int64_t index, uint64_t length, uint32_t site) {
          thread.checker->accesses_.reports().Subscript(thread, index, length,
                                                        site);
        });
    add(kFormatHook, [](Thread& thread, uintptr_t format, uint32_t site) {
      return thread.checker->printing_.Format(thread, format, site);
    });
    add(kPrintedHook,
        [](Thread& thread, const std::byte* packed, uint32_t site) {
          return thread.checker->printing_.Arguments(thread, packed, site);
        });
    add(kMallocHook, [](Thread& thread, uint64_t size) {
      return thread.checker->accesses_.Malloc(size);
    });
    add(kFindHook, [](Thread& thread, uintptr_t address) {
      return thread.checker->accesses_.objects().Find(thread, address);
    });
    add(kDeclareHook, Objects::Declare);
    add(kEnterHook, [](Thread& thread) { return thread.depth; });
    add(kLeaveHook,
        [](Thread& thread, uint32_t depth) { thread.depth = depth; });
    add(kAcquireHook, [](Thread& thread, uint32_t number) {
      const auto scope = static_cast<Scope>(number);
      if (scope == kDeviceScope) thread.checker->launch_.NoteMaySynchronize();
      thread.checker->ordering_.AcquireFence(thread.index, scope);
      thread.checker->accesses_.races().locks().AcquireFence(thread.index,
                                                             scope);
    });
    add(kReleaseHook, [](Thread& thread, uint32_t scope) {
      if (scope == kDeviceScope) thread.checker->launch_.NoteMaySynchronize();
      thread.checker->ordering_.ReleaseFence(thread.index,
                                             static_cast<Scope>(scope));
    });
    add(kUnwrittenHook, Forward<&Unwritten::TakeOrigins>::Call);
    add(kUseHook, Forward<&Unwritten::Use>::Call);
    add(kEscapeHook, Forward<&Unwritten::Escape>::Call);
    add(kStoreOriginsHook, Forward<&Unwritten::StoreOrigins>::Call);
    add(kInFlightHook, Forward<&Copies::InFlight>::Call);
    add(kCommitHook, Forward<&Copies::Commit>::Call);
    add(kWaitHook, Forward<&Copies::Wait>::Call);
    add(kTieHook, Forward<&Copies::Tie>::Call);
    add(kPassedHook, Forward<&Copies::Passed>::Call);
    add(kAbsentLaneUseHook,
        [](Thread& thread, uint32_t shuffle, uint32_t site) {
          thread.checker->meetings_.ReportAbsentLaneUse(thread, shuffle, site);
        });
    add(kTruncatedBallotHook,
        [](Thread& thread, uint64_t ballot, uint32_t site) {
          thread.checker->meetings_.ReportTruncatedBallot(thread, ballot, site);
        });

    add(kReadLanesHook, Forward<&PacketAccesses::Read>::Call);
    add(kWriteLanesHook, Forward<&PacketAccesses::Write>::Call);
    add(kFindLanesHook, Forward<&PacketAccesses::Find>::Call);
    add(kLoadLanesHook, [](Thread& first, uint64_t offset, uint64_t size) {
      return first.checker->packets_.Load(offset, size);
    });
    add(kMeetHook, [](Thread& first, uint32_t orders_writes) {
      first.checker->MeetAll(first.index, orders_writes != 0);
    });
    add(kBarrierHook, [](Thread& first) { first.checker->PassBarrier(); });
  }

 private:
  template <auto kMethod>
  struct Forward;
  template <typename Part, typename Result, typename... Arguments,
            Result (Part::*kMethod)(Thread&, Arguments...)>
  struct Forward<kMethod> {
    static Result Call(Thread& thread, Arguments... arguments) {
      BlockChecker& checker = *thread.checker;
      Part& part = std::get<Part&>(std::tie(checker.accesses_, checker.copies_,
                                            checker.accesses_.unwritten()));
      return (part.*kMethod)(thread, arguments...);
    }
  };
  template <typename Result, typename... Arguments,
            Result (PacketAccesses::*kMethod)(Thread*, Arguments...)>
  struct Forward<kMethod> {
    static Result Call(Thread* threads, Arguments... arguments) {
      return (threads->checker->packets_.*kMethod)(threads, arguments...);
    }
  };

  void EndBlock() {
    copies_.EndBlock();
    meetings_.EndBlock();
  }

  void MeetAll(uint32_t first, bool orders_writes) {
    const uint64_t count = std::min<uint64_t>(lanes_, threads_.size() - first);
    ordering_.Meet(first, ~uint64_t{0} >> (kMaxLanes - count),
                   /*is_whole=*/true, orders_writes);
  }

  CheckedLaunch& launch_;
  const uint32_t lanes_;
  std::vector<Thread> threads_;
  std::span<const Warp> warps_;
  Reporter reporter_;
  Ordering ordering_;
  Accesses accesses_;
  Copies copies_;
  PacketAccesses packets_;
  Printing printing_;
  Meetings meetings_;
};

namespace {

class LaunchChecker final : public LaunchObserver {
 public:
  LaunchChecker(const CheckedKernelInfo& kernel, const Launch& launch)
      : launch_(kernel, launch) {}

  std::unique_ptr<BlockObserver> ObserveBlocks() override {
    return std::make_unique<BlockChecker>(launch_);
  }

  void NoteDeadlock(const Deadlock& deadlock) override {
    Reporter(launch_).ReportDeadlock(deadlock);
  }
  CheckedLaunch& launch() { return launch_; }

 private:
  CheckedLaunch launch_;
};

class CheckedKernel final : public KernelCode {
 public:
  CheckedKernel(std::unique_ptr<KernelCode> code, CheckedKernelInfo info)
      : code_(std::move(code)), info_(std::move(info)) {}

  absl::Status RunBlocks(const Launch& launch, Grid& grid) const override {
    absl::Status status = code_->RunBlocks(launch, grid);
    if (!status.ok())
      static_cast<LaunchChecker&>(*launch.observer).launch().NoteFault(status);
    return status;
  }
  bool BlocksMayWait() const override { return code_->BlocksMayWait(); }
  std::unique_ptr<LaunchObserver> Observe(const Launch& launch) const override {
    return std::make_unique<LaunchChecker>(info_, launch);
  }

 private:
  const std::unique_ptr<KernelCode> code_;
  const CheckedKernelInfo info_;
};

}  // namespace

std::unique_ptr<KernelCode> MakeCheckedKernel(std::unique_ptr<KernelCode> code,
                                              CheckedKernelInfo info) {
  return std::make_unique<CheckedKernel>(std::move(code), std::move(info));
}

uint64_t ThreadRecordSize() { return sizeof(Thread); }

void AddHookSymbols(SymbolTable& symbols) { BlockChecker::AddSymbols(symbols); }

}  // namespace gpurtc::cpu::check
