#include "driver/graph/graph_table.h"

#include <optional>
#include <utility>

#include "support/error.h"

namespace gpurtc::driver {
namespace {

absl::Status NoSuchNode(Handle node) {
  return MakeError(ErrorKind::kInvalidValue, "No graph has node %#x.", node);
}

}  // namespace

absl::Status GraphTable::Destroy(Handle graph) {
  ASSIGN_OR_RETURN(const auto found, Find(graph));
  if (found->is_embedded())
    return MakeError(ErrorKind::kInvalidValue, "The graph belongs to a node.");
  for (const GraphNode& node : found->Nodes()) RemoveChildHandles(*node.work);
  return graphs_.Remove(graph).status();
}

absl::StatusOr<std::shared_ptr<Graph>> GraphTable::OwnerOf(Handle node) const {
  for (std::shared_ptr<Graph>& graph : graphs_.All()) {
    if (graph->Work(node) != nullptr) return std::move(graph);
  }
  return NoSuchNode(node);
}

absl::StatusOr<std::shared_ptr<const NodeWork>> GraphTable::WorkOf(
    Handle node) const {
  for (const std::shared_ptr<Graph>& graph : graphs_.All()) {
    if (auto work = graph->Work(node)) return work;
  }
  return NoSuchNode(node);
}

absl::StatusOr<Handle> GraphTable::AddNode(
    Graph& graph, const std::shared_ptr<const NodeWork>& work,
    std::span<const Handle> dependencies) {
  ASSIGN_OR_RETURN(const Handle node, graph.Add(work, dependencies));
  if (const auto* conditional = work->As<ConditionalNode>()) {
    for (const std::shared_ptr<Graph>& body : conditional->bodies) Add(body);
  }
  return node;
}

absl::Status GraphTable::ReplaceWork(Graph& graph, Handle node,
                                     std::shared_ptr<const NodeWork> work) {
  const std::shared_ptr<const NodeWork> replaced = graph.Work(node);
  RETURN_IF_ERROR(graph.Update(node, std::move(work)));
  RemoveChildHandles(*replaced);
  return absl::OkStatus();
}

absl::Status GraphTable::RemoveNode(Handle node) {
  ASSIGN_OR_RETURN(const auto graph, OwnerOf(node));
  const std::shared_ptr<const NodeWork> work = graph->Work(node);
  RETURN_IF_ERROR(graph->Remove(node));
  RemoveChildHandles(*work);
  return absl::OkStatus();
}

absl::Status GraphTable::BeginCapture(const Stream& stream, CaptureMode mode) {
  const auto graph = std::make_shared<Graph>();
  RETURN_IF_ERROR(stream.BeginCapture(mode, {graph}));
  Add(graph);
  return absl::OkStatus();
}

absl::StatusOr<Handle> GraphTable::EndCapture(const Stream& stream,
                                              bool wants_graph) {
  const std::optional<CaptureInfo> capture = stream.Capture();
  const absl::Status ended = stream.EndCapture();
  const bool is_over = capture.has_value() && !stream.Capture().has_value();
  if (is_over && !capture->graph_was_given && !(ended.ok() && wants_graph))
    graphs_.Remove(capture->graph).IgnoreError();
  RETURN_IF_ERROR(ended);
  return capture->graph;
}

void GraphTable::RemoveChildHandles(const NodeWork& work) {
  for (const std::shared_ptr<Graph>& child : work.children()) {
    for (const GraphNode& node : child->Nodes()) RemoveChildHandles(*node.work);
    // A child has a handle only if the program has asked for one.
    graphs_.Remove(child->handle()).IgnoreError();
  }
}

absl::Status LaunchGraph(ExecutableGraph& executable, const Stream& stream) {
  RETURN_IF_ERROR(stream.ForbidCapture("A graph's launch cannot be captured."));
  ASSIGN_OR_RETURN(Queue* const queue, stream.Next());
  return executable.Launch(*queue);
}

}  // namespace gpurtc::driver
