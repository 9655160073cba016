// A host may save our handler when it installs its own, and later call it or
// put it back. If we had one handler, which passed signals to whichever action
// it displaced last, the two would call each other for ever, or we would call a
// handler that the host had removed. So each displaced action gets a handler of
// its own, called a front, which behaves as that action but for the filter.
#include "support/signal_chain.h"

#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>

namespace gpurtc {
namespace {

using Action = struct sigaction;

constexpr int kFrontFlags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;

using Handler = void (*)(int, siginfo_t*, void*);

// Constant once it is in the list. It is never freed.
struct Front {
  SignalFilter filter = nullptr;
  Action displaced = {};
  Handler handler = nullptr;
  const Front* next = nullptr;
};

std::atomic<const Front*> newest_front = nullptr;
std::array<std::atomic<SignalFilter>, NSIG> second_filters;

// The first fronts have compiled handlers, so that nearly every process can do
// without making memory executable.
constexpr size_t kCompiledFronts = 64;
std::array<Front, kCompiledFronts> compiled_fronts;
std::atomic<size_t> fronts_made = 0;

[[gnu::noinline]] void Dispatch(int signal, siginfo_t* info, void* context,
                                const Front& front) {
  // The signal may come on another thread than the one that wrote the front.
  (void)newest_front.load(std::memory_order_acquire);
  if (front.filter(signal, info, context)) return;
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
  Dispatch(signal, info, context, compiled_fronts[kIndex]);
}

constexpr auto kHandlers =
    []<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return std::array{&Handle<kIndex>...};
    }(std::make_index_sequence<kCompiledFronts>());

// Machine code that jumps to `dispatch`, with `front` as its fourth argument.
struct Trampoline {
#if defined(__x86_64__)
  // mov rcx, [front]; jmp [dispatch]
  std::array<uint8_t, 16> code = {0x48, 0x8b, 0x0d, 9, 0, 0, 0,
                                  0xff, 0x25, 11,   0, 0, 0};
#elif defined(__aarch64__)
  // ldr x3, front; ldr x16, dispatch; br x16
  std::array<uint32_t, 4> code = {0x58000083, 0x580000b0, 0xd61f0200};
#endif
  const Front* front = nullptr;
  decltype(&Dispatch) dispatch = &Dispatch;
};

// Returns a front with only its handler set, or null if the system refuses
// memory.
Front* NewFront() {
  if (const size_t index = fronts_made++; index < kCompiledFronts) {
    compiled_fronts[index].handler = kHandlers[index];
    return &compiled_fronts[index];
  }
  constexpr size_t kSize = sizeof(Trampoline);
  void* const page = mmap(nullptr, kSize, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) return nullptr;
  auto front = std::make_unique<Front>();
  new (page) Trampoline{.front = front.get()};
  __builtin___clear_cache(static_cast<char*>(page),
                          static_cast<char*>(page) + kSize);
  if (mprotect(page, kSize, PROT_READ | PROT_EXEC) != 0) {
    munmap(page, kSize);
    return nullptr;
  }
  front->handler = reinterpret_cast<Handler>(page);
  return front.release();
}

// Null if the action is not one of ours.
const Front* FrontIn(const Action& action) {
  const Front* front = newest_front;
  while (front != nullptr && front->handler != action.sa_sigaction)
    front = front->next;
  return front;
}

bool AreAlike(const Action& a, const Action& b) {
  if (a.sa_handler != b.sa_handler || a.sa_flags != b.sa_flags) return false;
  for (int signal = 1; signal < NSIG; ++signal) {
    if (sigismember(&a.sa_mask, signal) != sigismember(&b.sa_mask, signal))
      return false;
  }
  return true;
}

const Front* FindOrMakeFront(const Action& action, SignalFilter filter) {
  if (const Front* own = FrontIn(action)) return own;
  for (const Front* old = newest_front; old != nullptr; old = old->next) {
    if (old->filter == filter && AreAlike(old->displaced, action)) return old;
  }
  Front* const front = NewFront();
  if (front == nullptr) return nullptr;
  front->filter = filter;
  front->displaced = action;
  while (!newest_front.compare_exchange_weak(front->next, front)) continue;
  return front;
}

// It has the action's mask, so that the kernel blocks what the host expects.
Action WithFilter(const Action& action, SignalFilter filter) {
  const Front* const front = FindOrMakeFront(action, filter);
  if (front == nullptr) return action;
  Action filtered = front->displaced;
  filtered.sa_sigaction = front->handler;
  filtered.sa_flags =
      (filtered.sa_flags | kFrontFlags) & ~static_cast<int>(SA_RESETHAND);
  return filtered;
}

}  // namespace

bool PutFilterFirst(int signal, SignalFilter filter) {
  Action expected = {};
  sigaction(signal, nullptr, &expected);
  // A front that was put back with signal() has lost its flags.
  if (FrontIn(expected) != nullptr &&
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
