// The vector engine: whole-function vectorisation of a kernel.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_VECTORIZE_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_VECTORIZE_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/cpu/engine/block_runtime.h"
#include "backends/cpu/engine/executable.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet_plan.h"

namespace gpurtc::cpu {

// Whether these functions can tell which threads share a warp.
bool ObservesWarps(const std::vector<const llvm::Function*>& functions);

struct Vectorized {
  uint64_t stack_size = 0;
  uint32_t width = 0;
};

// Makes the entry of an extracted kernel run a whole block. Fails with
// kNotSupported, saying why, for a kernel whose meaning would change.
absl::StatusOr<Vectorized> Vectorize(llvm::Module& module,
                                     const PacketPlan& widest,
                                     llvm::TargetMachine& machine);

std::unique_ptr<KernelCode> MakeVectorKernel(KernelFrame frame, void* entry,
                                             uint64_t stack_size);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_VECTORIZE_H_
