// What surrounds a running block in either engine: its memory, its host thread
// and its faults.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_BLOCK_RUNTIME_H_
#define GPURTC_BACKENDS_CPU_ENGINE_BLOCK_RUNTIME_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/executable.h"
#include "support/error.h"
#include "support/fenced_memory.h"
#include "support/finding.h"

namespace gpurtc::cpu {

// What a launch needs to know of a kernel, besides its machine code.
struct LoadedKernel {
  std::string name;
  WarpModel warps;
  uint32_t argument_size = 0;
  uint64_t dynamic_shared_offset = 0;
  std::span<const std::byte> constant_memory;
  bool cpu_flushes_subnormals = false;
  // The source of each numbered point at which a thread can be suspended.
  std::vector<SourcePlace> places;
};

struct RunningBlock {
  const LoadedKernel* kernel = nullptr;
  const Launch* launch = nullptr;
  DeviceThreadState state = {};
  std::span<const std::byte> shared_memory;
  std::span<const std::byte> local_memory;  // Its threads' variables.
  void* scheduler = nullptr;                // For the reference engine's calls.
  ErrorKind fault_kind = ErrorKind::kLaunchFailed;
  const char* fault = "crashed";
};

// A block of `launch` that has no place in the grid and no memory yet. Its
// arguments last until this host thread's next call.
absl::StatusOr<RunningBlock> NewBlock(const LoadedKernel& kernel,
                                      const Launch& launch);

absl::Status GiveSharedMemory(RunningBlock& block, FencedMemory& memory);

// The coordinates of a block or a thread, counting with x fastest.
std::array<uint32_t, 3> CoordinatesOf(uint64_t index,
                                      const std::array<uint32_t, 3>& sizes);

// Runs `work` with `block` current, and returns its fault. It gets `stack_size`
// bytes of stack beyond what host functions need, which are the block's local
// memory. A fault runs none of its destructors.
absl::Status RunAsDevice(RunningBlock& block, uint64_t stack_size,
                         absl::FunctionRef<void()> work);

// The rest are for use inside `work`.

RunningBlock& CurrentBlock();
void MakeCurrent(RunningBlock& block);

// Makes RunAsDevice flush standard output when the work ends.
void NotePrinting();

// Ends the work with an error that names the current block.
[[noreturn]] void RaiseFault(ErrorKind kind, const char* what);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_BLOCK_RUNTIME_H_
