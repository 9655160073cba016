#include "driver/context.h"

#include <utility>

#include "driver/record/journal.h"
#include "support/bookkeeping.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

absl::Status CheckSupported(Limit limit) {
  const char* const refusal = InfoOf(limit).refusal;
  return refusal == nullptr ? absl::OkStatus()
                            : MakeError(ErrorKind::kUnsupportedLimit, refusal);
}

}  // namespace

absl::StatusOr<std::shared_ptr<Context>> Context::Create(Device& device,
                                                         int ordinal,
                                                         SubmissionGate& gate) {
  std::unique_ptr<DeviceContext> on_device = device.CreateContext();
  ASSIGN_OR_RETURN(std::unique_ptr<Queue> queue, on_device->CreateQueue());
  return std::make_shared<Context>(
      device, ordinal, gate, std::move(on_device),
      gate.Guard(journal::Observe(device, std::move(queue))));
}

Context::Context(Device& device, int ordinal, SubmissionGate& gate,
                 std::unique_ptr<DeviceContext> on_device,
                 std::shared_ptr<Queue> default_queue)
    : device_(device),
      ordinal_(ordinal),
      gate_(gate),
      on_device_(std::move(on_device)),
      default_queue_(std::move(default_queue)) {
  for (const LimitInfo& info : kLimits)
    limits_[static_cast<size_t>(info.limit)] = info.default_value;
}

void Context::Activate() {
  if (active_) return;
  for (const LimitInfo& info : kLimits) {
    // The device still has what was set before a reset.
    if (limits_[static_cast<size_t>(info.limit)] != info.default_value)
      SetLimit(info.limit, info.default_value).IgnoreError();
  }
  cache_preference_ = CachePreference::kNone;
  active_ = true;
}

absl::Status Context::Check() const {
  if (!active_) {
    return MakeError(ErrorKind::kContextDestroyed,
                     "The context was destroyed, released or reset.");
  }
  return device_.Fault();
}

absl::StatusOr<size_t> Context::GetLimit(Limit limit) const {
  RETURN_IF_ERROR(CheckSupported(limit));
  return limits_[static_cast<size_t>(limit)].load();
}

absl::Status Context::SetLimit(Limit limit, size_t value) {
  RETURN_IF_ERROR(CheckSupported(limit));
  const DeviceProfile& profile = device_.profile();
  if (limit == Limit::kStackSize &&
      value > profile.max_local_memory_per_thread) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A stack of %d bytes is over the %d that %s allows.",
                     value, profile.max_local_memory_per_thread, profile.name);
  }
  RETURN_IF_ERROR(on_device_->SetLimit(limit, value));
  limits_[static_cast<size_t>(limit)] = value;
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Queue>> Context::CreateQueue(bool blocking) {
  ASSIGN_OR_RETURN(std::shared_ptr<Queue> queue, on_device_->CreateQueue());
  queue = gate_.Guard(journal::Observe(device_, std::move(queue)));
  const MutexLock lock(mutex_);
  const Bookkeeping bookkeeping;
  std::erase_if(queues_, [this](const OwnedQueue& owned) {
    mutex_.AssertHeld();
    const bool done = owned.queue.use_count() == 1 && owned.queue->Idle();
    if (done) settings_.erase(owned.queue.get());
    return done;
  });
  queues_.push_back({queue, blocking});
  return queue;
}

std::vector<std::shared_ptr<Queue>> Context::BusyQueues(
    bool blocking_only) const {
  std::vector<std::shared_ptr<Queue>> busy;
  const MutexLock lock(mutex_);
  for (const auto& [queue, blocking] : queues_) {
    if ((blocking || !blocking_only) && !queue->Idle()) busy.push_back(queue);
  }
  return busy;
}

StreamSettings Context::Settings(const Queue& queue) {
  const MutexLock lock(mutex_);
  return settings_[&queue];
}

void Context::SetSettings(const Queue& queue, const StreamSettings& settings) {
  const MutexLock lock(mutex_);
  settings_[&queue] = settings;
}

void Context::Drain() const {
  default_queue_->Synchronize();
  for (const auto& queue : BusyQueues(/*blocking_only=*/false)) {
    queue->Synchronize();
  }
}

absl::Status Context::DrainUnlessCapturing() {
  RETURN_IF_ERROR(
      captures_.ForbidInAll("A device cannot be waited for during a capture."));
  Drain();
  return absl::OkStatus();
}

std::vector<std::shared_ptr<Marker>> Context::MarkAll() const {
  const Bookkeeping bookkeeping;
  std::vector<std::shared_ptr<Marker>> markers = {default_queue_->Mark()};
  for (const auto& queue : BusyQueues(/*blocking_only=*/false))
    markers.push_back(queue->Mark());
  return markers;
}

}  // namespace gpurtc::driver
