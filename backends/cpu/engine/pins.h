// Keeps LLVM, which optimises for one thread, from changing the order in which
// the lanes of a warp access memory.
//
// A *pin* is a call that does nothing. While a module has them:
//  - No value of common memory is assumed to be the same after a store to it.
//  - No load sinks into a branch.
//  - No block that accesses common memory, or where lanes rejoin after doing
//    so, is copied into the branches before it. That would let a lane run
//    ahead, or release its lock only once the others stop asking for it.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_PINS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_PINS_H_

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

void AddPins(llvm::Module& module);
void RemovePins(llvm::Module& module);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_PINS_H_
