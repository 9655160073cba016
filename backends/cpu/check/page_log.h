// The accesses to a page of global memory, for as long as none can race.
//
// Most pages are read, or are written once, by warps whose lanes' accesses lie
// end to end. The log keeps one entry for each such run, where slots would take
// a stamp for each word, and a bit for each byte shows whether a new run meets
// an old one. The first that may conflict turns the entries into stamps.
#ifndef GPURTC_BACKENDS_CPU_CHECK_PAGE_LOG_H_
#define GPURTC_BACKENDS_CPU_CHECK_PAGE_LOG_H_

#include <array>
#include <cstdint>
#include <span>

#include "backends/cpu/check/stamp.h"
#include "backends/cpu/check/written_bytes.h"

namespace gpurtc::cpu::check {

inline constexpr uint64_t kPageWords = 1024;
inline constexpr uint64_t kPageSize = kPageWords * kWordSize;

// Its entries follow it in memory.
class PageLog {
 public:
  // Plain reads or writes by consecutive threads.
  struct Entry {
    Stamp stamp;  // Of the first thread, with no bytes.
    uint16_t offset;
    uint16_t size;  // Of each thread's access.
    uint16_t lanes;
    bool is_alone = false;  // No earlier entry has any of its bytes.
  };

  // `bytes` is the room for it and its entries.
  PageLog(uint32_t phase, size_t bytes) : phase_(phase) { Resize(bytes); }

  uint32_t phase() const { return phase_; }
  size_t bytes() const { return sizeof *this + capacity_ * sizeof(Entry); }
  bool IsFull() const { return count_ == capacity_; }
  std::span<Entry> entries() {
    return {reinterpret_cast<Entry*>(this + 1), count_};
  }

  void Resize(size_t bytes) {
    capacity_ = (bytes - sizeof *this) / sizeof(Entry);
  }

  // It is not full. Fails and does nothing if `entry` may race with another.
  [[gnu::always_inline]] bool Add(Entry entry, const StampLayout& layout) {
    const bool writes = UseOf(entry.stamp) == Use::kWrite;
    const auto for_each_line = [&](auto visit) {
      ForEachLine(entry.offset, entry.size * entry.lanes, visit);
    };
    uint64_t read = 0;
    uint64_t written = 0;
    for_each_line([&](uint64_t line, uint64_t bytes) {
      read |= lines_[line].read & bytes;
      written |= lines_[line].written & bytes;
    });
    entry.is_alone = (read | written) == 0;
    if (entry.is_alone || (!writes && written == 0)) {
      ++count_;
    } else {
      // As in `x[i] += y`, the same threads may come back at once.
      const Entry& last = entries().back();
      const Stamp differences = last.stamp ^ entry.stamp;
      if (!last.is_alone || last.offset != entry.offset ||
          last.size != entry.size || last.lanes != entry.lanes ||
          (differences & layout.OwnerBits()) != 0)
        return false;
      if (!writes) return differences >> layout.thread_shift == 0;
      entry.is_alone = true;
    }
    entries().back() = entry;
    for_each_line([&](uint64_t line, uint64_t bytes) {
      (writes ? lines_[line].written : lines_[line].read) |= bytes;
    });
    return true;
  }

 private:
  struct Line {
    uint64_t read = 0;
    uint64_t written = 0;
  };

  uint32_t phase_;
  uint16_t count_ = 0;
  uint16_t capacity_ = 0;
  std::array<Line, kPageSize / kLineSize> lines_ = {};
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_PAGE_LOG_H_
