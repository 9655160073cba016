#include "backends/cpu/engine/device_heap.h"

#include <cstdlib>

namespace gpurtc::cpu {

DeviceHeap::~DeviceHeap() {
  for (const auto& [address, size] : sizes_) std::free(address);
}

void* DeviceHeap::Allocate(size_t size) {
  const std::scoped_lock lock(mutex_);
  void* address = size <= kCapacity - used_ ? std::malloc(size) : nullptr;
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
