// Runs one queue's commands in order, on a pool or on whoever waits for them.
#ifndef GPURTC_BACKENDS_CPU_TIMELINE_H_
#define GPURTC_BACKENDS_CPU_TIMELINE_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>

#include "absl/status/status.h"
#include "backends/cpu/worker_pool.h"
#include "backends/fault_latch.h"
#include "support/mutex.h"

namespace gpurtc::cpu {

class Timeline;

// The moment at which a timeline has finished its first `count` commands.
struct TimelinePoint {
  std::shared_ptr<Timeline> timeline;
  uint64_t count = 0;
};

// It is destroyed, with no lock held, before it counts as finished.
class Command {
 public:
  virtual ~Command() = default;

  // Runs parts [first, last). Several threads may each run a range at once.
  virtual absl::Status Run(uint64_t first, uint64_t last) = 0;

  uint64_t parts = 1;
  // The host's code may block, and expects a thread other than its own.
  bool calls_host = false;
  // A point that must be reached first, unless its timeline is null. That
  // timeline is on the same pool.
  TimelinePoint after;
};

// Thread-safe. It keeps itself alive while it has work.
class Timeline final : public WorkerPool::Job,
                       public std::enable_shared_from_this<Timeline> {
 public:
  // Commands are skipped while `fault` is raised, and one that fails raises it.
  Timeline(WorkerPool& pool, std::shared_ptr<FaultLatch> fault)
      : pool_(pool), fault_(std::move(fault)) {}

  // Returns how many commands have been added, this one included.
  uint64_t Add(std::unique_ptr<Command> command);

  uint64_t added() const { return added_.load(std::memory_order_acquire); }
  uint64_t finished() const {
    return finished_.load(std::memory_order_acquire);
  }

  // Returns once `count` commands have finished. This thread works on those
  // meanwhile, but never on a later one, which might be waiting for it.
  void WaitUntil(uint64_t count);

 private:
  enum class State : uint8_t { kIdle, kPosted, kRunning, kBlocked };

  std::shared_ptr<void> RunOnWorker() override
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(pool_.mutex());
  bool Contribute(uint64_t count) ABSL_EXCLUSIVE_LOCKS_REQUIRED(pool_.mutex());
  bool MayRunNext(uint64_t count) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(pool_.mutex());
  bool NextIsBlocked() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(pool_.mutex());
  void RunNext() ABSL_EXCLUSIVE_LOCKS_REQUIRED(pool_.mutex());
  void RunParts(Command& command) ABSL_UNLOCK_FUNCTION(pool_.mutex());
  void CountFinished() ABSL_EXCLUSIVE_LOCKS_REQUIRED(pool_.mutex());
  void Reschedule() ABSL_EXCLUSIVE_LOCKS_REQUIRED(pool_.mutex());

  WorkerPool& pool_;
  const std::shared_ptr<FaultLatch> fault_;

  // These three change only under the pool's mutex.
  std::atomic<uint64_t> added_ = 0;
  std::atomic<uint64_t> finished_ = 0;
  // Rises whenever there may be something new for a waiter to do.
  std::atomic<uint64_t> state_changes_ = 0;

  State state_ ABSL_GUARDED_BY(pool_.mutex()) = State::kIdle;
  // Those not yet started.
  std::deque<std::unique_ptr<Command>> commands_ ABSL_GUARDED_BY(pool_.mutex());
  // The running command's, if it has parts.
  WorkerPool::Loop* loop_ ABSL_GUARDED_BY(pool_.mutex()) = nullptr;
  std::shared_ptr<Timeline> self_
      ABSL_GUARDED_BY(pool_.mutex());  // Null if idle.

  // Other timelines and sleeping threads, by the count that each waits for.
  std::multimap<uint64_t, Timeline*> blocked_ ABSL_GUARDED_BY(pool_.mutex());
  std::multimap<uint64_t, CondVar*> sleepers_ ABSL_GUARDED_BY(pool_.mutex());
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_TIMELINE_H_
