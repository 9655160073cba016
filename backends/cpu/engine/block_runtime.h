// What surrounds a running block in either engine: its memory, its faults and
// the host functions that it calls.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_BLOCK_RUNTIME_H_
#define GPURTC_BACKENDS_CPU_ENGINE_BLOCK_RUNTIME_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/executable.h"
#include "backends/cpu/engine/jit.h"
#include "support/error.h"

namespace gpurtc::cpu {

struct KernelFrame {
  std::string name;
  uint32_t argument_size = 0;
  uint64_t dynamic_shared_offset = 0;
  bool cpu_flushes_subnormals = false;
};

// Calls `run` for each block, as KernelCode::RunBlocks describes. It gets
// `stack_size` bytes of stack beyond what host functions need.
absl::Status RunEachBlock(const KernelFrame& kernel, const Launch& launch,
                          uint64_t first, uint64_t last, uint64_t stack_size,
                          absl::FunctionRef<void(const ThreadState&)> run);

// Ends the block that this thread is running, and the rest of its range.
[[noreturn]] void RaiseFault(ErrorKind kind, const char* what);

void AddRuntimeSymbols(SymbolTable& symbols);

template <typename Function>
void* SymbolAddress(Function* function) {
  return reinterpret_cast<void*>(function);
}

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_BLOCK_RUNTIME_H_
