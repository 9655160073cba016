// A graph's nodes and edges.
#ifndef GPURTC_DRIVER_GRAPH_GRAPH_H_
#define GPURTC_DRIVER_GRAPH_GRAPH_H_

#include <atomic>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "driver/graph/condition.h"
#include "driver/graph/executable_graph.h"
#include "driver/graph/node_work.h"
#include "driver/handle_table.h"
#include "support/mutex.h"

namespace gpurtc::driver {

struct GraphNode {
  Handle handle = 0;
  std::shared_ptr<const NodeWork> work;
  std::vector<Handle> dependencies;
  Handle original = 0;  // The node that it was cloned from.
};

struct GraphEdge {
  Handle from = 0;
  Handle to = 0;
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

  // Fails if one is not a node of this graph, or is given twice.
  absl::Status CheckDependencies(std::span<const Handle> dependencies) const;
  absl::StatusOr<Handle> Add(std::shared_ptr<const NodeWork> work,
                             std::span<const Handle> dependencies);
  absl::Status AddEdge(Handle from, Handle to);
  absl::Status RemoveEdge(Handle from, Handle to);
  absl::Status Remove(Handle node);
  absl::Status Update(Handle node, std::shared_ptr<const NodeWork> work);

  // In the order that they were added.
  std::vector<GraphNode> Nodes() const;
  std::vector<GraphEdge> Edges() const;
  // The node of this clone that was copied from `original`.
  absl::StatusOr<Handle> CopyOf(Handle original) const;
  // Null if the node is not in this graph.
  std::shared_ptr<const NodeWork> Work(Handle node) const;

  // Offers the memory that `work` frees for reuse. Its node may be added later.
  void NoteFree(const NodeWork& work);
  // Gives a new node with these dependencies some memory that this graph
  // allocated, that a node before it frees, and that no other node has taken.
  // Null if none `suits`.
  std::shared_ptr<GraphAllocation> ReuseFreed(
      std::span<const Handle> dependencies,
      absl::FunctionRef<bool(const GraphAllocation&)> suits);

  // References to a program's object, which executable graphs inherit.
  void Retain(const std::shared_ptr<void>& resource, size_t count);
  absl::Status Release(const std::shared_ptr<void>& resource, size_t count);

  Conditions& conditions() const { return *conditions_; }
  // An empty graph, to be a body of one of this graph's conditional nodes.
  std::shared_ptr<Graph> NewBody() const;
  // Fails, saying that it cannot do `what`, if the graph has conditions.
  absl::Status CheckUnconditional(const char* what) const;

  absl::StatusOr<FlatGraph> Flatten() const;

  // A graph with memory or conditional nodes has one executable at a time, and
  // no clones.
  absl::StatusOr<std::shared_ptr<ExecutableGraph>> Instantiate(
      InstantiateOptions options = {});
  // The copy's nodes and children have handles of their own.
  absl::StatusOr<std::shared_ptr<Graph>> Clone() const;

 private:
  absl::Status CheckDependenciesLocked(std::span<const Handle> dependencies)
      const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  absl::Status CheckNoMemoryNodes(const char* what) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::StatusOr<std::vector<size_t>> Order() const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const Handle handle_ = NewHandle();
  std::atomic<bool> is_embedded_ = false;
  mutable Mutex mutex_;
  std::vector<GraphNode> nodes_ ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<Handle, size_t> indexes_ ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<std::shared_ptr<void>, size_t> resources_
      ABSL_GUARDED_BY(mutex_);
  // What may be reused, by the work of the node that frees it.
  absl::flat_hash_map<const NodeWork*, std::shared_ptr<GraphAllocation>> freed_
      ABSL_GUARDED_BY(mutex_);
  std::weak_ptr<ExecutableGraph> executable_ ABSL_GUARDED_BY(mutex_);
  // Neither changes once the graph is in use.
  bool is_body_ = false;
  std::shared_ptr<Conditions> conditions_ = std::make_shared<Conditions>();
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_GRAPH_H_
