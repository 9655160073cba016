#include "ir/llvm_guard.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <exception>
#include <mutex>
#include <span>
#include <string>

#include "llvm/Support/ErrorHandling.h"
#include "support/own_stack.h"

#if __has_feature(address_sanitizer)
#include <sanitizer/common_interface_defs.h>
#endif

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

// Tells AddressSanitizer which stack the thread is on, and returns the last
// one. It would report no leak of what is allocated on a stack unknown to it.
std::span<const std::byte> AnnounceStack(std::span<const std::byte> stack) {
#if __has_feature(address_sanitizer)
  void* frames = nullptr;
  const void* last = nullptr;
  size_t size = 0;
  __sanitizer_start_switch_fiber(&frames, stack.data(), stack.size());
  __sanitizer_finish_switch_fiber(frames, &last, &size);
  stack = {static_cast<const std::byte*>(last), size};
#endif
  return stack;
}

// Whether the work used so much stack that its pages should be freed.
bool WentDeep(const FencedMemory& stack) {
  constexpr size_t kUsualDepth = size_t{8} << 20;
  constexpr size_t kSample = size_t{256} << 10;  // More than any one frame.
  std::array<unsigned char, kSample / 4096> resident = {};
  mincore(stack.end() - kUsualDepth, kSample, resident.data());
  return std::ranges::any_of(resident, [](auto page) { return page & 1; });
}

bool Overflowed(const FencedMemory& stack, const Crash& crash) {
  constexpr ptrdiff_t kNearby = 1 << 20;
  const auto* address = static_cast<const std::byte*>(crash.address);
  return address < stack.begin() && address > stack.begin() - kNearby;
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
      return;
    } catch (const std::exception& error) {
      fatal_reason = error.what();
    }
    // LLVM has no clean-ups for exceptions, so its state is as after a crash.
    AbandonGuardedWork();
  };

  thread_local FencedMemory stack;
  const bool is_outermost = !on_own_stack;
  std::optional<Crash> crash;
  if (!is_outermost) {
    crash = CatchCrash(run);
  } else {
    RETURN_IF_ERROR(stack.Reserve(kStackSize));
    on_own_stack = true;
    const auto callers = AnnounceStack({stack.begin(), stack.size()});
    crash = RunOnStack(stack, run);
    AnnounceStack(callers);
    on_own_stack = false;
  }
  const bool overflowed = crash && Overflowed(stack, *crash);
  if (is_outermost && WentDeep(stack)) stack.Release();

  if (!crash) return status;
  if (overflowed) {
    return MakeError(on_crash,
                     "the limit on nesting (%d MiB of stack) was exceeded",
                     kStackSize >> 20);
  }
  if (crash->signal == 0) {
    return MakeError(on_crash, "The compiler cannot continue: %s",
                     fatal_reason);
  }
  return MakeError(on_crash, "The compiler crashed (%s).",
                   strsignal(crash->signal));
}

}  // namespace gpurtc
