#include "backends/gpu/stream_memory.h"

namespace gpurtc::gpu {

void* StreamMemory::Allocate(size_t size) {
  const NvidiaDriver& driver = card_->driver();
  if (driver.MemAllocAsync == nullptr) return nullptr;
  const MutexLock lock(mutex_);
  void* address = nullptr;
  const Result allocated = card_->Use([&] {
    mutex_.AssertHeld();
    Result result = stream_ != nullptr ? kSuccess : card_->NewStream(stream_);
    if (result == kSuccess)
      result = driver.MemAllocAsync(&address, size, stream_);
    return result == kSuccess ? driver.StreamSynchronize(stream_) : result;
  });
  if (allocated != kSuccess) return nullptr;
  live_.insert(address);
  return address;
}

// The pool gives memory back to the card when the stream is waited for.
bool StreamMemory::Free(void* address) {
  const NvidiaDriver& driver = card_->driver();
  const MutexLock lock(mutex_);
  if (live_.erase(address) == 0) return false;
  card_->Use([&] {
    mutex_.AssertHeld();
    const Result result = driver.MemFreeAsync(address, stream_);
    return result == kSuccess ? driver.StreamSynchronize(stream_) : result;
  });
  return true;
}

}  // namespace gpurtc::gpu
