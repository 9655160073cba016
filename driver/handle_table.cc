#include "driver/handle_table.h"

#include <atomic>

#include "support/fork_safe_mutex.h"

namespace gpurtc::driver {

Handle NewHandle() {
  // Handles look like aligned pointers, for clients that tag or hash them, and
  // lie far from the small numbers that name the default streams.
  constexpr Handle kFirst = Handle{0x6a} << 40;
  static std::atomic<Handle> next = kFirst;
  return next.fetch_add(16, std::memory_order_relaxed);
}

Mutex& HandleMutex() { return ForkSafeMutex<Handle>(); }

}  // namespace gpurtc::driver
