// Nodes that allocate and free memory.
#ifndef GPURTC_DRIVER_GRAPH_GRAPH_MEMORY_H_
#define GPURTC_DRIVER_GRAPH_GRAPH_MEMORY_H_

#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "driver/driver.h"

namespace gpurtc::driver {

// These give `stream`, which is building `graph`, a node. An allocation's
// address is fixed now, and is returned. It may be one that a node before
// `dependencies` frees.
absl::StatusOr<void*> AddAllocationNode(Driver& driver, const Stream& stream,
                                        Handle graph,
                                        std::span<const Handle> dependencies,
                                        AllocationRequest request);
absl::Status AddFreeNode(Driver& driver, const Stream& stream, Handle graph,
                         const void* address);

// Frees memory that a launch left allocated. The result must be kept while
// queued work may use the memory.
absl::StatusOr<std::shared_ptr<void>> FreeGraphAllocation(
    const Allocation& allocation, const void* address);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_GRAPH_MEMORY_H_
