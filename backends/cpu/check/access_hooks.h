// Routes a function's memory accesses through the checker.
#ifndef GPURTC_BACKENDS_CPU_CHECK_ACCESS_HOOKS_H_
#define GPURTC_BACKENDS_CPU_CHECK_ACCESS_HOOKS_H_

#include <span>

#include "backends/cpu/check/hook_builder.h"

namespace gpurtc::cpu::check {

// Copies, and accesses to local variables. Call it before those are split into
// registers, which would drop a wrong index and make padding look like data.
void HookAggregates(llvm::Function& function, HookBuilder& hooks);

// The rest of `instructions`, which are the function's own, with its fences
// and its calls of malloc and free.
void HookAccesses(llvm::Function& function,
                  std::span<llvm::Instruction* const> instructions,
                  HookBuilder& hooks);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_ACCESS_HOOKS_H_
