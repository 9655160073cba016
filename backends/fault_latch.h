// A device's sticky error.
#ifndef GPURTC_BACKENDS_FAULT_LATCH_H_
#define GPURTC_BACKENDS_FAULT_LATCH_H_

#include <atomic>
#include <utility>

#include "absl/status/status.h"
#include "support/mutex.h"

namespace gpurtc {

// Keeps the first failure that it is told of. Thread-safe.
class FaultLatch {
 public:
  const std::atomic<bool>& raised() const { return raised_; }

  void Raise(absl::Status fault) {
    const MutexLock lock(mutex_);
    fault_.Update(std::move(fault));
    raised_ = true;
  }

  absl::Status Get() const {
    if (!raised_) return absl::OkStatus();
    const MutexLock lock(mutex_);
    return fault_;
  }

  void Clear() {
    const MutexLock lock(mutex_);
    fault_ = absl::OkStatus();
    raised_ = false;
  }

 private:
  mutable Mutex mutex_;
  absl::Status fault_ ABSL_GUARDED_BY(mutex_);
  std::atomic<bool> raised_ = false;
};

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_FAULT_LATCH_H_
