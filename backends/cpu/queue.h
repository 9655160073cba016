// The backend interface's queue, over a timeline.
#ifndef GPURTC_BACKENDS_CPU_QUEUE_H_
#define GPURTC_BACKENDS_CPU_QUEUE_H_

#include <atomic>
#include <memory>
#include <utility>

#include "backends/backend.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/memory.h"
#include "backends/cpu/engine/device_heap.h"
#include "backends/cpu/engine/executable.h"
#include "backends/cpu/worker_pool.h"
#include "backends/fault_latch.h"

namespace gpurtc::cpu {

// What a device's queues share.
struct DeviceState {
  virtual ~DeviceState() = default;

  // The start of the allocation that holds `address`, or 0.
  virtual uintptr_t AllocationAt(uintptr_t /*address*/) const { return 0; }

  FaultLatch fault;
  ForbiddenAccesses forbidden;
  check::Memory* checked_memory = nullptr;  // Null unless kernels are checked.
  check::Request checks;
};

// What a context's queues share.
struct ContextState {
  explicit ContextState(std::shared_ptr<DeviceState> device,
                        HostAccess host_access = HostAccess::kAllowed)
      : device(std::move(device)), heap(host_access) {}

  const std::shared_ptr<DeviceState> device;
  DeviceHeap heap;
  std::atomic<uint64_t> stack_limit = kDefaultStackLimit;
};

// `context` is held until the queue's last work has finished. The modules given
// to the queue must be this backend's.
std::unique_ptr<Queue> MakeQueue(WorkerPool& pool,
                                 const std::shared_ptr<ContextState>& context);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_QUEUE_H_
