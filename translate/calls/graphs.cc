// Graphs, their nodes and their launches.
#include <algorithm>
#include <span>
#include <vector>

#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::Recording;
using GraphPointer = std::shared_ptr<driver::Graph>;
using Work = std::shared_ptr<const Recording>;

absl::StatusOr<GraphPointer> FindGraph(Call& call, gpurtcGraph graph) {
  return call.driver().graphs().Find(FromC(graph));
}

absl::StatusOr<GraphPointer> GraphOf(Call& call, gpurtcNode node) {
  for (GraphPointer& graph : call.driver().graphs().All()) {
    if (graph->Work(FromC(node)) != nullptr) return std::move(graph);
  }
  return MakeError(ErrorKind::kInvalidValue, "No graph has node %p.", node);
}

absl::StatusOr<std::shared_ptr<driver::ExecutableGraph>> FindExecutable(
    Call& call, gpurtcExecutable executable) {
  return call.driver().executable_graphs().Find(FromC(executable));
}

struct Edges {
  std::vector<driver::Handle> from;
  std::vector<driver::Handle> to;
};

Edges EdgesOf(const driver::Graph& graph) {
  Edges edges;
  for (const driver::GraphNode& node : graph.Nodes()) {
    edges.from.insert(edges.from.end(), node.dependencies.begin(),
                      node.dependencies.end());
    edges.to.resize(edges.from.size(), node.handle);
  }
  return edges;
}

// Returns how many were stored, or with no `output`, how many there are. Every
// edge is a full dependency, whose data is zero.
size_t List(std::span<const driver::Handle> nodes, gpurtcNode* output,
            size_t capacity, uint64_t* edge_data = nullptr) {
  if (output == nullptr) return nodes.size();
  for (size_t i = 0; i < capacity; ++i)
    ToC(i < nodes.size() ? nodes[i] : 0, output + i);
  if (edge_data != nullptr) std::fill_n(edge_data, capacity, 0);
  return std::min(capacity, nodes.size());
}

// A snapshot of the graph as it is now.
absl::StatusOr<Work> RecordChild(Call& call, const void* graph) {
  ASSIGN_OR_RETURN(const GraphPointer found,
                   call.driver().graphs().Find(FromC(graph)));
  ASSIGN_OR_RETURN(auto child, found->Instantiate());
  auto work = std::make_shared<Recording>();
  RETURN_IF_ERROR(work->Keep(Recording::Type::kChild, [child](Queue& queue) {
    return child->Launch(queue);
  }));
  return work;
}

absl::Status SubmitKernel(Call& call, const gpurtcKernelNode& node) {
  return Launch(call, node.function, node.grid[0], node.grid[1], node.grid[2],
                node.block[0], node.block[1], node.block[2], node.shared_size,
                nullptr, node.arguments, node.extra, node.extra_end);
}

absl::Status SubmitFill(Call& call, const gpurtcFillNode& node) {
  if (node.element_size != 1 && node.element_size != 2 &&
      node.element_size != 4) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The element size is %d, not 1, 2 or 4.",
                     node.element_size);
  }
  return FillRows(call, node.to, node.height > 1 ? node.pitch : 0, node.value,
                  node.element_size, node.width, node.height, nullptr,
                  GPURTC_QUEUE);
}

// Makes the call that would do the node's work at once, so that both are
// checked alike.
absl::Status Submit(Call& call, gpurtcNodeLayout layout,
                    const void* parameters) {
  switch (layout) {
    case GPURTC_NODE_EMPTY:
    case GPURTC_NODE_CHILD:
      break;
    case GPURTC_NODE_KERNEL:
      return SubmitKernel(call,
                          *static_cast<const gpurtcKernelNode*>(parameters));
    case GPURTC_NODE_VOLUME_COPY:
      return CopyVolume(call, static_cast<const gpurtcVolumeCopy*>(parameters),
                        nullptr, GPURTC_QUEUE);
    case GPURTC_NODE_COPY:
      return CopyBox(call, static_cast<const gpurtcBoxCopy*>(parameters),
                     nullptr, GPURTC_QUEUE);
    case GPURTC_NODE_FILL:
      return SubmitFill(call, *static_cast<const gpurtcFillNode*>(parameters));
    case GPURTC_NODE_HOST: {
      const auto& [function, data] =
          *static_cast<const gpurtcHostNode*>(parameters);
      if (function == nullptr) return NullArgument("fn");
      return LaunchHostFunc(call, nullptr, function, data);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Work> Record(Call& call, gpurtcNodeLayout layout,
                            const void* parameters) {
  auto work = std::make_shared<Recording>();
  if (layout == GPURTC_NODE_EMPTY) return work;
  if (parameters == nullptr) return NullArgument("parameters");
  if (layout == GPURTC_NODE_CHILD) return RecordChild(call, parameters);
  RETURN_IF_ERROR(call.RecordInto(work));
  RETURN_IF_ERROR(Submit(call, layout, parameters));
  if (work->type() != Recording::Type::kEmpty) return work;
  return MakeError(ErrorKind::kInvalidValue, "The node would do nothing.");
}

}  // namespace

absl::Status GraphCreate(Call& call, gpurtcGraph* graph, unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  const auto created = std::make_shared<driver::Graph>();
  ToC(call.driver().graphs().Add(created, created->handle()), graph);
  return absl::OkStatus();
}

absl::Status GraphDestroy(Call& call, gpurtcGraph graph) {
  return call.driver().graphs().Remove(FromC(graph)).status();
}

absl::Status GraphAddNode(Call& call, gpurtcNode* node, gpurtcGraph graph,
                          const gpurtcNode* dependencies, size_t count,
                          gpurtcNodeLayout layout, const void* parameters) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  if (count > 0 && dependencies == nullptr) return NullArgument("dependencies");
  std::vector<driver::Handle> handles;
  handles.reserve(count);
  for (gpurtcNode dependency : std::span(dependencies, count))
    handles.push_back(FromC(dependency));
  ASSIGN_OR_RETURN(Work work, Record(call, layout, parameters));
  return ToC(found->Add(std::move(work), handles), node);
}

absl::Status GraphChangeEdges(Call& call, gpurtcGraph graph,
                              const gpurtcNode* from, const gpurtcNode* to,
                              size_t count, int add) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  if (count > 0 && (from == nullptr || to == nullptr))
    return NullArgument(from == nullptr ? "from" : "to");
  const auto change =
      add != 0 ? &driver::Graph::AddEdge : &driver::Graph::RemoveEdge;
  for (size_t i = 0; i < count; ++i)
    RETURN_IF_ERROR(((*found).*change)(FromC(from[i]), FromC(to[i])));
  return absl::OkStatus();
}

absl::Status GraphGetNodes(Call& call, gpurtcGraph graph, gpurtcNode* nodes,
                           size_t* count, int roots_only) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  std::vector<driver::Handle> wanted;
  for (const driver::GraphNode& node : found->Nodes()) {
    if (roots_only == 0 || node.dependencies.empty())
      wanted.push_back(node.handle);
  }
  *count = List(wanted, nodes, *count);
  return absl::OkStatus();
}

absl::Status GraphGetEdges(Call& call, gpurtcGraph graph, gpurtcNode* from,
                           gpurtcNode* to, uint64_t* edge_data, size_t* count) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  if ((from == nullptr) != (to == nullptr))
    return NullArgument(from == nullptr ? "from" : "to");
  const Edges edges = EdgesOf(*found);
  List(edges.from, from, *count);
  *count = List(edges.to, to, *count, edge_data);
  return absl::OkStatus();
}

absl::Status NodeGetNeighbors(Call& call, gpurtcNode node, gpurtcNode* nodes,
                              uint64_t* edge_data, size_t* count, int later) {
  ASSIGN_OR_RETURN(const GraphPointer graph, GraphOf(call, node));
  auto [others, ends] = EdgesOf(*graph);
  if (later != 0) std::swap(others, ends);
  std::vector<driver::Handle> wanted;
  for (size_t i = 0; i < ends.size(); ++i) {
    if (ends[i] == FromC(node)) wanted.push_back(others[i]);
  }
  *count = List(wanted, nodes, *count, edge_data);
  return absl::OkStatus();
}

absl::Status GraphClone(Call& call, gpurtcGraph* clone, gpurtcGraph graph) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  const GraphPointer copy = found->Clone();
  ToC(call.driver().graphs().Add(copy, copy->handle()), clone);
  return absl::OkStatus();
}

absl::Status NodeFindInClone(Call& call, gpurtcNode* node, gpurtcNode original,
                             gpurtcGraph clone) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, clone));
  for (const driver::GraphNode& each : found->Nodes()) {
    if (original != nullptr && each.original == FromC(original)) {
      ToC(each.handle, node);
      return absl::OkStatus();
    }
  }
  return MakeError(ErrorKind::kInvalidValue,
                   "The graph has no clone of node %p.", original);
}

absl::Status NodeDestroy(Call& call, gpurtcNode node) {
  ASSIGN_OR_RETURN(const GraphPointer graph, GraphOf(call, node));
  return graph->Remove(FromC(node));
}

absl::Status NodeGetType(Call& call, gpurtcNode node, int* type) {
  ASSIGN_OR_RETURN(const GraphPointer graph, GraphOf(call, node));
  *type = static_cast<int>(graph->Work(FromC(node))->type());
  return absl::OkStatus();
}

absl::Status NodeSetParameters(Call& call, gpurtcNode node,
                               gpurtcNodeLayout layout,
                               const void* parameters) {
  ASSIGN_OR_RETURN(const GraphPointer graph, GraphOf(call, node));
  ASSIGN_OR_RETURN(Work work, Record(call, layout, parameters));
  return graph->Update(FromC(node), std::move(work));
}

absl::Status GraphInstantiate(Call& call, gpurtcExecutable* executable,
                              gpurtcGraph graph, uint64_t flags) {
  // The others are hints: automatic freeing and node priorities.
  constexpr uint64_t kLaunchFromDevice = 4;
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  RETURN_IF_ERROR(CheckFlags(flags, 0xd));
  if ((flags & kLaunchFromDevice) != 0) {
    return MakeError(ErrorKind::kNotSupported,
                     "Launching a graph from a kernel is not supported.");
  }
  ASSIGN_OR_RETURN(auto instance, found->Instantiate(flags));
  ToC(call.driver().executable_graphs().Add(std::move(instance)), executable);
  return absl::OkStatus();
}

absl::Status GraphInstantiateWithReport(Call& call,
                                        gpurtcExecutable* executable,
                                        gpurtcGraph graph,
                                        gpurtcInstantiation* request) {
  constexpr uint64_t kUpload = 2;
  absl::Status outcome =
      GraphInstantiate(call, executable, graph, request->flags & ~kUpload);
  request->failed_node = nullptr;
  request->result = outcome.ok() ? 0 : 1;
  return outcome;
}

absl::Status ExecutableDestroy(Call& call, gpurtcExecutable executable) {
  return call.driver().executable_graphs().Remove(FromC(executable)).status();
}

absl::Status ExecutableSetParameters(Call& call, gpurtcExecutable executable,
                                     gpurtcNode node, gpurtcNodeLayout layout,
                                     const void* parameters) {
  ASSIGN_OR_RETURN(const auto found, FindExecutable(call, executable));
  ASSIGN_OR_RETURN(Work work, Record(call, layout, parameters));
  return found->Update(FromC(node), std::move(work));
}

absl::Status ExecutableUpdate(Call& call, gpurtcExecutable executable,
                              gpurtcGraph graph, int* result,
                              gpurtcNode* failed_node) {
  *result = 1;
  StoreIfWanted(failed_node, nullptr);
  ASSIGN_OR_RETURN(const auto found, FindExecutable(call, executable));
  ASSIGN_OR_RETURN(const GraphPointer source, FindGraph(call, graph));
  ASSIGN_OR_RETURN(const auto snapshot, source->Instantiate());
  *result = static_cast<int>(found->UpdateFrom(*snapshot));
  if (*result == 0) return absl::OkStatus();
  return MakeError(ErrorKind::kGraphUpdateFailed,
                   "The graphs differ in their edges or in a node's type.");
}

absl::Status ExecutableGetFlags(Call& call, gpurtcExecutable executable,
                                uint64_t* flags) {
  ASSIGN_OR_RETURN(const auto found, FindExecutable(call, executable));
  *flags = found->flags();
  return absl::OkStatus();
}

absl::Status NodeGetEnabled(Call& call, gpurtcExecutable executable,
                            gpurtcNode node, unsigned* enabled) {
  ASSIGN_OR_RETURN(const auto found, FindExecutable(call, executable));
  ASSIGN_OR_RETURN(*enabled, found->Enabled(FromC(node)));
  return absl::OkStatus();
}

absl::Status NodeSetEnabled(Call& call, gpurtcExecutable executable,
                            gpurtcNode node, unsigned enabled) {
  ASSIGN_OR_RETURN(const auto found, FindExecutable(call, executable));
  return found->SetEnabled(FromC(node), enabled != 0);
}

// There is nowhere to upload to.
absl::Status ExecutableUpload(Call& call, gpurtcExecutable executable,
                              gpurtcStream stream) {
  RETURN_IF_ERROR(call.FindStream(stream).status());
  return FindExecutable(call, executable).status();
}

absl::Status ExecutableLaunch(Call& call, gpurtcExecutable executable,
                              gpurtcStream stream) {
  ASSIGN_OR_RETURN(const driver::Stream target, call.FindStream(stream));
  ASSIGN_OR_RETURN(const auto found, FindExecutable(call, executable));
  RETURN_IF_ERROR(target.ForbidCapture("A graph's launch cannot be captured."));
  ASSIGN_OR_RETURN(Queue* const queue, target.Next());
  return found->Launch(*queue);
}

}  // namespace gpurtc::calls
