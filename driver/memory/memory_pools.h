// Pools for stream-ordered allocation.
#ifndef GPURTC_DRIVER_MEMORY_MEMORY_POOLS_H_
#define GPURTC_DRIVER_MEMORY_MEMORY_POOLS_H_

#include <atomic>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>

#include "absl/status/statusor.h"
#include "driver/handle_table.h"
#include "driver/memory/address_space.h"
#include "driver/memory/location.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// The kind and location of a pool's memory. Each place has a default pool and a
// current one.
struct PoolPlace {
  static PoolPlace OnDevice(int device) {
    return {AllocationKind::kDevice, {LocationType::kDevice, device}};
  }
  // Fails if no pool can have such memory there.
  static absl::StatusOr<PoolPlace> At(Location location, bool is_managed,
                                      int device_count);

  auto operator<=>(const PoolPlace&) const = default;

  AllocationKind kind = AllocationKind::kDevice;  // Or pinned, or managed.
  Location location = {LocationType::kDevice, 0};
};

enum class PoolAttribute : uint8_t {
  kFollowEventDependencies,
  kAllowOpportunistic,
  kAllowInternalDependencies,
  kReleaseThreshold,
  kReservedMemCurrent,
  kReservedMemHigh,
  kUsedMemCurrent,
  kUsedMemHigh
};

// A pool only counts the bytes in use. Its memory comes from the device, and
// returns there once the stream reaches the free. Thread-safe.
class MemoryPool : public std::enable_shared_from_this<MemoryPool> {
 public:
  // A `max_size` of 0 is no limit.
  MemoryPool(PoolPlace place, uint64_t max_size)
      : place_(place), max_size_(max_size) {}

  const PoolPlace& place() const { return place_; }

  // Only a device's access to memory that is not its own can change. That is
  // only reported back: kernels always reach the memory.
  absl::StatusOr<Access> AccessFrom(Location accessor) const;
  absl::Status SetAccess(Location accessor, Access access);

  uint64_t Get(PoolAttribute attribute) const;
  absl::Status Set(PoolAttribute attribute, uint64_t value);

  // The bytes count as used until the result is destroyed.
  absl::StatusOr<std::shared_ptr<void>> Charge(size_t size);

 private:
  void AddUse(int64_t bytes) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const PoolPlace place_;
  const uint64_t max_size_;
  std::atomic<bool> is_open_to_device_ = false;
  mutable Mutex mutex_;
  std::map<PoolAttribute, uint64_t> values_ ABSL_GUARDED_BY(mutex_) = {
      {PoolAttribute::kFollowEventDependencies, 1},
      {PoolAttribute::kAllowOpportunistic, 1},
      {PoolAttribute::kAllowInternalDependencies, 1}};
};

// Thread-safe.
class MemoryPools {
 public:
  absl::StatusOr<Handle> Create(PoolPlace place, uint64_t max_size,
                                bool is_shareable);
  absl::Status Destroy(Handle pool);
  absl::StatusOr<std::shared_ptr<MemoryPool>> Find(Handle pool) const {
    return pools_.Find(pool);
  }

  Handle Default(PoolPlace place);
  // The pool that allocations come from unless they name one.
  Handle Current(PoolPlace place);
  absl::Status SetCurrent(PoolPlace place, Handle pool);

 private:
  HandleTable<MemoryPool> pools_{"memory pool", ErrorKind::kInvalidValue};
  Mutex mutex_;
  std::map<PoolPlace, Handle> defaults_ ABSL_GUARDED_BY(mutex_);
  std::map<PoolPlace, Handle> chosen_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_MEMORY_POOLS_H_
