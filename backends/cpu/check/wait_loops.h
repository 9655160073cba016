// Finds the loops in which a thread waits for another.
#ifndef GPURTC_BACKENDS_CPU_CHECK_WAIT_LOOPS_H_
#define GPURTC_BACKENDS_CPU_CHECK_WAIT_LOOPS_H_

#include "backends/cpu/check/hook_builder.h"

namespace gpurtc::cpu::check {

// Makes a thread say so, and yield, each time that it goes round a loop which
// will go on for ever unless memory changes.
void HookWaitLoops(llvm::Function& function, HookBuilder& hooks);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_WAIT_LOOPS_H_
