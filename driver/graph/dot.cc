#include "driver/graph/dot.h"

#include "absl/strings/str_cat.h"

namespace gpurtc::driver {
namespace {

const char* LabelOf(const NodeWork& work) {
  switch (work.type()) {
    case NodeType::kKernel:
      if (const auto* routine = work.As<RoutineNode>()) return routine->name;
      return work.As<KernelNode>()->name.c_str();
    case NodeType::kMemcpy:
      return "MEMCPY";
    case NodeType::kMemset:
      return "MEMSET";
    case NodeType::kHost:
      return "HOST";
    case NodeType::kGraph:
      return "GRAPH";
    case NodeType::kWaitEvent:
      return "EVENT_WAIT";
    case NodeType::kEventRecord:
      return "EVENT_RECORD";
    case NodeType::kMemAlloc:
      return "MEM_ALLOC";
    case NodeType::kMemFree:
      return "MEM_FREE";
    case NodeType::kConditional:
      return "CONDITIONAL";
    case NodeType::kEmpty:
      break;
  }
  return "EMPTY";
}

void AppendCluster(const Graph& graph, std::string* text) {
  absl::StrAppend(text, "subgraph cluster_", graph.handle(), " {\n");
  for (const GraphNode& node : graph.Nodes()) {
    absl::StrAppend(text, node.handle, " [label=\"", LabelOf(*node.work),
                    "\"];\n");
    for (const Handle dependency : node.dependencies)
      absl::StrAppend(text, dependency, " -> ", node.handle, ";\n");
    for (const auto& child : node.work->children()) AppendCluster(*child, text);
  }
  absl::StrAppend(text, "}\n");
}

}  // namespace

std::string ToDot(const Graph& graph) {
  std::string text = "digraph dot {\n";
  AppendCluster(graph, &text);
  return text + "}\n";
}

}  // namespace gpurtc::driver
