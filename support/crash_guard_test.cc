#include "support/crash_guard.h"

#include <gtest/gtest.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <csetjmp>
#include <csignal>
#include <thread>

namespace gpurtc {
namespace {

using Action = struct sigaction;

void Fault() {
  static int* volatile nowhere = reinterpret_cast<int*>(16);
  *nowhere = 1;
}

int SignalFrom(absl::FunctionRef<void()> work) {
  return CatchCrash(work).value_or(Crash{}).signal;
}

bool IsBlocked(int signal) {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  return sigismember(&blocked, signal) == 1;
}

// The host's handler for two signals, which blocks all others while it runs.
class HostHandler {
 public:
  explicit HostHandler(void (*handler)(int, siginfo_t*, void*), int flags = 0) {
    Action action = {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | flags;
    sigfillset(&action.sa_mask);
    sigaction(SIGSEGV, &action, &old_segv);
    sigaction(SIGILL, &action, &old_ill_);
  }
  ~HostHandler() {
    sigaction(SIGSEGV, &old_segv, nullptr);
    sigaction(SIGILL, &old_ill_, nullptr);
  }

  static inline Action old_segv;

 private:
  Action old_ill_ = {};
};

void Exit(int /*signal*/, siginfo_t* /*info*/, void* /*context*/) { _exit(3); }

void Print(int /*signal*/, siginfo_t* /*info*/, void* /*context*/) {
  (void)!write(STDERR_FILENO, "host;", 5);
}

void PrintAndPassOn(int signal, siginfo_t* info, void* context) {
  Print(signal, info, context);
  HostHandler::old_segv.sa_sigaction(signal, info, context);
}

// A sanitizer's runtime, if the stack ran out there, would be left locked.
[[clang::disable_sanitizer_instrumentation]] int Recurse(
    const volatile int* parent) {
  const volatile int depth = *parent + 1;
  return depth == 0 ? 0 : Recurse(&depth) + depth;
}

TEST(CrashGuardTest, ComesBeforeHandlersThatAreSetAndRemovedAtAnyTime) {
  for (int test = 0; test < 1000; ++test) {
    {
      const HostHandler handler(Exit);
      ASSERT_EQ(SignalFrom(Fault), SIGSEGV);
      ASSERT_EQ(SignalFrom([] { std::raise(SIGILL); }), SIGILL);
    }
    ASSERT_EQ(SignalFrom(Fault), SIGSEGV);
    ASSERT_FALSE(IsBlocked(SIGINT) || IsBlocked(SIGSEGV));
  }
}

TEST(CrashGuardTest, ComesBeforeAnyNumberOfDifferentActions) {
  Action action = {}, original = {};
  action.sa_sigaction = Exit;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, nullptr, &original);
  for (int number = 0; number < 512; ++number) {
    sigemptyset(&action.sa_mask);
    for (int bit = 0; bit < 9; ++bit) {
      if ((number >> bit & 1) != 0) sigaddset(&action.sa_mask, SIGRTMIN + bit);
    }
    sigaction(SIGSEGV, &action, nullptr);
    ASSERT_EQ(SignalFrom(Fault), SIGSEGV);
  }
  EXPECT_EXIT(Fault(), testing::ExitedWithCode(3), "");
  sigaction(SIGSEGV, &original, nullptr);
}

TEST(CrashGuardTest, SurvivesBeingPutBackWithSignal) {
  CatchCrash([] {});
  std::signal(SIGSEGV, std::signal(SIGSEGV, SIG_DFL));
  EXPECT_EQ(CatchCrash(Fault).value_or(Crash{}).address,
            reinterpret_cast<void*>(16));
}

TEST(CrashGuardTest, TheHostsOwnFaultReachesItsHandlerWithItsMask) {
  static sigjmp_buf recovery;
  const HostHandler handler([](int, siginfo_t*, void*) {
    siglongjmp(recovery, IsBlocked(SIGINT) ? 1 : 2);
  });
  CatchCrash([] {});
  switch (sigsetjmp(recovery, 1)) {
    case 0:
      Fault();
      FAIL();
    case 1:
      break;
    default:
      FAIL();
  }
}

TEST(CrashGuardTest, AHandlerThatPassesFaultsOnRunsOnce) {
  CatchCrash([] {});
  const HostHandler handler(PrintAndPassOn);
  CatchCrash([] {});
  EXPECT_EXIT(Fault(), testing::KilledBySignal(SIGSEGV), "^host;$");
}

TEST(CrashGuardTest, AHandlerThatResetsItselfRunsOnce) {
  const HostHandler handler(Print, static_cast<int>(SA_RESETHAND));
  EXPECT_EQ(SignalFrom(Fault), SIGSEGV);
  EXPECT_EXIT(Fault(), testing::KilledBySignal(SIGSEGV), "^host;$");
}

TEST(CrashGuardTest, ARemovedHandlerIsNotCalled) {
  CatchCrash([] {});
  {
    const HostHandler handler(Exit);
    CatchCrash([] {});
  }
  EXPECT_EXIT(Fault(), testing::KilledBySignal(SIGSEGV), "");
}

TEST(CrashGuardTest, WorksInADeathTest) {
  CatchCrash([] {});
  EXPECT_EXIT(_exit(SignalFrom(Fault)), testing::ExitedWithCode(SIGSEGV), "");
}

TEST(CrashGuardTest, WorksInAThreadThatBlocksEverySignal) {
  std::thread([] {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    for (int fault = 0; fault < 100; ++fault) {
      ASSERT_EQ(SignalFrom(Fault), SIGSEGV);
      ASSERT_TRUE(IsBlocked(SIGSEGV) && IsBlocked(SIGINT));
    }
  }).join();
}

TEST(CrashGuardTest, ReplacesASignalStackThatTheHostRemoved) {
  std::thread([] {
    CatchCrash([] {});
    const stack_t none = {
        .ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
    sigaltstack(&none, nullptr);
    const HostHandler handler(Exit);
    const int depth = 0;
    EXPECT_EQ(SignalFrom([&] { Recurse(&depth); }), SIGSEGV);
  }).join();
}

TEST(CrashGuardTest, ReclaimingProtectsWorkThatHasBegun) {
  std::atomic<int> step = 0;
  std::thread worker([&] {
    EXPECT_EQ(SignalFrom([&] {
                step = 1;
                while (step != 2) std::this_thread::yield();
                Fault();
              }),
              SIGSEGV);
  });
  while (step != 1) std::this_thread::yield();
  const HostHandler handler(Exit);
  ReclaimCrashSignals();
  step = 2;
  worker.join();
}

}  // namespace
}  // namespace gpurtc
