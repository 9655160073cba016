#include "backends/cpu/engine/scheduling/block_scheduler.h"

#include <algorithm>
#include <bit>

#include "backends/cpu/engine/warp_results.h"
#include "ir/analysis/calls.h"

namespace gpurtc::cpu {
namespace {

// In a *round*, each warp runs until it waits. These limits count the rounds in
// which some lane polls. They bound how long a block that makes progress, real
// or apparent, can hold up other blocks and its own followers.
constexpr int kRoundsPerTurn = 1024;
constexpr int kRoundsBeforePassing = 64;
// A turn ends sooner if the block makes no progress.
constexpr int kQuietRoundsPerTurn = 16;

}  // namespace

BlockScheduler::BlockScheduler(const RunningBlock& block, Grid& grid)
    : block_(block),
      grid_(grid),
      observer_(block.launch->observer != nullptr
                    ? block.launch->observer->ObserveBlocks()
                    : nullptr),
      named_barriers_(observer_.get()) {
  const auto [lanes, lock_step] = block.kernel->warps;
  const uint32_t threads = Volume(block.state.block_dim);
  warps_.resize((threads + lanes - 1) / lanes);
  for (Warp& warp : warps_) {
    warp.first_thread = IndexOf(warp) * lanes;
    warp.lock_step = lock_step;
    warp.existing = ~uint64_t{0} >>
                    (kMaxLanes - std::min(lanes, threads - warp.first_thread));
  }
}

void BlockScheduler::Start(uint64_t index) {
  index_ = index;
  block_.state.block_id = CoordinatesOf(index, block_.state.grid_dim);
  grid_visits_ = 0;
  NoteActivity(kProgress);
  if (std::exchange(used_named_barriers_, false)) named_barriers_.Reset();
  for (Warp& warp : warps_) warp.live = warp.ready = warp.existing;
  StartThreads();
  if (observer_ != nullptr) observer_->StartBlock(block_, warps_);
}

Turn BlockScheduler::TakeTurn() {
  MakeCurrent(block_);
  const std::atomic<bool>* cancelled = block_.launch->cancelled;
  bool progressed = false;
  const auto end_with = [&](Turn turn) {
    return progressed && turn != Turn::kDeadlocked ? Turn::kProgressed : turn;
  };
  for (int rounds = 0;
       rounds < kRoundsPerTurn && (cancelled == nullptr || !*cancelled);) {
    RunRound();
    if (!Any(&Warp::live)) {
      grid_.EndBlock(grid_visits_);
      return Turn::kEnded;
    }
    if (!Any(&Warp::polling)) {
      const bool can_run = Any(&Warp::ready) || ReleaseBarriers();
      progressed |= TakeProgress();
      if (can_run) continue;
      return end_with(Stall());
    }

    ++rounds;
    bool has_progress = TakeProgress();
    if (!has_progress || rounds % kRoundsBeforePassing == 0) {
      LetAllFollowersPass();
      has_progress |= TakeProgress();
    }
    progressed |= has_progress;
    if (has_progress) continue;
    const bool is_stuck = OnlyIdled();
    // A lane that ran once on its way to a barrier would keep the block from
    // ever counting as stuck, so the record is cleared. Doubling the interval
    // each time leaves room for the longest iteration.
    if (std::has_single_bit(++quiet_rounds_) || is_stuck) ForgetRecentRuns();
    if (is_stuck) return end_with(Turn::kStuck);
    if (quiet_rounds_ % kQuietRoundsPerTurn == 0) break;
  }
  return end_with(Turn::kPolled);
}

void BlockScheduler::RunRound() {
  for (Warp& warp : warps_) {
    warp.ready |= std::exchange(warp.polling, 0);
    if (warp.ready != 0) RunWarp(warp);
  }
}

void BlockScheduler::RunWarp(Warp& warp) {
  do {
    RunLanes(warp);
    if (warp.meeting != 0) ReleaseMeetings(warp);
    if (warp.at_named_barrier != 0) named_barriers_.Admit(warp);
  } while (warp.ready != 0 || (warp.following != 0 && !warp.lock_step &&
                               LetFollowersPass(warp, ~warp.polling)));
}

void BlockScheduler::LetAllFollowersPass() {
  for (Warp& warp : warps_) {
    while (warp.following != 0 && !warp.lock_step &&
           LetFollowersPass(warp, warp.live))
      RunWarp(warp);
  }
}

void BlockScheduler::Park(Warp& warp, uint64_t lanes, Operation operation) {
  warp.ran |= lanes;
  if (IsWarpOperation(operation)) {
    warp.meeting |= lanes;
  } else if (IsNamedBarrier(operation)) {
    warp.at_named_barrier |= lanes;
    used_named_barriers_ = true;
  } else {
    warp.at_barrier |= lanes;
    wants_grid_ |= operation == Operation::kGridSync;
  }
}

void BlockScheduler::ParkInLoop(Warp& warp, uint64_t lanes, uint64_t idle) {
  warp.ran |= lanes;
  warp.idled |= idle;
  warp.polling |= lanes;
}

void BlockScheduler::Retire(Warp& warp, uint64_t lanes) {
  warp.live &= ~lanes;
  NoteActivity(kProgress);
}

// Completes each warp operation whose lanes have all arrived. Independent lanes
// wait for the live lanes of their mask. Lanes in lock step cannot, and go on
// without them.
void BlockScheduler::ReleaseMeetings(Warp& warp) {
  if (warp.lock_step && observer_ != nullptr) observer_->Stall(warp);
  for (uint64_t unseen = warp.meeting; unseen != 0;) {
    const int first = std::countr_zero(unseen);
    const uint64_t group = warp.PartnersOf(first);
    unseen &= ~group;
    if (!warp.lock_step && (warp.MaskOf(first) & warp.live & ~group) != 0)
      continue;
    if (observer_ != nullptr) observer_->Meet(warp, group);
    CompleteMeeting(warp, group);
  }
}

// Returns whether any lane can now run.
bool BlockScheduler::ReleaseBarriers() {
  if (std::ranges::any_of(warps_, [](const Warp& warp) {
        return warp.at_barrier != warp.Expected();
      }))
    return used_named_barriers_ && named_barriers_.OpenStalled(warps_);
  if (wants_grid_ && !ReleaseGridBarrier()) return false;
  if (observer_ != nullptr) {
    observer_->PassBarrier();
    if (wants_grid_) observer_->PassGridBarrier(grid_visits_);
  }
  wants_grid_ = false;
  for (Warp& warp : warps_) warp.ready = std::exchange(warp.at_barrier, 0);
  return true;
}

bool BlockScheduler::ReleaseGridBarrier() {
  if (!block_.launch->shape.cooperative) {
    RaiseFault(ErrorKind::kLaunchFailed,
               "synchronised its grid, which needs a cooperative launch");
  }
  if (!std::exchange(arrived_at_grid_, true)) {
    ++grid_visits_;
    grid_.Arrive();
    NoteActivity(kProgress);
  }
  arrived_at_grid_ = !grid_.AllArrivedAt(grid_visits_);
  return !arrived_at_grid_;
}

// Called when no lane can run. Only the grid's barrier can still release the
// block.
Turn BlockScheduler::Stall() {
  if (arrived_at_grid_ && !grid_.SomeEndedBefore(grid_visits_))
    return Turn::kStuck;
  if (observer_ != nullptr) {
    for (const Warp& warp : warps_) observer_->Stall(warp);
  }
  return Turn::kDeadlocked;
}

bool BlockScheduler::TakeProgress() {
  if (observer_ != nullptr && observer_->TakeProgress())
    NoteActivity(kProgress);
  const uint32_t activity = std::exchange(activity_, 0);
  if ((activity & kProgress) != 0) {
    quiet_rounds_ = 0;
    ForgetRecentRuns();
    return true;
  }
  if ((activity & kCollectiveChange) != 0) {
    for (Warp& warp : warps_) warp.idled = 0;
  }
  return false;
}

bool BlockScheduler::OnlyIdled() const {
  return std::ranges::all_of(warps_, [](const Warp& warp) {
    return ((warp.ran | warp.ready) & ~warp.idled) == 0;
  });
}

void BlockScheduler::ForgetRecentRuns() {
  for (Warp& warp : warps_) warp.ran = warp.idled = 0;
}

bool BlockScheduler::Any(uint64_t Warp::* lanes) const {
  return std::ranges::any_of(warps_, lanes);
}

void BlockScheduler::ListWaits(WaitingGroups& groups) const {
  using Reason = WaitingGroup::Reason;
  for (const Warp& warp : warps_) {
    ForEachLane(warp.live, [&](int lane) {
      const auto is_in = [&](uint64_t lanes) {
        return (lanes & Bit(lane)) != 0;
      };
      const Reason reason = is_in(warp.polling | warp.ready) ? Reason::kLoop
                            : is_in(warp.meeting)     ? Reason::kWarpOperation
                            : is_in(warp.following)   ? Reason::kOwnWarp
                            : !is_in(warp.at_barrier) ? Reason::kNamedBarrier
                            : wants_grid_             ? Reason::kGrid
                                                      : Reason::kBarrier;
      // For a follower, report where the lanes that it waits for are.
      const uint32_t point =
          PointOf(warp, reason == Reason::kOwnWarp
                            ? std::countr_zero(warp.live & ~warp.following)
                            : lane);
      groups.Add({reason, point, &block_.kernel->places[point], 1, index_,
                  warp.first_thread + lane});
    });
  }
}

}  // namespace gpurtc::cpu
