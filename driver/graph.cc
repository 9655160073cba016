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

absl::Status Replace(GraphNode& node, std::shared_ptr<const Recording> work) {
  if (work->type() != node.work->type()) {
    return MakeError(ErrorKind::kInvalidValue, "Node %#x is of another type.",
                     node.handle);
  }
  node.work = std::move(work);
  return absl::OkStatus();
}

absl::Status RepeatedEdge(Handle from) {
  return MakeError(ErrorKind::kInvalidValue, "The node depends on %#x already.",
                   from);
}

}  // namespace

ExecutableGraph::ExecutableGraph(std::vector<GraphNode> nodes,
                                 std::vector<std::shared_ptr<void>> resources,
                                 uint64_t flags)
    : nodes_(std::move(nodes)),
      resources_(std::move(resources)),
      flags_(flags) {
  for (size_t i = 0; i < nodes_.size(); ++i) indexes_[nodes_[i].handle] = i;
}

absl::Status ExecutableGraph::Update(Handle node,
                                     std::shared_ptr<const Recording> work) {
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  return Replace(nodes_[index], std::move(work));
}

GraphDifference ExecutableGraph::UpdateFrom(const ExecutableGraph& source) {
  auto resources = source.resources_;  // The old ones end outside the lock.
  const std::scoped_lock lock(mutex_);
  if (source.nodes_.size() != nodes_.size()) return GraphDifference::kTopology;
  for (size_t i = 0; i < nodes_.size(); ++i) {
    const GraphNode& other = source.nodes_[i];
    if (!std::ranges::equal(nodes_[i].dependencies, other.dependencies,
                            [&](Handle ours, Handle theirs) {
                              return indexes_.at(ours) ==
                                     source.indexes_.at(theirs);
                            })) {
      return GraphDifference::kTopology;
    }
    if (nodes_[i].work->type() != other.work->type())
      return GraphDifference::kNodeType;
  }
  for (size_t i = 0; i < nodes_.size(); ++i)
    nodes_[i].work = source.nodes_[i].work;
  resources_.swap(resources);
  return GraphDifference::kNone;
}

absl::StatusOr<bool> ExecutableGraph::Enabled(Handle node) {
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  return nodes_[index].enabled;
}

absl::Status ExecutableGraph::SetEnabled(Handle node, bool enabled) {
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  if (nodes_[index].work->type() > Recording::Type::kFill) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Only a kernel, a copy or a fill can be turned off.");
  }
  nodes_[index].enabled = enabled;
  return absl::OkStatus();
}

absl::Status ExecutableGraph::Launch(Queue& queue) {
  const std::scoped_lock lock(mutex_);
  if (last_launch_ != nullptr && !last_launch_->Reached()) {
    RETURN_IF_ERROR(queue.WaitFor(last_launch_));
  }
  std::vector<std::shared_ptr<const void>> in_use(resources_.begin(),
                                                  resources_.end());
  for (const GraphNode& node : nodes_) {
    if (node.enabled) RETURN_IF_ERROR(node.work->Replay(queue));
    if (node.work->HoldsMemory()) in_use.push_back(node.work);
  }
  if (!in_use.empty()) {
    RETURN_IF_ERROR(queue.CallHost(
        [in_use = std::move(in_use)]() mutable { in_use.clear(); }));
  }
  last_launch_ = queue.Mark();
  return absl::OkStatus();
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
  if (std::erase(nodes_[index].dependencies, from) > 0) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "Node %#x does not depend on %#x.",
                   to, from);
}

absl::Status Graph::Remove(Handle node) {
  std::shared_ptr<const Recording> work;  // It ends outside the lock.
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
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
  return Replace(nodes_[index], std::move(work));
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

absl::StatusOr<std::shared_ptr<ExecutableGraph>> Graph::Instantiate(
    uint64_t flags) const {
  const std::scoped_lock lock(mutex_);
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
  std::vector<GraphNode> sorted;
  while (sorted.size() < order.size()) {
    const size_t next = order[sorted.size()];
    sorted.push_back(nodes_[next]);
    for (const size_t dependent : dependents[next]) {
      if (--unmet[dependent] == 0) order.push_back(dependent);
    }
  }
  if (sorted.size() < nodes_.size()) {
    return MakeError(ErrorKind::kInvalidValue, "The graph has a cycle.");
  }
  std::vector<std::shared_ptr<void>> resources;
  resources.reserve(resources_.size());
  for (const auto& [resource, count] : resources_)
    resources.push_back(resource);
  return std::make_shared<ExecutableGraph>(std::move(sorted),
                                           std::move(resources), flags);
}

std::shared_ptr<Graph> Graph::Clone() const {
  auto clone = std::make_shared<Graph>();
  const std::scoped_lock lock(mutex_);
  clone->resources_ = resources_;
  clone->nodes_ = nodes_;
  for (size_t i = 0; i < nodes_.size(); ++i) {
    GraphNode& node = clone->nodes_[i];
    node.original = std::exchange(node.handle, NewHandle());
    clone->indexes_[node.handle] = i;
  }
  for (GraphNode& node : clone->nodes_) {
    for (Handle& dependency : node.dependencies)
      dependency = clone->nodes_[indexes_.at(dependency)].handle;
  }
  return clone;
}

}  // namespace gpurtc::driver
