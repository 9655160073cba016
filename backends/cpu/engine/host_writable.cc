#include "backends/cpu/engine/host_writable.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "support/mutex.h"

namespace gpurtc::cpu {
namespace {

struct Ranges {
  // Never destroyed, since static destructors may still free memory.
  static Ranges& Get() {
    static auto* const ranges = new Ranges;
    return *ranges;
  }

  Mutex mutex;
  std::multimap<uintptr_t, size_t> sizes ABSL_GUARDED_BY(mutex);  // By start.
};

}  // namespace

void AddHostWritable(const void* begin, size_t size) {
  Ranges& ranges = Ranges::Get();
  const MutexLock lock(ranges.mutex);
  ranges.sizes.emplace(reinterpret_cast<uintptr_t>(begin), size);
}

void RemoveHostWritable(const void* begin) {
  Ranges& ranges = Ranges::Get();
  const MutexLock lock(ranges.mutex);
  ranges.sizes.extract(reinterpret_cast<uintptr_t>(begin));
}

bool AnyIsHostWritable(uintptr_t begin, uintptr_t end) {
  Ranges& ranges = Ranges::Get();
  const MutexLock lock(ranges.mutex);
  return std::any_of(std::make_reverse_iterator(ranges.sizes.lower_bound(end)),
                     ranges.sizes.rend(), [&](const auto& range) {
                       return begin < range.first + range.second;
                     });
}

}  // namespace gpurtc::cpu
