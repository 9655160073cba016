// Graphs of recorded work, and the snapshots of them that can be launched.
#ifndef GPURTC_DRIVER_GRAPH_H_
#define GPURTC_DRIVER_GRAPH_H_

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "driver/handle_table.h"
#include "driver/recording.h"

namespace gpurtc::driver {

struct GraphNode {
  Handle handle = 0;
  std::shared_ptr<const Recording> work;
  std::vector<Handle> dependencies;
  Handle original = 0;  // The node that it was cloned from.
  bool enabled = true;  // Only an executable graph turns a node off.
};

// Numbered as every vendor numbers the results of an update.
enum class GraphDifference : uint8_t {
  kNone = 0,
  kTopology = 2,
  kNodeType = 3
};

// A graph's nodes in an order that obeys its edges. They run one after another,
// since each kernel has every core anyway. Thread-safe.
class ExecutableGraph {
 public:
  ExecutableGraph(std::vector<GraphNode> nodes,
                  std::vector<std::shared_ptr<void>> resources, uint64_t flags);

  uint64_t flags() const { return flags_; }

  // Later launches do `work` in the node's place. Its type may not change.
  absl::Status Update(Handle node, std::shared_ptr<const Recording> work);

  // Takes all of `source`'s work, unless the two differ in more than that.
  GraphDifference UpdateFrom(const ExecutableGraph& source);

  absl::StatusOr<bool> Enabled(Handle node);
  absl::Status SetEnabled(Handle node, bool enabled);

  // Starts only once this graph's previous launch has finished.
  absl::Status Launch(Queue& queue);

 private:
  std::mutex mutex_;
  std::vector<GraphNode> nodes_;
  absl::flat_hash_map<Handle, size_t> indexes_;
  std::vector<std::shared_ptr<void>> resources_;
  const uint64_t flags_;
  std::shared_ptr<Marker> last_launch_;
};

// Thread-safe.
class Graph {
 public:
  Handle handle() const { return handle_; }

  absl::StatusOr<Handle> Add(std::shared_ptr<const Recording> work,
                             std::span<const Handle> dependencies);
  absl::Status AddEdge(Handle from, Handle to);
  absl::Status RemoveEdge(Handle from, Handle to);
  absl::Status Remove(Handle node);
  absl::Status Update(Handle node, std::shared_ptr<const Recording> work);

  // In the order that they were added.
  std::vector<GraphNode> Nodes() const;
  // Null if the node is not in this graph.
  std::shared_ptr<const Recording> Work(Handle node) const;

  // References to a program's object, which executable graphs inherit.
  void Retain(const std::shared_ptr<void>& resource, size_t count);
  absl::Status Release(const std::shared_ptr<void>& resource, size_t count);

  absl::StatusOr<std::shared_ptr<ExecutableGraph>> Instantiate(
      uint64_t flags = 0) const;
  // The copy's nodes have handles of their own.
  std::shared_ptr<Graph> Clone() const;

 private:
  const Handle handle_ = NewHandle();
  mutable std::mutex mutex_;
  std::vector<GraphNode> nodes_;
  absl::flat_hash_map<Handle, size_t> indexes_;
  absl::flat_hash_map<std::shared_ptr<void>, size_t> resources_;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_H_
