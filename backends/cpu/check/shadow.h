// The recent accesses to each word of the memory that a launch touches.
#ifndef GPURTC_BACKENDS_CPU_CHECK_SHADOW_H_
#define GPURTC_BACKENDS_CPU_CHECK_SHADOW_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <thread>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "backends/cpu/check/memory.h"
#include "backends/cpu/check/page_log.h"
#include "backends/cpu/check/stamp.h"
#include "support/fenced_memory.h"
#include "support/mutex.h"

namespace gpurtc::cpu::check {

using Slot = std::atomic<Stamp>;

// The most accesses that are remembered for a word.
inline constexpr size_t kSlots = 4;

// Starts as zeros. It may have a log at first, then has one slot for each word,
// until some word needs more.
struct Page {
  void lock() {
    while (locked.exchange(true, std::memory_order_acquire)) {
      for (int spins = 0; locked.load(std::memory_order_relaxed); ++spins) {
        if (spins > 1000) std::this_thread::yield();
      }
    }
  }
  void unlock() { locked.store(false, std::memory_order_release); }
  bool IsWide() const {
    return wide.load(std::memory_order_relaxed) != nullptr;
  }
  bool HasLog(uint32_t now) const {
    return log != nullptr && log->phase() == now;
  }

  std::atomic<bool> locked;
  // One more than the grid barriers before its stamps.
  std::atomic<uint32_t> phase;
  PageLog* log;  // It counts until the page's phase has caught up with its own.
  Slot* narrow;
  std::atomic<Slot*> wide;
};

// For each word of a shared variable. It has one slot until it needs more.
struct SharedShadow {
  explicit SharedShadow(uint64_t words);

  // Or the block's last barrier, if the word has been wide since then.
  const LazyArray<Slot> narrow;
  const LazyArray<Slot> wide;
  const LazyArray<Stamp> reader_summaries;  // See Races.
};

// Thread-safe. A method that takes a page needs it locked; `words` is how many
// it covers.
class Shadow {
 public:
  ~Shadow();

  Page* PagesOf(const std::shared_ptr<Allocation>& allocation);

  void StartLog(Page& page, uint32_t phase);
  // Fails if it is as long as a log may be.
  bool GrowLog(Page& page);

  // Gives the page slots, which hold nothing from before `phase`.
  void Renew(Page& page, uint64_t words, uint32_t phase);
  void Widen(Page& page, uint64_t words);

 private:
  // The slots are not cleared. Without memory, the first returns null, and the
  // second unlocks `page` and fails the launch.
  Slot* TryNewSlots(size_t count);
  Slot* NewSlots(Page& page, size_t count);

  Mutex mutex_;
  absl::flat_hash_map<std::shared_ptr<Allocation>, LazyArray<Page>> pages_
      ABSL_GUARDED_BY(mutex_);
  std::vector<std::unique_ptr<FencedMemory>> chunks_ ABSL_GUARDED_BY(mutex_);
  size_t room_ ABSL_GUARDED_BY(mutex_) = 0;  // In the last chunk.
  std::vector<Slot*> spare_
      ABSL_GUARDED_BY(mutex_);  // From whole pages that were widened.
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_SHADOW_H_
