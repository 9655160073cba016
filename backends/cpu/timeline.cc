#include "backends/cpu/timeline.h"

#include <optional>
#include <utility>

#include "support/crash_guard.h"

namespace gpurtc::cpu {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

// For counters that only the holder of the pool's mutex changes.
uint64_t Increment(std::atomic<uint64_t>& counter) {
  const uint64_t value = counter.load(kRelaxed) + 1;
  counter.store(value, std::memory_order_release);
  return value;
}

}  // namespace

uint64_t Timeline::Add(std::unique_ptr<Command> command) {
  pool_.Lock();
  const MutexLock lock(pool_.mutex(), std::adopt_lock);
  commands_.push_back(std::move(command));
  if (state_ == State::kIdle) {
    self_ = shared_from_this();
    Reschedule();
  }
  return Increment(added_);
}

void Timeline::WaitUntil(uint64_t count) {
  using Clock = WorkerPool::Clock;
  if (finished() >= count) return;
  const CrashBatch batch;
  pool_.Lock();
  while (finished() < count) {
    if (Contribute(count)) continue;

    const uint64_t state_changes = state_changes_.load(kRelaxed);
    const auto unchanged = [&] {
      return finished() < count &&
             state_changes_.load(kRelaxed) == state_changes;
    };
    // With every permit taken, spinning would only slow their holders.
    const bool crowded = !pool_.HasFreePermit();
    const Clock::time_point end =
        Clock::now() + WorkerPool::kSpinTime / (crowded ? 10 : 1);
    pool_.Unlock();
    ReclaimCrashSignals();
    while (unchanged() && Clock::now() < end) WorkerPool::Pause();
    if (finished() >= count) return;
    pool_.Lock();
    if (!unchanged() && (!crowded || pool_.HasFreePermit())) continue;
    if (state_ == State::kPosted && Contribute(count)) continue;

    // A worker takes over from this thread, so only the end need wake it.
    CondVar reached;
    if (finished() < count) sleepers_.emplace(count, &reached);
    while (finished() < count) reached.Wait(pool_.mutex());
  }
  pool_.Unlock();
}

bool Timeline::MayRunNext(uint64_t count) const {
  return finished() < count && !NextIsBlocked() &&
         (!commands_.front()->calls_host || pool_.HasNoWorkers());
}

// Returns false if there was nothing for this thread to do.
bool Timeline::Contribute(uint64_t count) {
  if (state_ == State::kPosted && MayRunNext(count)) {
    pool_.Withdraw(*this);
    pool_.TakePermit();
    do {
      RunNext();
    } while (MayRunNext(count));
    Reschedule();
    pool_.ReturnPermit();
    return true;
  }
  if (state_ == State::kBlocked) {
    TimelinePoint point = commands_.front()->after;
    pool_.Unlock();
    point.timeline->WaitUntil(point.count);
    point = {};
    pool_.Lock();
    return true;
  }
  if (loop_ != nullptr && loop_->HasRangesLeft() && pool_.HasFreePermit()) {
    pool_.TakePermit();
    pool_.Help(*loop_);
    pool_.ReturnPermit();
    return true;
  }
  return false;
}

std::shared_ptr<void> Timeline::RunOnWorker() {
  std::shared_ptr<Timeline> self = self_;
  std::optional<CrashBatch> batch;
  // Other queues get their turn between commands.
  do {
    if (commands_.front()->calls_host) {
      batch.reset();
    } else if (!batch) {
      batch.emplace();
    }
    RunNext();
  } while (!commands_.empty() && !NextIsBlocked() && !pool_.HasPostedJobs());
  Reschedule();
  return self;
}

bool Timeline::NextIsBlocked() const {
  const TimelinePoint& after = commands_.front()->after;
  return after.timeline != nullptr && after.timeline->finished() < after.count;
}

void Timeline::RunNext() {
  state_ = State::kRunning;
  std::unique_ptr<Command> command = std::move(commands_.front());
  commands_.pop_front();
  const bool calls_host = command->calls_host;
  if (calls_host) pool_.ReturnPermit();
  RunParts(*command);
  command.reset();
  pool_.Lock();
  if (calls_host) pool_.TakePermit();
  CountFinished();
}

void Timeline::RunParts(Command& command) {
  const auto run = [&](uint64_t first, uint64_t last) {
    if (fault_->raised().load(kRelaxed)) return false;
    absl::Status status = command.Run(first, last);
    if (status.ok()) return true;
    fault_->Raise(std::move(status));
    return false;
  };
  if (command.parts <= 1 || pool_.permits() == 1) {
    pool_.Unlock();
    run(0, command.parts);
    return;
  }
  WorkerPool::Loop loop(pool_, command.parts, run);
  loop_ = &loop;
  Increment(state_changes_);
  pool_.Run(loop);
  loop_ = nullptr;
  pool_.Unlock();
}

void Timeline::CountFinished() {
  const uint64_t count = Increment(finished_);
  while (!sleepers_.empty() && sleepers_.begin()->first <= count) {
    sleepers_.extract(sleepers_.begin()).mapped()->NotifyOne();
  }
  while (!blocked_.empty() && blocked_.begin()->first <= count) {
    Timeline& released = *blocked_.extract(blocked_.begin()).mapped();
    released.pool_.mutex().AssertHeld();
    released.Reschedule();
  }
}

// If no work is left, this drops `self_`, so the caller must hold a reference.
void Timeline::Reschedule() {
  Increment(state_changes_);
  if (commands_.empty()) {
    state_ = State::kIdle;
    self_.reset();
  } else if (NextIsBlocked()) {
    state_ = State::kBlocked;
    const TimelinePoint& after = commands_.front()->after;
    Timeline& awaited = *after.timeline;
    awaited.pool_.mutex().AssertHeld();
    awaited.blocked_.emplace(after.count, this);
  } else {
    state_ = State::kPosted;
    pool_.Post(*this);
  }
}

}  // namespace gpurtc::cpu
