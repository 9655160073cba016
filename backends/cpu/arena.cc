#include "backends/cpu/arena.h"

#include <algorithm>
#include <bit>
#include <iterator>

#include "support/error.h"

namespace gpurtc::cpu {
namespace {

constexpr size_t kGranule = AddressSpace::kGranule;
constexpr size_t kLargestSmall = kGranule / 2;
// Large enough that 100 GiB of them stay under Linux's 65,530 mappings.
constexpr size_t kSharedRegionSize = 2 * kGranule;

size_t RoundUp(size_t size, size_t unit) {
  return (size + unit - 1) / unit * unit;
}

// Small sizes come in eight steps to each doubling. A pointer to the end of one
// stays in its slot, so that SlotAt can tell it from the next one's start.
size_t SlotSize(size_t size, size_t alignment) {
  if (size >= kLargestSmall) return RoundUp(size, kGranule);
  return RoundUp(size + 1, std::max(alignment, std::bit_floor(size) / 8));
}

}  // namespace

absl::StatusOr<void*> Arena::Allocate(size_t size, size_t alignment,
                                      uint64_t credit) {
  const MutexLock lock(mutex_);
  const uint64_t limit = capacity_ + credit;
  const uint64_t available = limit - std::min(used_, limit);
  if (size > available) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "Cannot allocate %d bytes; %d of %d are free.", size,
                     available, capacity_);
  }
  const size_t slot_size = SlotSize(size, alignment);
  const uintptr_t address = TakeSlot(slot_size);
  if (address == 0) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "The host has no room for %d bytes of device memory.",
                     size);
  }
  used_ += slot_size;
  return reinterpret_cast<void*>(address);
}

uintptr_t Arena::TakeSlot(size_t slot_size) {
  if (slot_size >= kGranule) {
    const uintptr_t base = space_.Map(slot_size, /*huge_pages=*/true);
    if (base != 0) regions_[base] = {slot_size, slot_size, 1, {}};
    return base;
  }
  std::set<uintptr_t>& with_room = with_room_[slot_size];
  if (with_room.empty()) {
    const uintptr_t base = space_.Map(kSharedRegionSize, /*huge_pages=*/false);
    if (base == 0) return 0;
    regions_[base] = {kSharedRegionSize, slot_size, 0, {}};
    with_room.insert(base);
  }
  const uintptr_t base = *with_room.begin();
  Region& region = regions_.at(base);
  uint32_t slot = region.live++;
  if (!region.freed.empty()) {
    slot = region.freed.back();
    region.freed.pop_back();
  }
  if (region.Full()) with_room.erase(base);
  return base + slot * slot_size;
}

void Arena::Free(void* pointer) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const MutexLock lock(mutex_);
  const auto entry = std::prev(regions_.upper_bound(address));
  auto& [base, region] = *entry;
  used_ -= region.slot_size;
  if (region.slot_size < kGranule) {
    std::set<uintptr_t>& with_room = with_room_[region.slot_size];
    with_room.insert(base);
    region.freed.push_back((address - base) / region.slot_size);
    // The last region of a size stays, for the next allocation.
    if (--region.live > 0 || with_room.size() == 1) return;
    with_room.erase(base);
  }
  space_.Unmap(base, region.size);
  regions_.erase(entry);
}

uintptr_t Arena::SlotAt(uintptr_t address) const {
  const MutexLock lock(mutex_);
  const auto after = regions_.upper_bound(address);
  if (after == regions_.begin()) return 0;
  const auto& [base, region] = *std::prev(after);
  const size_t offset = address - base;
  if (offset > region.size) return 0;
  return region.slot_size == region.size ? base
                                         : address - offset % region.slot_size;
}

bool Arena::Reserves(uintptr_t address) const {
  const MutexLock lock(mutex_);
  return space_.Reserves(address);
}

uint64_t Arena::Available() const {
  const MutexLock lock(mutex_);
  return capacity_ - std::min(used_, capacity_);
}

}  // namespace gpurtc::cpu
