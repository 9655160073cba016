#include "driver/memory/range_hints.h"

#include <iterator>
#include <utility>

namespace gpurtc::driver {
namespace {

constexpr size_t kPageSize = 4096;

// The first page's number, and the one after the last's.
std::pair<uintptr_t, uintptr_t> PagesOf(const void* address, size_t size) {
  const auto start = reinterpret_cast<uintptr_t>(address);
  return {start / kPageSize, (start + size - 1) / kPageSize + 1};
}

}  // namespace

void RangeHints::Change(const void* address, size_t size,
                        absl::FunctionRef<void(Hints&)> change) {
  const auto [first, end] = PagesOf(address, size);
  const MutexLock lock(mutex_);
  for (const uintptr_t page : {first, end})
    runs_.try_emplace(page, std::prev(runs_.upper_bound(page))->second);
  for (auto run = runs_.find(first); run->first != end; ++run)
    change(run->second);
}

Hints RangeHints::Common(const void* address, size_t size) const {
  const auto [first, end] = PagesOf(address, size);
  const MutexLock lock(mutex_);
  auto run = runs_.upper_bound(first);
  Hints common = std::prev(run)->second;
  for (; run != runs_.end() && run->first < end; ++run) {
    const Hints& other = run->second;
    common.read_mostly &= other.read_mostly;
    if (common.grain != other.grain) common.grain = Grain::kIndeterminate;
    if (common.preferred != other.preferred) common.preferred = {};
    if (common.prefetched != other.prefetched) common.prefetched = {};
    std::erase_if(common.accessed_by, [&](const Location& location) {
      return !other.accessed_by.contains(location);
    });
  }
  return common;
}

}  // namespace gpurtc::driver
