#include "backends/cpu/worker_pool.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include "support/crash_guard.h"
#include "support/log.h"

namespace gpurtc::cpu {
namespace {

constexpr auto kPollPeriod = std::chrono::nanoseconds(1500);
constexpr auto kRelaxed = std::memory_order_relaxed;

void Relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __builtin_arm_yield();
#endif
}

// The host's signals belong on the host's threads. Fault signals stay
// unblocked, since the thread that faults must handle them.
sigset_t AsynchronousSignals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int fault :
       {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGSYS, SIGPROF}) {
    sigdelset(&signals, fault);
  }
  return signals;
}

}  // namespace

// Ranges shrink with what is left, so that threads finish together.
void WorkerPool::Loop::RunRanges() {
  const CrashBatch batch;
  const uint64_t permits = pool_.permits_;
  const uint64_t smallest = std::max<uint64_t>(count_ / (256 * permits), 1);
  uint64_t first = next_.load(kRelaxed);
  while (first < count_) {
    const uint64_t left = count_ - first;
    const uint64_t share = std::max(left / (4 * permits), smallest);
    const uint64_t last = first + std::min(share, left);
    if (!next_.compare_exchange_weak(first, last, kRelaxed)) continue;
    if (!body_(first, last)) next_.store(count_, kRelaxed);
    first = next_.load(kRelaxed);
  }
}

// The mutex is held for nanoseconds, and sleeping on it costs microseconds.
void WorkerPool::Lock() {
  for (int attempt = 0; attempt < 100; ++attempt) {
    if (mutex_.try_lock()) return;
    Relax();
  }
  mutex_.lock();
}

void WorkerPool::Pause() {
  const Clock::time_point end = Clock::now() + kPollPeriod;
  sched_yield();
  while (Clock::now() < end) Relax();
}

void WorkerPool::Post(Job& job) {
  jobs_.push_back({&job, IssueTicket()});
  PublishOldestTicket();
  WakeWorkers();
}

void WorkerPool::Withdraw(Job& job) {
  const auto found = std::ranges::find(jobs_, &job, &Offer<Job>::work);
  if (found != jobs_.end()) jobs_.erase(found);
  PublishOldestTicket();
}

void WorkerPool::Close(Loop& loop) {
  const auto found = std::ranges::find(loops_, &loop, &Offer<Loop>::work);
  if (found == loops_.end()) return;
  loops_.erase(found);
  PublishOldestTicket();
}

uint64_t WorkerPool::IssueTicket() {
  const uint64_t ticket = tickets_.newest.load(kRelaxed) + 1;
  tickets_.newest.store(ticket, kRelaxed);
  return ticket;
}

void WorkerPool::PublishOldestTicket() {
  uint64_t oldest = jobs_.empty() ? 0 : jobs_.front().ticket;
  if (!loops_.empty() && (oldest == 0 || loops_.front().ticket < oldest)) {
    oldest = loops_.front().ticket;
  }
  tickets_.oldest.store(oldest, kRelaxed);
}

void WorkerPool::ReturnPermit() {
  --permits_taken_;
  WakeWorkers();
}

void WorkerPool::Run(Loop& loop) {
  loops_.push_back({&loop, IssueTicket()});
  PublishOldestTicket();
  WakeWorkers();

  Unlock();
  loop.RunRanges();
  Lock();
  Close(loop);

  const auto alone = [&] { return loop.helpers_.load(kRelaxed) == 0; };
  if (alone()) return;
  Unlock();
  const Clock::time_point end = Clock::now() + kSpinTime;
  while (!alone() && Clock::now() < end) Pause();
  Lock();
  while (!alone()) helper_left_.Wait(mutex_);
}

void WorkerPool::Help(Loop& loop) {
  ++loop.helpers_;
  WakeWorkers();
  Unlock();
  loop.RunRanges();
  Lock();
  Close(loop);
  if (--loop.helpers_ == 0) helper_left_.NotifyAll();
}

// Each thread that joins a loop wakes two more, so waking many takes little
// longer than waking one.
void WorkerPool::WakeWorkers() {
  if (jobs_.empty() && loops_.empty()) return;
  const int demand = static_cast<int>(jobs_.size()) + (loops_.empty() ? 0 : 2);
  int wanted = std::min(demand, permits_ - permits_taken_);
  if (wanted <= 0 && !jobs_.empty() && !watching_) wanted = 1;
  wanted -= spinning_ + waking_ + starting_;
  if (wanted > 0 && watching_) {
    wake_watcher_.NotifyOne();
    --wanted;
  }
  for (; wanted > 0; --wanted) {
    if (sleeping_ > 0) {
      --sleeping_;
      ++waking_;
      wake_sleeper_.NotifyOne();
    } else if (!StartWorker()) {
      return;
    }
  }
}

bool WorkerPool::StartWorker() {
  const sigset_t blocked = AsynchronousSignals();
  sigset_t previous;
  pthread_sigmask(SIG_SETMASK, &blocked, &previous);
  bool started = true;
  try {
    std::thread(&WorkerPool::WorkerMain, this).detach();
    ++workers_;
    ++starting_;
  } catch (const std::system_error& error) {
    Log(LogLevel::kInfo, "Cannot start a worker thread: %s.", error.what());
    started = false;
  }
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  return started;
}

void WorkerPool::WorkerMain() {
  pthread_setname_np(pthread_self(), "gpurtc-worker");
  Lock();
  const MutexLock lock(mutex_, std::adopt_lock);
  --starting_;
  bool may_spin = true;
  while (true) {
    if (TakeWork()) {
      may_spin = true;
    } else if (!jobs_.empty() && !watching_) {
      Watch();
    } else if (may_spin && jobs_.empty() && loops_.empty() &&
               (spinning_ == 0 || permits_taken_ + spinning_ + 1 < permits_)) {
      may_spin = Spin();
    } else if (sleeping_ <= permits_) {
      Sleep();
      may_spin = true;
    } else {
      --workers_;  // There are enough without this one.
      return;
    }
  }
}

bool WorkerPool::TakeWork() {
  if (!HasFreePermit() || (jobs_.empty() && loops_.empty())) return false;
  if (!jobs_.empty()) {
    RunNextJob();
    return true;
  }
  ++permits_taken_;
  Help(*loops_.front().work);
  --permits_taken_;
  return true;
}

void WorkerPool::RunNextJob() {
  Job& job = *jobs_.front().work;
  Withdraw(job);
  ++permits_taken_;
  WakeWorkers();
  std::shared_ptr<void> owner = job.RunOnWorker();
  Unlock();
  owner.reset();
  Lock();
  --permits_taken_;
}

// Returns true once an offer has stood for a whole poll, and false once
// nothing has been offered for kSpinTime.
bool WorkerPool::Spin() {
  ++spinning_;
  Unlock();
  uint64_t newest = 0;
  uint64_t oldest = 0;
  bool found = false;
  Clock::time_point end = Clock::now() + kSpinTime;
  while (!found && Clock::now() < end) {
    Pause();
    const uint64_t seen = std::exchange(oldest, tickets_.oldest.load(kRelaxed));
    found = oldest != 0 && oldest == seen;
    if (const uint64_t now = tickets_.newest.load(kRelaxed); now != newest) {
      newest = now;
      end = Clock::now() + kSpinTime;
    }
  }
  Lock();
  --spinning_;
  return found;
}

void WorkerPool::Watch() {
  const uint64_t ticket = jobs_.front().ticket;
  watching_ = true;
  const bool was_woken =
      wake_watcher_.WaitUntil(mutex_, Clock::now() + kLongestWaitForPermit);
  watching_ = false;
  if (!was_woken && !jobs_.empty() && jobs_.front().ticket == ticket) {
    RunNextJob();
  }
}

void WorkerPool::Sleep() {
  ++sleeping_;
  while (waking_ == 0) wake_sleeper_.Wait(mutex_);
  --waking_;
}

}  // namespace gpurtc::cpu
