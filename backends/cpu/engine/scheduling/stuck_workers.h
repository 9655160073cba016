// Tells a deadlock from a wait for the host or for another stream.
//
// A worker is *stuck* if every block that it runs is. That is a deadlock
// only if nothing else can write memory: all the process's other threads are
// stuck too or sleep with no time limit, no alarm is set, and neither another
// process nor a signal handler can write what they wait on. Threads can only be
// looked at one at a time, so this must be seen many times in a row, by every
// stuck worker.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_STUCK_WORKERS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_STUCK_WORKERS_H_

#include "backends/cpu/engine/scheduling/deadlock.h"
#include "backends/cpu/engine/scheduling/grid.h"
#include "backends/cpu/engine/scheduling/polled_memory.h"

namespace gpurtc::cpu {

// Registers the calling thread as stuck, for as long as it lives.
class StuckWorker {
 public:
  // `groups` are where its blocks of `grid` wait.
  StuckWorker(const Grid& grid, WaitingGroups groups);
  StuckWorker(const StuckWorker&) = delete;
  StuckWorker& operator=(const StuckWorker&) = delete;
  ~StuckWorker();

  // Call it every few milliseconds, each time that the blocks are found to be
  // still stuck. Returns whether the process is deadlocked.
  bool Confirm(bool kernels_reach_host_memory);

  // Its waiting threads, and those of the other stuck workers that run the same
  // grid.
  WaitingGroups GroupsOfGrid() const;

 private:
  const Grid& grid_;
  const WaitingGroups groups_;
  const int id_;
  PolledMemory polled_;
  int confirmations_ = 0;  // Guarded by the mutex of all stuck workers.
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_STUCK_WORKERS_H_
