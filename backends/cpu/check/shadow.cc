#include "backends/cpu/check/shadow.h"

#include <sys/mman.h>

#include <cstring>

#include "backends/cpu/engine/block_runtime.h"
#include "support/mutex.h"

namespace gpurtc::cpu::check {
namespace {

constexpr size_t kChunkSize = size_t{8} << 20;

// In bytes. The longest takes as much as a wide page.
constexpr size_t kShortestLog = 2048;
constexpr size_t kLogGrowth = 4;
constexpr size_t kLongestLog = kPageWords * kSlots * sizeof(Slot);

// New pages cost more than checking them, so launches hand their chunks on.
struct ChunkPool {
  static ChunkPool& Get() {
    static auto* const pool = new ChunkPool;
    return *pool;
  }

  std::unique_ptr<FencedMemory> Take() {
    const MutexLock lock(mutex);
    if (!chunks.empty()) {
      auto chunk = std::move(chunks.back());
      chunks.pop_back();
      return chunk;
    }
    auto chunk = std::make_unique<FencedMemory>();
    if (!chunk->Reserve(kChunkSize).ok()) return nullptr;
    // A program with little memory makes do with the first, in small pages.
    if (made++ != 0) madvise(chunk->begin(), kChunkSize, MADV_HUGEPAGE);
    return chunk;
  }

  Mutex mutex;
  std::vector<std::unique_ptr<FencedMemory>> chunks ABSL_GUARDED_BY(mutex);
  size_t made ABSL_GUARDED_BY(mutex) = 0;
};

[[noreturn]] void RunOutOfMemory() {
  RaiseFault(ErrorKind::kOutOfMemory, "cannot be checked in the host's memory");
}

Slot* Cleared(Slot* slots, size_t count) {
  std::memset(static_cast<void*>(slots), 0, count * sizeof(Slot));
  return slots;
}

}  // namespace

SharedShadow::SharedShadow(uint64_t words)
    : narrow(MakeLazyArray<Slot>(words)),
      wide(MakeLazyArray<Slot>(words * kSlots)),
      reader_summaries(MakeLazyArray<Stamp>(words)) {
  if (narrow == nullptr || wide == nullptr || reader_summaries == nullptr)
    RunOutOfMemory();
}

Shadow::~Shadow() {
  ChunkPool& pool = ChunkPool::Get();
  const MutexLock lock(pool.mutex);
  std::move(chunks_.rbegin(), chunks_.rend(), std::back_inserter(pool.chunks));
}

// RunOutOfMemory does not unwind, so no lock may be held when it is called.
Page* Shadow::PagesOf(const std::shared_ptr<Allocation>& allocation) {
  {
    const MutexLock lock(mutex_);
    LazyArray<Page>& pages = pages_[allocation];
    if (pages == nullptr)
      pages = MakeLazyArray<Page>(allocation->size / kPageSize + 2);
    if (pages != nullptr) return pages.get();
  }
  RunOutOfMemory();
}

Slot* Shadow::TryNewSlots(size_t count) {
  const MutexLock lock(mutex_);
  if (count == kPageWords && !spare_.empty()) {
    Slot* const slots = spare_.back();
    spare_.pop_back();
    return slots;
  }
  if (room_ < count) {
    std::unique_ptr<FencedMemory> chunk = ChunkPool::Get().Take();
    if (chunk == nullptr) return nullptr;
    chunks_.push_back(std::move(chunk));
    room_ = kChunkSize / sizeof(Slot);
  }
  Slot* const slots =
      reinterpret_cast<Slot*>(chunks_.back()->begin() + kChunkSize) - room_;
  room_ -= count;
  return slots;
}

Slot* Shadow::NewSlots(Page& page, size_t count) {
  if (Slot* const slots = TryNewSlots(count)) return slots;
  page.unlock();
  RunOutOfMemory();
}

void Shadow::StartLog(Page& page, uint32_t phase) {
  const size_t bytes = page.log != nullptr ? page.log->bytes() : kShortestLog;
  void* const memory = page.log != nullptr
                           ? static_cast<void*>(page.log)
                           : NewSlots(page, bytes / sizeof(Slot));
  page.log = new (memory) PageLog(phase, bytes);
}

bool Shadow::GrowLog(Page& page) {
  const size_t bytes = page.log->bytes();
  if (bytes >= kLongestLog) return false;
  void* const memory = NewSlots(page, kLogGrowth * bytes / sizeof(Slot));
  page.log = static_cast<PageLog*>(std::memcpy(memory, page.log, bytes));
  page.log->Resize(kLogGrowth * bytes);
  return true;
}

void Shadow::Renew(Page& page, uint64_t words, uint32_t phase) {
  if (Slot* const wide = page.wide.load(std::memory_order_relaxed)) {
    Cleared(wide, words * kSlots);
  } else {
    page.narrow = Cleared(
        page.narrow != nullptr ? page.narrow : NewSlots(page, words), words);
  }
  page.phase.store(phase, std::memory_order_release);
}

void Shadow::Widen(Page& page, uint64_t words) {
  constexpr auto kRelaxed = std::memory_order_relaxed;
  Slot* const wide = Cleared(NewSlots(page, words * kSlots), words * kSlots);
  for (uint64_t word = 0; word < words; ++word)
    wide[word * kSlots].store(page.narrow[word].load(kRelaxed), kRelaxed);
  page.wide.store(wide, std::memory_order_release);
  const MutexLock lock(mutex_);
  if (words == kPageWords) spare_.push_back(page.narrow);
}

}  // namespace gpurtc::cpu::check
