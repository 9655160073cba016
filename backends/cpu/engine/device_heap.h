#ifndef GPURTC_BACKENDS_CPU_ENGINE_DEVICE_HEAP_H_
#define GPURTC_BACKENDS_CPU_ENGINE_DEVICE_HEAP_H_

#include <cstddef>

#include "absl/container/flat_hash_map.h"
#include "backends/cpu/arena.h"
#include "mappings/context_limits.h"
#include "support/mutex.h"

namespace gpurtc::cpu {

// What malloc and new give out inside kernels: device memory, far from the
// host's and from the records of it. Thread-safe.
class DeviceHeap {
 public:
  explicit DeviceHeap(HostAccess host_access = HostAccess::kAllowed)
      : arena_(UINT64_MAX, host_access) {}

  // Live allocations stay, even if they no longer fit.
  void SetCapacity(size_t capacity);

  // Returns null when the heap is full.
  void* Allocate(size_t size);
  // Returns false if `address` is not a live allocation.
  bool Free(void* address);
  void FreeAll();

 private:
  Arena arena_;
  Mutex mutex_;
  absl::flat_hash_map<void*, size_t> sizes_ ABSL_GUARDED_BY(mutex_);
  size_t used_ ABSL_GUARDED_BY(mutex_) = 0;
  size_t capacity_ ABSL_GUARDED_BY(mutex_) =
      InfoOf(Limit::kMallocHeapSize).default_value;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_DEVICE_HEAP_H_
