// Runs a routine on the host's processors, whichever device has its operands.
#ifndef GPURTC_BACKENDS_CPU_HOST_EXECUTOR_H_
#define GPURTC_BACKENDS_CPU_HOST_EXECUTOR_H_

#include <cstdint>
#include <optional>

#include "backends/cpu/worker_pool.h"
#include "backends/fault_latch.h"
#include "backends/routine.h"
#include "support/device_access.h"

namespace gpurtc::cpu {

// It serves one run. On each thread the routine gets a large stack and the
// default floating-point mode, and a crash or an exception becomes an error.
class HostExecutor : public Executor {
 public:
  // The calling thread holds one of the pool's permits.
  absl::Status Run();

  absl::StatusOr<void*> Map(const Operand& operand) final;
  int threads() const final { return pool_.permits(); }
  void ForEach(uint64_t count,
               absl::FunctionRef<void(uint64_t, uint64_t)> body) final;

 protected:
  HostExecutor(const Routine& routine, WorkerPool& pool)
      : routine_(routine), pool_(pool) {}
  ~HostExecutor() = default;

  // Map, for an operand with some elements. `extent` is ExtentOf(operand).
  virtual absl::StatusOr<void*> Reach(const Operand& operand,
                                      std::optional<AddressRange> extent) = 0;
  // Called once the routine has succeeded, and guarded as it is.
  virtual absl::Status Finish() = 0;

  // A caught crash ends this thread's DeviceAccess, and so does a nested one.
  void RenewDeviceAccess();

  // The faults of an operand.
  absl::Status Oversized(const Operand& operand) const;
  absl::Status Unreachable(const Operand& operand, uintptr_t address) const;
  absl::Status CheckAlignment(const Operand& operand) const;

 private:
  void Guard(bool has_stack, absl::FunctionRef<absl::Status()> work);

  const Routine& routine_;
  WorkerPool& pool_;
  std::optional<DeviceAccess> as_device_;
  FaultLatch failure_;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_HOST_EXECUTOR_H_
