#include "backends/cpu/engine/scheduling/resident_blocks.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <optional>
#include <thread>
#include <vector>

#include "backends/cpu/engine/scheduling/stuck_workers.h"
#include "support/log.h"

namespace gpurtc::cpu {
namespace {

using Clock = std::chrono::steady_clock;
using Reason = WaitingGroup::Reason;
using std::chrono_literals::operator""ns;
using std::chrono_literals::operator""us;
using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;

// How long a worker's blocks may go without progress before it takes each step.
constexpr auto kWaitBeforeStarting = 20us;
constexpr auto kWaitBeforeExceedingShare = 2ms;
constexpr auto kWaitBeforeDeadlockTest = 50ms;
constexpr auto kWaitBeforeWarning = 30s;

// A loop that counts its tries in memory always seems to make progress. So more
// blocks start anyway if none has started or ended for this long.
constexpr auto kLongestTurnover = 20ms;
constexpr auto kTimeToPoll = 200ns;  // For one block.
constexpr auto kLongestSleep = 5ms;

struct BlockMemory {
  FencedMemory shared;
  FencedMemory threads;
};

// Keeps about 64 MiB for the next launch, since mapping takes longer than many
// blocks run.
void TrimKeptMemory(std::deque<BlockMemory>& memories) {
  constexpr size_t kMostKept = size_t{64} << 20;
  size_t count = 0;
  for (size_t size = 0; count < memories.size() && size < kMostKept; ++count)
    size += memories[count].shared.size() + memories[count].threads.size();
  while (memories.size() > count) memories.pop_back();
}

class Worker {
 public:
  Worker(const RunningBlock& model, Grid& grid, const BlockRecipe& recipe,
         std::deque<BlockMemory>& memories)
      : model_(model),
        launch_(*model.launch),
        grid_(grid),
        recipe_(recipe),
        memories_(memories) {}

  // A fault may abandon this call with no destructors run, so all that needs
  // destroying is kept in members.
  void Run() {
    if (launch_.shape.cooperative && grid_.workers() > 1) StartBlocks(Share());
    while (status_.ok() &&
           (launch_.cancelled == nullptr || !*launch_.cancelled)) {
      if (residents_.empty() && !StartBlocks(1) && grid_.NotStarted() == 0)
        return;
      const Outcome outcome = GiveTurns();
      if (outcome.progressed) stuck_.reset();
      if (outcome.ended != 0 && residents_.empty()) {
        last_progress_.reset();
      } else if (status_.ok()) {
        StartBlocksOrWait(outcome);
      }
    }
  }

  const absl::Status& status() const { return status_; }

 private:
  struct Resident {
    BlockScheduler* scheduler;
    bool has_waited = false;
    bool seen_stuck = false;  // In some turn since ForgetStuckBlocks.
  };

  struct Outcome {
    bool progressed = false;
    size_t ended = 0;
    size_t ended_at_once = 0;  // In their first turn.
  };

  // This worker's fair part of the blocks that may be resident.
  uint64_t Share() const {
    return (grid_.most_resident() + grid_.workers() - 1) / grid_.workers();
  }

  absl::Status AddScheduler() {
    if (memories_.size() == schedulers_.size()) memories_.emplace_back();
    BlockMemory& memory = memories_[schedulers_.size()];
    RunningBlock block = model_;
    RETURN_IF_ERROR(GiveSharedMemory(block, memory.shared));
    RETURN_IF_ERROR(memory.threads.Reserve(recipe_.memory_size));
    schedulers_.push_back(recipe_.make_scheduler(
        block,
        {memory.threads.end() - recipe_.memory_size, recipe_.memory_size}));
    spare_.push_back(schedulers_.back().get());
    return absl::OkStatus();
  }

  // Returns whether it started any.
  bool StartBlocks(uint64_t most) {
    const size_t before = residents_.size();
    for (; most > 0; --most) {
      const std::optional<uint64_t> index = grid_.StartBlock();
      if (!index) break;
      if (spare_.empty()) status_.Update(AddScheduler());
      if (!status_.ok()) break;
      residents_.push_back({spare_.back()});
      spare_.pop_back();
      residents_.back().scheduler->Start(*index);
    }
    return residents_.size() > before;
  }

  // Returns whether the block has ended, and then frees its scheduler.
  bool GiveTurn(Resident& resident, Outcome& outcome) {
    const Turn turn = resident.scheduler->TakeTurn();
    if (turn == Turn::kDeadlocked) FailWithinBlock(*resident.scheduler);
    outcome.progressed |= turn == Turn::kProgressed || turn == Turn::kEnded;
    resident.seen_stuck |= turn == Turn::kStuck;
    const bool had_waited = std::exchange(resident.has_waited, true);
    if (turn != Turn::kEnded) return false;
    ++outcome.ended;
    outcome.ended_at_once += had_waited ? 0 : 1;
    spare_.push_back(std::exchange(resident.scheduler, nullptr));
    return true;
  }

  Outcome GiveTurns() {
    Outcome outcome;
    for (Resident& resident : residents_) {
      if (status_.ok()) GiveTurn(resident, outcome);
    }
    const bool oldest_ended =
        !residents_.empty() && residents_.front().scheduler == nullptr;
    std::erase_if(residents_, [](const Resident& resident) {
      return resident.scheduler == nullptr;
    });
    if (oldest_ended && grid_.workers() > 1) PollOldestBlocks(outcome);
    return outcome;
  }

  // In a chain, such as a look-back scan, each block waits for the one before,
  // which may be another worker's. Only the oldest resident can then end, so
  // poll that alone, for about as long as polling all would take.
  void PollOldestBlocks(Outcome& outcome) {
    while (!residents_.empty()) {
      const Clock::time_point end =
          Clock::now() + kWaitBeforeStarting + residents_.size() * kTimeToPoll;
      while (status_.ok() && !GiveTurn(residents_.front(), outcome)) {
        if (Clock::now() > end) return;
      }
      if (!status_.ok()) return;
      residents_.pop_front();
    }
  }

  void StartBlocksOrWait(const Outcome& outcome) {
    const Clock::time_point now = Clock::now();
    if (outcome.ended != 0 || !last_progress_) last_turnover_ = now;
    if (outcome.progressed || !last_progress_) {
      last_progress_ = now;
      ForgetStuckBlocks();
    }
    const Clock::duration waited = now - *last_progress_;
    if (StartBlocks(BlocksToStart(outcome, waited, now - last_turnover_))) {
      last_turnover_ = now;
    } else if (!outcome.progressed) {
      Wait(waited);
    }
  }

  uint64_t BlocksToStart(const Outcome& outcome, Clock::duration waited,
                         Clock::duration since_turnover) const {
    const uint64_t count = residents_.size();
    if (waited >= kWaitBeforeExceedingShare ||
        since_turnover >= kLongestTurnover)
      return count;
    const bool all_wait =
        !outcome.progressed &&
        (grid_.workers() == 1 || waited >= kWaitBeforeStarting);
    // If only some wait, start as many as keep pace with those that end at
    // once, so that a few long waits do not slow the rest.
    const uint64_t wanted = all_wait ? count : 2 * outcome.ended_at_once;
    return std::min({wanted, count, Share() - std::min(Share(), count)});
  }

  void ForgetStuckBlocks() {
    for (Resident& resident : residents_) resident.seen_stuck = false;
  }

  void Wait(Clock::duration waited) {
    if (waited < kWaitBeforeExceedingShare ||
        !std::ranges::all_of(residents_, &Resident::seen_stuck))
      return std::this_thread::yield();
    ForgetStuckBlocks();
    if (waited >= kWaitBeforeDeadlockTest && !grid_.CanStart())
      LookForDeadlock(waited);
    std::this_thread::sleep_for(
        std::min<Clock::duration>(waited / 16, kLongestSleep));
  }

  void LookForDeadlock(Clock::duration waited) {
    if (!stuck_) {
      WaitingGroups groups;
      for (const Resident& resident : residents_)
        resident.scheduler->ListWaits(groups);
      stuck_.emplace(grid_, std::move(groups));
    }
    if (stuck_->Confirm(!launch_.forbidden.host_memory)) {
      const WaitingGroups groups = stuck_->GroupsOfGrid();
      Fail({CauseOfSpinning(groups), groups});
    } else if (waited >= kWaitBeforeWarning && !residents_.empty() &&
               !std::exchange(has_warned_, true)) {
      Log(LogLevel::kWarn,
          "Kernel %s has long been waiting, and only the host can release "
          "it.%s",
          model_.kernel->name, stuck_->GroupsOfGrid().Describe(launch_.shape));
    }
  }

  static bool Has(const WaitingGroups& groups, Reason reason) {
    return std::ranges::count(groups.list(), reason, &WaitingGroup::reason) !=
           0;
  }

  std::string CauseOfSpinning(const WaitingGroups& groups) const {
    std::string cause = "its threads wait for memory that nothing changes";
    if (Has(groups, Reason::kOwnWarp)) {
      cause +=
          ". A wave runs in lock step, so while some of its lanes spin the "
          "others cannot go on";
    }
    if (grid_.NotStarted() != 0) {
      absl::StrAppendFormat(&cause,
                            ". The device holds %d such blocks at once, so %d "
                            "more cannot start",
                            grid_.most_resident(), grid_.NotStarted());
    }
    return cause;
  }

  void FailWithinBlock(const BlockScheduler& block) {
    WaitingGroups groups;
    block.ListWaits(groups);
    Fail({Has(groups, Reason::kGrid) && !Has(groups, Reason::kWarpOperation)
              ? "a block has ended without coming to the grid's barrier"
              : "each thread waits for others that wait elsewhere",
          groups});
  }

  // The error is logged too. A real card would hang here, so the program may
  // not look for one.
  void Fail(const Deadlock& deadlock) {
    status_ =
        MakeError(ErrorKind::kLaunchFailed, "Kernel %s is deadlocked: %s.%s",
                  model_.kernel->name, deadlock.cause,
                  deadlock.groups.Describe(launch_.shape));
    if (launch_.observer != nullptr) {
      launch_.observer->NoteDeadlock(deadlock);
    } else {
      Log(LogLevel::kWarn, "%s", status_.message());
    }
  }

  const RunningBlock& model_;
  const Launch& launch_;
  Grid& grid_;
  const BlockRecipe& recipe_;
  std::deque<BlockMemory>& memories_;  // One for each scheduler, or more.

  std::vector<std::unique_ptr<BlockScheduler>> schedulers_;
  std::vector<BlockScheduler*> spare_;
  std::deque<Resident> residents_;  // The oldest comes first.

  // Empty while blocks end without waiting, which spares reading the clock.
  std::optional<Clock::time_point> last_progress_;
  Clock::time_point last_turnover_;
  std::optional<StuckWorker> stuck_;
  bool has_warned_ = false;
  absl::Status status_;
};

}  // namespace

absl::Status RunResidentBlocks(const LoadedKernel& kernel, const Launch& launch,
                               Grid& grid, const BlockRecipe& recipe) {
  thread_local std::deque<BlockMemory> memories;
  ASSIGN_OR_RETURN(RunningBlock model, NewBlock(kernel, launch));
  Worker worker(model, grid, recipe, memories);
  absl::Status status =
      RunAsDevice(model, recipe.stack_size, [&] { worker.Run(); });
  status.Update(worker.status());
  TrimKeptMemory(memories);
  return status;
}

}  // namespace gpurtc::cpu
