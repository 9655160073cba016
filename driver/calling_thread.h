// What a driver remembers about each thread.
#ifndef GPURTC_DRIVER_CALLING_THREAD_H_
#define GPURTC_DRIVER_CALLING_THREAD_H_

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "driver/context.h"
#include "driver/stream.h"

namespace gpurtc::driver {

// The arguments of <<<...>>>, which the caller pushes and the kernel's stub
// pops.
struct LaunchConfiguration {
  LaunchShape shape;
  void* stream = nullptr;
};

// One host thread's context stack, default stream and last error. Only that
// thread uses it.
class CallingThread {
 public:
  // The top of the context stack, which may be inactive; null if it is empty.
  const std::shared_ptr<Context>& current() const { return current_; }

  void Push(std::shared_ptr<Context> context);
  // Returns null if the stack is empty.
  std::shared_ptr<Context> Pop();
  // Replaces the top of the stack. Null pops it.
  void SetCurrent(std::shared_ptr<Context> context);

  // This thread's own default stream in the current context.
  absl::StatusOr<Stream> PerThreadStream();

  // The codes of a runtime API's last call that failed, and of its last call.
  int last_error = 0;
  int latest_result = 0;
  CaptureMode capture_mode = CaptureMode::kGlobal;
  // A stack, since a launch's arguments may launch kernels.
  std::vector<LaunchConfiguration> configurations;

 private:
  std::shared_ptr<Context> current_;
  std::vector<std::shared_ptr<Context>> below_;
  std::vector<Stream> streams_;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CALLING_THREAD_H_
