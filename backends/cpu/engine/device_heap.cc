#include "backends/cpu/engine/device_heap.h"

#include <algorithm>
#include <cstdlib>

namespace gpurtc::cpu {

DeviceHeap::~DeviceHeap() {
  for (const auto& [address, size] : sizes_) std::free(address);
}

void* DeviceHeap::Allocate(size_t size) {
  const std::scoped_lock lock(mutex_);
  if (size > kCapacity - used_) return nullptr;
  // Aligned allocation in device code rounds its size up, and relies on this.
  const size_t alignment = std::max(size & -size, alignof(std::max_align_t));
  void* address =
      std::aligned_alloc(alignment, (size + alignment - 1) & -alignment);
  if (address != nullptr) {
    sizes_[address] = size;
    used_ += size;
  }
  return address;
}

bool DeviceHeap::Free(void* address) {
  const std::scoped_lock lock(mutex_);
  const auto allocation = sizes_.extract(address);
  if (allocation.empty()) return false;
  used_ -= allocation.mapped();
  std::free(address);
  return true;
}

}  // namespace gpurtc::cpu
