#include "backends/cpu/engine/device_heap.h"

#include <algorithm>

namespace gpurtc::cpu {

void DeviceHeap::SetCapacity(size_t capacity) {
  const MutexLock lock(mutex_);
  capacity_ = capacity;
}

void* DeviceHeap::Allocate(size_t size) {
  const MutexLock lock(mutex_);
  if (used_ > capacity_ || size > capacity_ - used_) return nullptr;
  // Aligned allocation in device code rounds its size up, and relies on this.
  const size_t alignment = std::max(size & -size, alignof(std::max_align_t));
  void* address = arena_.Allocate(size, alignment).value_or(nullptr);
  if (address != nullptr) {
    sizes_[address] = size;
    used_ += size;
  }
  return address;
}

bool DeviceHeap::Free(void* address) {
  const MutexLock lock(mutex_);
  const auto allocation = sizes_.extract(address);
  if (allocation.empty()) return false;
  used_ -= allocation.mapped();
  arena_.Free(address);
  return true;
}

void DeviceHeap::FreeAll() {
  const MutexLock lock(mutex_);
  for (const auto& [address, size] : sizes_) arena_.Free(address);
  sizes_.clear();
  used_ = 0;
}

}  // namespace gpurtc::cpu
