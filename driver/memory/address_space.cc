#include "driver/memory/address_space.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "driver/record/journal.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

MemoryKind MemoryBehind(AllocationKind kind) {
  if (kind == AllocationKind::kDevice || kind == AllocationKind::kOpaque)
    return MemoryKind::kDevice;
  return kind == AllocationKind::kManaged ? MemoryKind::kManaged
                                          : MemoryKind::kPinnedHost;
}

}  // namespace

absl::StatusOr<void*> AddressSpace::Allocate(std::shared_ptr<Context> context,
                                             AllocationKind kind, size_t size,
                                             uint32_t flags,
                                             std::shared_ptr<void> charge,
                                             const Queue* only_after) {
  const MemoryKind memory = MemoryBehind(kind);
  Device& device = context->device();
  std::optional<PendingFrees::Block> block;
  if (only_after != nullptr)
    block = pending_frees_.Reuse(*only_after, memory, size);
  if (!block) {
    ASSIGN_OR_RETURN(
        void* const fresh,
        pending_frees_.Allocate(device, memory, size,
                                /*for_stream=*/only_after != nullptr));
    journal::Clear(device, fresh, size);
    const auto free = [&device, memory](void* base) {
      device.Free(memory, base);
    };
    block = {.storage = {fresh, free}, .capacity = size};
  }
  void* const address = block->storage.get();
  if (!Add({.base = static_cast<std::byte*>(address),
            .size = size,
            .kind = kind,
            .flags = flags,
            .context = std::move(context),
            .hints = kind == AllocationKind::kManaged
                         ? std::make_shared<RangeHints>()
                         : nullptr,
            .storage = std::move(block->storage),
            .capacity = block->capacity,
            .charge = std::move(charge)})) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "%p is still registered as host memory.", address);
  }
  return address;
}

absl::Status AddressSpace::FreeAfter(Queue& queue, Allocation removed) {
  // Memory from outside a pool may be open in another process.
  return pending_frees_.Add(
      queue, {.storage = std::move(removed.storage),
              .capacity = removed.capacity,
              .kind = MemoryBehind(removed.kind),
              .device = &removed.context->device(),
              .is_reusable = removed.pool != 0 && !keeps_apart_});
}

bool AddressSpace::Add(Allocation allocation) {
  const auto start = reinterpret_cast<uintptr_t>(allocation.base);
  const MutexLock lock(mutex_);
  const auto next = allocations_.lower_bound(start);
  if (next != allocations_.end() && next->first - start < allocation.size) {
    return false;
  }
  if (next != allocations_.begin()) {
    const auto& [previous_start, previous] = *std::prev(next);
    if (start - previous_start < previous.size) return false;
  }
  allocation.id = ++last_id_;
  journal::NoteAllocation(allocation.base, allocation.size,
                          allocation.HostCanAccess());
  allocations_.emplace_hint(next, start, std::move(allocation));
  return true;
}

std::optional<Allocation> AddressSpace::Find(const void* address) const {
  const auto target = reinterpret_cast<uintptr_t>(address);
  const MutexLock lock(mutex_);
  const auto next = allocations_.upper_bound(target);
  if (next == allocations_.begin()) return std::nullopt;
  const auto& [start, allocation] = *std::prev(next);
  if (target - start >= allocation.size) return std::nullopt;
  return allocation;
}

std::shared_ptr<void> AddressSpace::TakeOwnership(void* base) {
  const Allocation entry = Find(base).value_or(Allocation{});
  return {base, [this, kind = entry.kind, kept = entry.storage](void* address) {
            Remove(address, {kind});
          }};
}

void AddressSpace::Update(const void* base,
                          absl::FunctionRef<void(Allocation&)> change) {
  const MutexLock lock(mutex_);
  const auto found = allocations_.find(reinterpret_cast<uintptr_t>(base));
  if (found != allocations_.end()) change(found->second);
}

std::optional<Allocation> AddressSpace::Remove(
    const void* base, std::initializer_list<AllocationKind> kinds) {
  const MutexLock lock(mutex_);
  const auto found = allocations_.find(reinterpret_cast<uintptr_t>(base));
  if (found == allocations_.end() ||
      std::ranges::count(kinds, found->second.FreedAs()) == 0) {
    return std::nullopt;
  }
  journal::NoteRelease(base);
  return std::move(allocations_.extract(found).mapped());
}

void AddressSpace::RemoveAll(const Context& context) {
  std::vector<std::shared_ptr<GraphAllocation>> ended;  // Outside the lock.
  const MutexLock lock(mutex_);
  std::erase_if(allocations_, [&](const auto& entry) {
    const Allocation& allocation = entry.second;
    if (allocation.context.get() != &context ||
        allocation.kind == AllocationKind::kMapped)
      return false;
    if (auto of_graph = allocation.of_graph.lock())
      ended.emplace_back(std::move(of_graph))->SetLive(false);
    journal::NoteRelease(allocation.base);
    return true;
  });
}

}  // namespace gpurtc::driver
