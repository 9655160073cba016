// Runs work in conditions that do not depend on the calling thread.
#ifndef GPURTC_SUPPORT_OWN_STACK_H_
#define GPURTC_SUPPORT_OWN_STACK_H_

#include <optional>

#include "absl/functional/function_ref.h"
#include "support/crash_guard.h"
#include "support/fenced_memory.h"

namespace gpurtc {

// CatchCrash, on `stack` and in the default floating-point mode. The caller's
// mode is restored however the work ends.
std::optional<Crash> RunOnStack(const FencedMemory& stack,
                                absl::FunctionRef<void()> work);

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_OWN_STACK_H_
