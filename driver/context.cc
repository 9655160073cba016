#include "driver/context.h"

#include <bit>
#include <iterator>
#include <utility>

#include "driver/record/journal.h"
#include "support/bookkeeping.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

constexpr size_t kDefaultLimits[] = {1024, 1 << 20, 8 << 20, 0, 2048, 64, 0};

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
  static_assert(std::size(kDefaultLimits) == kLimitCount);
  for (size_t i = 0; i < kLimitCount; ++i) limits_[i] = kDefaultLimits[i];
}

void Context::Activate() {
  if (active_) return;
  for (size_t i = 0; i < kLimitCount; ++i) {
    // The device still has what was set before a reset.
    if (limits_[i].exchange(kDefaultLimits[i]) != kDefaultLimits[i])
      on_device_->SetLimit(static_cast<int>(i), kDefaultLimits[i])
          .IgnoreError();
  }
  cache_preference_ = 0;
  active_ = true;
}

absl::Status Context::Check() const {
  if (!active_) {
    return MakeError(ErrorKind::kContextDestroyed,
                     "The context was destroyed, released or reset.");
  }
  return device_.Fault();
}

absl::Status Context::SetFlags(uint32_t flags) {
  constexpr uint32_t kKnown = 0xff;
  constexpr uint32_t kScheduling = 0x7;
  if ((flags & ~kKnown) != 0 || std::popcount(flags & kScheduling) > 1) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Context flags %#x are unknown, or name more than one way "
                     "of scheduling.",
                     flags);
  }
  flags_ = flags;
  return absl::OkStatus();
}

size_t Context::limit(Limit limit) const {
  return limits_[static_cast<size_t>(limit)];
}

absl::Status Context::SetLimit(Limit limit, size_t value) {
  const DeviceProfile& profile = device_.profile();
  if (limit == Limit::kStackSize &&
      value > profile.max_local_memory_per_thread) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A stack of %d bytes is over the %d that %s allows.",
                     value, profile.max_local_memory_per_thread, profile.name);
  }
  RETURN_IF_ERROR(on_device_->SetLimit(static_cast<int>(limit), value));
  limits_[static_cast<size_t>(limit)] = value;
  return absl::OkStatus();
}

absl::Status Context::SetCachePreference(int preference) {
  RETURN_IF_ERROR(CheckCachePreference(preference));
  cache_preference_ = preference;
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Queue>> Context::CreateQueue(bool blocking) {
  ASSIGN_OR_RETURN(std::shared_ptr<Queue> queue, on_device_->CreateQueue());
  queue = gate_.Guard(journal::Observe(device_, std::move(queue)));
  const std::scoped_lock lock(mutex_);
  const Bookkeeping bookkeeping;
  std::erase_if(queues_, [this](const OwnedQueue& owned) {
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
  const std::scoped_lock lock(mutex_);
  for (const auto& [queue, blocking] : queues_) {
    if ((blocking || !blocking_only) && !queue->Idle()) busy.push_back(queue);
  }
  return busy;
}

StreamSettings Context::Settings(const Queue& queue) {
  const std::scoped_lock lock(mutex_);
  return settings_[&queue];
}

void Context::SetSettings(const Queue& queue, const StreamSettings& settings) {
  const std::scoped_lock lock(mutex_);
  settings_[&queue] = settings;
}

void Context::Drain() const {
  default_queue_->Synchronize();
  for (const auto& queue : BusyQueues(/*blocking_only=*/false)) {
    queue->Synchronize();
  }
}

std::vector<std::shared_ptr<Marker>> Context::MarkAll() const {
  const Bookkeeping bookkeeping;
  std::vector<std::shared_ptr<Marker>> markers = {default_queue_->Mark()};
  for (const auto& queue : BusyQueues(/*blocking_only=*/false))
    markers.push_back(queue->Mark());
  return markers;
}

absl::Status CheckCachePreference(int preference) {
  if (preference >= 0 && preference <= 3) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "Cache preference %d is not between 0 and 3.", preference);
}

}  // namespace gpurtc::driver
