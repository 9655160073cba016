// Keeps an instruction together with the hooks around it, in vector code.
#ifndef GPURTC_BACKENDS_CPU_CHECK_HOOK_GROUPS_H_
#define GPURTC_BACKENDS_CPU_CHECK_HOOK_GROUPS_H_

#include "absl/status/status.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu::check {

// The hooks of an atomic or a printf expect no other thread to run between
// them. This moves each such group into a function, which is called for one
// lane at a time. Atomics that need no record go round theirs.
absl::Status GroupHooks(llvm::Function& kernel);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_HOOK_GROUPS_H_
