#include "driver/record/allocations.h"

#include <algorithm>
#include <utility>

namespace gpurtc::journal {

void Allocation::NoteUpload(uint64_t digest, uint64_t portable, bool is_whole) {
  hash.reset();
  uploads_hash = Mix(is_whole ? 0 : uploads_hash, digest) | 1;
  // A buffer that serves one job after another is known by the latest alone.
  const bool starts_afresh =
      std::exchange(is_used_since_upload, false) || is_whole;
  lineage = Mix(starts_afresh ? 0 : lineage, portable);
  uploads = Mix(starts_afresh ? 0 : uploads, portable);
  if (is_whole) {
    writer = kNoEvent;
    has_unread_results = false;
  }
}

Buffer BufferFor(const Allocation& allocation) {
  return {.allocation = allocation.number,
          .address = reinterpret_cast<uintptr_t>(allocation.base),
          .size = allocation.size,
          .writer = allocation.writer,
          .host_visible = allocation.host_visible};
}

void Allocations::Add(const void* base, size_t size, bool host_visible) {
  const auto* const start = static_cast<const std::byte*>(base);
  Allocation& added = by_address_[start];
  by_number_.erase(added.number);
  added = {.base = start,
           .size = size,
           .number = ++count_,
           .host_visible = host_visible,
           .epoch = epoch_};
  by_number_[added.number] = &added;
  lowest_ = std::min(lowest_, reinterpret_cast<uintptr_t>(base));
  highest_ = std::max(highest_, reinterpret_cast<uintptr_t>(base) + size);
}

void Allocations::Remove(const Allocation& allocation) {
  by_number_.erase(allocation.number);
  by_address_.erase(by_address_.find(allocation.base));
}

Allocation* Allocations::Find(const void* address) {
  if (!MayBeAddress(reinterpret_cast<uintptr_t>(address))) return nullptr;
  const auto* const byte = static_cast<const std::byte*>(address);
  const auto next = by_address_.upper_bound(byte);
  if (next == by_address_.begin()) return nullptr;
  Allocation& found = std::prev(next)->second;
  return std::cmp_less(byte - found.base, found.size) ? &found : nullptr;
}

}  // namespace gpurtc::journal
