// The graphs that a program has handles to, and the operations that begin or
// end a handle.
#ifndef GPURTC_DRIVER_GRAPH_GRAPH_TABLE_H_
#define GPURTC_DRIVER_GRAPH_GRAPH_TABLE_H_

#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "driver/graph/executable_graph.h"
#include "driver/graph/graph.h"
#include "driver/handle_table.h"
#include "driver/stream.h"

namespace gpurtc::driver {

// The handle of a child graph or a body lasts as long as its node. Thread-safe.
class GraphTable {
 public:
  Handle Add(const std::shared_ptr<Graph>& graph) {
    return graphs_.Add(graph, graph->handle());
  }
  absl::StatusOr<std::shared_ptr<Graph>> Find(Handle graph) const {
    return graphs_.Find(graph);
  }
  absl::Status Destroy(Handle graph);

  absl::StatusOr<std::shared_ptr<Graph>> OwnerOf(Handle node) const;
  absl::StatusOr<std::shared_ptr<const NodeWork>> WorkOf(Handle node) const;
  absl::StatusOr<Handle> AddNode(Graph& graph,
                                 const std::shared_ptr<const NodeWork>& work,
                                 std::span<const Handle> dependencies);
  absl::Status ReplaceWork(Graph& graph, Handle node,
                           std::shared_ptr<const NodeWork> work);
  absl::Status RemoveNode(Handle node);

  // Captures into a new graph.
  absl::Status BeginCapture(const Stream& stream, CaptureMode mode);
  // Returns the graph. One that was made for the capture is destroyed if the
  // capture failed or the graph is not wanted.
  absl::StatusOr<Handle> EndCapture(const Stream& stream, bool wants_graph);

  HandleTable<ExecutableGraph>& executables() { return executables_; }

 private:
  void RemoveChildHandles(const NodeWork& work);

  HandleTable<Graph> graphs_{"graph", ErrorKind::kInvalidValue};
  HandleTable<ExecutableGraph> executables_{"executable graph",
                                            ErrorKind::kInvalidValue};
};

absl::Status LaunchGraph(ExecutableGraph& executable, const Stream& stream);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_GRAPH_TABLE_H_
