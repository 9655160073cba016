// What a real device's modules, queues and markers share.
#ifndef GPURTC_BACKENDS_GPU_CARD_H_
#define GPURTC_BACKENDS_GPU_CARD_H_

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "backends/fault_latch.h"
#include "backends/gpu/nvidia_driver.h"
#include "support/mutex.h"

namespace gpurtc::gpu {

// The values are the driver's event flags. A sleeping event records no time,
// and a wait for it does not spin.
enum class EventKind : uint8_t { kTimed = 0, kSleeping = 3 };

// Thread-safe.
class Card {
 public:
  Card(const NvidiaDriver& driver, int device)
      : driver_(driver), device_(device) {}

  const NvidiaDriver& driver() const { return driver_; }
  absl::Status Fault() const { return fault_.Get(); }
  void RaiseFault(absl::Status fault) { fault_.Raise(std::move(fault)); }

  // Makes driver calls with the card's primary context current, and notes a
  // kernel's fault. The context is made at first use, since it is costly.
  Result Use(absl::FunctionRef<Result()> calls);
  absl::Status Try(const char* what, absl::FunctionRef<Result()> calls) {
    return driver_.Check(Use(calls), what);
  }

  // As Use, for calls that free something. The driver first waits for all of
  // the card's work, which may depend on the caller. So a thread that serves a
  // queue postpones such calls, until another thread calls
  // RunPostponedReleases.
  void Release(std::function<Result()> calls);
  static void PostponeReleasesOnThisThread();
  void RunPostponedReleases();
  // This does nothing while a stream has work.
  void RunPostponedReleasesIfIdle();

  // Call NewStream inside Use. Destroying a stream lets its work finish.
  Result NewStream(Handle& stream);
  void DestroyStream(Handle stream);

  // Events are reused, and never destroyed. Call NewEvent inside Use.
  Result NewEvent(Handle& event, EventKind kind);
  void Recycle(Handle event, EventKind kind);

 private:
  const NvidiaDriver& driver_;
  const int device_;
  FaultLatch fault_;
  std::atomic<Handle> context_ = nullptr;

  Mutex mutex_;
  std::vector<std::function<Result()>> postponed_releases_
      ABSL_GUARDED_BY(mutex_);
  std::vector<Handle> streams_ ABSL_GUARDED_BY(mutex_);
  std::map<EventKind, std::vector<Handle>> spare_events_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::gpu

#endif  // GPURTC_BACKENDS_GPU_CARD_H_
