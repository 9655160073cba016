// Graphs of recorded work, and the snapshots of them that can be launched.
#ifndef GPURTC_DRIVER_GRAPH_H_
#define GPURTC_DRIVER_GRAPH_H_

#include <atomic>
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
};

// Numbered as every vendor numbers the results of an update.
enum class GraphDifference : uint8_t {
  kNone = 0,
  kTopology = 2,
  kNodeType = 3
};

// A graph as it was, with its children's nodes taken in.
struct FlatGraph {
  struct Step {
    Handle node = 0;
    std::shared_ptr<const Recording> work;
    std::vector<size_t> distances;  // How far back each dependency is.
    size_t descendants = 0;         // Those of a child follow its node.
    bool enabled = true;
  };

  std::vector<Step> steps;  // In an order that obeys the edges.
  std::vector<std::shared_ptr<void>> resources;
};

// Its nodes run one after another, since each kernel has every core anyway.
// Thread-safe.
class ExecutableGraph {
 public:
  ExecutableGraph(FlatGraph graph, uint64_t flags);

  uint64_t flags() const { return flags_; }

  // Later launches do `work` in the node's place. Its type may not change.
  absl::Status Update(Handle node, std::shared_ptr<const Recording> work);

  // Takes all of `source`'s work, unless the two differ in more than that.
  GraphDifference UpdateFrom(FlatGraph source);

  absl::StatusOr<bool> Enabled(Handle node);
  absl::Status SetEnabled(Handle node, bool enabled);

  // Starts only once this graph's previous launch has finished.
  absl::Status Launch(Queue& queue);

 private:
  // Replaces the work of `count` steps from `first` on.
  GraphDifference Replace(size_t first, size_t count, const FlatGraph& source);
  absl::Status AllocateAndFree();

  std::mutex mutex_;
  std::vector<FlatGraph::Step> steps_;
  absl::flat_hash_map<Handle, size_t> indexes_;
  std::vector<std::shared_ptr<void>> resources_;
  const uint64_t flags_;
  std::shared_ptr<Marker> last_launch_;
};

// Thread-safe.
class Graph {
 public:
  Handle handle() const { return handle_; }

  // An embedded graph belongs to a node of another.
  bool is_embedded() const { return is_embedded_; }
  void MarkEmbedded() { is_embedded_ = true; }
  // Whether it is `other`, or has it among its children or theirs.
  bool Includes(const Graph& other) const;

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

  absl::StatusOr<FlatGraph> Flatten() const;

  // A graph that allocates or frees has one executable at a time and no clones,
  // and nothing can be removed from it.
  absl::StatusOr<std::shared_ptr<ExecutableGraph>> Instantiate(
      uint64_t flags = 0);
  // The copy's nodes and children have handles of their own.
  absl::StatusOr<std::shared_ptr<Graph>> Clone() const;

 private:
  // These need the lock.
  absl::Status CheckNoMemoryNodes(const char* what) const;
  absl::StatusOr<std::vector<size_t>> Order() const;

  const Handle handle_ = NewHandle();
  std::atomic<bool> is_embedded_ = false;
  mutable std::mutex mutex_;
  std::vector<GraphNode> nodes_;
  absl::flat_hash_map<Handle, size_t> indexes_;
  absl::flat_hash_map<std::shared_ptr<void>, size_t> resources_;
  std::weak_ptr<ExecutableGraph> executable_;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_H_
