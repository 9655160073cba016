#ifndef GPURTC_BACKENDS_CPU_ENGINE_GPU_SEMANTICS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_GPU_SEMANTICS_H_

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// Spells out what a GPU does where a CPU would differ or LLVM would assume:
// division by zero, oversized shifts, flushed subnormals, and misaligned
// volatile or atomic accesses.
void ApplyGpuSemantics(llvm::Function& function);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_GPU_SEMANTICS_H_
