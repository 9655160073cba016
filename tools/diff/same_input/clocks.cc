// Later runs get the first run's readings of each clock. So a seed from the
// time is the same, and a loop that runs for a time goes round as often.
//
// Where the first run made no such reading, the clock goes on at its real rate
// from the thread's latest. Such a clock lags behind the real one, so the
// functions that wait until a given time add the lag to it.
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdarg>
#include <ctime>

#include "tools/diff/same_input/calls.h"
#include "tools/diff/same_input/random.h"

namespace gpurtc::same_input {
namespace {

constexpr int64_t kSecond = 1'000'000'000;

timespec AsTimespec(int64_t time) { return {time / kSecond, time % kSecond}; }

bool IsWallClock(clockid_t id) {
  return id == CLOCK_REALTIME || id == CLOCK_REALTIME_COARSE;
}

// In nanoseconds. `id` is one of Thread::clocks.
int64_t Read(void* caller, clockid_t id) {
  timespec now = {};
  GPURTC_NEXT(clock_gettime)(id, &now);
  const int64_t real = now.tv_sec * kSecond + now.tv_nsec;
  const Call call = CallFrom(caller, id);
  if (!call) return real;
  Thread& thread = ThisThread();
  const bool is_cpu_time =
      id == CLOCK_PROCESS_CPUTIME_ID || id == CLOCK_THREAD_CPUTIME_ID;
  Clock& clock = thread.clocks[id];
  // A new thread's or process's CPU time starts from nothing.
  if (real < clock.latest + clock.lag && is_cpu_time) clock = {};
  int64_t time = real - clock.lag;
  // How often a thread waits is up to the others, and a reading that was made
  // for another wait could end this one early.
  if (!call.place->sets_deadlines) time = Agree(call, time);
  if (!IsWallClock(id)) time = std::max(time, clock.latest);
  clock = {.latest = time, .lag = real - time};
  if (!is_cpu_time)
    thread.deadline_bases[IsWallClock(id) ? 0 : 1] = {clock.lag, call.place};
  return time;
}

// A time that the program has worked out from a reading, by the real clock.
class Deadline {
 public:
  Deadline(void* caller, const timespec* time) : real_(time) {
    // Monotonic clocks count from the boot, and the wall clock from 1970.
    constexpr time_t kLeastWallTime = 1'000'000'000;
    constexpr time_t kNever = 8'000'000'000;
    if (time == nullptr || time->tv_sec <= 0 || time->tv_sec > kNever ||
        time->tv_nsec < 0 || time->tv_nsec >= kSecond || !IsProgram(caller)) {
      return;
    }
    const auto [lag, place] =
        ThisThread().deadline_bases[time->tv_sec >= kLeastWallTime ? 0 : 1];
    if (place != nullptr) place->sets_deadlines = true;
    moved_ = AsTimespec(
        std::max<int64_t>(time->tv_sec * kSecond + time->tv_nsec + lag, 1));
    real_ = &moved_;
  }
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;

  const timespec* real() const { return real_; }

 private:
  const timespec* real_;
  timespec moved_ = {};
};

}  // namespace
}  // namespace gpurtc::same_input

namespace same = gpurtc::same_input;

#define GPURTC_READ(id) same::Read(__builtin_return_address(0), id)
#define GPURTC_REAL(time) \
  same::Deadline(__builtin_return_address(0), time).real()

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

GPURTC_INTERPOSE int clock_gettime(clockid_t id, timespec* time) noexcept {
  if (id < 0 || id > CLOCK_BOOTTIME)
    return GPURTC_NEXT(clock_gettime)(id, time);
  *time = same::AsTimespec(GPURTC_READ(id));
  return 0;
}

GPURTC_INTERPOSE int timespec_get(timespec* time, int base) noexcept {
  if (base != TIME_UTC) return GPURTC_NEXT(timespec_get)(time, base);
  *time = same::AsTimespec(GPURTC_READ(CLOCK_REALTIME));
  return base;
}

GPURTC_INTERPOSE time_t time(time_t* copy) noexcept {
  const time_t now = GPURTC_READ(CLOCK_REALTIME) / same::kSecond;
  return copy != nullptr ? *copy = now : now;
}

GPURTC_INTERPOSE int gettimeofday(timeval* time, void* zone) noexcept {
  if (zone != nullptr) return GPURTC_NEXT(gettimeofday)(time, zone);
  const timespec now = same::AsTimespec(GPURTC_READ(CLOCK_REALTIME));
  *time = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

GPURTC_INTERPOSE clock_t clock() noexcept {
  return GPURTC_READ(CLOCK_PROCESS_CPUTIME_ID) /
         (same::kSecond / CLOCKS_PER_SEC);
}

// std::chrono's system_clock::now() and steady_clock::now(), in which the
// caller of clock_gettime would always be the C++ library.
GPURTC_INTERPOSE int64_t _ZNSt6chrono3_V212system_clock3nowEv() {
  return GPURTC_READ(CLOCK_REALTIME);
}
GPURTC_INTERPOSE int64_t _ZNSt6chrono3_V212steady_clock3nowEv() {
  return GPURTC_READ(CLOCK_MONOTONIC);
}

// Each kind of object has a wait by the wall clock, and one by a given clock.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GPURTC_TIMED_WAITS(timed, clocked, Object, specifier)                  \
  GPURTC_INTERPOSE int timed(Object* object, const timespec* time) specifier { \
    return GPURTC_NEXT(timed)(object, GPURTC_REAL(time));                      \
  }                                                                            \
  GPURTC_INTERPOSE int clocked(Object* object, clockid_t id,                   \
                               const timespec* time) specifier {               \
    return GPURTC_NEXT(clocked)(object, id, GPURTC_REAL(time));                \
  }
// NOLINTEND(bugprone-macro-parentheses)

GPURTC_TIMED_WAITS(sem_timedwait, sem_clockwait, sem_t, )
GPURTC_TIMED_WAITS(pthread_mutex_timedlock, pthread_mutex_clocklock,
                   pthread_mutex_t, noexcept)
GPURTC_TIMED_WAITS(pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock,
                   pthread_rwlock_t, noexcept)
GPURTC_TIMED_WAITS(pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock,
                   pthread_rwlock_t, noexcept)

GPURTC_INTERPOSE int pthread_cond_timedwait(pthread_cond_t* condition,
                                            pthread_mutex_t* mutex,
                                            const timespec* time) {
  return GPURTC_NEXT(pthread_cond_timedwait)(condition, mutex,
                                             GPURTC_REAL(time));
}

GPURTC_INTERPOSE int pthread_cond_clockwait(pthread_cond_t* condition,
                                            pthread_mutex_t* mutex,
                                            clockid_t id,
                                            const timespec* time) {
  return GPURTC_NEXT(pthread_cond_clockwait)(condition, mutex, id,
                                             GPURTC_REAL(time));
}

GPURTC_INTERPOSE int pthread_timedjoin_np(pthread_t thread, void** result,
                                          const timespec* time) {
  return GPURTC_NEXT(pthread_timedjoin_np)(thread, result, GPURTC_REAL(time));
}

GPURTC_INTERPOSE int clock_nanosleep(clockid_t id, int flags,
                                     const timespec* time, timespec* left) {
  return GPURTC_NEXT(clock_nanosleep)(
      id, flags, (flags & TIMER_ABSTIME) != 0 ? GPURTC_REAL(time) : time, left);
}

GPURTC_INTERPOSE int timerfd_settime(int file, int flags,
                                     const itimerspec* timer,
                                     itimerspec* old) noexcept {
  if ((flags & TFD_TIMER_ABSTIME) == 0 || timer == nullptr)
    return GPURTC_NEXT(timerfd_settime)(file, flags, timer, old);
  const itimerspec real = {timer->it_interval, *GPURTC_REAL(&timer->it_value)};
  return GPURTC_NEXT(timerfd_settime)(file, flags, &real, old);
}

// The way that std::future waits, and that some libraries call getrandom. A
// caller may pass fewer arguments, so this reads what lies beyond them.
GPURTC_INTERPOSE __attribute__((no_sanitize("address"))) int64_t
syscall(int64_t number, ...) noexcept {
  va_list list;
  va_start(list, number);
  std::array<int64_t, 6> words = {};
  for (int64_t& word : words) word = va_arg(list, int64_t);
  va_end(list);
  const bool has_deadline =
      number == SYS_futex &&
      (static_cast<int>(words[1]) & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET;
  const same::Deadline deadline(
      __builtin_return_address(0),
      has_deadline ? reinterpret_cast<timespec*>(words[3]) : nullptr);
  if (has_deadline) words[3] = reinterpret_cast<intptr_t>(deadline.real());
  const int64_t result = GPURTC_NEXT(syscall)(
      number, words[0], words[1], words[2], words[3], words[4], words[5]);
  if (number == SYS_getrandom && result > 0) {
    same::ReplaceRandomBytes(__builtin_return_address(0),
                             reinterpret_cast<void*>(words[0]), result);
  }
  return result;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
