#include "support/reachable_memory.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <set>
#include <utility>

#include "support/mutex.h"

namespace gpurtc {
namespace {

using Range =
    std::pair<uintptr_t, uintptr_t>;  // The first address and the end.

struct Ranges {
  static Ranges& Get() {
    static auto* const ranges = new Ranges;
    return *ranges;
  }

  Mutex mutex;
  std::multiset<Range> all ABSL_GUARDED_BY(mutex);
  std::atomic<uint64_t> removals = 0;
};

uint32_t zones[kZones];

Range PagesOf(const void* begin, size_t size) {
  const uintptr_t page = getpagesize();
  const auto address = reinterpret_cast<uintptr_t>(begin);
  return {address & -page, (address + size + page - 1) & -page};
}

uint32_t& EntryOf(uintptr_t zone) { return zones[zone % kZones]; }

void MarkZonesWithin(Range range, uint32_t value) {
  for (uintptr_t zone = ((range.first - 1) >> kZoneBits) + 1;
       zone < range.second >> kZoneBits; ++zone)
    __atomic_store_n(&EntryOf(zone), value, __ATOMIC_RELAXED);
}

}  // namespace

void AddReachable(const void* begin, size_t size) {
  Ranges& ranges = Ranges::Get();
  const MutexLock lock(ranges.mutex);
  MarkZonesWithin(*ranges.all.insert(PagesOf(begin, size)), kWritableZone);
}

void RemoveReachable(const void* begin, size_t size) {
  Ranges& ranges = Ranges::Get();
  const MutexLock lock(ranges.mutex);
  const Range range = PagesOf(begin, size);
  ranges.all.extract(range);
  MarkZonesWithin(range, 0);
  ++ranges.removals;
}

bool IsReachable(uintptr_t address) {
  if (__atomic_load_n(&EntryOf(address >> kZoneBits), __ATOMIC_RELAXED) != 0)
    return true;
  // Each thread caches its recent answers, since a kernel that loads pointers
  // to small registered buffers asks very often.
  struct Answer {
    Range range;
    uint64_t removals = 0;
  };
  constexpr size_t kAnswers = 64;
  thread_local Answer answers[kAnswers];
  Answer& answer = answers[(address >> 16) % kAnswers];
  Ranges& ranges = Ranges::Get();
  if (answer.removals == ranges.removals && answer.range.first <= address &&
      address < answer.range.second)
    return true;

  const MutexLock lock(ranges.mutex);
  for (auto range = ranges.all.upper_bound({address, UINTPTR_MAX});
       range != ranges.all.begin();) {
    if (address < (--range)->second) {
      answer = {*range, ranges.removals};
      return true;
    }
  }
  return false;
}

bool AnyIsReachable(uintptr_t begin, uintptr_t end) {
  Ranges& ranges = Ranges::Get();
  const MutexLock lock(ranges.mutex);
  return std::ranges::any_of(ranges.all, [&](const Range& range) {
    return range.first < end && begin < range.second;
  });
}

uint32_t* ReachableZones() { return zones; }

void MarkConstantZones(const void* begin, size_t size) {
  constexpr uint32_t kConstantZone = 2;
  const auto [first, end] = PagesOf(begin, size);
  for (uintptr_t zone = first >> kZoneBits; zone << kZoneBits < end; ++zone)
    __atomic_store_n(&EntryOf(zone), kConstantZone, __ATOMIC_RELAXED);
}

}  // namespace gpurtc
