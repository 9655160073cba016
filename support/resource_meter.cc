#include "support/resource_meter.h"

#include <fcntl.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <new>

#include "support/crash_guard.h"
#include "support/signal_chain.h"

// The linker's bounds of this binary's code.
extern "C" __attribute__((visibility("hidden"))) const char __ehdr_start[],
    _etext[];

namespace gpurtc {
namespace {

using namespace std::chrono_literals;

// Ignored by default and by debuggers, so a stray one is harmless.
constexpr int kTickSignal = SIGURG;
constexpr timespec kTick = {.tv_sec = 0, .tv_nsec = 100'000'000};
constexpr auto kTimeToStop = 500ms;
constexpr size_t kMemoryStep = size_t{32} << 20;

thread_local ResourceMeter* current_meter = nullptr;
char tick_tag;  // Its address marks our signals.

std::chrono::duration<double> ThreadTime() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) +
         std::chrono::nanoseconds(now.tv_nsec);
}

size_t ResidentBytes() {
  char text[64] = {};
  size_t pages = 0;
  const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
  if (read(file, text, sizeof text - 1) > 0) sscanf(text, "%*u %zu", &pages);
  close(file);
  return pages * getpagesize();
}

bool IsOurCode(uintptr_t address) {
  return address >= reinterpret_cast<uintptr_t>(__ehdr_start) &&
         address < reinterpret_cast<uintptr_t>(_etext);
}

bool HoldsNoLibraryLock(const void* context) {
  const mcontext_t& machine =
      static_cast<const ucontext_t*>(context)->uc_mcontext;
#ifdef __x86_64__
  // A loop may spend all its time in memmove and the like. They have no frame,
  // so their caller is on top of the stack.
  return IsOurCode(machine.gregs[REG_RIP]) ||
         IsOurCode(*reinterpret_cast<const uintptr_t*>(machine.gregs[REG_RSP]));
#else
  return IsOurCode(machine.pc);
#endif
}

}  // namespace

struct MeterHooks {
  static bool OnSignal(int /*signal*/, siginfo_t* info, void* context) {
    if (info->si_code != SI_TIMER || info->si_value.sival_ptr != &tick_tag)
      return false;
    if (current_meter != nullptr) {
      RestoreSignalMask(context);
      current_meter->CheckTime(HoldsNoLibraryLock(context));
    }
    return true;
  }

  // The sanitizers allocate before they can run instrumented code.
  __attribute__((disable_sanitizer_instrumentation)) static void OnAllocation(
      size_t size) {
    ResourceMeter* meter = current_meter;
    if (meter == nullptr) return;
    // A stack that is about to overflow must do so here, since the allocator
    // would keep its lock.
    constexpr size_t kAllocatorStack = size_t{32} << 10;
    if (InGuardedWork()) {
      (void)*(static_cast<const volatile char*>(__builtin_frame_address(0)) -
              kAllocatorStack);
    }
    meter->allocated_ += std::min(size, SIZE_MAX / 4);
    if (meter->allocated_ >= meter->next_check_) meter->CheckMemory(size);
  }
};

ResourceMeter::ResourceMeter(Allowance allowance)
    : time_(allowance.processor_time),
      memory_(allowance.memory),
      outer_(current_meter),
      start_(ThreadTime()),
      next_check_(kMemoryStep) {
  PutFilterFirst(kTickSignal, MeterHooks::OnSignal);
  current_meter = this;

  sigevent event = {};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = kTickSignal;
  event.sigev_value.sival_ptr = &tick_tag;
  event._sigev_un._tid = gettid();
  timer_t timer = {};
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0) return;
  timer_ = timer;
  const itimerspec period = {.it_interval = kTick, .it_value = kTick};
  timer_settime(timer, 0, &period, nullptr);

  sigset_t tick, blocked;
  sigemptyset(&tick);
  sigaddset(&tick, kTickSignal);
  pthread_sigmask(SIG_UNBLOCK, &tick, &blocked);
  tick_was_blocked_ = sigismember(&blocked, kTickSignal) == 1;
}

ResourceMeter::~ResourceMeter() {
  current_meter = outer_;
  if (timer_) timer_delete(*timer_);
  if (!tick_was_blocked_) return;
  sigset_t tick;
  sigemptyset(&tick);
  sigaddset(&tick, kTickSignal);
  pthread_sigmask(SIG_BLOCK, &tick, nullptr);
}

void ResourceMeter::set_allowance(Allowance allowance) {
  time_ = allowance.processor_time;
  memory_ = allowance.memory;
}

void ResourceMeter::CheckTime(bool can_abandon) {
  const auto excess = ThreadTime() - start_ - time_.load();
  if (excess > 0s)
    Exhaust(Resource::kTime, can_abandon && excess > kTimeToStop);
}

// The bytes that this thread has allocated, and the growth of the process, are
// both upper bounds on what the work holds. The smaller is used.
void ResourceMeter::CheckMemory(size_t request) {
  next_check_ = allocated_ + kMemoryStep;
  const size_t resident = ResidentBytes();
  if (!resident_at_start_) resident_at_start_ = resident;
  const size_t gained = resident - std::min(resident, *resident_at_start_);
  const size_t held =
      std::min(allocated_, gained + std::min(request, allocated_));
  if (held > memory_) Exhaust(Resource::kMemory, held > memory_ + memory_ / 4);
}

void ResourceMeter::Exhaust(Resource resource, bool abandon) {
  Resource none = Resource::kNone;
  exhausted_.compare_exchange_strong(none, resource);
  if (abandon && InGuardedWork()) AbandonGuardedWork();
}

}  // namespace gpurtc

// The linker's --wrap sends each call of NAME to __wrap_NAME.
#define GPURTC_WRAP(name, bytes, parameters, arguments)                    \
  extern "C" void* __real_##name parameters;                               \
  extern "C" __attribute__((                                               \
      disable_sanitizer_instrumentation)) void* __wrap_##name parameters { \
    gpurtc::MeterHooks::OnAllocation(bytes);                               \
    return __real_##name arguments;                                        \
  }

// clang-format off
GPURTC_WRAP(malloc, size, (size_t size), (size))
GPURTC_WRAP(calloc, count * size, (size_t count, size_t size), (count, size))
GPURTC_WRAP(realloc, size, (void* old, size_t size), (old, size))
// The forms of operator new that LLVM uses.
GPURTC_WRAP(_Znwm, size, (size_t size), (size))
GPURTC_WRAP(_Znam, size, (size_t size), (size))
GPURTC_WRAP(_ZnwmSt11align_val_tRKSt9nothrow_t, size,
            (size_t size, std::align_val_t alignment, const std::nothrow_t& tag),
            (size, alignment, tag))
// clang-format on
