// Follows values that come from unwritten shared memory and local variables,
// and reports one only when it can reach a result: memory beyond the block, an
// address that is written, an atomic, a call, or a branch with effects.
#ifndef GPURTC_BACKENDS_CPU_CHECK_UNWRITTEN_HOOKS_H_
#define GPURTC_BACKENDS_CPU_CHECK_UNWRITTEN_HOOKS_H_

#include "backends/cpu/check/hook_builder.h"

namespace gpurtc::cpu::check {

// Gives each local variable first contents that can be recognised later. Call
// it before any is put in a register.
void MarkUnwrittenLocals(llvm::Function& function);

// Adds the code that computes and tests origins, and removes those marks. Call
// it between HookAccesses and AddProvenance.
void HookUnwrittenValues(llvm::Function& function, HookBuilder& hooks);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_UNWRITTEN_HOOKS_H_
