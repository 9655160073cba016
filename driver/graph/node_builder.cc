#include "driver/graph/node_builder.h"

#include <utility>

#include "driver/graph/graph_memory.h"
#include "driver/memory/transfer.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

// Turns a request into a node's work. Where a stream could do the same work,
// this makes that call on a stream that only fills the node, so that both are
// checked alike.
class WorkBuilder {
 public:
  // `graph` is the one that the node is new in, or null if it replaces a node.
  WorkBuilder(Driver& driver, const Graph* graph,
              std::span<const Handle> dependencies)
      : driver_(driver), graph_(graph), dependencies_(dependencies) {}

  absl::StatusOr<std::shared_ptr<const NodeWork>> Build(
      const NodeRequest& request) {
    RETURN_IF_ERROR(
        std::visit([this](const auto& each) { return Submit(each); }, request));
    if (work_->type() != NodeType::kEmpty ||
        std::holds_alternative<EmptyNode>(request))
      return work_;
    return MakeError(ErrorKind::kInvalidValue, "The node would do nothing.");
  }

 private:
  Stream NodeStream() const {
    return Stream::ForNode(driver_.thread().current(), work_);
  }

  absl::Status Submit(const EmptyNode& /*request*/) { return absl::OkStatus(); }

  absl::Status Submit(const KernelLaunch& launch) {
    return Launch(driver_, NodeStream(), launch);
  }

  absl::Status Submit(const RowCopy& copy) {
    return Copy(driver_.memory(), NodeStream(), copy.to, copy.from, copy.extent,
                Completion::kQueued);
  }

  absl::Status Submit(const BoxCopy& copy) {
    return Copy(driver_.memory(), driver_.textures(), NodeStream(), copy,
                Completion::kQueued);
  }

  absl::Status Submit(const FillNode& fill) {
    if (fill.element_size != 1 && fill.element_size != 2 &&
        fill.element_size != 4) {
      return MakeError(ErrorKind::kInvalidValue,
                       "The element size is %d, not 1, 2 or 4.",
                       fill.element_size);
    }
    // The pitch of a single row is not checked, but it is reported back.
    const Rows to = {fill.to.address,
                     fill.extent.height > 1 ? fill.to.pitch : 0};
    RETURN_IF_ERROR(Fill(driver_.memory(), NodeStream(), to, fill.value,
                         fill.element_size, fill.extent, Completion::kQueued));
    if (work_->type() == NodeType::kMemset) work_->SetParameters(fill);
    return absl::OkStatus();
  }

  absl::Status Submit(const HostNode& function) {
    return NodeStream().CallHost(function);
  }

  absl::Status Submit(const ChildRequest& request) {
    ASSIGN_OR_RETURN(std::shared_ptr<Graph> child,
                     driver_.graphs().Find(request.graph));
    if (!request.moves) {
      ASSIGN_OR_RETURN(child, child->Clone());
    } else if (child->is_embedded() || graph_ == nullptr ||
               child->Includes(*graph_)) {
      return MakeError(
          ErrorKind::kInvalidValue,
          "A graph can be moved once, into a new node outside itself.");
    }
    RETURN_IF_ERROR(child->CheckUnconditional("be a node's child"));
    child->MarkEmbedded();
    work_->SetParameters(ChildNode{std::move(child)});
    return absl::OkStatus();
  }

  absl::Status Submit(const EventWaitNode& request) {
    ASSIGN_OR_RETURN(const auto event, driver_.events().Find(request.event));
    return event->AddWaitNode(NodeStream());
  }

  absl::Status Submit(const EventRecordNode& request) {
    ASSIGN_OR_RETURN(const auto event, driver_.events().Find(request.event));
    return event->AddRecordNode(NodeStream());
  }

  absl::Status Submit(const AllocationRequest& request) {
    RETURN_IF_ERROR(CheckMemoryNodeIsNew());
    return AddAllocationNode(driver_, NodeStream(), graph_->handle(),
                             dependencies_, request)
        .status();
  }

  absl::Status Submit(const FreeRequest& request) {
    RETURN_IF_ERROR(CheckMemoryNodeIsNew());
    return AddFreeNode(driver_, NodeStream(), graph_->handle(),
                       request.address);
  }

  absl::Status Submit(const ConditionalRequest& request) {
    if (graph_ == nullptr) {
      return MakeError(ErrorKind::kNotSupported,
                       "A conditional node cannot be changed.");
    }
    RETURN_IF_ERROR(CheckBodyCount(request.type, request.body_count));
    RETURN_IF_ERROR(driver_.contexts().Find(request.context).status());
    ASSIGN_OR_RETURN(auto condition,
                     graph_->conditions().Find(request.condition));
    if (condition->context() != request.context) {
      return MakeError(ErrorKind::kInvalidValue,
                       "The conditional handle was made for another context.");
    }
    ConditionalNode node = {std::move(condition), request.type};
    for (size_t i = 0; i < request.body_count; ++i) {
      node.bodies.push_back(graph_->NewBody());
      node.body_handles.push_back(node.bodies.back()->handle());
    }
    work_->SetParameters(std::move(node));
    return absl::OkStatus();
  }

  absl::Status CheckMemoryNodeIsNew() const {
    if (graph_ != nullptr) return absl::OkStatus();
    return MakeError(ErrorKind::kInvalidValue,
                     "A node that allocates or frees cannot be changed.");
  }

  Driver& driver_;
  const Graph* const graph_;
  const std::span<const Handle> dependencies_;
  const std::shared_ptr<NodeWork> work_ = std::make_shared<NodeWork>();
};

}  // namespace

absl::StatusOr<GraphNode> AddNode(Driver& driver, Graph& graph,
                                  std::span<const Handle> dependencies,
                                  const NodeRequest& request) {
  // Building takes over a child graph or an allocation, so this comes first.
  RETURN_IF_ERROR(graph.CheckDependencies(dependencies));
  ASSIGN_OR_RETURN(auto work,
                   WorkBuilder(driver, &graph, dependencies).Build(request));
  ASSIGN_OR_RETURN(const Handle node,
                   driver.graphs().AddNode(graph, work, dependencies));
  return GraphNode{
      node, std::move(work), {dependencies.begin(), dependencies.end()}};
}

absl::Status ChangeNode(Driver& driver, Graph& graph, Handle node,
                        const NodeRequest& request) {
  ASSIGN_OR_RETURN(auto work, WorkBuilder(driver, nullptr, {}).Build(request));
  return driver.graphs().ReplaceWork(graph, node, std::move(work));
}

absl::Status ChangeNode(Driver& driver, ExecutableGraph& executable,
                        Handle node, const NodeRequest& request) {
  ASSIGN_OR_RETURN(auto work, WorkBuilder(driver, nullptr, {}).Build(request));
  FlatGraph children;
  if (const auto* child = work->As<ChildNode>()) {
    ASSIGN_OR_RETURN(children, child->graph->Flatten());
  }
  return executable.Update(node, std::move(work), children);
}

absl::StatusOr<uint64_t> CreateCondition(
    Driver& driver, const Graph& graph, const std::shared_ptr<Context>& context,
    std::optional<uint32_t> default_value) {
  AddressSpace& memory = driver.memory();
  ASSIGN_OR_RETURN(
      void* const address,
      memory.Allocate(context, AllocationKind::kPinned, sizeof(uint32_t)));
  const auto condition = std::make_shared<Condition>(
      memory.TakeOwnership(address), context->device(), context->handle(),
      default_value);
  graph.conditions().Add(condition);
  return condition->handle();
}

}  // namespace gpurtc::driver
