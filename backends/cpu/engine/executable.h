// An image bound to a warp size and made runnable on the CPU.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_EXECUTABLE_H_
#define GPURTC_BACKENDS_CPU_ENGINE_EXECUTABLE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "backends/cpu/engine/abi.h"
#include "backends/volume.h"
#include "ir/image.h"
#include "mappings/context_limits.h"

namespace gpurtc::cpu {

namespace check {
class Submission;
struct Request;
}  // namespace check

class BlockObserver;
class DeviceHeap;
class Grid;
struct Deadlock;

enum class EngineChoice : uint8_t { kAuto, kReference, kVector };

// Thread-safe.
class LaunchObserver {
 public:
  virtual ~LaunchObserver() = default;

  // For one run of blocks on one host thread.
  virtual std::unique_ptr<BlockObserver> ObserveBlocks() = 0;

  // Called just before a deadlock fails the launch.
  virtual void NoteDeadlock(const Deadlock& deadlock) = 0;
};

// Which of the accesses that only some devices can make are faults.
struct ForbiddenAccesses {
  bool host_memory = true;  // Unless it is pinned, managed or registered.
  // Plain accesses. Misaligned volatile and atomic ones always fault.
  bool misaligned = true;
  bool constant_writes = true;
  bool local_atomics = true;
};

inline constexpr uint64_t kDefaultStackLimit =
    InfoOf(Limit::kStackSize).default_value;

struct Launch {
  LaunchShape shape;
  const std::byte* arguments = nullptr;  // Packed as KernelInfo describes.
  // Set when a block has faulted, so that blocks waiting for it give up.
  const std::atomic<bool>* cancelled = nullptr;
  DeviceHeap* heap = nullptr;  // Without one, the kernel's malloc fails.
  LaunchObserver* observer = nullptr;  // From KernelCode::Observe.
  // Set if checked code must look for races with other queues.
  check::Submission* submission = nullptr;
  ForbiddenAccesses forbidden = {};
  // The bytes that recursion and alloca may take in each thread.
  uint64_t stack_limit = kDefaultStackLimit;
};

// Machine code for one kernel.
class KernelCode {
 public:
  virtual ~KernelCode() = default;

  // Takes blocks from `grid` and runs them until none is left, and returns the
  // first fault. Any thread may call it: it uses its own stack and
  // floating-point mode.
  virtual absl::Status RunBlocks(const Launch& launch, Grid& grid) const = 0;

  // Whether a block may wait for another. If so, all the threads that run a
  // launch must share one Grid; otherwise each may have a part of its own.
  virtual bool BlocksMayWait() const { return false; }

  // For checked code, returns the observer to set in `launch`, which must
  // outlive it. Otherwise returns null.
  virtual std::unique_ptr<LaunchObserver> Observe(
      const Launch& /*launch*/) const {
    return nullptr;
  }
};

// Thread-safe.
class Executable {
 public:
  // Creates the image's variables. Kernels are compiled on first use.
  static absl::StatusOr<std::unique_ptr<Executable>> Load(
      const Image& image, WarpModel warps, EngineChoice engine,
      const check::Request* checks = nullptr);

  virtual ~Executable() = default;

  virtual void* VariableAddress(size_t variable) const = 0;

  // Returns code for such a launch, which lives as long as this object.
  // `exclusive` is called only if the choice depends on it.
  virtual absl::StatusOr<const KernelCode*> CodeFor(
      size_t kernel, const LaunchShape& shape,
      std::span<const std::byte> arguments,
      absl::FunctionRef<ExclusivePointers()> exclusive) = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_EXECUTABLE_H_
