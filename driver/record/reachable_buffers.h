// Finds the allocations that a launch can reach: through its arguments, its
// variables, and the pointers that are stored in those.
//
// A table of pointers may lead to every allocation, and listing them all at
// every launch would take quadratic time. So each launch adds to a budget of
// pointers to follow, and one that would exceed the budget lists none of them.
#ifndef GPURTC_DRIVER_RECORD_REACHABLE_BUFFERS_H_
#define GPURTC_DRIVER_RECORD_REACHABLE_BUFFERS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "backends/backend.h"
#include "driver/record/allocations.h"
#include "driver/record/device_memory.h"
#include "driver/record/events.h"
#include "driver/record/kernel_facts.h"

namespace gpurtc::journal {

// A kernel's facts, with the routes that its launches may have.
struct RoutedKernel {
  struct Start {
    Route route;
    size_t index;  // Of the pointer in the packed arguments, or of a variable.
  };

  // Fills in `facts.kernel.uses`.
  RoutedKernel(const Image& image, size_t kernel);

  KernelFacts facts;
  std::vector<Start> starts;
  // For each of its pointer sources, which start it lies in.
  std::vector<size_t> source_starts;
};

// Not thread-safe.
class ReachableBuffers {
 public:
  // Gives an allocation's hash, unless that would cost too much.
  using Hasher = absl::FunctionRef<std::optional<uint64_t>(Allocation&)>;

  ReachableBuffers(Allocations& allocations, DeviceMemory& memory)
      : allocations_(allocations), memory_(memory) {}

  // Sets the launch's arguments, routes and buffers, which have no snapshots
  // yet, and `writes_unlisted`.
  void List(Device& device, const Module& module, const RoutedKernel& kernel,
            std::span<const std::byte> arguments, Hasher hash, Launch& launch);
  // For each buffer of the latest launch.
  const std::vector<Allocation*>& listed() const { return listed_; }

 private:
  class Search;

  Allocations& allocations_;
  DeviceMemory& memory_;
  std::vector<Allocation*> listed_;
  std::vector<const std::byte*> start_addresses_;
  uint64_t launches_ = 0;
  uint64_t budget_ = 50'000;  // In stored pointers.
};

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_REACHABLE_BUFFERS_H_
