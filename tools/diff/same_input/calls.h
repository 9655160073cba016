// Gives each call that asks for random bytes or the time a key, which the same
// call has in every run: it stands for the process, the thread, the place in
// the code, and how often the thread has been there.
//
// Allocators and the loader make such calls too, so nothing here allocates or
// takes a lock.
#ifndef GPURTC_TOOLS_DIFF_SAME_INPUT_CALLS_H_
#define GPURTC_TOOLS_DIFF_SAME_INPUT_CALLS_H_

#include <dlfcn.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <ctime>

// For the functions that take the place of the C and C++ libraries'.
#define GPURTC_INTERPOSE extern "C" __attribute__((visibility("default")))

// The function that an interposed one hides.
#define GPURTC_NEXT(function)                                    \
  ([] {                                                          \
    static std::atomic<void*> next = nullptr;                    \
    if (next == nullptr) next = dlsym(RTLD_NEXT, #function);     \
    return reinterpret_cast<decltype(&::function)>(next.load()); \
  }())

namespace gpurtc::same_input {

// Places in the code may share one.
struct Place {
  uint32_t visits;
  bool sets_deadlines;  // Its readings of a clock are used to wait.
};

struct Clock {
  int64_t latest;  // In nanoseconds, as the program saw it.
  int64_t lag;     // The real reading less that.
};

struct Thread {
  uint64_t identity;
  uint64_t children;  // Threads and processes that it has started.
  std::array<Place, 128> places;
  std::array<Clock, CLOCK_BOOTTIME + 1> clocks;
  // Of its latest readings of the wall clock and of a monotonic one.
  struct Basis {
    int64_t lag;
    Place* place;
  };
  std::array<Basis, 2> deadline_bases;
};

Thread& ThisThread();

struct Call {
  explicit operator bool() const { return place != nullptr; }

  uint64_t key = 0;
  Place* place = nullptr;
};

// False unless the program itself calls from there, under `gpurtc diff`. The
// driver and the libraries that only it uses get the real thing.
bool IsProgram(void* return_address);
// `subject` tells apart the things that one place may ask for.
Call CallFrom(void* return_address, uint64_t subject);

// Returns the value from the first run that made this call, or stores `value`
// if this is that run. `value` must not be 0.
uint64_t Agree(const Call& call, uint64_t value);

}  // namespace gpurtc::same_input

#endif  // GPURTC_TOOLS_DIFF_SAME_INPUT_CALLS_H_
