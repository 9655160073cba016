// Acts on the notes that device code leaves for the checker (ir/operations.h).
#ifndef GPURTC_BACKENDS_CPU_CHECK_NOTE_HOOKS_H_
#define GPURTC_BACKENDS_CPU_CHECK_NOTE_HOOKS_H_

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu::check {

// A matrix load or store waits for the warp's lanes, as a vote does, but is no
// __syncwarp. Call it before anything is hooked.
void WeakenMatrixSyncs(llvm::Function& function);

// Tells the hooks of atomics and fences their scopes, hooks asynchronous copies
// and their waits, and erases the notes. Call it after AddProvenance.
void HookNotes(llvm::Function& function);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_NOTE_HOOKS_H_
