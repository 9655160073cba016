#include "driver/memory/pending_frees.h"

#include <chrono>
#include <thread>
#include <utility>

#include "backends/overcommit.h"
#include "support/bookkeeping.h"
#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc::driver {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// The stream with a pending free may itself be waiting for the allocating
// thread, so that thread cannot wait for ever. These are its timeouts for the
// next free.
constexpr auto kWaitBeforeOvercommitting = 250ms;
constexpr auto kWaitBeforeFailing = 60s;
constexpr auto kPollPeriod = 100us;

// Whether freeing `block` makes room for memory of this kind.
bool Competes(const PendingFrees::Block& block, const Device& device,
              MemoryKind kind) {
  return block.device == &device &&
         (block.kind == MemoryKind::kDevice) == (kind == MemoryKind::kDevice);
}

// Removes the markers that are reached. Returns false if none was in time.
bool AwaitAny(std::vector<std::shared_ptr<Marker>>& markers,
              Clock::duration limit) {
  const Clock::time_point end = Clock::now() + limit;
  while (std::erase_if(markers, [](auto& m) { return m->Reached(); }) == 0) {
    if (Clock::now() >= end) return false;
    std::this_thread::sleep_for(kPollPeriod);
  }
  return true;
}

uintptr_t IdentityOf(const Queue& queue) {
  return reinterpret_cast<uintptr_t>(&queue);
}

}  // namespace

absl::Status PendingFrees::Add(Queue& queue, Block block) {
  Key key;
  {
    const MutexLock lock(mutex_);
    key = {IdentityOf(queue), block.is_reusable, block.kind, block.capacity,
           ++last_serial_};
    pending_.emplace(key, Pending{std::move(block)});
  }
  // A deleter runs even if a fault drops the host function.
  std::shared_ptr<void> release(this, [this, key](void* /*identity*/) {
    // Under the lock, so that a block is always either listed or free.
    const MutexLock lock(mutex_);
    pending_.erase(key);
  });
  const Bookkeeping bookkeeping;
  RETURN_IF_ERROR(queue.CallHost(
      [release = std::move(release)]() mutable { release.reset(); }));
  std::shared_ptr<Marker> freed = queue.Mark();
  const MutexLock lock(mutex_);
  if (const auto found = pending_.find(key); found != pending_.end())
    found->second.freed = std::move(freed);
  return absl::OkStatus();
}

std::optional<PendingFrees::Block> PendingFrees::Reuse(const Queue& queue,
                                                       MemoryKind kind,
                                                       size_t size) {
  const MutexLock lock(mutex_);
  const auto found =
      pending_.lower_bound({IdentityOf(queue), true, kind, size, 0});
  if (found == pending_.end()) return std::nullopt;
  const Block& block = found->second.block;
  if (std::get<0>(found->first) != IdentityOf(queue) || block.kind != kind ||
      !SuitsRequest(block.capacity, size))
    return std::nullopt;
  return std::move(pending_.extract(found).mapped().block);
}

absl::StatusOr<void*> PendingFrees::Allocate(Device& device, MemoryKind kind,
                                             size_t size, bool for_stream) {
  const auto allocate = [&] {
    return for_stream && kind == MemoryKind::kDevice
               ? device.AllocateForStream(size)
               : device.Allocate(kind, size);
  };
  absl::StatusOr<void*> address = allocate();
  if (KindOf(address.status()) != ErrorKind::kOutOfMemory) return address;
  auto* const overcommitting = dynamic_cast<OvercommittingDevice*>(&device);
  auto frees = FreesThatMakeRoom(device, kind, size);
  while (!frees.empty() &&
         AwaitAny(frees, overcommitting != nullptr ? kWaitBeforeOvercommitting
                                                   : kWaitBeforeFailing)) {
    address = allocate();
    if (address.ok()) return address;
  }
  // A free may have finished before they were listed.
  if (frees.empty()) return allocate();
  if (overcommitting == nullptr) {
    return MakeRefusal(ErrorKind::kOutOfMemory,
                       "An allocation needs memory that is freed in a stream, "
                       "which has not reached the free in %d s. Synchronize "
                       "the stream first.",
                       kWaitBeforeFailing.count());
  }
  const MutexLock lock(mutex_);
  uint64_t credit = 0;
  for (const auto& [key, pending] : pending_) {
    if (Competes(pending.block, device, kind)) credit += pending.block.capacity;
  }
  return overcommitting->Overcommit(kind, size, credit);
}

std::vector<std::shared_ptr<Marker>> PendingFrees::FreesThatMakeRoom(
    const Device& device, MemoryKind kind, size_t size) {
  const bool is_on_device = kind == MemoryKind::kDevice;
  std::vector<std::shared_ptr<Marker>> frees;
  uint64_t bytes = 0;
  {
    const MutexLock lock(mutex_);
    for (const auto& [key, pending] : pending_) {
      if (pending.freed == nullptr || !Competes(pending.block, device, kind))
        continue;
      frees.push_back(pending.freed);
      bytes += pending.block.capacity;
    }
  }
  if (is_on_device && size > device.AvailableMemory() + bytes) return {};
  return frees;
}

}  // namespace gpurtc::driver
