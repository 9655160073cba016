// Tells when the threads of a block can only wait, and for how long that may
// go on.
#ifndef GPURTC_BACKENDS_CPU_CHECK_WAITS_H_
#define GPURTC_BACKENDS_CPU_CHECK_WAITS_H_

#include <chrono>
#include <cstdint>
#include <span>
#include <vector>

#include "backends/cpu/check/accesses.h"
#include "backends/cpu/check/reporter.h"
#include "backends/cpu/engine/reference/warp.h"

namespace gpurtc::cpu::check {

// A block is stuck if no memory changed in some rounds, in which each thread
// that ran at all went twice round a loop that only memory can end. That is a
// deadlock once nothing else in the process has moved for some seconds.
class Waits {
 public:
  Waits(CheckedLaunch& launch, std::span<const Thread> threads,
        Accesses& accesses, Reporter& reporter);
  ~Waits();

  void StartBlock(std::span<const Warp> warps);
  void EndBlock();

  void NoteSpin(const Thread& thread);
  void NoteRun(const Warp& warp, uint64_t lanes) {
    if (is_watching_) activity_[&warp - warps_.data()].ran |= lanes;
  }
  // Ends the launch if it is deadlocked.
  void EndRound();

  void StartGridWait();
  void EndGridWait() {
    grid_visit_ = 0;
    Resume();
  }

  // No thread of the block can run.
  void ReportStalemate();

 private:
  using Clock = std::chrono::steady_clock;

  struct Activity {
    uint64_t ran = 0;
    uint64_t spun_once = 0;
    uint64_t spun_twice = 0;
  };

  bool IsStuck() const;
  std::vector<WaitingGroup> Groups() const;
  void Pause();
  void Resume();
  void Linger();
  void Report(const char* cause);

  CheckedLaunch& launch_;
  const std::span<const Thread> threads_;
  Accesses& accesses_;
  Reporter& reporter_;
  std::span<const Warp> warps_;

  bool is_working_ = false;
  bool is_watching_ = false;
  int rounds_ = 0;
  std::vector<Activity> activity_;
  uint64_t grid_visit_ = 0;  // While it waits for the grid.
  Clock::time_point paused_at_;
  Clock::time_point quiet_since_;
  uint64_t ticks_ = 0;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_WAITS_H_
