// The fortified longjmp refuses to leave one stack for another.
#undef _FORTIFY_SOURCE

#include "support/crash_guard.h"

#include <array>
#include <csetjmp>
#include <csignal>
#include <mutex>
#include <vector>

namespace gpurtc {
namespace {

// ThreadSanitizer runs a handler with every signal blocked, whatever it asked.
constexpr bool kHandlerBlocksSignals = __has_feature(thread_sanitizer);

struct Guard {
  sigjmp_buf landing;
  Crash crash;
};

thread_local Guard* innermost_guard = nullptr;

std::array<struct sigaction, NSIG> previous_actions;

void ForwardSignal(int signal, siginfo_t* info, void* context) {
  const struct sigaction& previous = previous_actions[signal];
  if (previous.sa_handler == SIG_IGN && info->si_code <= 0) return;
  if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  } else if ((previous.sa_flags & SA_SIGINFO) != 0) {
    previous.sa_sigaction(signal, info, context);
  } else {
    previous.sa_handler(signal);
  }
}

void HandleSignal(int signal, siginfo_t* info, void* context) {
  if (innermost_guard == nullptr || info->si_code == SI_USER) {
    ForwardSignal(signal, info, context);
    return;
  }
  innermost_guard->crash = {.signal = signal, .address = info->si_addr};
  siglongjmp(innermost_guard->landing, 1);
}

void InstallHandlers() {
  struct sigaction action = {};
  action.sa_sigaction = HandleSignal;
  // SA_NODEFER spares each guard from saving and restoring the signal mask.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT}) {
    sigaction(signal, &action, &previous_actions[signal]);
  }
}

// Gives the handler somewhere to run when the thread's own stack is full.
class SignalStack {
 public:
  SignalStack() {
    stack_t stack = {};
    sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) == 0) return;
    memory_.resize(kSize);
    stack = {.ss_sp = memory_.data(), .ss_flags = 0, .ss_size = kSize};
    sigaltstack(&stack, nullptr);
  }

  ~SignalStack() {
    stack_t stack = {};
    sigaltstack(nullptr, &stack);
    if (memory_.empty() || stack.ss_sp != memory_.data()) return;
    stack.ss_flags = SS_DISABLE;
    sigaltstack(&stack, nullptr);
  }

 private:
  static constexpr size_t kSize = size_t{64} << 10;
  std::vector<std::byte> memory_;
};

}  // namespace

std::optional<Crash> CatchCrash(absl::FunctionRef<void()> work) {
  static std::once_flag installed;
  std::call_once(installed, InstallHandlers);
  thread_local const SignalStack signal_stack;

  Guard guard;
  Guard* const outer = innermost_guard;
  innermost_guard = &guard;
  if (sigsetjmp(guard.landing, kHandlerBlocksSignals) != 0) {
    innermost_guard = outer;
    return guard.crash;
  }
  work();
  innermost_guard = outer;
  return std::nullopt;
}

bool InGuardedWork() { return innermost_guard != nullptr; }

void AbandonGuardedWork() { siglongjmp(innermost_guard->landing, 1); }

}  // namespace gpurtc
