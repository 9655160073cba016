// Graphs, their structure and their launches.
#include <algorithm>
#include <fstream>
#include <span>
#include <vector>

#include "driver/graph/dot.h"
#include "support/refusal.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using GraphPointer = std::shared_ptr<driver::Graph>;

absl::StatusOr<GraphPointer> FindGraph(Call& call, gpurtcGraph graph) {
  return call.driver().graphs().Find(FromC(graph));
}

absl::StatusOr<std::shared_ptr<driver::ExecutableGraph>> FindExecutable(
    Call& call, gpurtcExecutable executable) {
  return call.driver().graphs().executables().Find(FromC(executable));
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

}  // namespace

absl::Status GraphCreate(Call& call, gpurtcGraph* graph, unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  ToC(call.driver().graphs().Add(std::make_shared<driver::Graph>()), graph);
  return absl::OkStatus();
}

absl::Status GraphDestroy(Call& call, gpurtcGraph graph) {
  return call.driver().graphs().Destroy(FromC(graph));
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
  std::vector<driver::Handle> starts;
  std::vector<driver::Handle> ends;
  for (const driver::GraphEdge& edge : found->Edges()) {
    starts.push_back(edge.from);
    ends.push_back(edge.to);
  }
  List(starts, from, *count);
  *count = List(ends, to, *count, edge_data);
  return absl::OkStatus();
}

absl::Status NodeGetNeighbors(Call& call, gpurtcNode node, gpurtcNode* nodes,
                              uint64_t* edge_data, size_t* count, int later) {
  ASSIGN_OR_RETURN(const GraphPointer graph,
                   call.driver().graphs().OwnerOf(FromC(node)));
  std::vector<driver::Handle> wanted;
  for (const auto& [from, to] : graph->Edges()) {
    if ((later != 0 ? from : to) == FromC(node))
      wanted.push_back(later != 0 ? to : from);
  }
  *count = List(wanted, nodes, *count, edge_data);
  return absl::OkStatus();
}

absl::Status GraphClone(Call& call, gpurtcGraph* clone, gpurtcGraph graph) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  ASSIGN_OR_RETURN(const GraphPointer copy, found->Clone());
  ToC(call.driver().graphs().Add(copy), clone);
  return absl::OkStatus();
}

absl::Status NodeFindInClone(Call& call, gpurtcNode* node, gpurtcNode original,
                             gpurtcGraph clone) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, clone));
  return ToC(found->CopyOf(FromC(original)), node);
}

absl::Status NodeDestroy(Call& call, gpurtcNode node) {
  return call.driver().graphs().RemoveNode(FromC(node));
}

// The vendors' flags only ask for more detail, so they are not passed.
absl::Status GraphDraw(Call& call, gpurtcGraph graph, const char* path) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  std::ofstream file(path);
  if (file << driver::ToDot(*found) << std::flush) return absl::OkStatus();
  return MakeError(ErrorKind::kFileNotFound, "Cannot write '%s'.", path);
}

absl::Status GraphInstantiate(Call& call, gpurtcExecutable* executable,
                              gpurtcGraph graph, uint64_t flags) {
  ASSIGN_OR_RETURN(const GraphPointer found, FindGraph(call, graph));
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_INSTANTIATE_AUTO_FREE_ON_LAUNCH |
                                        GPURTC_INSTANTIATE_DEVICE_LAUNCH |
                                        GPURTC_INSTANTIATE_USE_NODE_PRIORITY));
  if ((flags & GPURTC_INSTANTIATE_DEVICE_LAUNCH) != 0) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Launching a graph from a kernel is not supported.");
  }
  const driver::InstantiateOptions options = {
      .frees_on_launch = (flags & GPURTC_INSTANTIATE_AUTO_FREE_ON_LAUNCH) != 0,
      .uses_node_priorities =
          (flags & GPURTC_INSTANTIATE_USE_NODE_PRIORITY) != 0};
  ASSIGN_OR_RETURN(auto instance, found->Instantiate(options));
  ToC(call.driver().graphs().executables().Add(std::move(instance)),
      executable);
  return absl::OkStatus();
}

absl::Status GraphInstantiateWithReport(Call& call,
                                        gpurtcExecutable* executable,
                                        gpurtcGraph graph,
                                        gpurtcInstantiation* request) {
  absl::Status outcome =
      GraphInstantiate(call, executable, graph,
                       request->flags & ~uint64_t{GPURTC_INSTANTIATE_UPLOAD});
  request->failed_node = nullptr;
  request->result =
      outcome.ok() ? GPURTC_INSTANTIATE_SUCCESS : GPURTC_INSTANTIATE_ERROR;
  return outcome;
}

absl::Status ExecutableDestroy(Call& call, gpurtcExecutable executable) {
  return call.driver()
      .graphs()
      .executables()
      .Remove(FromC(executable))
      .status();
}

absl::Status ExecutableUpdate(Call& call, gpurtcExecutable executable,
                              gpurtcGraph graph, int* result,
                              gpurtcNode* failed_node) {
  *result = GPURTC_UPDATE_ERROR;
  StoreIfWanted(failed_node, nullptr);
  ASSIGN_OR_RETURN(const auto found, FindExecutable(call, executable));
  ASSIGN_OR_RETURN(const GraphPointer source, FindGraph(call, graph));
  ASSIGN_OR_RETURN(auto snapshot, source->Flatten());
  *result = Encode(found->UpdateFrom(std::move(snapshot)));
  if (*result == GPURTC_UPDATE_SUCCESS) return absl::OkStatus();
  return MakeError(ErrorKind::kGraphUpdateFailed,
                   "The graphs differ in their edges, or in a node's type or "
                   "its number of bodies.");
}

absl::Status ExecutableGetFlags(Call& call, gpurtcExecutable executable,
                                uint64_t* flags) {
  ASSIGN_OR_RETURN(const auto found, FindExecutable(call, executable));
  *flags = 0;
  if (found->options().frees_on_launch)
    *flags |= GPURTC_INSTANTIATE_AUTO_FREE_ON_LAUNCH;
  if (found->options().uses_node_priorities)
    *flags |= GPURTC_INSTANTIATE_USE_NODE_PRIORITY;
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

// An executable graph needs no upload, so this only checks its arguments.
absl::Status ExecutableUpload(Call& call, gpurtcExecutable executable,
                              gpurtcStream stream) {
  RETURN_IF_ERROR(call.FindStream(stream).status());
  return FindExecutable(call, executable).status();
}

absl::Status ExecutableLaunch(Call& call, gpurtcExecutable executable,
                              gpurtcStream stream) {
  ASSIGN_OR_RETURN(const driver::Stream target, call.FindStream(stream));
  ASSIGN_OR_RETURN(const auto found, FindExecutable(call, executable));
  return driver::LaunchGraph(*found, target);
}

absl::Status GraphMemoryGetAttribute(Call& call, gpurtcDevice device,
                                     int attribute, uint64_t* value) {
  ASSIGN_OR_RETURN(const auto* footprint, call.driver().Footprint(device));
  ASSIGN_OR_RETURN(const auto decoded, DecodeGraphMemoryAttribute(attribute));
  *value = footprint->Get(decoded);
  return absl::OkStatus();
}

absl::Status GraphMemorySetAttribute(Call& call, gpurtcDevice device,
                                     int attribute, const uint64_t* value) {
  ASSIGN_OR_RETURN(auto* const footprint, call.driver().Footprint(device));
  ASSIGN_OR_RETURN(const auto decoded, DecodeGraphMemoryAttribute(attribute));
  return footprint->Set(decoded, *value);
}

absl::Status GraphMemoryTrim(Call& call, gpurtcDevice device) {
  ASSIGN_OR_RETURN(auto* const footprint, call.driver().Footprint(device));
  footprint->Trim();
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
