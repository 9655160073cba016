#include "backends/cpu/address_space.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <iterator>

#include "support/reachable_memory.h"

namespace gpurtc::cpu {
namespace {

// The reach of a 32-bit index into 16-byte elements.
constexpr size_t kMargin = size_t{64} << 30;
constexpr size_t kReservation = size_t{128} << 30;
constexpr size_t kMaxRecentBytes = size_t{256} << 20;
constexpr int kMapFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

void* Pointer(uintptr_t address) { return reinterpret_cast<void*>(address); }

bool AddressSpaceIsLimited() {
  rlimit limit = {};
  return getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

}  // namespace

AddressSpace::~AddressSpace() {
  for (const Range& range : reservations_) {
    RemoveReachable(Pointer(range.address), range.size);
    munmap(Pointer(range.address), range.size);
  }
}

uintptr_t AddressSpace::Map(size_t size, bool huge_pages) {
  uintptr_t address = TakeRecent(size);
  if (address == 0) address = TakeVacant(size + kGranule);
  if (address == 0) {
    DiscardRecent(0);
    address = TakeVacant(size + kGranule);
  }
  if (address == 0 && Reserve(size + kGranule)) {
    address = TakeVacant(size + kGranule);
  }
  if (address == 0) return 0;
  if (!OpenPages(Pointer(address), size, host_access_)) {
    Discard({address, size});
    return 0;
  }
  if (huge_pages) madvise(Pointer(address), size, MADV_HUGEPAGE);
  return address;
}

void AddressSpace::Unmap(uintptr_t address, size_t size) {
  if (size > kMaxRecentBytes) {
    Discard({address, size});
    return;
  }
  DiscardRecent(kMaxRecentBytes - size);
  mprotect(Pointer(address), size, PROT_NONE);
  recent_.push_back({address, size});
  recent_bytes_ += size;
}

bool AddressSpace::Reserves(uintptr_t address) const {
  return std::ranges::any_of(reservations_, [&](const Range& range) {
    return address - range.address < range.size;
  });
}

uintptr_t AddressSpace::TakeRecent(size_t size) {
  const auto found = std::ranges::find(recent_, size, &Range::size);
  if (found == recent_.end()) return 0;
  const uintptr_t address = found->address;
  recent_.erase(found);
  recent_bytes_ -= size;
  return address;
}

uintptr_t AddressSpace::TakeVacant(size_t size) {
  const auto best = vacant_by_size_.lower_bound({size, 0});
  if (best == vacant_by_size_.end()) return 0;
  const Range range = {.address = best->second, .size = best->first};
  RemoveVacant(range);
  if (range.size > size) AddVacant({range.address + size, range.size - size});
  return range.address;
}

bool AddressSpace::Reserve(size_t size) {
  const auto reserve = [this](size_t usable, size_t margin) {
    const size_t total = usable + 2 * margin + kGranule;
    void* start = mmap(nullptr, total, PROT_NONE, kMapFlags, -1, 0);
    if (start == MAP_FAILED) return false;
    const auto address = reinterpret_cast<uintptr_t>(start);
    reservations_.push_back({address, total});
    AddReachable(start, total);
    AddVacant({(address + margin + kGranule - 1) & ~(kGranule - 1), usable});
    return true;
  };
  // Under `ulimit -v` a large reservation would leave the rest of the process
  // short of addresses.
  return (!AddressSpaceIsLimited() &&
          reserve(std::max(size, kReservation), kMargin)) ||
         reserve(size, kGranule);
}

void AddressSpace::Discard(Range region) {
  // Mapping afresh frees the pages, and lets Linux merge the region with its
  // inaccessible neighbours.
  if (mmap(Pointer(region.address), region.size, PROT_NONE,
           kMapFlags | MAP_FIXED, -1, 0) != MAP_FAILED) {
    AddVacant({region.address, region.size + kGranule});
  }
}

void AddressSpace::DiscardRecent(size_t bytes_to_keep) {
  for (; recent_bytes_ > bytes_to_keep; recent_.pop_front()) {
    recent_bytes_ -= recent_.front().size;
    Discard(recent_.front());
  }
}

void AddressSpace::AddVacant(Range range) {
  if (const auto next = vacant_by_address_.find(range.address + range.size);
      next != vacant_by_address_.end()) {
    range.size += next->second;
    RemoveVacant({next->first, next->second});
  }
  if (const auto next = vacant_by_address_.lower_bound(range.address);
      next != vacant_by_address_.begin()) {
    const auto [address, size] = *std::prev(next);
    if (address + size == range.address) {
      RemoveVacant({address, size});
      range = {.address = address, .size = size + range.size};
    }
  }
  vacant_by_address_.emplace(range.address, range.size);
  vacant_by_size_.emplace(range.size, range.address);
}

void AddressSpace::RemoveVacant(Range range) {
  vacant_by_address_.erase(range.address);
  vacant_by_size_.erase({range.size, range.address});
}

}  // namespace gpurtc::cpu
