// What the reference engine tells whoever watches a launch.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_OBSERVER_H_
#define GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_OBSERVER_H_

#include <cstdint>
#include <span>

#include "backends/cpu/engine/block_runtime.h"
#include "backends/cpu/engine/reference/warp.h"

namespace gpurtc::cpu {

// Follows blocks one after another, in rising order. It may raise a fault, and
// after any fault hears nothing more.
class BlockObserver {
 public:
  virtual ~BlockObserver() = default;

  // The warps stay where they are, from block to block.
  virtual void StartBlock(const RunningBlock& block, std::span<Warp> warps) = 0;
  // Each warp has had a turn.
  virtual void EndRound() = 0;
  virtual void EndBlock() = 0;

  // These come before the threads go on.
  virtual void PassBarrier() = 0;
  virtual void Meet(const Warp& warp, uint64_t group) = 0;
  virtual void ArriveAtNamedBarrier(uint32_t id, const Warp& warp,
                                    uint64_t lanes) = 0;
  virtual void LeaveNamedBarrier(uint32_t id, const Warp& warp,
                                 uint64_t lanes) = 0;
  virtual void ResetNamedBarrier(uint32_t id) = 0;

  // No thread can run. Unless that `is_final`, warp operations then go on with
  // the lanes that are present.
  virtual void Stall(bool is_final) = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_OBSERVER_H_
