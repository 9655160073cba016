// Pools for stream-ordered allocation.
#ifndef GPURTC_DRIVER_MEMORY_POOLS_H_
#define GPURTC_DRIVER_MEMORY_POOLS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "absl/status/statusor.h"
#include "driver/handle_table.h"

namespace gpurtc::driver {

// A pool only keeps accounts: its memory comes from the device and goes
// straight back. Thread-safe.
class MemoryPool : public std::enable_shared_from_this<MemoryPool> {
 public:
  // Numbered as every vendor numbers them.
  enum Attribute : uint8_t {
    kReuseAfterEvents = 1,
    kReuseOpportunistically,
    kReuseWithDependencies,
    kReleaseThreshold,
    kReserved,
    kMostReserved,
    kUsed,
    kMostUsed,
  };

  // A `max_size` of 0 is no limit.
  MemoryPool(int device, uint64_t max_size)
      : device_(device), max_size_(max_size) {}

  int device() const { return device_; }

  uint64_t Get(Attribute attribute) const;
  absl::Status Set(Attribute attribute, uint64_t value);

  // The bytes count as used until the result is destroyed.
  absl::StatusOr<std::shared_ptr<void>> Charge(size_t size);

 private:
  void AddUse(int64_t bytes);

  const int device_;
  const uint64_t max_size_;
  mutable std::mutex mutex_;
  std::array<uint64_t, kMostUsed + 1> values_ = {0, 1, 1, 1};
};

// Thread-safe.
class MemoryPools {
 public:
  Handle Create(int device, uint64_t max_size);
  absl::Status Destroy(Handle pool);
  absl::StatusOr<std::shared_ptr<MemoryPool>> Find(Handle pool) const {
    return pools_.Find(pool);
  }

  Handle Default(int device);
  // The pool that the device's allocations come from unless they name one.
  Handle Current(int device);
  absl::Status SetCurrent(int device, Handle pool);

 private:
  HandleTable<MemoryPool> pools_{"memory pool", ErrorKind::kInvalidValue};
  std::mutex mutex_;
  std::map<int, Handle> defaults_;
  std::map<int, Handle> chosen_;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_POOLS_H_
