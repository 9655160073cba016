// Survives a crash in code that we run on someone else's behalf.
#ifndef GPURTC_SUPPORT_CRASH_GUARD_H_
#define GPURTC_SUPPORT_CRASH_GUARD_H_

#include <cstddef>
#include <optional>

#include "absl/functional/function_ref.h"

namespace gpurtc {

struct Crash {
  int signal = 0;           // 0 if the work called AbandonGuardedWork.
  void* address = nullptr;  // What a memory fault touched.
};

// Runs `work` on this thread. If it raises SIGSEGV, SIGBUS, SIGILL, SIGFPE,
// SIGTRAP or SIGABRT (stack overflow included), it is abandoned with no
// destructors run. Signals raised elsewhere go to the previous handler. Calls
// may nest, and make no system call after a thread's first.
std::optional<Crash> CatchCrash(absl::FunctionRef<void()> work);

// Whether this thread is inside CatchCrash.
bool InGuardedWork();

// Returns from this thread's innermost CatchCrash.
[[noreturn]] void AbandonGuardedWork();

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_CRASH_GUARD_H_
