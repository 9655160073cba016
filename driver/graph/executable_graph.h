// A snapshot of a graph, which can be launched.
#ifndef GPURTC_DRIVER_GRAPH_EXECUTABLE_GRAPH_H_
#define GPURTC_DRIVER_GRAPH_EXECUTABLE_GRAPH_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "driver/graph/node_work.h"
#include "driver/handle_table.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// kError is for an update that failed before the graphs were compared.
enum class UpdateResult : uint8_t {
  kSuccess,
  kError,
  kTopologyChanged,
  kNodeTypeChanged,
  kNotSupported
};

struct InstantiateOptions {
  // A launch first frees what the previous one left allocated.
  bool frees_on_launch = false;
  bool uses_node_priorities = false;  // Only reported back.
};

// A snapshot of a graph as a list, in which each node is followed by the nodes
// of its children.
struct FlatGraph {
  struct Step {
    Handle node = 0;
    std::shared_ptr<const NodeWork> work;
    std::vector<size_t> distances;  // How far back each dependency is.
    // How many steps each child has. They follow this one.
    std::vector<size_t> child_sizes{};
    bool enabled = true;

    size_t descendants() const;
  };

  std::vector<Step> steps;  // In an order that obeys the edges.
  std::vector<std::shared_ptr<void>> resources;
};

// Its nodes run one after another, since each kernel has every core anyway.
// Thread-safe.
class ExecutableGraph {
 public:
  ExecutableGraph(FlatGraph graph, InstantiateOptions options);

  InstantiateOptions options() const { return options_; }

  // Later launches do `work` in the node's place. Its type may not change.
  // `children` are those of `work`.
  absl::Status Update(Handle node, std::shared_ptr<const NodeWork> work,
                      const FlatGraph& children);

  // Takes each node's parameters from `source`, which must have the same
  // topology and node types.
  UpdateResult UpdateFrom(FlatGraph source);

  absl::StatusOr<bool> Enabled(Handle node);
  absl::Status SetEnabled(Handle node, bool enabled);

  // Starts only once this graph's previous launch has finished.
  absl::Status Launch(Queue& queue);

 private:
  // Replaces the work of `count` steps from `first` on.
  UpdateResult Replace(size_t first, size_t count, const FlatGraph& source)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status AllocateAndFree() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Mutex mutex_;
  std::vector<FlatGraph::Step> steps_ ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<Handle, size_t> indexes_ ABSL_GUARDED_BY(mutex_);
  std::vector<std::shared_ptr<void>> resources_ ABSL_GUARDED_BY(mutex_);
  const InstantiateOptions options_;
  std::shared_ptr<Marker> last_launch_ ABSL_GUARDED_BY(mutex_);
};

// Looks `node` up in a map from handles to positions.
absl::StatusOr<size_t> IndexOf(
    const absl::flat_hash_map<Handle, size_t>& indexes, Handle node);

// Fails unless `other` may take the place of the node's `work`.
absl::Status CheckSameType(Handle node, const NodeWork& work,
                           const NodeWork& other);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_EXECUTABLE_GRAPH_H_
