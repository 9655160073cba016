#include "backends/cpu/check/memory.h"

#include <algorithm>
#include <cstring>

#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

// Each large allocation takes two of Linux's 65,530 mappings.
constexpr size_t kMostHeldBack = 16384;
constexpr uint64_t kMostHeldBackSize = uint64_t{64} << 30;
constexpr size_t kMostUnmapped = 256;

// The host writes managed memory unseen, so that starts full of this word. As a
// float it is close to zero.
constexpr uint32_t kUnwritten = 0x8badf00d;
constexpr size_t kMostMarked = size_t{1} << 30;

// One word could be the program's own value, so a neighbour must agree.
bool IsStillMarked(const Allocation& managed, uint64_t offset) {
  const auto* words = reinterpret_cast<const uint32_t*>(managed.begin);
  const uint64_t index = offset / sizeof(uint32_t);
  return words[index] == kUnwritten &&
         (words[index + 1] == kUnwritten ||
          (index > 0 && words[index - 1] == kUnwritten));
}

}  // namespace

bool Allocation::IsWritten(uint64_t offset, uint64_t count) const {
  if (!written || written->All(offset, count)) return true;
  if (space != Space::kManaged) return false;
  for (uint64_t at = offset; at < offset + count;
       at += sizeof(uint32_t) - at % sizeof(uint32_t)) {
    if (IsStillMarked(*this, at) && !written->All(at, 1)) return false;
  }
  return true;
}

bool Allocation::TrustIfExported() {
  if (space != Space::kDevice || !IsShareable(begin) ||
      !IsShareable(begin + size - 1))
    return false;
  written->Set(0, size);
  return true;
}

std::string Describe(const Allocation& allocation) {
  constexpr const char* kNouns[] = {
      "device allocation", "managed allocation", "device heap allocation",
      "device variable",   "pinned allocation",  "registered host buffer",
      "mapping",           "shared variable",    "constant",
      "argument buffer",   "local variable"};
  const char* noun = kNouns[static_cast<size_t>(allocation.space)];
  if (!allocation.name.empty())
    return absl::StrFormat("the %d-byte %s '%s'", allocation.size, noun,
                           allocation.name);
  if (allocation.space == Space::kShared)
    return absl::StrFormat("the %d bytes of dynamic shared memory",
                           allocation.size);
  if (allocation.space > Space::kShared)
    return absl::StrFormat("a %s of %d bytes", noun, allocation.size);
  return absl::StrFormat("the %d-byte %s at %#x", allocation.size, noun,
                         allocation.begin);
}

Memory& Memory::Get() {
  static auto* const memory = new Memory;
  return *memory;
}

absl::StatusOr<void*> Memory::Allocate(Space space, size_t size,
                                       void* placeholder,
                                       HostAccess host_access) {
  // A pointer that is biased by up to the size must not seem to be another's.
  const size_t gap = std::clamp<size_t>(size, 128, size_t{256} << 20);
  auto allocation = std::make_shared<Allocation>();
  const bool is_marked = space == Space::kManaged && size <= kMostMarked;
  if ((is_marked || space == Space::kDevice || space == Space::kHeap) &&
      !allocation->written.emplace(size).ok()) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "The host has no room to check %d bytes of device memory.",
                     size);
  }
  const MutexLock lock(mutex_);
  Arena& arena =
      host_access == HostAccess::kRefused ? device_only_arena_ : arena_;
  absl::StatusOr<void*> address = arena.Allocate(size + gap);
  for (; !address.ok() && !held_back_.empty();
       address = arena.Allocate(size + gap))
    ForgetOldest();
  RETURN_IF_ERROR(address.status());
  if (is_marked)
    std::fill_n(static_cast<uint32_t*>(*address), size / sizeof(uint32_t) + 2,
                kUnwritten);
  allocation->begin = AddressOf(*address);
  allocation->size = size;
  allocation->space = space;
  allocation->placeholder = placeholder;
  allocations_[AddressOf(*address)] = std::move(allocation);
  return address;
}

void* Memory::Free(Space space, const void* address) {
  const MutexLock lock(mutex_);
  const auto found = allocations_.find(AddressOf(address));
  if (found == allocations_.end()) return nullptr;
  Allocation& allocation = *found->second;
  if (allocation.space != space || allocation.freed.exchange(true))
    return nullptr;
  void* const placeholder = allocation.placeholder;
  DropPages({reinterpret_cast<std::byte*>(allocation.begin), allocation.size});
  if (allocation.written) DropPages(allocation.written->storage());
  held_back_.push_back(allocation.begin);
  held_back_size_ += allocation.size;
  while (held_back_.size() > kMostHeldBack ||
         held_back_size_ > kMostHeldBackSize)
    ForgetOldest();
  return placeholder;
}

void Memory::ForgetOldest() {
  const auto oldest = allocations_.extract(held_back_.front());
  held_back_.pop_front();
  held_back_size_ -= oldest.mapped()->size;
  Arena& arena = arena_.Reserves(oldest.key()) ? arena_ : device_only_arena_;
  arena.Free(Pointer(oldest.key()));
}

std::shared_ptr<void> Memory::Add(Space space, const void* address, size_t size,
                                  std::string name) {
  auto allocation = std::make_shared<Allocation>();
  allocation->begin = AddressOf(address);
  allocation->size = size;
  allocation->space =
      space == Space::kRegistered && IsShareable(allocation->begin)
          ? Space::kMapped
          : space;
  allocation->name = std::move(name);
  const MutexLock lock(mutex_);
  // The driver refuses a second registration, but only after this.
  if (!allocations_.emplace(allocation->begin, allocation).second)
    return nullptr;
  return {allocation.get(),
          [this](Allocation* added) { Remove(added->begin); }};
}

void Memory::Remove(uintptr_t begin) {
  const MutexLock lock(mutex_);
  const auto removed = allocations_.extract(begin);
  removed.mapped()->freed = true;
  if (removed.mapped()->space != Space::kMapped) return;
  unmapped_.push_front(removed.mapped());
  if (unmapped_.size() > kMostUnmapped) unmapped_.pop_back();
}

std::shared_ptr<Allocation> Memory::Unmapped(uintptr_t address) const {
  const MutexLock lock(mutex_);
  const auto found = std::ranges::find_if(unmapped_, [&](const auto& mapping) {
    return address - mapping->begin < mapping->size;
  });
  return found != unmapped_.end() && !IsReadable(address) ? *found : nullptr;
}

std::pair<std::shared_ptr<Allocation>, std::shared_ptr<Allocation>>
Memory::Around(uintptr_t address) const {
  const MutexLock lock(mutex_);
  const auto next = allocations_.upper_bound(address);
  return {next == allocations_.begin() ? nullptr : std::prev(next)->second,
          next == allocations_.end() ? nullptr : next->second};
}

bool Memory::IsHostMemory(uintptr_t address) const {
  return !arena_.Reserves(address) && !device_only_arena_.Reserves(address) &&
         IsReadable(address);
}

std::vector<std::shared_ptr<Allocation>> Memory::Live() const {
  std::vector<std::shared_ptr<Allocation>> live;
  const MutexLock lock(mutex_);
  for (const auto& [begin, allocation] : allocations_) {
    if (!allocation->freed) live.push_back(allocation);
  }
  return live;
}

Allocation* Memory::Holder(const void* address, size_t size) const {
  const auto next = allocations_.upper_bound(AddressOf(address));
  if (next == allocations_.begin()) return nullptr;
  Allocation& before = *std::prev(next)->second;
  return before.written &&
                 AddressOf(address) - before.begin + size <= before.size
             ? &before
             : nullptr;
}

void Memory::NoteWrite(const void* to, const void* from, size_t size) {
  const MutexLock lock(mutex_);
  Allocation* const target = Holder(to, size);
  if (target == nullptr) return;
  const uint64_t start = AddressOf(to) - target->begin;
  Allocation* const source = Holder(from, size);
  const uint64_t origin =
      source != nullptr ? AddressOf(from) - source->begin : 0;
  const bool overlaps = std::max(AddressOf(to), AddressOf(from)) -
                            std::min(AddressOf(to), AddressOf(from)) <
                        size;
  if (source == nullptr || source->IsHostVisible() || target->IsHostVisible() ||
      overlaps || source->written->All(origin, size) ||
      source->TrustIfExported())
    return target->written->Set(start, size);

  // What was never written stays so in its copy.
  for (uint64_t done = 0, run = 0; done < size; done += run) {
    run = source->written->RunLength(origin + done, size - done);
    if (source->written->All(origin + done, 1)) {
      target->written->Set(start + done, run);
    } else {
      target->written->Clear(start + done, run);
    }
  }
}

}  // namespace gpurtc::cpu::check
