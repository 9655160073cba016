// To catch a crash we need our filter first in line for its signal, that signal
// unblocked, and a stack for the handler. The host may undo each at any time,
// and only a system call can tell. Eight of them would cost several times what
// a small launch does. So only the action for SIGSEGV, which every handler of
// crashes sets, is checked each time. The rest is checked when that action has
// changed, or when the thread's last check is kCheckPeriod old.

// The fortified longjmp refuses to leave one stack for another.
#undef _FORTIFY_SOURCE

#include "support/crash_guard.h"

#include <pthread.h>

#include <chrono>
#include <csetjmp>
#include <csignal>
#include <utility>

#include "support/signal_chain.h"

namespace gpurtc {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kCrashSignals[] = {SIGSEGV, SIGBUS,  SIGILL,
                                 SIGFPE,  SIGTRAP, SIGABRT};
constexpr auto kCheckPeriod = std::chrono::microseconds(100);
constexpr size_t kSignalStackSize = size_t{64} << 10;

// ThreadSanitizer runs a handler with every signal blocked, whatever it asked.
constexpr bool kHandlerBlocksSignals = __has_feature(thread_sanitizer);

struct Guard {
  sigjmp_buf landing;
  Crash crash;
};

// It has no destructor, since static destructors may still run kernels.
struct GuardState {
  Guard* innermost_guard = nullptr;
  int batches = 0;
  bool is_prepared = false;  // In the present outermost batch.
  Clock::time_point next_check;
  // Set permanently once the thread is seen to block one of kCrashSignals.
  bool blocks_crashes = false;
  sigset_t unblocked = {};  // By us, until the batch ends.
  std::byte* signal_stack = nullptr;
};

thread_local constinit GuardState state;

bool CatchSignal(int signal, siginfo_t* info, void* context) {
  Guard* const guard = state.innermost_guard;
  if (guard == nullptr || info->si_code == SI_USER) return false;
  guard->crash = {.signal = signal, .address = info->si_addr};
  RestoreSignalMask(context);
  siglongjmp(guard->landing, 1);
}

void PutFiltersFirst() {
  for (const int signal : kCrashSignals) PutFilterFirst(signal, CatchSignal);
}

// Linux ends a process whose thread faults with that signal blocked.
void UnblockCrashSignals() {
  sigset_t crashes, blocked;
  sigemptyset(&crashes);
  for (const int signal : kCrashSignals) sigaddset(&crashes, signal);
  pthread_sigmask(SIG_UNBLOCK, &crashes, &blocked);
  sigandset(&blocked, &blocked, &crashes);
  if (sigisemptyset(&blocked) != 0) return;
  sigorset(&state.unblocked, &state.unblocked, &blocked);
  state.blocks_crashes = true;
}

struct SignalStackOwner {
  ~SignalStackOwner() {
    stack_t stack = {};
    sigaltstack(nullptr, &stack);
    if (stack.ss_sp == state.signal_stack) {
      stack.ss_flags = SS_DISABLE;
      sigaltstack(&stack, nullptr);
    }
    delete[] std::exchange(state.signal_stack, nullptr);
  }
};

// Gives the handler somewhere to run when the thread's own stack is full.
void ProvideSignalStack() {
  stack_t stack = {};
  sigaltstack(nullptr, &stack);
  if ((stack.ss_flags & SS_DISABLE) == 0) return;
  thread_local const SignalStackOwner owner;
  if (state.signal_stack == nullptr)
    state.signal_stack = new std::byte[kSignalStackSize];
  stack = {
      .ss_sp = state.signal_stack, .ss_flags = 0, .ss_size = kSignalStackSize};
  sigaltstack(&stack, nullptr);
}

void Prepare() {
  const Clock::time_point now = Clock::now();
  const bool is_due = now >= state.next_check;
  if (std::exchange(state.is_prepared, true) && !is_due) return;
  if (is_due || PutFilterFirst(SIGSEGV, CatchSignal)) {
    state.next_check = now + kCheckPeriod;
    PutFiltersFirst();
    ProvideSignalStack();
    UnblockCrashSignals();
  } else if (state.blocks_crashes) {
    UnblockCrashSignals();
  }
}

}  // namespace

CrashBatch::CrashBatch() { ++state.batches; }

CrashBatch::~CrashBatch() {
  if (--state.batches > 0) return;
  state.is_prepared = false;
  if (!state.blocks_crashes || sigisemptyset(&state.unblocked) != 0) return;
  pthread_sigmask(SIG_BLOCK, &state.unblocked, nullptr);
  sigemptyset(&state.unblocked);
}

void ReclaimCrashSignals() {
  if (PutFilterFirst(SIGSEGV, CatchSignal)) PutFiltersFirst();
}

std::optional<Crash> CatchCrash(absl::FunctionRef<void()> work) {
  const CrashBatch batch;
  Prepare();

  Guard guard;
  Guard* const outer = std::exchange(state.innermost_guard, &guard);
  if (sigsetjmp(guard.landing, kHandlerBlocksSignals) != 0) {
    state.innermost_guard = outer;
    return guard.crash;
  }
  work();
  state.innermost_guard = outer;
  return std::nullopt;
}

bool InGuardedWork() { return state.innermost_guard != nullptr; }

void AbandonGuardedWork() { siglongjmp(state.innermost_guard->landing, 1); }

}  // namespace gpurtc
