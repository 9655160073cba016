#include "backends/cpu/check/waits.h"

#include <algorithm>
#include <thread>

#include "backends/cpu/check/progress.h"
#include "backends/cpu/engine/grid_barrier.h"
#include "backends/cpu/engine/warp_results.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

using Reason = WaitingGroup::Reason;

constexpr int kRoundsWatched = 16;
// The host may yet launch or copy what a kernel waits for, or write it itself.
constexpr auto kPatience = std::chrono::seconds(3);
constexpr auto kPatienceWithHost = std::chrono::seconds(10);

constexpr const char* kStates[] = {"spinning", "waiting for other lanes",
                                   "at a named barrier", "waiting for the grid",
                                   "at a barrier"};

}  // namespace

Waits::Waits(CheckedLaunch& launch, std::span<const Thread> threads,
             Accesses& accesses, Reporter& reporter)
    : launch_(launch),
      threads_(threads),
      accesses_(accesses),
      reporter_(reporter) {}

// A fault abandons the block wherever it is.
Waits::~Waits() {
  const GridBarrier* const grid = launch_.launch().grid_barrier;
  if (grid_visit_ != 0 && grid != nullptr && grid->SomeEndedBefore(grid_visit_))
    Report("another block has ended without coming to the grid's barrier");
  EndBlock();
}

void Waits::StartBlock(std::span<const Warp> warps) {
  warps_ = warps;
  activity_.resize(warps.size());
  is_watching_ = false;
  is_working_ = true;
  Progress::Get().StartWork();
}

void Waits::EndBlock() {
  if (std::exchange(is_working_, false)) {
    Progress::Get().StopWork();
  } else if (!warps_.empty()) {
    launch_.SetWaiting(reporter_.block(), {});
  }
  warps_ = {};
}

void Waits::NoteSpin(const Thread& thread) {
  if (!std::exchange(is_watching_, true)) {
    std::ranges::fill(activity_, Activity());
    rounds_ = 0;
  }
  const uint32_t lanes = launch_.kernel().lanes;
  Activity& activity = activity_[thread.index / lanes];
  const uint64_t lane = Bit(thread.index % lanes);
  activity.spun_twice |= activity.spun_once & lane;
  activity.spun_once |= lane;
}

bool Waits::IsStuck() const {
  bool spins = false;
  for (size_t i = 0; i < warps_.size(); ++i) {
    const Activity& activity = activity_[i];
    if ((activity.ran & warps_[i].live & ~activity.spun_twice) != 0)
      return false;
    spins |= (activity.spun_twice & warps_[i].live) != 0;
  }
  return spins;
}

void Waits::EndRound() {
  if (!is_watching_ && is_working_) return;
  for (const Warp& warp : warps_) NoteRun(warp, warp.ready | warp.converging);
  const bool changed = accesses_.TakeChanged();
  if (changed || ++rounds_ >= kRoundsWatched) {
    !changed && is_watching_ && IsStuck() ? Pause() : Resume();
    is_watching_ = false;
    rounds_ = 0;
  }
  if (!is_working_) Linger();
}

std::vector<WaitingGroup> Waits::Groups() const {
  std::vector<WaitingGroup> groups;
  for (size_t i = 0; i < warps_.size(); ++i) {
    const Warp& warp = warps_[i];
    const uint64_t spinning = is_watching_ ? activity_[i].spun_twice : 0;
    ForEachLane(warp.live, [&](int lane) {
      const Thread& thread = threads_[warp.first_thread + lane];
      const auto is_in = [&](uint64_t lanes) {
        return (lanes & Bit(lane)) != 0;
      };
      const Reason reason = grid_visit_ != 0         ? Reason::kGrid
                            : is_in(spinning)        ? Reason::kLoop
                            : is_in(warp.meeting)    ? Reason::kWarpOperation
                            : is_in(warp.at_barrier) ? Reason::kBarrier
                                                     : Reason::kNamedBarrier;
      if (groups.empty() || groups.back().reason != reason ||
          groups.back().site != thread.site)
        groups.push_back(
            {reason, thread.site, 0, reporter_.block(), thread.index});
      ++groups.back().count;
    });
  }
  return groups;
}

void Waits::Pause() {
  if (!std::exchange(is_working_, false)) return;
  launch_.SetWaiting(reporter_.block(), Groups());
  Progress::Get().StopWork();
  paused_at_ = quiet_since_ = Clock::now();
}

void Waits::Resume() {
  if (std::exchange(is_working_, true)) return;
  Progress::Get().StartWork();
  launch_.SetWaiting(reporter_.block(), {});
}

void Waits::StartGridWait() {
  grid_visit_ = CurrentBlock().grid_barrier_visits + 1;
  Pause();
}

void Waits::Linger() {
  const Progress& progress = Progress::Get();
  const Clock::time_point now = Clock::now();
  const bool others_work = progress.AnyWork();
  const uint64_t ticks = progress.ticks();
  if (std::exchange(ticks_, ticks) != ticks || others_work) quiet_since_ = now;
  if (now - quiet_since_ > (accesses_.objects().any_host_visible()
                                ? kPatienceWithHost
                                : kPatience)) {
    Report("some wait for memory that nothing changes");
    RaiseFault(ErrorKind::kLaunchFailed,
               "is deadlocked: it waits for memory that nothing changes");
  }
  // Blocks of a cooperative launch share this host thread.
  if (!others_work || !launch_.launch().shape.cooperative) {
    constexpr Clock::duration kLongestNap = std::chrono::milliseconds(20);
    std::this_thread::sleep_for(std::min((now - paused_at_) / 64, kLongestNap));
  }
}

void Waits::ReportStalemate() {
  launch_.SetWaiting(reporter_.block(), Groups());
  Report("each waits for others that wait elsewhere");
}

void Waits::Report(const char* cause) {
  const std::vector<WaitingGroup> groups = launch_.Waiting();
  if (groups.empty()) return;
  const WaitingGroup& first = groups.front();
  reporter_.Report(
      Kind::kDeadlock, first.thread, first.site, 0, [&](Finding& finding) {
        finding.message = absl::StrFormat(
            "No thread can go on: %s. The launch was stopped.", cause);
        finding.details = {{"block", reporter_.BlockIndex(first.block)},
                           {"thread", reporter_.ThreadIndex(first.thread)}};
        for (const WaitingGroup& group : groups) {
          (&group == &first ? finding.place : finding.related.emplace_back()) =
              reporter_.Place(
                  group.site,
                  absl::StrFormat(
                      "%s: %s%s", kStates[static_cast<size_t>(group.reason)],
                      reporter_.Name(group.thread, group.block),
                      group.count > 1
                          ? absl::StrFormat(" and %d more", group.count - 1)
                          : ""));
        }
      });
}

}  // namespace gpurtc::cpu::check
