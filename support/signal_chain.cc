// A host may save our handler when it installs its own, and later call it or
// put it back. If we had one handler, which passed signals to whichever action
// it displaced last, the two would call each other for ever, or we would call a
// handler that the host had removed. So each displaced action gets a handler of
// its own, called a front, which behaves as that action but for the filter.
#include "support/signal_chain.h"

#include <pthread.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

namespace gpurtc {
namespace {

using Action = struct sigaction;

// A host that has more distinct actions keeps the later ones to itself.
constexpr size_t kMostFronts = 256;
constexpr int kFrontFlags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;

// Constant once `filter` is set.
struct Front {
  std::atomic<SignalFilter> filter;
  Action displaced;
};

std::array<Front, kMostFronts> fronts;
std::atomic<size_t> fronts_taken = 0;
std::array<std::atomic<SignalFilter>, NSIG> second_filters;

[[gnu::noinline]] void Dispatch(const Front& front, int signal, siginfo_t* info,
                                void* context) {
  if (front.filter.load()(signal, info, context)) return;
  const SignalFilter second = second_filters[signal];
  if (second != nullptr && second(signal, info, context)) return;
  const Action& action = front.displaced;
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    // The default for SIGURG is to ignore it. A fault cannot be ignored.
    if (signal == SIGURG) return;
    if (action.sa_handler == SIG_IGN && info->si_code <= 0) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return;
  }
  if ((action.sa_flags & SA_RESETHAND) != 0) std::signal(signal, SIG_DFL);
  if ((action.sa_flags & SA_SIGINFO) != 0) {
    action.sa_sigaction(signal, info, context);
  } else {
    action.sa_handler(signal);
  }
}

template <size_t kIndex>
void Handle(int signal, siginfo_t* info, void* context) {
  Dispatch(fronts[kIndex], signal, info, context);
}

constexpr auto kHandlers =
    []<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return std::array{&Handle<kIndex>...};
    }(std::make_index_sequence<kMostFronts>());

// This and the next return kMostFronts or more if there is none.
size_t FrontIn(const Action& action) {
  return std::ranges::find(kHandlers, action.sa_sigaction) - kHandlers.begin();
}

bool AreAlike(const Action& a, const Action& b) {
  if (a.sa_handler != b.sa_handler || a.sa_flags != b.sa_flags) return false;
  for (int signal = 1; signal < NSIG; ++signal) {
    if (sigismember(&a.sa_mask, signal) != sigismember(&b.sa_mask, signal))
      return false;
  }
  return true;
}

size_t FindOrMakeFront(const Action& action, SignalFilter filter) {
  if (const size_t own = FrontIn(action); own < kMostFronts) return own;
  for (size_t index = 0; index < kMostFronts; ++index) {
    if (fronts[index].filter == filter &&
        AreAlike(fronts[index].displaced, action))
      return index;
  }
  const size_t index = fronts_taken++;
  if (index < kMostFronts) {
    fronts[index].displaced = action;
    fronts[index].filter = filter;
  }
  return index;
}

// It has the action's mask, so that the kernel blocks what the host expects.
Action WithFilter(const Action& action, SignalFilter filter) {
  const size_t index = FindOrMakeFront(action, filter);
  if (index >= kMostFronts) return action;
  Action filtered = fronts[index].displaced;
  filtered.sa_sigaction = kHandlers[index];
  filtered.sa_flags =
      (filtered.sa_flags | kFrontFlags) & ~static_cast<int>(SA_RESETHAND);
  return filtered;
}

}  // namespace

bool PutFilterFirst(int signal, SignalFilter filter) {
  Action expected = {};
  sigaction(signal, nullptr, &expected);
  // A front that was put back with signal() has lost its flags.
  if (FrontIn(expected) < kMostFronts &&
      (expected.sa_flags & kFrontFlags) == kFrontFlags)
    return false;
  // Another thread may set an action meanwhile, which must not be lost.
  for (Action found = expected;;) {
    const Action wanted = WithFilter(found, filter);
    sigaction(signal, &wanted, &found);
    if (found.sa_handler == expected.sa_handler) return true;
    expected = wanted;
  }
}

void SetSecondFilter(int signal, SignalFilter filter) {
  second_filters[signal] = filter;
}

void RestoreSignalMask(const void* context) {
  pthread_sigmask(SIG_SETMASK,
                  &static_cast<const ucontext_t*>(context)->uc_sigmask,
                  nullptr);
}

}  // namespace gpurtc
