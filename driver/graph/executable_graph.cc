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
  const Recording& work = *steps.front().work;
  const std::vector<size_t>& sizes = steps.front().child_sizes;
  return work.condition()->Follow(
      work.use(), sizes.size(), queue, [&](size_t body) {
        const size_t first =
            std::reduce(sizes.data(), sizes.data() + body, size_t{1});
        return Submit(steps.subspan(first, sizes[body]), queue);
      });
}

absl::Status Submit(Steps steps, Queue& queue) {
  for (size_t i = 0; i < steps.size(); ++i) {
    const FlatGraph::Step& step = steps[i];
    if (step.work->condition() == nullptr) {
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

bool BranchDifferently(const Recording& ours, const Recording& theirs) {
  return ours.condition() != nullptr && theirs.condition() != nullptr &&
         (ours.use() != theirs.use() ||
          ours.children().size() != theirs.children().size());
}

}  // namespace

absl::StatusOr<size_t> IndexOf(
    const absl::flat_hash_map<Handle, size_t>& indexes, Handle node) {
  const auto found = indexes.find(node);
  if (found != indexes.end()) return found->second;
  return MakeError(ErrorKind::kInvalidValue, "The graph has no node %#x.",
                   node);
}

absl::Status CheckSameType(Handle node, const Recording& work,
                           const Recording& other) {
  if (work.type() == other.type()) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "Node %#x is of another type.",
                   node);
}

size_t FlatGraph::Step::descendants() const {
  return std::reduce(child_sizes.begin(), child_sizes.end());
}

ExecutableGraph::ExecutableGraph(FlatGraph graph, uint64_t flags)
    : steps_(std::move(graph.steps)),
      resources_(std::move(graph.resources)),
      flags_(flags) {
  for (size_t i = 0; i < steps_.size(); ++i) indexes_[steps_[i].node] = i;
}

absl::Status ExecutableGraph::Update(Handle node,
                                     std::shared_ptr<const Recording> work,
                                     const FlatGraph& children) {
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  RETURN_IF_ERROR(CheckSameType(node, *steps_[index].work, *work));
  if (Replace(index + 1, steps_[index].descendants(), children) !=
      GraphDifference::kNone) {
    return MakeError(
        ErrorKind::kGraphUpdateFailed,
        "The child graphs differ in their edges or in a node's type.");
  }
  steps_[index].work.swap(work);
  resources_.insert(resources_.end(), children.resources.begin(),
                    children.resources.end());
  return absl::OkStatus();
}

// The old resources end outside the lock.
GraphDifference ExecutableGraph::UpdateFrom(FlatGraph source) {
  const std::scoped_lock lock(mutex_);
  const GraphDifference difference = Replace(0, steps_.size(), source);
  if (difference == GraphDifference::kNone) resources_.swap(source.resources);
  return difference;
}

GraphDifference ExecutableGraph::Replace(size_t first, size_t count,
                                         const FlatGraph& source) {
  for (size_t i = 0; i < std::min(count, source.steps.size()); ++i) {
    if (BranchDifferently(*steps_[first + i].work, *source.steps[i].work))
      return GraphDifference::kUnsupported;
  }
  if (source.steps.size() != count) return GraphDifference::kTopology;
  for (size_t i = 0; i < count; ++i) {
    const FlatGraph::Step& ours = steps_[first + i];
    const FlatGraph::Step& theirs = source.steps[i];
    if (ours.distances != theirs.distances ||
        ours.child_sizes != theirs.child_sizes)
      return GraphDifference::kTopology;
    if (ours.work->type() != theirs.work->type())
      return GraphDifference::kNodeType;
  }
  for (size_t i = 0; i < count; ++i)
    steps_[first + i].work = source.steps[i].work;
  return GraphDifference::kNone;
}

absl::StatusOr<bool> ExecutableGraph::Enabled(Handle node) {
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  return steps_[index].enabled;
}

absl::Status ExecutableGraph::SetEnabled(Handle node, bool enabled) {
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  if (steps_[index].work->type() > Recording::Type::kFill) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Only a kernel, a copy or a fill can be turned off.");
  }
  steps_[index].enabled = enabled;
  return absl::OkStatus();
}

// Memory changes hands as a launch is queued, as it does for a stream.
absl::Status ExecutableGraph::AllocateAndFree() {
  constexpr uint64_t kFreeOnLaunch = 1;
  // Memory that is reused has several nodes of each type.
  struct Nodes {
    size_t allocations = 0;
    size_t frees = 0;
  };
  absl::flat_hash_map<GraphAllocation*, Nodes> uses;
  for (const FlatGraph::Step& step : steps_) {
    if (GraphAllocation* const allocation = step.work->allocation().get()) {
      Nodes& nodes = uses[allocation];
      ++(step.work->type() == Recording::Type::kFree ? nodes.frees
                                                     : nodes.allocations);
    }
  }
  for (const auto& [allocation, nodes] : uses) {
    if (nodes.allocations > 0 && allocation->live() &&
        (flags_ & kFreeOnLaunch) == 0) {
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
  const std::scoped_lock lock(mutex_);
  RETURN_IF_ERROR(AllocateAndFree());
  if (const Bookkeeping bookkeeping;
      last_launch_ != nullptr && !last_launch_->Reached()) {
    RETURN_IF_ERROR(queue.WaitFor(last_launch_));
  }
  std::vector<std::shared_ptr<const void>> in_use(resources_.begin(),
                                                  resources_.end());
  for (const FlatGraph::Step& step : steps_) {
    if (step.work->allocation() != nullptr) in_use.push_back(step.work);
    if (const auto& condition = step.work->condition()) {
      RETURN_IF_ERROR(condition->AssignDefault(queue));
      in_use.push_back(condition);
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
