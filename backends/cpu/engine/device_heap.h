#ifndef GPURTC_BACKENDS_CPU_ENGINE_DEVICE_HEAP_H_
#define GPURTC_BACKENDS_CPU_ENGINE_DEVICE_HEAP_H_

#include <cstddef>
#include <mutex>

#include "absl/container/flat_hash_map.h"

namespace gpurtc::cpu {

// What malloc and new give out inside kernels. Thread-safe.
class DeviceHeap {
 public:
  // The size that all four vendors start with.
  static constexpr size_t kCapacity = size_t{8} << 20;

  ~DeviceHeap();

  // Returns null when the heap is full.
  void* Allocate(size_t size);
  // Returns false if `address` is not a live allocation.
  bool Free(void* address);

 private:
  std::mutex mutex_;
  absl::flat_hash_map<void*, size_t> sizes_;
  size_t used_ = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_DEVICE_HEAP_H_
