// Blocks the submission of launches, copies and fills, so that memory stays
// unchanged while its pages are moved for another process to share.
#ifndef GPURTC_DRIVER_SUBMISSION_GATE_H_
#define GPURTC_DRIVER_SUBMISSION_GATE_H_

#include <atomic>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "backends/backend.h"

namespace gpurtc::driver {

// Thread-safe, but only one thread at a time may close it.
class SubmissionGate {
 public:
  // Returns a queue whose launches, copies and fills pass through this gate,
  // which must outlive it.
  std::shared_ptr<Queue> Guard(std::shared_ptr<Queue> queue);

  // Calls `submit` once the gate is open.
  absl::Status Pass(absl::FunctionRef<absl::Status()> submit);

  // Threads that have passed may still be submitting, until IsClear().
  void Close() { is_closed_ = true; }
  bool IsClear() const { return passing_ == 0; }
  void Open();

 private:
  std::atomic<bool> is_closed_ = false;
  std::atomic<int> passing_ = 0;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_SUBMISSION_GATE_H_
