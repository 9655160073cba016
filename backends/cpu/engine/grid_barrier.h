// Where the blocks of a cooperative launch wait for each other.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_GRID_BARRIER_H_
#define GPURTC_BACKENDS_CPU_ENGINE_GRID_BARRIER_H_

#include <atomic>
#include <cstdint>

namespace gpurtc::cpu {

// Each block numbers its own visits from 1. Thread-safe.
class GridBarrier {
 public:
  explicit GridBarrier(uint64_t blocks) : blocks_(blocks) {}

  void Arrive() { ++arrivals_; }
  bool AllMade(uint64_t visit) const { return arrivals_ >= visit * blocks_; }

  // Blocks pass each visit together, so all that end have made as many.
  void EndBlock(uint64_t visits) { last_visit_ = visits; }
  bool SomeEndedBefore(uint64_t visit) const { return last_visit_ < visit; }

 private:
  uint64_t blocks_;
  std::atomic<uint64_t> arrivals_ = 0;
  std::atomic<uint64_t> last_visit_ = UINT64_MAX;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_GRID_BARRIER_H_
