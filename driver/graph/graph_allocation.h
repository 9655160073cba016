// Memory that a graph's nodes allocate and free.
#ifndef GPURTC_DRIVER_GRAPH_GRAPH_ALLOCATION_H_
#define GPURTC_DRIVER_GRAPH_GRAPH_ALLOCATION_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>

#include "absl/status/status.h"
#include "driver/handle_table.h"
#include "support/mutex.h"

namespace gpurtc::driver {

enum class GraphMemoryAttribute : uint8_t {
  kUsedMemCurrent,
  kUsedMemHigh,
  kReservedMemCurrent,
  kReservedMemHigh
};

// What a real device would set aside for its graphs: the most that they have
// needed at once since the last trim. Thread-safe.
class GraphFootprint {
 public:
  uint64_t Get(GraphMemoryAttribute attribute) const;
  // Only the peaks can be set, and only to 0.
  absl::Status Set(GraphMemoryAttribute attribute, uint64_t value);
  void Trim();
  void AddUse(int64_t bytes);

 private:
  mutable Mutex mutex_;
  uint64_t live_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t reserved_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t peak_used_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t peak_reserved_ ABSL_GUARDED_BY(mutex_) = 0;
};

// Its address is fixed when its node is made, and it is live from a launch of
// that node until it is freed. A later node of its graph may allocate it again.
// It lasts while it is live or a node names it. Thread-safe.
class GraphAllocation : public std::enable_shared_from_this<GraphAllocation> {
 public:
  // `storage` points to the memory. `graph` has the node that allocates it.
  GraphAllocation(std::shared_ptr<void> storage, size_t size, Handle graph,
                  GraphFootprint& footprint);

  void* address() const { return storage_.get(); }
  Handle graph() const { return graph_; }

  bool live() const;
  // Returns false if it was in that state already. The caller must hold a
  // reference.
  bool SetLive(bool live);

  // Notes that `graph` has a node which frees it. Fails if that graph has one
  // already, or if both its own graph and another would free it.
  absl::Status AdmitFreeNode(Handle graph);
  // Notes that its own graph allocates it again, which permits one more free
  // node.
  void Reallocate();

 private:
  const std::shared_ptr<void> storage_;
  const size_t size_;
  const Handle graph_;
  GraphFootprint& footprint_;
  mutable Mutex mutex_;
  std::shared_ptr<GraphAllocation> self_
      ABSL_GUARDED_BY(mutex_);  // Set while it is live.
  std::set<Handle> freeing_graphs_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_GRAPH_ALLOCATION_H_
