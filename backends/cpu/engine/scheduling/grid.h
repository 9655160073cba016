// The blocks of a launch, as the host threads that run them share them out.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_GRID_H_
#define GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_GRID_H_

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <utility>

namespace gpurtc::cpu {

// Blocks are numbered with x fastest, and start in rising order. A block is
// *resident* from its start to its end. Thread-safe.
class Grid {
 public:
  // Blocks [first, last), for up to `workers` threads.
  Grid(uint64_t first, uint64_t last, uint64_t most_resident = UINT64_MAX,
       uint64_t workers = 1)
      : first_(first),
        size_(last - first),
        most_resident_(std::min(most_resident, size_)),
        workers_(workers) {}

  uint64_t most_resident() const { return most_resident_; }
  uint64_t workers() const { return workers_; }
  uint64_t NotStarted() const { return size_ - started_; }
  bool CanStart() const { return CanStartAfter(started_); }

  std::optional<uint64_t> StartBlock() {
    for (uint64_t started = started_; CanStartAfter(started);) {
      if (started_.compare_exchange_weak(started, started + 1))
        return first_ + started;
    }
    return std::nullopt;
  }

  // For blocks that never wait for each other, and so need not be counted.
  std::pair<uint64_t, uint64_t> StartAll() {
    return {first_ + started_.exchange(size_), first_ + size_};
  }

  // `barrier_visits` is how often the block came to the grid's barrier. No
  // later visit can then complete.
  void EndBlock(uint64_t barrier_visits) {
    last_visit_.store(barrier_visits, std::memory_order_release);
    ++ended_;
  }

  // The grid's barrier. Each block numbers its own visits from 1.
  void Arrive() { ++arrivals_; }
  bool AllArrivedAt(uint64_t visit) const { return arrivals_ >= visit * size_; }
  bool SomeEndedBefore(uint64_t visit) const { return last_visit_ < visit; }

 private:
  bool CanStartAfter(uint64_t started) const {
    return started < size_ && started < ended_ + most_resident_;
  }

  const uint64_t first_;
  const uint64_t size_;
  const uint64_t most_resident_;
  const uint64_t workers_;
  std::atomic<uint64_t> started_ = 0;
  std::atomic<uint64_t> ended_ = 0;
  std::atomic<uint64_t> arrivals_ = 0;
  std::atomic<uint64_t> last_visit_ = UINT64_MAX;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_GRID_H_
