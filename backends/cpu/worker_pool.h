// The threads that run device work.
//
// A small launch must cost about a microsecond, which rules out handing it to
// another thread. So a caller that waits runs its own queue's commands, and
// workers take only what has been left posted for a moment.
//
// To bound how many threads compute at once, workers and callers alike must
// hold one of the pool's *permits*. The one exception keeps queues independent:
// a job that finds no permit for kLongestWaitForPermit gets a thread anyway,
// since the holders may be waiting for it.
//
// An idle worker spins for kSpinTime and then sleeps. Each offer of work has a
// rising *ticket*, so a spinning worker can tell without the mutex that the
// same offer is still there. While jobs wait for a permit, one worker, the
// *watcher*, times the oldest.
#ifndef GPURTC_BACKENDS_CPU_WORKER_POOL_H_
#define GPURTC_BACKENDS_CPU_WORKER_POOL_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <deque>
#include <memory>

#include "absl/functional/function_ref.h"
#include "support/mutex.h"

namespace gpurtc::cpu {

// One mutex guards the pool and the timelines on it. A method that requires it
// may release it for a while. Workers are detached and use the pool for ever,
// so it is never destroyed.
class WorkerPool {
 public:
  using Clock = std::chrono::steady_clock;

  static constexpr auto kLongestWaitForPermit = std::chrono::milliseconds(5);
  static constexpr auto kSpinTime = std::chrono::microseconds(200);

  // Work for one thread.
  class Job {
   public:
    // The thread holds the pool's mutex and a permit, on entry and on return.
    // Returns what keeps the job alive, which the pool drops without its mutex.
    virtual std::shared_ptr<void> RunOnWorker() = 0;

   protected:
    ~Job() = default;
  };

  // Work for any number of threads, who take ranges of it in rising order.
  class Loop final {
   public:
    // `body` returns false to stop the loop.
    Loop(WorkerPool& pool, uint64_t count,
         absl::FunctionRef<bool(uint64_t, uint64_t)> body)
        : pool_(pool), count_(count), body_(body) {}

    bool HasRangesLeft() const { return next_.load() < count_; }

   private:
    friend class WorkerPool;

    void RunRanges();

    WorkerPool& pool_;
    const uint64_t count_;
    const absl::FunctionRef<bool(uint64_t, uint64_t)> body_;
    std::atomic<uint64_t> next_ = 0;
    std::atomic<int> helpers_ = 0;
  };

  explicit WorkerPool(int permits) : permits_(permits) {}
  ~WorkerPool() = delete;

  int permits() const { return permits_; }

  Mutex& mutex() ABSL_LOCK_RETURNED(mutex_) { return mutex_; }
  // Locks the mutex, and spins briefly before it sleeps.
  void Lock() ABSL_EXCLUSIVE_LOCK_FUNCTION(mutex_);
  void Unlock() ABSL_UNLOCK_FUNCTION(mutex_) { mutex_.unlock(); }

  // Spends a microsecond or two, letting other threads have this CPU.
  static void Pause();

  // A worker will run `job` unless it is withdrawn first. Workers hold back
  // for a moment, since a caller that is about to wait runs it sooner itself.
  void Post(Job& job) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Withdraw(Job& job) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool HasPostedJobs() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    return !jobs_.empty();
  }
  // Whether the system has refused every thread that the pool asked for.
  bool HasNoWorkers() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    return workers_ == 0;
  }

  bool HasFreePermit() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    return permits_taken_ < permits_;
  }
  // It does not wait for a free one.
  void TakePermit() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) { ++permits_taken_; }
  void ReturnPermit() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  // Runs all of `loop`, on this thread and whichever others join it. This
  // thread must hold a permit.
  void Run(Loop& loop) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Joins a loop that another thread is running. The same holds.
  void Help(Loop& loop) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

 private:
  template <typename Work>
  struct Offer {
    Work* work;
    uint64_t ticket;
  };

  void WorkerMain();
  bool TakeWork() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void RunNextJob() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool Spin() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Watch() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Sleep() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  void Close(Loop& loop) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  uint64_t IssueTicket() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void PublishOldestTicket() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void WakeWorkers() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool StartWorker() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const int permits_;

  Mutex mutex_;
  std::deque<Offer<Job>> jobs_ ABSL_GUARDED_BY(mutex_);
  std::deque<Offer<Loop>> loops_ ABSL_GUARDED_BY(mutex_);
  int permits_taken_ ABSL_GUARDED_BY(mutex_) = 0;
  int workers_ ABSL_GUARDED_BY(mutex_) = 0;
  // The idle workers, by state.
  int spinning_ ABSL_GUARDED_BY(mutex_) = 0;
  int sleeping_ ABSL_GUARDED_BY(mutex_) = 0;
  int waking_ ABSL_GUARDED_BY(mutex_) = 0;  // Told to wake, and still asleep.
  int starting_ ABSL_GUARDED_BY(mutex_) = 0;
  bool watching_ ABSL_GUARDED_BY(mutex_) = false;
  CondVar wake_sleeper_;
  CondVar wake_watcher_;
  CondVar helper_left_;

  // All that spinning workers read, on a cache line of its own.
  struct alignas(64) {
    std::atomic<uint64_t> newest = 0;
    std::atomic<uint64_t> oldest = 0;  // Of those on offer; 0 if none is.
  } tickets_;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_WORKER_POOL_H_
