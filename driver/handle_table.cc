#include "driver/handle_table.h"

#include <pthread.h>

#include <atomic>

namespace gpurtc::driver {

Handle NewHandle() {
  // Handles look like aligned pointers, for clients that tag or hash them, and
  // lie far from the small numbers that name the default streams.
  constexpr Handle kFirst = Handle{0x6a} << 40;
  static std::atomic<Handle> next = kFirst;
  return next.fetch_add(16, std::memory_order_relaxed);
}

std::mutex& HandleMutex() {
  static std::mutex mutex;
  [[maybe_unused]] static const int registered = pthread_atfork(
      [] { mutex.lock(); }, [] { mutex.unlock(); }, [] { mutex.unlock(); });
  return mutex;
}

}  // namespace gpurtc::driver
