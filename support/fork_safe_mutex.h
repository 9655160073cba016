#ifndef GPURTC_SUPPORT_FORK_SAFE_MUTEX_H_
#define GPURTC_SUPPORT_FORK_SAFE_MUTEX_H_

#include <pthread.h>

#include "support/mutex.h"

namespace gpurtc {

// The process's one mutex for `Tag`, which a forked child never finds locked.
// Do not take another such mutex while holding it.
template <typename Tag>
Mutex& ForkSafeMutex() {
  static Mutex mutex;
  [[maybe_unused]] static const int registered =
      pthread_atfork([]() ABSL_NO_THREAD_SAFETY_ANALYSIS { mutex.lock(); },
                     []() ABSL_NO_THREAD_SAFETY_ANALYSIS { mutex.unlock(); },
                     []() ABSL_NO_THREAD_SAFETY_ANALYSIS { mutex.unlock(); });
  return mutex;
}

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_FORK_SAFE_MUTEX_H_
