// Builds and changes nodes from explicit parameters, as opposed to capturing
// them.
#ifndef GPURTC_DRIVER_GRAPH_NODE_BUILDER_H_
#define GPURTC_DRIVER_GRAPH_NODE_BUILDER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <variant>

#include "absl/status/statusor.h"
#include "driver/code/launch.h"
#include "driver/driver.h"

namespace gpurtc::driver {

struct ChildRequest {
  Handle graph = 0;
  bool moves = false;  // The node takes the graph itself, instead of a clone.
};

struct FreeRequest {
  const void* address = nullptr;
};

struct ConditionalRequest {
  uint64_t condition = 0;  // From CreateCondition.
  Handle context = 0;
  ConditionalType type = ConditionalType::kIf;
  size_t body_count = 0;
};

// What a program asks a node to do. Every request but an empty node's and a
// child's needs a current context.
using NodeRequest =
    std::variant<EmptyNode, KernelLaunch, RowCopy, BoxCopy, FillNode, HostNode,
                 ChildRequest, EventWaitNode, EventRecordNode,
                 AllocationRequest, FreeRequest, ConditionalRequest>;

// The result's work holds what the node was given: an address, or its bodies.
absl::StatusOr<GraphNode> AddNode(Driver& driver, Graph& graph,
                                  std::span<const Handle> dependencies,
                                  const NodeRequest& request);

// The node's type may not change. Memory and conditional nodes cannot be
// changed at all.
absl::Status ChangeNode(Driver& driver, Graph& graph, Handle node,
                        const NodeRequest& request);
absl::Status ChangeNode(Driver& driver, ExecutableGraph& executable,
                        Handle node, const NodeRequest& request);

// Returns the handle of a new condition, which one conditional node of `graph`
// must use. With a default, each launch starts with that value.
absl::StatusOr<uint64_t> CreateCondition(
    Driver& driver, const Graph& graph, const std::shared_ptr<Context>& context,
    std::optional<uint32_t> default_value);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_NODE_BUILDER_H_
