#include "backends/cpu/check/meetings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "backends/cpu/engine/warp_results.h"
#include "support/error.h"

namespace gpurtc::cpu::check {

void Meetings::CheckBarrier(std::span<const Warp> warps) {
  const auto for_each = [&](uint64_t Warp::* lanes, auto visit) {
    for (const Warp& warp : warps)
      ForEachLane(warp.*lanes,
                  [&](int lane) { visit(threads_[warp.first_thread + lane]); });
  };
  for (const Warp& warp : warps) CheckLeftBehind(warp, warp.at_barrier);
  const Thread* first = nullptr;
  const Thread* other = nullptr;
  for_each(&Warp::at_barrier, [&](const Thread& thread) {
    if (first == nullptr) first = &thread;
    if (other == nullptr && thread.site != first->site) other = &thread;
    if (const uint32_t missed =
            std::exchange(missed_barriers_[thread.index], 0);
        missed != 0)
      ReportMissedBarrier(thread, missed);
  });
  // Lanes in lock step can be left out of a barrier. That is a finding only if
  // they later come to another.
  for_each(&Warp::following, [&](const Thread& thread) {
    missed_barriers_[thread.index] = first->site;
  });
  if (other == nullptr) return;

  reporter_.Report(
      Kind::kBarrierDivergence, first->index, first->site, other->site,
      [&](Finding& finding) {
        std::map<uint32_t, uint32_t> counts;
        for_each(&Warp::at_barrier,
                 [&](const Thread& thread) { ++counts[thread.site]; });
        finding.message = absl::StrFormat(
            "%s waits at one barrier while thread %s waits at another.",
            reporter_.Subject(first->index),
            reporter_.ThreadIndex(other->index));
        for (const auto& [site, count] : counts) {
          (site == first->site ? finding.place
                               : finding.related.emplace_back()) =
              reporter_.Place(
                  site, absl::StrFormat("%d of the block's threads wait here",
                                        count));
        }
      });
}

void Meetings::ReportMissedBarrier(const Thread& thread, uint32_t missed) {
  // Either branch may have run first, so the earlier site names the finding.
  const auto [site, other_site] = std::minmax(missed, thread.site);
  reporter_.Report(Kind::kBarrierDivergence, thread.index, site, other_site,
                   [&](Finding& finding) {
                     finding.message = reporter_.Subject(thread.index) +
                                       " was left out when its wave passed one "
                                       "barrier, and now waits at another.";
                     const auto place = [&](uint32_t at) {
                       return reporter_.Place(at, at == missed
                                                      ? "passed without it"
                                                      : "it waits here");
                     };
                     finding.place = place(site);
                     finding.related.push_back(place(other_site));
                   });
}

// A 32-bit mask other than the full one stands for each half of a wider warp,
// and so asks nothing of a half that takes no part.
uint64_t Meetings::Awaited(const Warp& warp, int lane, uint64_t present) const {
  constexpr uint64_t kHalf = 0xffffffff;
  const uint64_t mask = warp.MaskOf(lane);
  const bool is_repeated = lanes_ > 32 && mask != warp.existing &&
                           mask >> 32 == (mask & warp.existing >> 32);
  if (!is_repeated) return mask;
  return mask & (((present & kHalf) != 0 ? kHalf : 0) |
                 (present > kHalf ? ~kHalf : 0));
}

void Meetings::CheckMeeting(const Warp& warp, uint64_t group) {
  const int first = std::countr_zero(group);
  const uint64_t mask = warp.MaskOf(first);
  if (const uint64_t outside = group & ~mask; outside != 0) {
    const int lane = std::countr_zero(outside);
    const Thread& thread = threads_[warp.first_thread + lane];
    reporter_.Report(Kind::kWarpMask, thread.index, thread.site, 0,
                     [&](Finding& finding) {
                       finding.message = absl::StrFormat(
                           "%s is lane %d, which its own mask %#x leaves out.",
                           reporter_.Subject(thread.index), lane, mask);
                     });
  }

  CheckLeftBehind(warp, group);
  CheckReturned(
      AbsenceOf(warp, first, Awaited(warp, first, group) & ~warp.live));

  if (warp.requests[first].operation == Operation::kShuffleIndex)
    PropagateAbsentSources(warp, group);
}

void Meetings::PropagateAbsentSources(const Warp& warp, uint64_t group) {
  const std::span<Thread> threads = threads_.subspan(warp.first_thread);
  std::array<uint32_t, kMaxLanes> absent_sources;
  ForEachLane(group, [&](int lane) {
    const uint32_t source = warp.requests[lane].source() & (lanes_ - 1);
    absent_sources[lane] = (group & Bit(source)) != 0
                               ? threads[source].absent_source
                               : threads[lane].site;
  });
  ForEachLane(group, [&](int lane) {
    threads[lane].absent_source = absent_sources[lane];
  });
}

void Meetings::CheckStalled(const Warp& warp) {
  ForEachLane(warp.meeting, [&](int lane) {
    const uint64_t group = warp.PartnersOf(lane);
    const Absence absence =
        AbsenceOf(warp, lane, Awaited(warp, lane, group) & warp.live & ~group);
    if (absence.lanes == 0 || lane != std::countr_zero(group)) return;
    if (!warp.lock_step || (absence.lanes & ~warp.following) != 0)
      return ReportAbsent(absence, /*they_wait=*/true);
    const auto known = std::ranges::find_if(left_behind_, [&](const auto& old) {
      return old.first_thread == absence.first_thread &&
             old.site == absence.site;
    });
    if (known == left_behind_.end()) return left_behind_.push_back(absence);
    known->lanes |= absence.lanes;
  });
}

Meetings::Absence Meetings::AbsenceOf(const Warp& warp, int caller,
                                      uint64_t lanes) const {
  const Thread& thread = threads_[warp.first_thread + caller];
  return {warp.first_thread,   caller, thread.site, thread.join_bit,
          warp.MaskOf(caller), lanes};
}

// Lanes that have returned are no finding, unless they skipped the operation
// and ran its join block.
void Meetings::CheckReturned(Absence absence) {
  ForEachLane(absence.lanes, [&](int lane) {
    if ((threads_[absence.first_thread + lane].joins_reached &
         absence.join_bit) == 0)
      absence.lanes &= ~Bit(lane);
  });
  if (absence.lanes != 0) ReportAbsent(absence, /*they_wait=*/false);
}

void Meetings::CheckLeftBehind(const Warp& warp, uint64_t waiting) {
  std::erase_if(left_behind_, [&](Absence absence) {
    absence.lanes &= waiting;
    if (absence.first_thread != warp.first_thread || absence.lanes == 0)
      return false;
    ReportAbsent(absence, /*they_wait=*/true);
    return true;
  });
}

void Meetings::EndBlock() {
  for (const Absence& absence : std::exchange(left_behind_, {}))
    CheckReturned(absence);
}

void Meetings::ReportAbsent(const Absence& absence, bool they_wait) {
  const uint32_t thread = absence.first_thread + absence.caller;
  reporter_.Report(
      Kind::kWarpMask, thread, absence.site, 0, [&](Finding& finding) {
        finding.message = absl::StrFormat(
            "%s has the mask %#x, whose lanes %#x %s.",
            reporter_.Subject(thread), absence.mask, absence.lanes,
            they_wait ? "wait elsewhere and never arrive"
                      : "go past the operation without taking part");
        if (!they_wait) return;
        const int other = std::countr_zero(absence.lanes);
        finding.related.push_back(
            reporter_.Place(threads_[absence.first_thread + other].site,
                            absl::StrFormat("lane %d waits here", other)));
      });
}

void Meetings::ReportAbsentLaneUse(const Thread& thread, uint32_t shuffle,
                                   uint32_t site) {
  reporter_.Report(
      Kind::kWarpMask, thread.index, shuffle, 0, [&](Finding& finding) {
        finding.message = reporter_.Subject(thread.index) +
                          " uses a value that was shuffled from a lane that "
                          "had returned, does not exist or took no part.";
        finding.related.push_back(reporter_.Place(site, "used here"));
      });
}

void Meetings::ReportTruncatedBallot(const Thread& thread, uint64_t ballot,
                                     uint32_t site) {
  reporter_.Report(Kind::kWarpMask, thread.index, site, 0,
                   [&](Finding& finding) {
                     finding.message = absl::StrFormat(
                         "%s keeps only 32 bits of the lane mask %#x, on a "
                         "warp of %d lanes.",
                         reporter_.Subject(thread.index), ballot, lanes_);
                   });
}

}  // namespace gpurtc::cpu::check
