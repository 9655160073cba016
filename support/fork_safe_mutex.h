#ifndef GPURTC_SUPPORT_FORK_SAFE_MUTEX_H_
#define GPURTC_SUPPORT_FORK_SAFE_MUTEX_H_

#include <pthread.h>

#include <mutex>

namespace gpurtc {

// The process's one mutex for `Tag`, which a forked child never finds locked.
// Do not take another such mutex while holding it.
template <typename Tag>
std::mutex& ForkSafeMutex() {
  static std::mutex mutex;
  [[maybe_unused]] static const int registered = pthread_atfork(
      [] { mutex.lock(); }, [] { mutex.unlock(); }, [] { mutex.unlock(); });
  return mutex;
}

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_FORK_SAFE_MUTEX_H_
