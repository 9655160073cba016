// What the driver needs from a device. Every method is thread-safe.
#ifndef GPURTC_BACKENDS_BACKEND_H_
#define GPURTC_BACKENDS_BACKEND_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "ir/image.h"
#include "mappings/context_limits.h"
#include "mappings/device_profile.h"

namespace gpurtc {

class Routine;

struct LaunchShape {
  std::array<uint32_t, 3> grid = {1, 1, 1};
  std::array<uint32_t, 3> block = {1, 1, 1};
  uint32_t dynamic_shared_size = 0;
  // All blocks run at once, so they may wait for each other.
  bool cooperative = false;
  // How many of these blocks the device holds at once; at least 1. The driver
  // sets it for Queue::Launch.
  uint64_t resident_blocks = UINT64_MAX;
};

// What a kernel takes of the device that loaded it.
struct KernelResources {
  uint32_t max_threads_per_block = 0;
  uint32_t registers_per_thread = 0;
  uint64_t static_shared_size = 0;  // With what the device adds to each kernel.
};

// A loaded image. Kernels and variables are indexed as in image().
class Module {
 public:
  virtual ~Module() = default;

  virtual const Image& image() const = 0;
  virtual void* VariableAddress(size_t variable) const = 0;
  // Says that the program has been given that address, through which both the
  // host and kernels may write.
  virtual void NoteAddressGiven(size_t /*variable*/) {}
  virtual KernelResources Resources(size_t kernel) const = 0;

  // Applies this vendor's own launch rules, which may only warn. The driver
  // has already checked the profile's limits and Resources().
  virtual absl::Status CheckLaunch(size_t kernel,
                                   const LaunchShape& shape) const = 0;
  // What the device would warn of at such a launch.
  virtual std::optional<std::string> LaunchWarning(
      size_t /*kernel*/, const LaunchShape& /*shape*/) const {
    return std::nullopt;
  }
};

// A point in a queue, which is reached once the work before it has finished.
class Marker {
 public:
  virtual ~Marker() = default;

  virtual bool Reached() const = 0;
  virtual void Wait() = 0;
  // Both markers must have been reached.
  virtual double MillisecondsSince(const Marker& start) const = 0;
};

// Work that runs asynchronously, in order. Queues are not ordered against each
// other except by WaitFor. Destroying a queue lets its work finish, without
// waiting. After a fault, work is dropped and markers are still reached.
class Queue {
 public:
  virtual ~Queue() = default;

  // Copies `arguments`, and keeps `module` alive while the kernel runs.
  virtual absl::Status Launch(std::shared_ptr<Module> module, size_t kernel,
                              const LaunchShape& shape,
                              std::span<const std::byte> arguments) = 0;
  // Either side may be host memory, which must stay valid until the copy ends.
  virtual absl::Status Copy(void* to, const void* from, size_t size) = 0;
  // Writes the low `element_size` (1, 2 or 4) bytes of `value` `count` times.
  virtual absl::Status Fill(void* to, uint32_t value, size_t element_size,
                            size_t count) = 0;
  virtual absl::Status Compute(std::shared_ptr<const Routine> routine) = 0;
  virtual absl::Status CallHost(std::function<void()> function) = 0;
  // For work that depends on earlier results: `steer` may wait for the queue
  // that it is given, and what it submits there takes this place in the order.
  // By default it runs at once, and the caller waits.
  virtual absl::Status Steer(const std::function<absl::Status(Queue&)>& steer) {
    return steer(*this);
  }

  virtual std::shared_ptr<Marker> Mark() = 0;
  virtual absl::Status WaitFor(std::shared_ptr<Marker> marker) = 0;

  virtual bool Idle() const = 0;
  virtual void Synchronize() = 0;
};

// The limits and the heap that the kernels of one context share. Its queues may
// outlive it.
class DeviceContext {
 public:
  virtual ~DeviceContext() = default;

  virtual absl::StatusOr<std::unique_ptr<Queue>> CreateQueue() = 0;
  virtual absl::Status SetLimit(Limit limit, size_t value) = 0;
  // Frees what kernels hold from malloc, if the device can. None may be queued.
  virtual void ClearHeap() = 0;
};

enum class MemoryKind : uint8_t { kDevice, kPinnedHost, kManaged };

// Outlives its contexts, modules, queues and memory.
class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceProfile& profile() const = 0;

  // The result is aligned to 256 bytes.
  virtual absl::StatusOr<void*> Allocate(MemoryKind kind, size_t size) = 0;
  // Device memory that can be freed without waiting for unrelated work.
  virtual absl::StatusOr<void*> AllocateForStream(size_t size) {
    return Allocate(MemoryKind::kDevice, size);
  }
  // No queued work may still use the memory.
  virtual void Free(MemoryKind kind, void* address) = 0;
  virtual uint64_t AvailableMemory() const = 0;

  // Lets kernels reach the program's own memory, while the result is kept.
  virtual absl::StatusOr<std::shared_ptr<void>> Register(void* /*address*/,
                                                         size_t /*size*/) {
    return std::shared_ptr<void>();
  }

  // Refuses an image that this device could not run.
  virtual absl::StatusOr<std::shared_ptr<Module>> Load(Image image) = 0;

  virtual std::unique_ptr<DeviceContext> CreateContext() = 0;
  // A queue that shares no limits and no heap with any other.
  absl::StatusOr<std::unique_ptr<Queue>> CreateQueue() {
    return CreateContext()->CreateQueue();
  }

  // The first fault of any kernel, until it is cleared. Cheap while OK.
  virtual absl::Status Fault() const = 0;
  virtual void ClearFault() = 0;
};

using Devices = std::vector<std::unique_ptr<Device>>;

class Backend {
 public:
  virtual ~Backend() = default;

  // Opens at least one device, or fails, naming what this machine lacks.
  virtual absl::StatusOr<Devices> Open(const DeviceProfile& profile) = 0;
};

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_BACKEND_H_
