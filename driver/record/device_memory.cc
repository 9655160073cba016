#include "driver/record/device_memory.h"

#include <algorithm>

#include "llvm/Support/xxhash.h"
#include "support/crash_guard.h"
#include "support/device_access.h"

namespace gpurtc::journal {
namespace {

constexpr size_t kBlockSize = size_t{512} << 10;

}  // namespace

void DeviceMemory::Run(Device& device,
                       absl::FunctionRef<absl::Status(Queue&)> submit) {
  std::unique_ptr<Queue>& queue = queues_[&device];
  if (queue == nullptr) queue = device.CreateQueue().value_or(nullptr);
  if (queue != nullptr && submit(*queue).ok()) queue->Synchronize();
}

void DeviceMemory::Read(Device& device, const void* start, size_t size,
                        BlockVisitor visit) {
  const auto each_block = [&](BlockVisitor use) {
    for (size_t done = 0; done < size; done += kBlockSize) {
      use({static_cast<const char*>(start) + done,
           std::min(kBlockSize, size - done)});
    }
  };
  if (device.profile().backend != "gpu") {
    const DeviceAccess as_device;
    CatchCrash([&] { each_block(visit); });
    return;
  }
  // A real card's memory can only be reached by copying it.
  block_.resize(kBlockSize);
  each_block([&](std::string_view block) {
    Run(device, [&](Queue& queue) {
      return queue.Copy(block_.data(), block.data(), block.size());
    });
    visit({block_.data(), block.size()});
  });
}

std::string DeviceMemory::Fetch(Device& device, const void* start,
                                size_t size) {
  std::string bytes(size, '\0');
  size_t done = 0;
  Read(device, start, size, [&](std::string_view block) {
    done += block.copy(&bytes[done], block.size());
  });
  return bytes;
}

uint64_t DeviceMemory::Hash(Device& device, const void* start, size_t size) {
  uint64_t hash = 0;
  Read(device, start, size, [&](std::string_view block) {
    hash = Mix(hash, llvm::xxh3_64bits(block));
  });
  return hash;
}

void DeviceMemory::Write(Device& device, const void* start,
                         std::string_view bytes) {
  Run(device, [&](Queue& queue) {
    return queue.Copy(const_cast<void*>(start), bytes.data(), bytes.size());
  });
}

void DeviceMemory::Clear(Device& device, void* start, size_t size) {
  Run(device, [&](Queue& queue) { return queue.Fill(start, 0, 1, size); });
}

}  // namespace gpurtc::journal
