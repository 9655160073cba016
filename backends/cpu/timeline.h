// Runs one queue's commands in order, on a pool or on whoever waits for them.
#ifndef GPURTC_BACKENDS_CPU_TIMELINE_H_
#define GPURTC_BACKENDS_CPU_TIMELINE_H_

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>

#include "absl/status/status.h"
#include "backends/cpu/worker_pool.h"
#include "backends/fault_latch.h"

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
  // A point that must be reached first, if it has a timeline.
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
  using Lock = WorkerPool::Lock;

  enum class State : uint8_t { kIdle, kPosted, kRunning, kBlocked };

  void RunOnWorker(Lock& lock) override;
  bool Contribute(uint64_t count, Lock& lock);
  bool NextIsBlocked() const;
  void RunNext(Lock& lock);
  void RunParts(Command& command, Lock& lock);
  void CountFinished(Lock& lock);
  void Reschedule(Lock& lock);

  WorkerPool& pool_;
  const std::shared_ptr<FaultLatch> fault_;

  // The pool's mutex guards every change to the rest.
  std::atomic<uint64_t> added_ = 0;
  std::atomic<uint64_t> finished_ = 0;
  // Changes whenever there may be something new for a waiter to do.
  std::atomic<uint64_t> openings_ = 0;
  State state_ = State::kIdle;
  std::deque<std::unique_ptr<Command>> commands_;  // Those not yet started.
  WorkerPool::Loop* loop_ = nullptr;  // The running command's, if it has parts.
  std::shared_ptr<Timeline> self_;    // Set unless idle.

  // By the count that each is waiting for.
  std::multimap<uint64_t, Timeline*> blocked_;
  std::multimap<uint64_t, std::condition_variable*> sleepers_;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_TIMELINE_H_
