#include "driver/graph.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

using Indexes = absl::flat_hash_map<Handle, size_t>;

absl::StatusOr<size_t> IndexOf(const Indexes& indexes, Handle node) {
  const auto found = indexes.find(node);
  if (found != indexes.end()) return found->second;
  return MakeError(ErrorKind::kInvalidValue, "The graph has no node %#x.",
                   node);
}

absl::Status Exchange(Handle node, std::shared_ptr<const Recording>& work,
                      std::shared_ptr<const Recording>& other) {
  if (work->type() != other->type())
    return MakeError(ErrorKind::kInvalidValue, "Node %#x is of another type.",
                     node);
  work.swap(other);
  return absl::OkStatus();
}

bool UsesMemory(const Recording& work) {
  return work.allocation() != nullptr ||
         (work.child() != nullptr &&
          std::ranges::any_of(work.child()->Nodes(), [](const GraphNode& node) {
            return UsesMemory(*node.work);
          }));
}

absl::Status RepeatedEdge(Handle from) {
  return MakeError(ErrorKind::kInvalidValue, "The node depends on %#x already.",
                   from);
}

}  // namespace

ExecutableGraph::ExecutableGraph(FlatGraph graph, uint64_t flags)
    : steps_(std::move(graph.steps)),
      resources_(std::move(graph.resources)),
      flags_(flags) {
  for (size_t i = 0; i < steps_.size(); ++i) indexes_[steps_[i].node] = i;
}

absl::Status ExecutableGraph::Update(Handle node,
                                     std::shared_ptr<const Recording> work) {
  FlatGraph child;
  if (work->child() != nullptr) {
    ASSIGN_OR_RETURN(child, work->child()->Flatten());
  }
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  RETURN_IF_ERROR(Exchange(node, steps_[index].work, work));
  if (Replace(index + 1, steps_[index].descendants, child) !=
      GraphDifference::kNone) {
    return MakeError(
        ErrorKind::kGraphUpdateFailed,
        "The child graphs differ in their edges or in a node's type.");
  }
  resources_.insert(resources_.end(), child.resources.begin(),
                    child.resources.end());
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
  if (source.steps.size() != count) return GraphDifference::kTopology;
  for (size_t i = 0; i < count; ++i) {
    const FlatGraph::Step& ours = steps_[first + i];
    const FlatGraph::Step& theirs = source.steps[i];
    if (ours.distances != theirs.distances ||
        ours.descendants != theirs.descendants)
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
  absl::flat_hash_set<GraphAllocation*> allocated;
  absl::flat_hash_set<GraphAllocation*> freed;
  for (const FlatGraph::Step& step : steps_) {
    if (GraphAllocation* const allocation = step.work->allocation().get())
      (step.work->type() == Recording::Type::kFree ? freed : allocated)
          .insert(allocation);
  }
  for (const GraphAllocation* allocation : allocated) {
    if (allocation->live() && (flags_ & kFreeOnLaunch) == 0) {
      return MakeError(ErrorKind::kInvalidValue,
                       "%p is still allocated from the graph's last launch.",
                       allocation->address());
    }
  }
  for (GraphAllocation* allocation : freed) {
    if (!allocation->live() && !allocated.contains(allocation)) {
      return MakeError(ErrorKind::kInvalidValue,
                       "The graph frees %p, which is not allocated.",
                       allocation->address());
    }
  }
  for (GraphAllocation* allocation : allocated) allocation->SetLive(true);
  for (GraphAllocation* allocation : freed) allocation->SetLive(false);
  return absl::OkStatus();
}

absl::Status ExecutableGraph::Launch(Queue& queue) {
  const std::scoped_lock lock(mutex_);
  RETURN_IF_ERROR(AllocateAndFree());
  if (last_launch_ != nullptr && !last_launch_->Reached()) {
    RETURN_IF_ERROR(queue.WaitFor(last_launch_));
  }
  std::vector<std::shared_ptr<const void>> in_use(resources_.begin(),
                                                  resources_.end());
  for (const FlatGraph::Step& step : steps_) {
    if (step.enabled) RETURN_IF_ERROR(step.work->Replay(queue));
    if (step.work->allocation() != nullptr) in_use.push_back(step.work);
  }
  if (!in_use.empty()) {
    RETURN_IF_ERROR(queue.CallHost(
        [in_use = std::move(in_use)]() mutable { in_use.clear(); }));
  }
  last_launch_ = queue.Mark();
  return absl::OkStatus();
}

bool Graph::Includes(const Graph& other) const {
  return this == &other ||
         std::ranges::any_of(Nodes(), [&](const GraphNode& node) {
           return node.work->child() != nullptr &&
                  node.work->child()->Includes(other);
         });
}

absl::StatusOr<Handle> Graph::Add(std::shared_ptr<const Recording> work,
                                  std::span<const Handle> dependencies) {
  const std::scoped_lock lock(mutex_);
  absl::flat_hash_set<Handle> distinct;
  for (const Handle dependency : dependencies) {
    RETURN_IF_ERROR(IndexOf(indexes_, dependency).status());
    if (!distinct.insert(dependency).second) return RepeatedEdge(dependency);
  }
  const Handle node = NewHandle();
  indexes_[node] = nodes_.size();
  nodes_.push_back(
      {node, std::move(work), {dependencies.begin(), dependencies.end()}});
  return node;
}

absl::Status Graph::AddEdge(Handle from, Handle to) {
  const std::scoped_lock lock(mutex_);
  RETURN_IF_ERROR(IndexOf(indexes_, from).status());
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, to));
  std::vector<Handle>& dependencies = nodes_[index].dependencies;
  if (from == to) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A node cannot depend on itself.");
  }
  if (std::ranges::count(dependencies, from) > 0) return RepeatedEdge(from);
  dependencies.push_back(from);
  return absl::OkStatus();
}

absl::Status Graph::RemoveEdge(Handle from, Handle to) {
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, to));
  RETURN_IF_ERROR(CheckNoMemoryNodes("lose an edge"));
  if (std::erase(nodes_[index].dependencies, from) > 0) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "Node %#x does not depend on %#x.",
                   to, from);
}

absl::Status Graph::Remove(Handle node) {
  std::shared_ptr<const Recording> work;  // It ends outside the lock.
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  RETURN_IF_ERROR(CheckNoMemoryNodes("lose a node"));
  work = std::move(nodes_[index].work);
  nodes_.erase(nodes_.begin() + static_cast<ptrdiff_t>(index));
  indexes_.erase(node);
  for (size_t i = 0; i < nodes_.size(); ++i) {
    indexes_[nodes_[i].handle] = i;
    std::erase(nodes_[i].dependencies, node);
  }
  return absl::OkStatus();
}

absl::Status Graph::Update(Handle node, std::shared_ptr<const Recording> work) {
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  return Exchange(node, nodes_[index].work, work);
}

std::vector<GraphNode> Graph::Nodes() const {
  const std::scoped_lock lock(mutex_);
  return nodes_;
}

std::shared_ptr<const Recording> Graph::Work(Handle node) const {
  const std::scoped_lock lock(mutex_);
  const auto found = indexes_.find(node);
  return found == indexes_.end() ? nullptr : nodes_[found->second].work;
}

void Graph::Retain(const std::shared_ptr<void>& resource, size_t count) {
  const std::scoped_lock lock(mutex_);
  resources_[resource] += count;
}

absl::Status Graph::Release(const std::shared_ptr<void>& resource,
                            size_t count) {
  const std::scoped_lock lock(mutex_);
  const auto found = resources_.find(resource);
  if (found == resources_.end() || found->second < count) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The graph holds fewer than %d references.", count);
  }
  found->second -= count;
  if (found->second == 0) resources_.erase(found);
  return absl::OkStatus();
}

absl::Status Graph::CheckNoMemoryNodes(const char* what) const {
  if (std::ranges::none_of(
          nodes_, [](const GraphNode& node) { return UsesMemory(*node.work); }))
    return absl::OkStatus();
  return MakeError(ErrorKind::kNotSupported,
                   "A graph that allocates or frees memory cannot %s.", what);
}

absl::StatusOr<std::vector<size_t>> Graph::Order() const {
  std::vector<size_t> unmet(nodes_.size());
  std::vector<std::vector<size_t>> dependents(nodes_.size());
  std::vector<size_t> order;
  for (size_t i = 0; i < nodes_.size(); ++i) {
    unmet[i] = nodes_[i].dependencies.size();
    if (unmet[i] == 0) order.push_back(i);
    for (const Handle dependency : nodes_[i].dependencies) {
      dependents[indexes_.at(dependency)].push_back(i);
    }
  }
  for (size_t done = 0; done < order.size(); ++done) {
    for (const size_t dependent : dependents[order[done]]) {
      if (--unmet[dependent] == 0) order.push_back(dependent);
    }
  }
  if (order.size() == nodes_.size()) return order;
  return MakeError(ErrorKind::kInvalidValue, "The graph has a cycle.");
}

absl::StatusOr<FlatGraph> Graph::Flatten() const {
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const std::vector<size_t> order, Order());
  FlatGraph flat;
  for (const auto& [resource, count] : resources_)
    flat.resources.push_back(resource);
  Indexes positions;
  for (const size_t index : order) {
    const GraphNode& node = nodes_[index];
    const size_t position = positions[node.handle] = flat.steps.size();
    FlatGraph::Step& step =
        flat.steps.emplace_back(FlatGraph::Step{node.handle, node.work, {}});
    for (const Handle dependency : node.dependencies)
      step.distances.push_back(position - positions.at(dependency));
    if (node.work->child() == nullptr) continue;
    ASSIGN_OR_RETURN(const FlatGraph child, node.work->child()->Flatten());
    step.descendants = child.steps.size();
    flat.steps.insert(flat.steps.end(), child.steps.begin(), child.steps.end());
    flat.resources.insert(flat.resources.end(), child.resources.begin(),
                          child.resources.end());
  }
  return flat;
}

absl::StatusOr<std::shared_ptr<ExecutableGraph>> Graph::Instantiate(
    uint64_t flags) {
  ASSIGN_OR_RETURN(FlatGraph flat, Flatten());
  auto executable = std::make_shared<ExecutableGraph>(std::move(flat), flags);
  const std::scoped_lock lock(mutex_);
  if (!executable_.expired())
    RETURN_IF_ERROR(CheckNoMemoryNodes("have two executables at once"));
  executable_ = executable;
  return executable;
}

absl::StatusOr<std::shared_ptr<Graph>> Graph::Clone() const {
  auto clone = std::make_shared<Graph>();
  const std::scoped_lock lock(mutex_);
  RETURN_IF_ERROR(CheckNoMemoryNodes("be copied"));
  clone->resources_ = resources_;
  clone->nodes_ = nodes_;
  for (size_t i = 0; i < nodes_.size(); ++i) {
    GraphNode& node = clone->nodes_[i];
    node.original = std::exchange(node.handle, NewHandle());
    clone->indexes_[node.handle] = i;
    if (node.work->child() == nullptr) continue;
    ASSIGN_OR_RETURN(std::shared_ptr<Graph> child, node.work->child()->Clone());
    child->MarkEmbedded();
    auto work = std::make_shared<Recording>();
    work->Embed(std::move(child));
    node.work = std::move(work);
  }
  for (GraphNode& node : clone->nodes_) {
    for (Handle& dependency : node.dependencies)
      dependency = clone->nodes_[indexes_.at(dependency)].handle;
  }
  return clone;
}

}  // namespace gpurtc::driver
