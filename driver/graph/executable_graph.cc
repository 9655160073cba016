#include "driver/graph/executable_graph.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "support/bookkeeping.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

using Steps = std::span<const FlatGraph::Step>;

absl::Status Submit(Steps steps, Queue& queue);

// `steps` are a conditional node and its descendants.
absl::Status SubmitChosenBodies(Steps steps, Queue& queue) {
  const ConditionalNode& node = *steps.front().work->As<ConditionalNode>();
  const std::vector<size_t>& sizes = steps.front().child_sizes;
  return node.condition->RunSelectedBodies(
      node.type, sizes.size(), queue, [&](size_t body) {
        const size_t first =
            std::reduce(sizes.data(), sizes.data() + body, size_t{1});
        return Submit(steps.subspan(first, sizes[body]), queue);
      });
}

absl::Status Submit(Steps steps, Queue& queue) {
  for (size_t i = 0; i < steps.size(); ++i) {
    const FlatGraph::Step& step = steps[i];
    if (step.work->type() != NodeType::kConditional) {
      if (step.enabled) RETURN_IF_ERROR(step.work->Replay(queue));
      continue;
    }
    const Steps whole = steps.subspan(i, 1 + step.descendants());
    RETURN_IF_ERROR(queue.Steer(
        [kept = std::vector(whole.begin(), whole.end())](Queue& steered) {
          return SubmitChosenBodies(kept, steered);
        }));
    i += step.descendants();
  }
  return absl::OkStatus();
}

bool BranchDifferently(const NodeWork& ours, const NodeWork& theirs) {
  const auto* const first = ours.As<ConditionalNode>();
  const auto* const second = theirs.As<ConditionalNode>();
  return first != nullptr && second != nullptr &&
         (first->type != second->type ||
          first->bodies.size() != second->bodies.size());
}

}  // namespace

absl::StatusOr<size_t> IndexOf(
    const absl::flat_hash_map<Handle, size_t>& indexes, Handle node) {
  const auto found = indexes.find(node);
  if (found != indexes.end()) return found->second;
  return MakeError(ErrorKind::kInvalidValue, "The graph has no node %#x.",
                   node);
}

absl::Status CheckSameType(Handle node, const NodeWork& work,
                           const NodeWork& other) {
  if (work.type() == other.type()) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "Node %#x is of another type.",
                   node);
}

size_t FlatGraph::Step::descendants() const {
  return std::reduce(child_sizes.begin(), child_sizes.end());
}

ExecutableGraph::ExecutableGraph(FlatGraph graph, InstantiateOptions options)
    : steps_(std::move(graph.steps)),
      resources_(std::move(graph.resources)),
      options_(options) {
  for (size_t i = 0; i < steps_.size(); ++i) indexes_[steps_[i].node] = i;
}

absl::Status ExecutableGraph::Update(Handle node,
                                     std::shared_ptr<const NodeWork> work,
                                     const FlatGraph& children) {
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  RETURN_IF_ERROR(CheckSameType(node, *steps_[index].work, *work));
  if (Replace(index + 1, steps_[index].descendants(), children) !=
      UpdateResult::kSuccess) {
    return MakeError(
        ErrorKind::kGraphUpdateFailed,
        "The child graphs differ in their edges or in a node's type.");
  }
  steps_[index].work.swap(work);
  resources_.insert(resources_.end(), children.resources.begin(),
                    children.resources.end());
  return absl::OkStatus();
}

// `source` takes the old resources, so their destructors run outside the lock.
UpdateResult ExecutableGraph::UpdateFrom(FlatGraph source) {
  const MutexLock lock(mutex_);
  const UpdateResult difference = Replace(0, steps_.size(), source);
  if (difference == UpdateResult::kSuccess) resources_.swap(source.resources);
  return difference;
}

UpdateResult ExecutableGraph::Replace(size_t first, size_t count,
                                      const FlatGraph& source) {
  for (size_t i = 0; i < std::min(count, source.steps.size()); ++i) {
    if (BranchDifferently(*steps_[first + i].work, *source.steps[i].work))
      return UpdateResult::kNotSupported;
  }
  if (source.steps.size() != count) return UpdateResult::kTopologyChanged;
  for (size_t i = 0; i < count; ++i) {
    const FlatGraph::Step& ours = steps_[first + i];
    const FlatGraph::Step& theirs = source.steps[i];
    if (ours.distances != theirs.distances ||
        ours.child_sizes != theirs.child_sizes)
      return UpdateResult::kTopologyChanged;
    if (ours.work->type() != theirs.work->type())
      return UpdateResult::kNodeTypeChanged;
  }
  for (size_t i = 0; i < count; ++i)
    steps_[first + i].work = source.steps[i].work;
  return UpdateResult::kSuccess;
}

absl::StatusOr<bool> ExecutableGraph::Enabled(Handle node) {
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  return steps_[index].enabled;
}

absl::Status ExecutableGraph::SetEnabled(Handle node, bool enabled) {
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  const NodeType type = steps_[index].work->type();
  if (type != NodeType::kKernel && type != NodeType::kMemcpy &&
      type != NodeType::kMemset) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Only a kernel, a copy or a fill can be turned off.");
  }
  steps_[index].enabled = enabled;
  return absl::OkStatus();
}

// As in a stream, memory counts as allocated or freed when the launch is
// queued, not when it runs.
absl::Status ExecutableGraph::AllocateAndFree() {
  // An allocation that the graph reuses has several allocation and free nodes.
  struct Nodes {
    size_t allocations = 0;
    size_t frees = 0;
  };
  absl::flat_hash_map<GraphAllocation*, Nodes> uses;
  for (const FlatGraph::Step& step : steps_) {
    if (GraphAllocation* const allocation = step.work->allocation()) {
      Nodes& nodes = uses[allocation];
      ++(step.work->type() == NodeType::kMemFree ? nodes.frees
                                                 : nodes.allocations);
    }
  }
  for (const auto& [allocation, nodes] : uses) {
    if (nodes.allocations > 0 && allocation->live() &&
        !options_.frees_on_launch) {
      return MakeError(ErrorKind::kInvalidValue,
                       "%p is still allocated from the graph's last launch.",
                       allocation->address());
    }
    if (nodes.allocations == 0 && !allocation->live()) {
      return MakeError(ErrorKind::kInvalidValue,
                       "The graph frees %p, which is not allocated.",
                       allocation->address());
    }
  }
  for (const auto& [allocation, nodes] : uses) {
    if (nodes.allocations > 0) allocation->SetLive(true);
  }
  for (const auto& [allocation, nodes] : uses) {
    if (nodes.frees >= nodes.allocations) allocation->SetLive(false);
  }
  return absl::OkStatus();
}

absl::Status ExecutableGraph::Launch(Queue& queue) {
  const MutexLock lock(mutex_);
  RETURN_IF_ERROR(AllocateAndFree());
  if (const Bookkeeping bookkeeping;
      last_launch_ != nullptr && !last_launch_->Reached()) {
    RETURN_IF_ERROR(queue.WaitFor(last_launch_));
  }
  std::vector<std::shared_ptr<const void>> in_use(resources_.begin(),
                                                  resources_.end());
  for (const FlatGraph::Step& step : steps_) {
    if (step.work->allocation() != nullptr) in_use.push_back(step.work);
    if (const auto* node = step.work->As<ConditionalNode>()) {
      RETURN_IF_ERROR(node->condition->AssignDefault(queue));
      in_use.push_back(node->condition);
    }
  }
  RETURN_IF_ERROR(Submit(steps_, queue));
  if (!in_use.empty()) {
    const Bookkeeping bookkeeping;
    RETURN_IF_ERROR(queue.CallHost(
        [in_use = std::move(in_use)]() mutable { in_use.clear(); }));
  }
  last_launch_ = queue.Mark();
  return absl::OkStatus();
}

}  // namespace gpurtc::driver
