#include "driver/graph/graph_allocation.h"

#include <algorithm>
#include <utility>

#include "support/error.h"

namespace gpurtc::driver {

// Memory that is set aside counts as used.
uint64_t GraphFootprint::Get(GraphMemoryAttribute attribute) const {
  const MutexLock lock(mutex_);
  if (attribute == GraphMemoryAttribute::kUsedMemHigh) return peak_used_;
  if (attribute == GraphMemoryAttribute::kReservedMemHigh)
    return peak_reserved_;
  return reserved_;
}

absl::Status GraphFootprint::Set(GraphMemoryAttribute attribute,
                                 uint64_t value) {
  const bool is_used = attribute == GraphMemoryAttribute::kUsedMemHigh;
  if (value != 0 ||
      (!is_used && attribute != GraphMemoryAttribute::kReservedMemHigh)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Only the peaks can be set, and only to 0.");
  }
  const MutexLock lock(mutex_);
  (is_used ? peak_used_ : peak_reserved_) = reserved_;
  return absl::OkStatus();
}

void GraphFootprint::Trim() {
  const MutexLock lock(mutex_);
  reserved_ = live_;
}

void GraphFootprint::AddUse(int64_t bytes) {
  const MutexLock lock(mutex_);
  live_ += bytes;
  reserved_ = std::max(reserved_, live_);
  peak_used_ = std::max(peak_used_, reserved_);
  peak_reserved_ = std::max(peak_reserved_, reserved_);
}

GraphAllocation::GraphAllocation(std::shared_ptr<void> storage, size_t size,
                                 Handle graph, GraphFootprint& footprint)
    : storage_(std::move(storage)),
      size_(size),
      graph_(graph),
      footprint_(footprint) {}

bool GraphAllocation::live() const {
  const MutexLock lock(mutex_);
  return self_ != nullptr;
}

bool GraphAllocation::SetLive(bool live) {
  const MutexLock lock(mutex_);
  if (live == (self_ != nullptr)) return false;
  self_ = live ? shared_from_this() : nullptr;
  footprint_.AddUse(live ? size_ : -size_);
  return true;
}

absl::Status GraphAllocation::AdmitFreeNode(Handle graph) {
  const MutexLock lock(mutex_);
  const bool clashes = graph == graph_ ? !freeing_graphs_.empty()
                                       : freeing_graphs_.contains(graph_);
  if (!clashes && freeing_graphs_.insert(graph).second) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "Another node frees %p.",
                   address());
}

void GraphAllocation::Reallocate() {
  const MutexLock lock(mutex_);
  freeing_graphs_.erase(graph_);
}

}  // namespace gpurtc::driver
