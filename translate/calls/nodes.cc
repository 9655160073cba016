// The parameters of a graph's nodes.
#include <algorithm>
#include <optional>
#include <span>

#include "driver/graph/node_builder.h"
#include "support/refusal.h"
#include "translate/calls/arguments.h"
#include "translate/calls/launch_attributes.h"

namespace gpurtc::calls {
namespace {

using driver::NodeRequest;
using driver::NodeType;
using driver::NodeWork;

// A node's parameters, and which of the core's types they have. A handle is
// passed as the pointer itself.
struct EncodedNode {
  template <typename T>
  const T& As() const {
    return *static_cast<const T*>(parameters);
  }

  gpurtcNodeLayout layout;
  const void* parameters;
};

// Selects the member of a vendor's union that the node's type names.
absl::StatusOr<EncodedNode> SelectMember(const gpurtcAnyNode& node) {
  const absl::StatusOr<NodeType> type = DecodeNodeType(node.type);
  if (!type.ok()) {
    if (node.type < 0 || node.type > GPURTC_NODE_TYPE_CONDITIONAL)
      return type.status();
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Nodes for semaphores and batches are not supported.");
  }
  const void* const handle = *static_cast<const void* const*>(node.others);
  switch (*type) {
    case NodeType::kKernel:
      return EncodedNode{GPURTC_NODE_KERNEL, node.kernel};
    case NodeType::kMemcpy:
      return EncodedNode{static_cast<gpurtcNodeLayout>(node.copy_layout),
                         node.copy};
    case NodeType::kMemset:
      return EncodedNode{GPURTC_NODE_FILL, node.fill};
    case NodeType::kHost:
      return EncodedNode{GPURTC_NODE_HOST, node.others};
    case NodeType::kGraph:
      return EncodedNode{node.child_ownership == GPURTC_CHILD_CLONE
                             ? GPURTC_NODE_CHILD
                             : GPURTC_NODE_MOVED_CHILD,
                         handle};
    case NodeType::kWaitEvent:
      return EncodedNode{GPURTC_NODE_WAIT, handle};
    case NodeType::kEventRecord:
      return EncodedNode{GPURTC_NODE_RECORD, handle};
    case NodeType::kMemAlloc:
      return EncodedNode{GPURTC_NODE_ALLOCATION, node.others};
    case NodeType::kMemFree:
      return EncodedNode{GPURTC_NODE_FREE, handle};
    case NodeType::kConditional:
      return EncodedNode{GPURTC_NODE_CONDITIONAL, node.others};
    case NodeType::kEmpty:
      break;
  }
  return EncodedNode{GPURTC_NODE_EMPTY, nullptr};
}

absl::StatusOr<EncodedNode> Resolve(gpurtcNodeLayout layout,
                                    const void* parameters) {
  const EncodedNode node = {layout, parameters};
  if (layout != GPURTC_NODE_ANY || parameters == nullptr) return node;
  return SelectMember(node.As<gpurtcAnyNode>());
}

absl::StatusOr<driver::KernelLaunch> DecodeKernel(
    const Call& call, const gpurtcKernelNode& node) {
  return DecodeLaunch(call, node.function,
                      {.grid = {node.grid[0], node.grid[1], node.grid[2]},
                       .block = {node.block[0], node.block[1], node.block[2]},
                       .dynamic_shared_size = node.shared_size},
                      {node.arguments, node.extra, node.extra_end});
}

absl::StatusOr<driver::AllocationRequest> DecodeAllocation(
    const gpurtcAllocationNode& node) {
  ASSIGN_OR_RETURN(const driver::Location location,
                   DecodeLocation(node.pool.location));
  ASSIGN_OR_RETURN(const bool is_managed,
                   DecodeIsManaged(node.pool.allocation_type));
  if (node.access_count > 0 && node.accesses == nullptr)
    return NullArgument("accessDescs");
  const auto accesses =
      std::as_bytes(std::span(node.accesses, node.access_count));
  return driver::AllocationRequest{
      .location = location,
      .is_managed = is_managed,
      .is_shareable = node.pool.handle_types != GPURTC_HANDLE_NONE,
      .size = node.size,
      .max_pool_size = node.pool.max_size,
      .access_descriptors = {accesses.begin(), accesses.end()}};
}

absl::StatusOr<driver::ConditionalRequest> DecodeConditional(
    const Call& call, const gpurtcConditionalNode& node) {
  ASSIGN_OR_RETURN(const auto type, DecodeConditionalType(node.type));
  // A runtime's struct has no context, and means the current one.
  const driver::Handle context = call.quirks().implicit_context
                                     ? call.context()->handle()
                                     : FromC(node.context);
  return driver::ConditionalRequest{node.handle, context, type,
                                    node.body_count};
}

template <typename Request>
absl::StatusOr<NodeRequest> Widen(absl::StatusOr<Request> request) {
  RETURN_IF_ERROR(request.status());
  return NodeRequest(*std::move(request));
}

absl::StatusOr<NodeRequest> DecodeNode(Call& call, const EncodedNode& node) {
  if (node.layout != GPURTC_NODE_EMPTY) {
    if (node.parameters == nullptr) return NullArgument("parameters");
    if (node.layout != GPURTC_NODE_CHILD)
      RETURN_IF_ERROR(call.RequireContext());
  }
  const driver::Handle handle = FromC(node.parameters);
  switch (node.layout) {
    case GPURTC_NODE_KERNEL:
      return Widen(DecodeKernel(call, node.As<gpurtcKernelNode>()));
    case GPURTC_NODE_COPY:
      return Widen(DecodeCopy(node.As<gpurtcBoxCopy>()));
    case GPURTC_NODE_VOLUME_COPY:
      return Widen(DecodeCopy(call, node.As<gpurtcVolumeCopy>()));
    case GPURTC_NODE_SYMBOL_COPY:
      return Widen(DecodeCopy(call, node.As<gpurtcSymbolCopy>()));
    case GPURTC_NODE_FILL: {
      const auto& fill = node.As<gpurtcFillNode>();
      return NodeRequest(driver::FillNode{{fill.to, fill.pitch},
                                          fill.value,
                                          fill.element_size,
                                          {fill.width, fill.height}});
    }
    case GPURTC_NODE_HOST: {
      const auto& [function, data] = node.As<gpurtcHostNode>();
      if (function == nullptr) return NullArgument("fn");
      return NodeRequest(driver::HostNode{function, data});
    }
    case GPURTC_NODE_CHILD:
    case GPURTC_NODE_MOVED_CHILD:
      return NodeRequest(
          driver::ChildRequest{handle, node.layout == GPURTC_NODE_MOVED_CHILD});
    case GPURTC_NODE_WAIT:
      return NodeRequest(driver::EventWaitNode{handle});
    case GPURTC_NODE_RECORD:
      return NodeRequest(driver::EventRecordNode{handle});
    case GPURTC_NODE_ALLOCATION:
      return Widen(DecodeAllocation(node.As<gpurtcAllocationNode>()));
    case GPURTC_NODE_FREE:
      return NodeRequest(driver::FreeRequest{node.parameters});
    case GPURTC_NODE_CONDITIONAL:
      return Widen(DecodeConditional(call, node.As<gpurtcConditionalNode>()));
    case GPURTC_NODE_EMPTY:
    case GPURTC_NODE_ANY:
      break;
  }
  return NodeRequest();
}

// Two types of node have an output among the parameters that create them.
void StoreOutputs(const NodeWork& work, const EncodedNode& node) {
  void* const parameters = const_cast<void*>(node.parameters);
  if (const auto* allocation = work.As<driver::AllocationNode>()) {
    static_cast<gpurtcAllocationNode*>(parameters)->address =
        allocation->allocation->address();
  } else if (const auto* conditional = work.As<driver::ConditionalNode>()) {
    static_cast<gpurtcConditionalNode*>(parameters)->bodies =
        reinterpret_cast<gpurtcGraph*>(
            const_cast<driver::Handle*>(conditional->body_handles.data()));
  }
}

template <typename Parameters>
absl::StatusOr<const Parameters*> Expect(const NodeWork& work) {
  if (const Parameters* const parameters = work.As<Parameters>())
    return parameters;
  return MakeError(ErrorKind::kInvalidValue, "The node is of another type.");
}

absl::Status StoreKernel(const NodeWork& work, const gpurtcKernelFields& to) {
  // NVIDIA's runtime answers so for its libraries' kernels, and programs that
  // update a graph's nodes skip those that give this error.
  if (const auto* routine = work.As<driver::RoutineNode>()) {
    return MakeError(
        ErrorKind::kInvalidFunction,
        "The node is a call of %s, and no kernel of the program's.",
        routine->name);
  }
  ASSIGN_OR_RETURN(const auto* kernel, Expect<driver::KernelNode>(work));
  ToC(kernel->function, to.function);
  std::ranges::copy(kernel->shape.grid, to.grid);
  std::ranges::copy(kernel->shape.block, to.block);
  *to.shared_size = kernel->shape.dynamic_shared_size;
  *to.arguments = const_cast<void**>(kernel->values.data());
  *to.extra = nullptr;
  if (to.library_kernel != nullptr)
    ToC(kernel->library_kernel, to.library_kernel);
  if (to.context != nullptr) ToC(kernel->context, to.context);
  return absl::OkStatus();
}

absl::Status StoreFill(const NodeWork& work, const gpurtcFillFields& to) {
  ASSIGN_OR_RETURN(const auto* fill, Expect<driver::FillNode>(work));
  if (fill->extent.depth > 1) {
    return MakeError(
        ErrorKind::kNotSupported,
        "The parameters of a node cannot describe a fill of several slices.");
  }
  *to.to = const_cast<void*>(fill->to.address);
  *to.pitch = fill->to.pitch;
  *to.value = fill->value;
  *to.element_size = fill->element_size;
  *to.width = fill->extent.width;
  *to.height = fill->extent.height;
  return absl::OkStatus();
}

absl::Status StoreAllocation(const NodeWork& work, gpurtcAllocationNode& to) {
  ASSIGN_OR_RETURN(const auto* node, Expect<driver::AllocationNode>(work));
  const driver::AllocationRequest& request = node->request;
  to = {};
  to.pool.allocation_type =
      request.is_managed ? GPURTC_ALLOCATION_MANAGED : GPURTC_ALLOCATION_PINNED;
  to.pool.location = {Encode(request.location.type), request.location.id};
  to.pool.max_size = request.max_pool_size;
  to.accesses =
      reinterpret_cast<const gpurtcAccess*>(request.access_descriptors.data());
  to.access_count = request.access_descriptors.size() / sizeof(gpurtcAccess);
  to.size = request.size;
  to.address = node->allocation->address();
  return absl::OkStatus();
}

template <typename EventNode>
absl::Status StoreEvent(const NodeWork& work, void* output) {
  ASSIGN_OR_RETURN(const auto* node, Expect<EventNode>(work));
  ToC(node->event, static_cast<gpurtcEvent*>(output));
  return absl::OkStatus();
}

}  // namespace

absl::Status GraphAddNode(Call& call, gpurtcNode* node, gpurtcGraph graph,
                          const gpurtcNode* dependencies, size_t count,
                          gpurtcNodeLayout layout, const void* parameters) {
  ASSIGN_OR_RETURN(const auto found, call.driver().graphs().Find(FromC(graph)));
  ASSIGN_OR_RETURN(const auto handles, DecodeDependencies(dependencies, count));
  ASSIGN_OR_RETURN(const EncodedNode encoded, Resolve(layout, parameters));
  ASSIGN_OR_RETURN(const NodeRequest request, DecodeNode(call, encoded));
  ASSIGN_OR_RETURN(const driver::GraphNode added,
                   driver::AddNode(call.driver(), *found, handles, request));
  ToC(added.handle, node);
  StoreOutputs(*added.work, encoded);
  return absl::OkStatus();
}

absl::Status NodeSetParameters(Call& call, gpurtcNode node,
                               gpurtcNodeLayout layout,
                               const void* parameters) {
  ASSIGN_OR_RETURN(const auto graph,
                   call.driver().graphs().OwnerOf(FromC(node)));
  ASSIGN_OR_RETURN(const EncodedNode encoded, Resolve(layout, parameters));
  ASSIGN_OR_RETURN(NodeRequest request, DecodeNode(call, encoded));
  ASSIGN_OR_RETURN(const auto work, call.driver().graphs().WorkOf(FromC(node)));
  const auto* const kernel = work->As<driver::KernelNode>();
  auto* const launch = std::get_if<driver::KernelLaunch>(&request);
  if (kernel != nullptr && launch != nullptr) TakeAttributes(*kernel, *launch);
  return driver::ChangeNode(call.driver(), *graph, FromC(node), request);
}

absl::Status ExecutableSetParameters(Call& call, gpurtcExecutable executable,
                                     gpurtcNode node, gpurtcNodeLayout layout,
                                     const void* parameters) {
  ASSIGN_OR_RETURN(const auto found, call.driver().graphs().executables().Find(
                                         FromC(executable)));
  ASSIGN_OR_RETURN(const EncodedNode encoded, Resolve(layout, parameters));
  ASSIGN_OR_RETURN(const NodeRequest request, DecodeNode(call, encoded));
  return driver::ChangeNode(call.driver(), *found, FromC(node), request);
}

absl::Status NodeGetParameters(Call& call, gpurtcNode node,
                               gpurtcNodeLayout layout, void* output) {
  ASSIGN_OR_RETURN(const auto work, call.driver().graphs().WorkOf(FromC(node)));
  switch (layout) {
    case GPURTC_NODE_KERNEL:
      return StoreKernel(*work, *static_cast<gpurtcKernelFields*>(output));
    case GPURTC_NODE_FILL:
      return StoreFill(*work, *static_cast<gpurtcFillFields*>(output));
    case GPURTC_NODE_ALLOCATION:
      return StoreAllocation(*work,
                             *static_cast<gpurtcAllocationNode*>(output));
    case GPURTC_NODE_WAIT:
      return StoreEvent<driver::EventWaitNode>(*work, output);
    case GPURTC_NODE_RECORD:
      return StoreEvent<driver::EventRecordNode>(*work, output);
    case GPURTC_NODE_HOST: {
      ASSIGN_OR_RETURN(const auto* host, Expect<driver::HostNode>(*work));
      *static_cast<gpurtcHostNode*>(output) = {host->function, host->data};
      return absl::OkStatus();
    }
    case GPURTC_NODE_COPY: {
      ASSIGN_OR_RETURN(const auto* copy, Expect<driver::CopyNode>(*work));
      *static_cast<gpurtcBoxCopy*>(output) = EncodeBox(copy->copy);
      return absl::OkStatus();
    }
    case GPURTC_NODE_VOLUME_COPY: {
      ASSIGN_OR_RETURN(const auto* copy, Expect<driver::CopyNode>(*work));
      ASSIGN_OR_RETURN(*static_cast<gpurtcVolumeCopy*>(output),
                       EncodeVolume(call, copy->copy));
      return absl::OkStatus();
    }
    case GPURTC_NODE_FREE: {
      ASSIGN_OR_RETURN(const auto* freeing, Expect<driver::FreeNode>(*work));
      *static_cast<void**>(output) = freeing->allocation->address();
      return absl::OkStatus();
    }
    default: {
      ASSIGN_OR_RETURN(const auto* child, Expect<driver::ChildNode>(*work));
      ToC(call.driver().graphs().Add(child->graph),
          static_cast<gpurtcGraph*>(output));
      return absl::OkStatus();
    }
  }
}

absl::Status NodeGetType(Call& call, gpurtcNode node, int* type) {
  ASSIGN_OR_RETURN(const auto work, call.driver().graphs().WorkOf(FromC(node)));
  *type = Encode(work->type());
  return absl::OkStatus();
}

absl::Status ConditionCreate(Call& call, uint64_t* handle, gpurtcGraph graph,
                             gpurtcContext context, unsigned default_value,
                             unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_CONDITION_ASSIGN_DEFAULT));
  ASSIGN_OR_RETURN(const auto owner, call.driver().graphs().Find(FromC(graph)));
  // The runtimes name no context, and mean the current one.
  if (call.quirks().implicit_context) {
    RETURN_IF_ERROR(call.RequireContext());
    ToC(call.context()->handle(), &context);
  }
  ASSIGN_OR_RETURN(const auto found,
                   call.driver().contexts().Find(FromC(context)));
  ASSIGN_OR_RETURN(
      *handle, driver::CreateCondition(
                   call.driver(), *owner, found,
                   flags != 0 ? std::optional(default_value) : std::nullopt));
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
