#include "rtc/ir/llvm_guard.h"

#include <cstring>
#include <exception>
#include <mutex>
#include <string>

#include "llvm/Support/ErrorHandling.h"
#include "support/own_stack.h"

namespace gpurtc {
namespace {

// Enough for an expression of 100,000 terms.
constexpr size_t kStackSize = size_t{256} << 20;

thread_local bool on_own_stack = false;
thread_local std::string fatal_reason;

void OnFatalError(void* /*user_data*/, const char* reason, bool /*diagnose*/) {
  if (!InGuardedWork()) return;
  fatal_reason = reason;
  AbandonGuardedWork();
}

}  // namespace

absl::Status RunGuarded(ErrorKind on_crash,
                        absl::FunctionRef<absl::Status()> work) {
  static std::once_flag installed;
  std::call_once(installed, [] {
    llvm::install_fatal_error_handler(OnFatalError);
    llvm::install_bad_alloc_error_handler(OnFatalError);
  });

  absl::Status status;
  const auto run = [&] {
    try {
      status = work();
    } catch (const std::exception& error) {
      OnFatalError(nullptr, error.what(), false);
    }
  };

  std::optional<Crash> crash;
  if (on_own_stack) {
    crash = CatchCrash(run);
  } else {
    thread_local FencedMemory stack;
    RETURN_IF_ERROR(stack.Reserve(kStackSize));
    on_own_stack = true;
    crash = RunOnStack(stack, run);
    on_own_stack = false;
    if (crash) stack.Release();  // An overflow has touched all of it.
  }

  if (!crash) return status;
  if (crash->signal == 0) {
    return MakeError(on_crash, "The compiler cannot continue: %s",
                     fatal_reason);
  }
  return MakeError(
      on_crash,
      "The compiler crashed (%s). The source may be nested too deeply.",
      strsignal(crash->signal));
}

}  // namespace gpurtc
