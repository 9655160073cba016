// Graphs, their nodes, and the objects that they keep alive.
#include <algorithm>
#include <climits>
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

absl::Status SubmitKernel(Call& call, gpurtcFunction function,
                          const gpurtcKernelNode& node) {
  return Launch(call, function, node.grid[0], node.grid[1], node.grid[2],
                node.block[0], node.block[1], node.block[2], node.shared_size,
                nullptr, node.arguments, node.extra, nullptr);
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
      break;
    case GPURTC_NODE_FUNCTION: {
      const auto& node = *static_cast<const gpurtcKernelNode*>(parameters);
      return SubmitKernel(call, node.function, node);
    }
    case GPURTC_NODE_FUNCTION_OR_KERNEL: {
      const auto& [node, kernel] =
          *static_cast<const gpurtcLibraryKernelNode*>(parameters);
      return SubmitKernel(
          call, node.function != nullptr ? node.function : kernel, node);
    }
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
  const auto work = std::make_shared<Recording>();
  if (layout == GPURTC_NODE_EMPTY) return work;
  if (parameters == nullptr) return NullArgument("parameters");
  RETURN_IF_ERROR(call.RecordInto(work));
  RETURN_IF_ERROR(Submit(call, layout, parameters));
  if (work->type() != Recording::Type::kEmpty) return work;
  return MakeError(ErrorKind::kInvalidValue, "The node would do nothing.");
}

absl::Status CheckReferenceCount(unsigned count) {
  if (count > 0 && count <= INT_MAX) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "A count of %d references is out of range.", count);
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

absl::Status GraphAddEdges(Call& call, gpurtcGraph graph,
                           const gpurtcNode* from, const gpurtcNode* to,
                           size_t count) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  if (count > 0 && (from == nullptr || to == nullptr))
    return NullArgument(from == nullptr ? "from" : "to");
  for (size_t i = 0; i < count; ++i) {
    RETURN_IF_ERROR(found->AddEdge(FromC(from[i]), FromC(to[i])));
  }
  return absl::OkStatus();
}

absl::Status GraphGetNodes(Call& call, gpurtcGraph graph, gpurtcNode* nodes,
                           size_t* count, int roots_only) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  std::vector<driver::GraphNode> all = found->Nodes();
  if (roots_only != 0) {
    std::erase_if(all, [](const driver::GraphNode& node) {
      return !node.dependencies.empty();
    });
  }
  for (size_t i = 0; nodes != nullptr && i < *count; ++i) {
    ToC(i < all.size() ? all[i].handle : 0, nodes + i);
  }
  *count = nodes != nullptr ? std::min(*count, all.size()) : all.size();
  return absl::OkStatus();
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
  // The others are hints: automatic freeing, uploading and node priorities.
  constexpr uint64_t kLaunchFromDevice = 4;
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  RETURN_IF_ERROR(CheckFlags(flags, 0xf));
  if ((flags & kLaunchFromDevice) != 0) {
    return MakeError(ErrorKind::kNotSupported,
                     "Launching a graph from a kernel is not supported.");
  }
  ASSIGN_OR_RETURN(auto instance, found->Instantiate());
  ToC(call.driver().executable_graphs().Add(std::move(instance)), executable);
  return absl::OkStatus();
}

absl::Status GraphInstantiateWithReport(Call& call,
                                        gpurtcExecutable* executable,
                                        gpurtcGraph graph,
                                        gpurtcInstantiation* request) {
  absl::Status outcome =
      GraphInstantiate(call, executable, graph, request->flags);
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
  ASSIGN_OR_RETURN(const auto found,
                   call.driver().executable_graphs().Find(FromC(executable)));
  ASSIGN_OR_RETURN(Work work, Record(call, layout, parameters));
  return found->Update(FromC(node), std::move(work));
}

// There is nowhere to upload to.
absl::Status ExecutableUpload(Call& call, gpurtcExecutable executable,
                              gpurtcStream stream) {
  RETURN_IF_ERROR(call.FindStream(stream).status());
  return call.driver().executable_graphs().Find(FromC(executable)).status();
}

absl::Status ExecutableLaunch(Call& call, gpurtcExecutable executable,
                              gpurtcStream stream) {
  ASSIGN_OR_RETURN(const driver::Stream target, call.FindStream(stream));
  ASSIGN_OR_RETURN(const auto found,
                   call.driver().executable_graphs().Find(FromC(executable)));
  RETURN_IF_ERROR(target.ForbidCapture("A graph's launch cannot be captured."));
  ASSIGN_OR_RETURN(Queue* const queue, target.Next());
  return found->Launch(*queue);
}

absl::Status UserObjectCreate(Call& call, gpurtcUserObject* object, void* data,
                              gpurtcHostFunction destroy, unsigned count,
                              unsigned flags) {
  constexpr unsigned kNoDestructorSync = 1;
  RETURN_IF_ERROR(CheckReferenceCount(count));
  if (flags != kNoDestructorSync) {
    return MakeError(ErrorKind::kInvalidValue, "The flags must be %d, not %#x.",
                     kNoDestructorSync, flags);
  }
  ToC(call.driver().user_objects().Create([destroy, data] { destroy(data); },
                                          count),
      object);
  return absl::OkStatus();
}

absl::Status UserObjectRetain(Call& call, gpurtcUserObject object,
                              unsigned count) {
  RETURN_IF_ERROR(CheckReferenceCount(count));
  return call.driver().user_objects().Retain(FromC(object), count);
}

absl::Status UserObjectRelease(Call& call, gpurtcUserObject object,
                               unsigned count) {
  RETURN_IF_ERROR(CheckReferenceCount(count));
  return call.driver().user_objects().Release(FromC(object), count);
}

absl::Status GraphRetainUserObject(Call& call, gpurtcGraph graph,
                                   gpurtcUserObject object, unsigned count,
                                   unsigned flags) {
  constexpr unsigned kMove = 1;
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  ASSIGN_OR_RETURN(const auto life,
                   call.driver().user_objects().Find(FromC(object)));
  RETURN_IF_ERROR(CheckReferenceCount(count));
  RETURN_IF_ERROR(CheckFlags(flags, kMove));
  if (flags == kMove) RETURN_IF_ERROR(UserObjectRelease(call, object, count));
  found->Retain(life, count);
  return absl::OkStatus();
}

absl::Status GraphReleaseUserObject(Call& call, gpurtcGraph graph,
                                    gpurtcUserObject object, unsigned count) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  ASSIGN_OR_RETURN(const auto life,
                   call.driver().user_objects().Find(FromC(object)));
  RETURN_IF_ERROR(CheckReferenceCount(count));
  return found->Release(life, count);
}

}  // namespace gpurtc::calls
