// Some commands need the host: a host function, a library's routine, and the
// choice of a graph's conditional body. NVIDIA's driver runs all streams' host
// functions on one thread, which may not call the driver, and stalling a stream
// on the card can stall others that share its hardware channel. So such a
// command, and all that follow it, wait on the host in the queue's *backlog*,
// which has a thread of its own. Whenever the backlog is empty, commands go
// straight to the card.
#include "backends/gpu/queue.h"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <shared_mutex>
#include <utility>
#include <vector>

#include "backends/gpu/direct_queue.h"
#include "support/error.h"
#include "support/mutex.h"

namespace gpurtc::gpu {
namespace {

// A host that submits faster than the backlog empties is held back.
constexpr uint64_t kLongestBacklog = uint64_t{1} << 16;
constexpr auto kIdleThreadLifetime = std::chrono::milliseconds(200);

// Thread-safe. Its thread keeps it alive until its commands have run.
class Backlog : public std::enable_shared_from_this<Backlog> {
 public:
  using Command = std::function<absl::Status(DirectQueue&)>;

  explicit Backlog(std::shared_ptr<Card> card) : direct_(std::move(card)) {}

  DirectQueue& direct() { return direct_; }
  bool empty() const {
    const uint64_t added = added_;
    return finished_ >= added;
  }

  // If the backlog is empty, returns a lock under which the caller may use
  // direct(): no command that is added meanwhile starts.
  std::shared_lock<std::shared_mutex> Bypass() {
    if (!empty()) return {};
    std::shared_lock lock(bypass_mutex_);
    if (!empty()) lock.unlock();
    return lock;
  }

  // A command that fails later has no caller to tell, so that is a fault.
  absl::Status Add(Command command) {
    const MutexLock lock(mutex_);
    if (thread_ref_ == nullptr) RETURN_IF_ERROR(StartThread());
    commands_.push_back(std::move(command));
    const uint64_t count = ++added_;
    has_commands_.NotifyOne();
    if (count > finished_ + kLongestBacklog)
      WaitUntil(count - kLongestBacklog / 2);
    return absl::OkStatus();
  }

  // Waits until the commands added so far have run and been destroyed.
  void Flush() {
    if (empty()) return;
    const MutexLock lock(mutex_);
    WaitUntil(added_);
  }

 private:
  void WaitUntil(uint64_t count) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    while (finished_ < count) has_finished_.Wait(mutex_);
  }

  // Returns false if none comes within kIdleThreadLifetime.
  bool WaitForCommand() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    const auto deadline =
        std::chrono::steady_clock::now() + kIdleThreadLifetime;
    while (commands_.empty() && has_commands_.WaitUntil(mutex_, deadline)) {
    }
    return !commands_.empty();
  }

  absl::Status StartThread() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    const auto run = [](void* backlog) -> void* {
      static_cast<Backlog*>(backlog)->RunCommands();
      return nullptr;
    };
    pthread_t thread = {};
    if (pthread_create(&thread, nullptr, run, this) != 0) {
      return MakeError(ErrorKind::kOutOfMemory,
                       "The system refuses a thread for the stream.");
    }
    pthread_detach(thread);
    thread_ref_ = shared_from_this();
    return absl::OkStatus();
  }

  // Returns the thread's reference, which must outlast the lock.
  std::shared_ptr<Backlog> RunCommands() {
    Card::PostponeReleasesOnThisThread();
    const MutexLock lock(mutex_);
    while (WaitForCommand()) {
      Command command = std::move(commands_.front());
      commands_.pop_front();
      mutex_.unlock();
      {
        const std::scoped_lock earlier_submissions(bypass_mutex_);
      }
      if (absl::Status status = command(direct_); !status.ok())
        direct_.card()->RaiseFault(std::move(status));
      command = nullptr;
      mutex_.lock();
      ++finished_;
      has_finished_.NotifyAll();
    }
    return std::move(thread_ref_);
  }

  DirectQueue direct_;
  // Guards no data. The callers of Bypass share it, and a command takes it to
  // wait for them.
  std::shared_mutex bypass_mutex_;

  Mutex mutex_;
  CondVar has_commands_;
  CondVar has_finished_;
  std::deque<Command> commands_ ABSL_GUARDED_BY(mutex_);
  // Null unless it has a thread.
  std::shared_ptr<Backlog> thread_ref_ ABSL_GUARDED_BY(mutex_);
  // Changed only under the mutex.
  std::atomic<uint64_t> added_ = 0;
  std::atomic<uint64_t> finished_ = 0;
};

class GpuQueue final : public Queue {
 public:
  explicit GpuQueue(std::shared_ptr<Card> card)
      : backlog_(std::make_shared<Backlog>(std::move(card))),
        direct_(backlog_->direct()) {}

  absl::Status Launch(std::shared_ptr<Module> module, size_t kernel,
                      const LaunchShape& shape,
                      std::span<const std::byte> arguments) override {
    if (const auto bypass = backlog_->Bypass())
      return direct_.Launch(std::move(module), kernel, shape, arguments);
    return backlog_->Add(
        [module = std::move(module), kernel, shape,
         copy = std::vector(arguments.begin(), arguments.end())](Queue& queue) {
          return queue.Launch(module, kernel, shape, copy);
        });
  }

  absl::Status Copy(void* to, const void* from, size_t size) override {
    return Submit([=](Queue& queue) { return queue.Copy(to, from, size); });
  }

  absl::Status Fill(void* to, uint32_t value, size_t element_size,
                    size_t count) override {
    return Submit([=](Queue& queue) {
      return queue.Fill(to, value, element_size, count);
    });
  }

  absl::Status Compute(std::shared_ptr<const Routine> routine) override {
    return backlog_->Add([routine = std::move(routine)](Queue& queue) {
      return queue.Compute(routine);
    });
  }

  absl::Status CallHost(std::function<void()> function) override {
    return backlog_->Add(
        [function = std::move(function)](Queue& queue) mutable {
          return queue.CallHost(std::move(function));
        });
  }

  absl::Status Steer(
      const std::function<absl::Status(Queue&)>& steer) override {
    return backlog_->Add(steer);
  }

  std::shared_ptr<Marker> Mark() override {
    auto marker = std::make_shared<GpuMarker>(direct_.card());
    const absl::Status status = Submit([marker](DirectQueue& queue) {
      queue.Record(*marker);
      return absl::OkStatus();
    });
    // Only a backlog with no thread, and so with no commands, refuses it.
    if (!status.ok()) direct_.Record(*marker);
    return marker;
  }

  absl::Status WaitFor(std::shared_ptr<Marker> marker) override {
    const auto* const ours = dynamic_cast<const GpuMarker*>(marker.get());
    const bool is_on_card = ours != nullptr && ours->is_recorded();
    const auto wait = [marker = std::move(marker)](Queue& queue) {
      return queue.WaitFor(marker);
    };
    return is_on_card ? Submit(wait) : backlog_->Add(wait);
  }

  bool Idle() const override { return backlog_->empty() && direct_.Idle(); }

  void Synchronize() override {
    backlog_->Flush();
    direct_.Synchronize();
  }

 private:
  template <typename Command>
  absl::Status Submit(const Command& command) {
    if (const auto bypass = backlog_->Bypass()) return command(direct_);
    return backlog_->Add(command);
  }

  const std::shared_ptr<Backlog> backlog_;
  DirectQueue& direct_;
};

}  // namespace

std::unique_ptr<Queue> MakeQueue(std::shared_ptr<Card> card) {
  return std::make_unique<GpuQueue>(std::move(card));
}

}  // namespace gpurtc::gpu
