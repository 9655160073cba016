// Runs blocks that may wait, several at a time on one host thread: a *worker*.
//
// The worker gives turns to its resident blocks, round-robin. It starts more
// only while none makes progress, and then doubles their number, so that a grid
// meets at a barrier in time linear in its size.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_RESIDENT_BLOCKS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_RESIDENT_BLOCKS_H_

#include <cstdint>
#include <memory>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "backends/cpu/engine/scheduling/block_scheduler.h"

namespace gpurtc::cpu {

// What an engine needs to run a block.
struct BlockRecipe {
  uint64_t stack_size = 0;   // As for RunAsDevice.
  uint64_t memory_size = 0;  // For the state of the block's threads.
  absl::FunctionRef<std::unique_ptr<BlockScheduler>(
      const RunningBlock& block, std::span<std::byte> memory)>
      make_scheduler;
};

// As KernelCode::RunBlocks. A deadlock is a fault.
absl::Status RunResidentBlocks(const LoadedKernel& kernel, const Launch& launch,
                               Grid& grid, const BlockRecipe& recipe);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_SCHEDULING_RESIDENT_BLOCKS_H_
