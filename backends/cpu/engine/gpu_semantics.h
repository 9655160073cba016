#ifndef GPURTC_BACKENDS_CPU_ENGINE_GPU_SEMANTICS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_GPU_SEMANTICS_H_

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// Makes explicit what a GPU does where a CPU would differ or LLVM would assume:
// division by zero, flushed subnormals, and faults on misaligned volatile or
// atomic accesses. The checker tests alignment itself, and clears
// `checks_alignment`.
void ApplyGpuSemantics(llvm::Module& module, bool checks_alignment = true);

// Leaves flushing to the CPU's own mode, which costs nothing, if the kernel
// flushes and computes no doubles: that mode would flush them too.
void PreferFlushingInHardware(llvm::Function& kernel);

// Whether the module must run in that mode.
bool FlushesInHardware(const llvm::Module& module);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_GPU_SEMANTICS_H_
