#include "backends/cpu/engine/scheduling/polled_memory.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace gpurtc::cpu {
namespace {

constexpr uintptr_t kPageSize = 4096;

uint32_t watchers = 0;
thread_local PolledMemory* current = nullptr;

}  // namespace

PolledMemory::PolledMemory() {
  current = this;
  ++std::atomic_ref(watchers);
}

PolledMemory::~PolledMemory() {
  --std::atomic_ref(watchers);
  current = nullptr;
}

uint32_t* PolledMemory::Watchers() { return &watchers; }

void PolledMemory::Note(uintptr_t address) {
  const uintptr_t page = address & -kPageSize;
  if (current == nullptr || std::exchange(current->latest_page_, page) == page)
    return;
  const MutexLock lock(current->mutex_);
  current->pages_.insert(page);
}

bool PolledMemory::Any(
    absl::FunctionRef<bool(uintptr_t begin, uintptr_t end)> test) const {
  const MutexLock lock(mutex_);
  return std::ranges::any_of(pages_, [&](uintptr_t page) {
    return test(page, page == 0 ? UINTPTR_MAX : page + kPageSize);
  });
}

}  // namespace gpurtc::cpu
