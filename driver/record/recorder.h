// Turns launches and copies into events, with snapshots of their memory.
#ifndef GPURTC_DRIVER_RECORD_RECORDER_H_
#define GPURTC_DRIVER_RECORD_RECORDER_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "backends/backend.h"
#include "driver/record/allocations.h"
#include "driver/record/device_memory.h"
#include "driver/record/events.h"
#include "driver/record/files.h"
#include "driver/record/reachable_buffers.h"

namespace gpurtc::journal {

// Not thread-safe.
class Recorder {
 public:
  explicit Recorder(const std::string& folder) : files_(folder) {}

  Files& files() { return files_; }
  DeviceMemory& memory() { return memory_; }

  void Add(const void* base, size_t size, bool host_visible) {
    allocations_.Add(base, size, host_visible);
  }
  // While the memory can still be read.
  void Remove(const void* base);
  void RecordExit();

  // The first call for a kernel puts it in the journal.
  const KernelFacts& FactsOf(const std::shared_ptr<Module>& module,
                             size_t kernel) {
    return Analyze(module, kernel).facts;
  }

  // Starts launch(), with the memory as it is before. `is_ready` says that the
  // earlier work of its queue is done, and `is_done` that it is too.
  const KernelFacts& Begin(Device& device,
                           const std::shared_ptr<Module>& module, size_t kernel,
                           const LaunchShape& shape,
                           std::span<const std::byte> arguments, bool is_ready);
  Launch& launch() { return std::get<Launch>(launch_); }
  void End(bool is_done);

  // Once each is done.
  void RecordCopy(Device& device, const void* to, const void* from,
                  size_t size);
  void NoteFill(const void* to, uint32_t value, size_t size);
  // Of a copy that cannot be waited for, or a fill if `from` is null.
  void NoteUnobservedCopy(const void* to, const void* from);

 private:
  friend class RoutineRecorder;

  struct KnownKernel {
    std::weak_ptr<Module> module;
    const RoutedKernel* kernel = nullptr;
  };

  const RoutedKernel& Analyze(const std::shared_ptr<Module>& module,
                              size_t kernel);
  // Adds to the budget.
  void Earn(uint64_t launches, uint64_t threads);
  // Empty if the budget does not cover hashing it now and `later` more times.
  std::optional<uint64_t> HashWithinBudget(Allocation& allocation,
                                           uint64_t later);
  uint64_t Rehash(Allocation& allocation);
  void Keep(size_t buffer, Snapshot& snapshot);
  void Sample(Buffer& buffer, const Allocation& allocation, const Use& use,
              uint64_t offset);
  void Identify();
  void NoteUpload(Allocation& destination, const void* to, const void* from,
                  size_t size);
  // Fills in the rest from `source`.
  void Write(Copy copy, const Allocation& source);
  void RecordFinalState(Allocation& allocation);

  Files files_;
  Allocations allocations_;
  DeviceMemory memory_;
  ReachableBuffers reachable_{allocations_, memory_};
  std::map<uint64_t, RoutedKernel> kernels_;
  absl::flat_hash_map<std::pair<const Module*, size_t>, KnownKernel>
      known_kernels_;
  absl::flat_hash_set<uint64_t> routines_;  // The ids of those in the journal.
  Device* device_ = nullptr;                // The latest in use.

  Event launch_;
  // Its kernel, and the allocation of each of its buffers, until it has ended.
  const Kernel* launched_ = nullptr;
  std::span<Allocation* const> listed_;
  // How many launches have had each input, of those that get a replay key.
  absl::flat_hash_map<uint64_t, uint64_t> repeats_;
  // How many bytes may still be hashed. Each launch adds to it.
  uint64_t budget_ = uint64_t{4} << 30;
};

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_RECORDER_H_
