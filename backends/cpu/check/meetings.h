// Checks which threads take part in a block's *meetings*: its barriers and warp
// operations.
#ifndef GPURTC_BACKENDS_CPU_CHECK_MEETINGS_H_
#define GPURTC_BACKENDS_CPU_CHECK_MEETINGS_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "backends/cpu/check/objects.h"
#include "backends/cpu/check/reporter.h"
#include "backends/cpu/engine/scheduling/warp.h"

namespace gpurtc::cpu::check {

class Meetings {
 public:
  Meetings(std::span<Thread> threads, uint32_t lanes, Reporter& reporter)
      : threads_(threads),
        lanes_(lanes),
        reporter_(reporter),
        missed_barriers_(threads.size()) {}

  void StartBlock() { std::ranges::fill(missed_barriers_, 0); }
  void EndBlock();

  // Every thread that a barrier expects is at one.
  void CheckBarrier(std::span<const Warp> warps);
  // The warp operation of `group` is complete.
  void CheckMeeting(const Warp& warp, uint64_t group);
  // Lanes that wait in a warp operation can get no more partners.
  void CheckStalled(const Warp& warp);

  void ReportAbsentLaneUse(const Thread& thread, uint32_t shuffle,
                           uint32_t site);
  void ReportTruncatedBallot(const Thread& thread, uint64_t ballot,
                             uint32_t site);

 private:
  // Lanes that a warp operation names, and that do not take part.
  struct Absence {
    uint32_t first_thread;  // Of the warp.
    int caller;             // A lane that does.
    uint32_t site;
    uint64_t join_bit;
    uint64_t mask;
    uint64_t lanes;
  };

  Absence AbsenceOf(const Warp& warp, int caller, uint64_t lanes) const;
  void CheckReturned(Absence absence);
  void CheckLeftBehind(const Warp& warp, uint64_t waiting);
  void ReportMissedBarrier(const Thread& thread, uint32_t missed);
  void PropagateAbsentSources(const Warp& warp, uint64_t group);
  uint64_t Awaited(const Warp& warp, int lane, uint64_t present) const;
  void ReportAbsent(const Absence& absence, bool they_wait);

  const std::span<Thread> threads_;
  const uint32_t lanes_;
  Reporter& reporter_;
  std::vector<uint32_t> missed_barriers_;  // By thread: a site, or 0.
  // Lanes that a wave went on without. That is no finding if they just return.
  std::vector<Absence> left_behind_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_MEETINGS_H_
