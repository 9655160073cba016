// What surrounds a running block in either engine: its memory, its turn on the
// host thread and its faults.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_BLOCK_RUNTIME_H_
#define GPURTC_BACKENDS_CPU_ENGINE_BLOCK_RUNTIME_H_

#include <cstdint>
#include <span>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/executable.h"
#include "support/error.h"

namespace gpurtc::cpu {

struct KernelFrame {
  std::string name;
  uint32_t argument_size = 0;
  uint64_t dynamic_shared_offset = 0;
  std::span<const std::byte> constant_memory;
  bool cpu_flushes_subnormals = false;
};

struct RunningBlock {
  const KernelFrame* kernel = nullptr;
  const Launch* launch = nullptr;
  ThreadState state = {};
  // Tells apart the blocks that take turns in one call of RunEachBlock.
  size_t resident_index = 0;
  std::span<const std::byte> shared_memory;
  std::span<const std::byte> local_memory;  // Its threads' stacks.
  void* scheduler = nullptr;                // The reference engine's.
  uint64_t grid_barrier_visits = 0;
  bool printed = false;
  ErrorKind fault_kind = ErrorKind::kLaunchFailed;
  const char* fault = "crashed";
};

// Calls `run` for each block, as KernelCode::RunBlocks describes. It gets
// `stack_size` bytes of stack beyond what host functions need.
absl::Status RunEachBlock(const KernelFrame& kernel, const Launch& launch,
                          uint64_t first, uint64_t last, uint64_t stack_size,
                          absl::FunctionRef<void(RunningBlock&)> run);

// The rest is for use inside `run`.

RunningBlock& CurrentBlock();

// In a cooperative launch, lets the range's other blocks have a turn.
void YieldToOtherBlocks();

// Ends the current block, and the rest of its range.
[[noreturn]] void RaiseFault(ErrorKind kind, const char* what);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_BLOCK_RUNTIME_H_
