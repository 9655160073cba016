// What a block's scheduler tells whoever watches a launch.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_OBSERVER_H_
#define GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_OBSERVER_H_

#include <cstdint>
#include <span>

#include "backends/cpu/engine/block_runtime.h"
#include "backends/cpu/engine/scheduling/warp.h"

namespace gpurtc::cpu {

// Observes blocks one after another, in rising order. It may raise a fault, and
// is not called after any fault.
class BlockObserver {
 public:
  virtual ~BlockObserver() = default;

  // The warps keep their addresses from block to block. Straight vector code
  // passes none, and makes no other call.
  virtual void StartBlock(const RunningBlock& block, std::span<Warp> warps) = 0;
  // What generated code finds in DeviceThreadState::checker. The records are an
  // array.
  virtual void* RecordOf(uint32_t thread) = 0;
  // Whether its hooks have changed memory since this was last asked.
  virtual bool TakeProgress() = 0;

  // These are called before the waiting threads go on.
  virtual void PassBarrier() = 0;
  // After PassBarrier, if that was the grid's. `passed` counts those.
  virtual void PassGridBarrier(uint64_t passed) = 0;
  // Lanes in lock step have finished their accesses so far.
  virtual void Step(const Warp& warp) = 0;
  virtual void Meet(const Warp& warp, uint64_t group) = 0;
  virtual void ArriveAtNamedBarrier(uint32_t id, const Warp& warp,
                                    uint64_t lanes) = 0;
  virtual void LeaveNamedBarrier(uint32_t id, const Warp& warp,
                                 uint64_t lanes) = 0;
  virtual void ResetNamedBarrier(uint32_t id) = 0;

  // Lanes wait in a warp operation for others that cannot come. Those in lock
  // step then go on without them.
  virtual void Stall(const Warp& warp) = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_OBSERVER_H_
