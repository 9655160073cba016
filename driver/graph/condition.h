// The values that kernels set to choose which parts of a graph run.
#ifndef GPURTC_DRIVER_GRAPH_CONDITION_H_
#define GPURTC_DRIVER_GRAPH_CONDITION_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "driver/handle_table.h"
#include "support/mutex.h"

namespace gpurtc::driver {

enum class ConditionalType : uint8_t { kIf, kWhile, kSwitch };

// The value behind a conditional handle. The handle is the value's address, so
// a kernel sets it with one store. Thread-safe.
class Condition {
 public:
  // `storage` points to a word that both the host and `device` can reach.
  Condition(std::shared_ptr<void> storage, const Device& device, Handle context,
            std::optional<uint32_t> default_value);

  uint64_t handle() const { return reinterpret_cast<uint64_t>(storage_.get()); }
  Handle context() const { return context_; }

  // Exactly one node uses it. Claim() returns false if one does already.
  bool Claim() { return !is_claimed_.exchange(true); }
  void Unclaim() { is_claimed_ = false; }
  bool is_claimed() const { return is_claimed_; }

  absl::Status AssignDefault(Queue& queue) const;

  // Waits for `queue`, and calls `submit` with the index of the body that the
  // value selects, if any. A loop repeats this until the value is 0.
  absl::Status RunSelectedBodies(
      ConditionalType type, size_t bodies, Queue& queue,
      absl::FunctionRef<absl::Status(size_t body)> submit) const;

 private:
  std::atomic_ref<uint32_t> value() const {
    return std::atomic_ref(*static_cast<uint32_t*>(storage_.get()));
  }

  const std::shared_ptr<void> storage_;
  const Device& device_;
  const Handle context_;
  const std::optional<uint32_t> default_value_;
  std::atomic<bool> is_claimed_ = false;
};

// The conditions of one graph, which its bodies share. Thread-safe.
class Conditions {
 public:
  bool empty() const;
  void Add(std::shared_ptr<Condition> condition);
  absl::StatusOr<std::shared_ptr<Condition>> Find(uint64_t handle) const;
  absl::Status CheckAllClaimed() const;

 private:
  mutable Mutex mutex_;
  absl::flat_hash_map<uint64_t, std::shared_ptr<Condition>> by_handle_
      ABSL_GUARDED_BY(mutex_);
};

absl::Status CheckBodyCount(ConditionalType type, size_t bodies);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_CONDITION_H_
