#include "libraries/lt/descriptors.h"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <deque>
#include <unordered_set>

#include "driver/handle_table.h"

namespace gpurtc::lt {
namespace {

using Block = std::array<uint64_t, SizeOf(Kind::kMatmul) / sizeof(uint64_t)>;

// driver::HandleMutex() guards it.
struct Pool {
  std::deque<Block> blocks;
  std::deque<void*> released;  // The oldest is reused first.
  std::unordered_set<const void*> allocated;
};

Pool& ThePool() {
  static auto* const pool = new Pool;
  return *pool;
}

bool IsAllocated(const void* descriptor) {
  const MutexLock lock(driver::HandleMutex());
  return ThePool().allocated.contains(descriptor);
}

bool IsMapped(const void* address) {
  const uintptr_t page_size = getpagesize();
  const uintptr_t page = reinterpret_cast<uintptr_t>(address) & -page_size;
  unsigned char is_resident = 0;
  return mincore(reinterpret_cast<void*>(page), 1, &is_resident) == 0 ||
         errno != ENOMEM;
}

}  // namespace

bool IsKind(const void* descriptor, Kind kind) {
  return descriptor != nullptr &&
         (IsAllocated(descriptor) || IsMapped(descriptor)) &&
         std::memcmp(descriptor, &kind, sizeof kind) == 0;
}

void* Allocate() {
  // So that one which was just destroyed stays invalid for a while.
  constexpr size_t kHeldBack = 64;
  const MutexLock lock(driver::HandleMutex());
  Pool& pool = ThePool();
  if (pool.released.size() <= kHeldBack)
    pool.released.push_front(&pool.blocks.emplace_back());
  void* const block = pool.released.front();
  pool.allocated.insert(block);
  pool.released.pop_front();
  return block;
}

bool Release(void* descriptor) {
  const MutexLock lock(driver::HandleMutex());
  Pool& pool = ThePool();
  if (pool.allocated.erase(descriptor) == 0) return false;
  *static_cast<Block*>(descriptor) = {};
  pool.released.push_back(descriptor);
  return true;
}

}  // namespace gpurtc::lt
