// A context: the queues and settings that one user of a device has.
#ifndef GPURTC_DRIVER_CONTEXT_H_
#define GPURTC_DRIVER_CONTEXT_H_

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "driver/graph/captures.h"
#include "driver/handle_table.h"
#include "driver/submission_gate.h"
#include "mappings/context_limits.h"
#include "support/mutex.h"

namespace gpurtc::driver {

enum class CachePreference : uint8_t { kNone, kShared, kL1, kEqual };

// What a program sets on a stream and reads back. None of it has an effect.
struct StreamSettings {
  uint64_t id = NewHandle();
  int priority = 0;
  int synchronization_policy = -1;
  int memory_domain = 0;
  std::array<uint64_t, 4> cache_window = {};
};

// Thread-safe.
class Context {
 public:
  // The context starts inactive. `device` and `gate` must outlive it.
  static absl::StatusOr<std::shared_ptr<Context>> Create(Device& device,
                                                         int ordinal,
                                                         SubmissionGate& gate);
  Context(Device& device, int ordinal, SubmissionGate& gate,
          std::unique_ptr<DeviceContext> on_device,
          std::shared_ptr<Queue> default_queue);

  Handle handle() const { return handle_; }
  Device& device() const { return device_; }
  int ordinal() const { return ordinal_; }

  // A destroyed context, or a released primary one, is inactive.
  bool active() const { return active_; }
  void Activate();
  void Deactivate() { active_ = false; }

  // The reference count of cuCtxAttach, which starts at 1. Detach returns the
  // new count.
  void Attach() { ++users_; }
  int Detach() { return --users_; }

  // Fails if the context is inactive or one of its device's kernels faulted.
  absl::Status Check() const;

  // The flags have no effect, and are kept as the API gave them.
  uint32_t flags() const { return flags_; }
  void SetFlags(uint32_t flags) { flags_ = flags; }

  // Only some limits have an effect. The cache preference has none.
  absl::StatusOr<size_t> GetLimit(Limit limit) const;
  absl::Status SetLimit(Limit limit, size_t value);
  // Frees what kernels hold from malloc. The context must be idle.
  void ClearHeap() { on_device_->ClearHeap(); }
  CachePreference cache_preference() const { return cache_preference_; }
  void SetCachePreference(CachePreference preference) {
    cache_preference_ = preference;
  }

  const std::shared_ptr<Queue>& default_queue() const { return default_queue_; }

  // A blocking queue and the default queue wait for each other's earlier work.
  // The context keeps a queue until it is idle and nothing else refers to it.
  absl::StatusOr<std::shared_ptr<Queue>> CreateQueue(bool blocking);

  // The queues with unfinished work, except for the default one.
  std::vector<std::shared_ptr<Queue>> BusyQueues(bool blocking_only) const;

  StreamSettings Settings(const Queue& queue);
  void SetSettings(const Queue& queue, const StreamSettings& settings);

  Captures& captures() { return captures_; }

  // Waits for all work submitted so far.
  void Drain() const;
  // The same, but it fails if a capture is in progress, and invalidates that.
  absl::Status DrainUnlessCapturing();
  // A marker in each busy queue. All are reached once the work submitted so far
  // has finished.
  std::vector<std::shared_ptr<Marker>> MarkAll() const;

 private:
  struct OwnedQueue {
    std::shared_ptr<Queue> queue;
    bool blocking = false;
  };

  const Handle handle_ = NewHandle();
  Device& device_;
  const int ordinal_;
  SubmissionGate& gate_;
  const std::unique_ptr<DeviceContext> on_device_;
  const std::shared_ptr<Queue> default_queue_;

  std::atomic<bool> active_ = false;
  std::atomic<int> users_ = 1;
  std::atomic<uint32_t> flags_ = 0;
  std::atomic<CachePreference> cache_preference_ = CachePreference::kNone;
  std::array<std::atomic<size_t>, std::size(kLimits)> limits_;

  Captures captures_;
  mutable Mutex mutex_;
  std::vector<OwnedQueue> queues_ ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<const Queue*, StreamSettings> settings_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CONTEXT_H_
