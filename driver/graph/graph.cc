#include "driver/graph/graph.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

using Indexes = absl::flat_hash_map<Handle, size_t>;

bool UsesMemory(const GraphNode& node) {
  return node.work->allocation() != nullptr ||
         std::ranges::any_of(node.work->children(), [](const auto& child) {
           return std::ranges::any_of(child->Nodes(), UsesMemory);
         });
}

absl::Status CheckFitForBody(const FlatGraph::Step& step) {
  using enum NodeType;
  for (const auto type :
       {kKernel, kMemcpy, kMemset, kGraph, kEmpty, kConditional}) {
    if (step.work->type() == type) return absl::OkStatus();
  }
  return MakeError(ErrorKind::kInvalidValue,
                   "Node %#x calls the host, allocates, frees or has an event, "
                   "so it cannot be in a conditional node's body.",
                   step.node);
}

absl::Status RepeatedEdge(Handle from) {
  return MakeError(ErrorKind::kInvalidValue, "The node depends on %#x already.",
                   from);
}

}  // namespace

bool Graph::Includes(const Graph& other) const {
  return this == &other ||
         std::ranges::any_of(Nodes(), [&](const GraphNode& node) {
           return std::ranges::any_of(
               node.work->children(),
               [&](const auto& child) { return child->Includes(other); });
         });
}

absl::Status Graph::CheckDependencies(
    std::span<const Handle> dependencies) const {
  const MutexLock lock(mutex_);
  return CheckDependenciesLocked(dependencies);
}

absl::Status Graph::CheckDependenciesLocked(
    std::span<const Handle> dependencies) const {
  absl::flat_hash_set<Handle> distinct;
  for (const Handle dependency : dependencies) {
    RETURN_IF_ERROR(IndexOf(indexes_, dependency).status());
    if (!distinct.insert(dependency).second) return RepeatedEdge(dependency);
  }
  return absl::OkStatus();
}

absl::StatusOr<Handle> Graph::Add(std::shared_ptr<const NodeWork> work,
                                  std::span<const Handle> dependencies) {
  const MutexLock lock(mutex_);
  RETURN_IF_ERROR(CheckDependenciesLocked(dependencies));
  if (const auto* conditional = work->As<ConditionalNode>();
      conditional != nullptr && !conditional->condition->Claim()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Another node has that conditional handle.");
  }
  const Handle node = NewHandle();
  indexes_[node] = nodes_.size();
  nodes_.push_back(
      {node, std::move(work), {dependencies.begin(), dependencies.end()}});
  return node;
}

absl::Status Graph::AddEdge(Handle from, Handle to) {
  const MutexLock lock(mutex_);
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
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, to));
  RETURN_IF_ERROR(CheckNoMemoryNodes("lose an edge"));
  if (std::erase(nodes_[index].dependencies, from) > 0) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "Node %#x does not depend on %#x.",
                   to, from);
}

absl::Status Graph::Remove(Handle node) {
  std::shared_ptr<const NodeWork> work;  // Destroyed outside the lock.
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  RETURN_IF_ERROR(CheckNoMemoryNodes("lose a node"));
  work = std::move(nodes_[index].work);
  if (const auto* conditional = work->As<ConditionalNode>())
    conditional->condition->Unclaim();
  nodes_.erase(nodes_.begin() + static_cast<ptrdiff_t>(index));
  indexes_.erase(node);
  for (size_t i = 0; i < nodes_.size(); ++i) {
    indexes_[nodes_[i].handle] = i;
    std::erase(nodes_[i].dependencies, node);
  }
  return absl::OkStatus();
}

absl::Status Graph::Update(Handle node, std::shared_ptr<const NodeWork> work) {
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const size_t index, IndexOf(indexes_, node));
  RETURN_IF_ERROR(CheckSameType(node, *nodes_[index].work, *work));
  nodes_[index].work.swap(work);
  return absl::OkStatus();
}

std::vector<GraphNode> Graph::Nodes() const {
  const MutexLock lock(mutex_);
  return nodes_;
}

std::vector<GraphEdge> Graph::Edges() const {
  const MutexLock lock(mutex_);
  std::vector<GraphEdge> edges;
  for (const GraphNode& node : nodes_) {
    for (const Handle dependency : node.dependencies)
      edges.push_back({dependency, node.handle});
  }
  return edges;
}

absl::StatusOr<Handle> Graph::CopyOf(Handle original) const {
  const MutexLock lock(mutex_);
  const auto found = std::ranges::find(nodes_, original, &GraphNode::original);
  if (original != 0 && found != nodes_.end()) return found->handle;
  return MakeError(ErrorKind::kInvalidValue,
                   "The graph has no clone of node %#x.", original);
}

std::shared_ptr<const NodeWork> Graph::Work(Handle node) const {
  const MutexLock lock(mutex_);
  const auto found = indexes_.find(node);
  return found == indexes_.end() ? nullptr : nodes_[found->second].work;
}

void Graph::NoteFree(const NodeWork& work) {
  if (work.allocation()->graph() != handle_) return;
  const MutexLock lock(mutex_);
  freed_[&work] = work.As<FreeNode>()->allocation;
}

std::shared_ptr<GraphAllocation> Graph::ReuseFreed(
    std::span<const Handle> dependencies,
    absl::FunctionRef<bool(const GraphAllocation&)> suits) {
  const MutexLock lock(mutex_);
  if (std::ranges::none_of(
          freed_, [&](const auto& entry) { return suits(*entry.second); }))
    return nullptr;
  // Breadth first, since the free is usually near.
  std::vector<Handle> ancestors(dependencies.begin(), dependencies.end());
  absl::flat_hash_set<Handle> seen(ancestors.begin(), ancestors.end());
  for (size_t i = 0; i < ancestors.size(); ++i) {
    const auto index = indexes_.find(ancestors[i]);
    if (index == indexes_.end()) return nullptr;
    const GraphNode& node = nodes_[index->second];
    // A free whose node was refused leaves an entry under a stale address.
    const auto found = freed_.find(node.work.get());
    if (found != freed_.end() &&
        node.work->allocation() == found->second.get() &&
        suits(*found->second)) {
      found->second->Reallocate();
      return std::move(freed_.extract(found).mapped());
    }
    for (const Handle earlier : node.dependencies) {
      if (seen.insert(earlier).second) ancestors.push_back(earlier);
    }
  }
  return nullptr;
}

void Graph::Retain(const std::shared_ptr<void>& resource, size_t count) {
  const MutexLock lock(mutex_);
  resources_[resource] += count;
}

absl::Status Graph::Release(const std::shared_ptr<void>& resource,
                            size_t count) {
  const MutexLock lock(mutex_);
  const auto found = resources_.find(resource);
  if (found == resources_.end() || found->second < count) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The graph holds fewer than %d references.", count);
  }
  found->second -= count;
  if (found->second == 0) resources_.erase(found);
  return absl::OkStatus();
}

std::shared_ptr<Graph> Graph::NewBody() const {
  auto body = std::make_shared<Graph>();
  body->is_embedded_ = body->is_body_ = true;
  body->conditions_ = conditions_;
  return body;
}

absl::Status Graph::CheckUnconditional(const char* what) const {
  if (conditions_->empty()) return absl::OkStatus();
  return MakeError(
      ErrorKind::kNotSupported,
      "A graph with conditional nodes, or a body of one, cannot %s.", what);
}

absl::Status Graph::CheckNoMemoryNodes(const char* what) const {
  if (std::ranges::none_of(nodes_, UsesMemory)) return absl::OkStatus();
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
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const std::vector<size_t> order, Order());
  if (!is_body_) RETURN_IF_ERROR(conditions_->CheckAllClaimed());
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
    for (const std::shared_ptr<Graph>& graph : node.work->children()) {
      ASSIGN_OR_RETURN(const FlatGraph child, graph->Flatten());
      flat.steps[position].child_sizes.push_back(child.steps.size());
      flat.steps.insert(flat.steps.end(), child.steps.begin(),
                        child.steps.end());
      flat.resources.insert(flat.resources.end(), child.resources.begin(),
                            child.resources.end());
    }
  }
  if (is_body_) {
    for (const FlatGraph::Step& step : flat.steps)
      RETURN_IF_ERROR(CheckFitForBody(step));
  }
  return flat;
}

absl::StatusOr<std::shared_ptr<ExecutableGraph>> Graph::Instantiate(
    InstantiateOptions options) {
  if (is_body_) return CheckUnconditional("be instantiated alone");
  ASSIGN_OR_RETURN(FlatGraph flat, Flatten());
  auto executable = std::make_shared<ExecutableGraph>(std::move(flat), options);
  const MutexLock lock(mutex_);
  if (!executable_.expired()) {
    RETURN_IF_ERROR(CheckNoMemoryNodes("have two executables at once"));
    RETURN_IF_ERROR(CheckUnconditional("have two executables at once"));
  }
  executable_ = executable;
  return executable;
}

absl::StatusOr<std::shared_ptr<Graph>> Graph::Clone() const {
  RETURN_IF_ERROR(CheckUnconditional("be copied"));
  std::vector<GraphNode> nodes;
  absl::flat_hash_map<std::shared_ptr<void>, size_t> resources;
  {
    const MutexLock lock(mutex_);
    RETURN_IF_ERROR(CheckNoMemoryNodes("be copied"));
    nodes = nodes_;
    resources = resources_;
  }
  absl::flat_hash_map<Handle, Handle> copies;
  for (GraphNode& node : nodes) {
    node.original = std::exchange(node.handle, NewHandle());
    copies[node.original] = node.handle;
    if (node.work->children().empty()) continue;
    ASSIGN_OR_RETURN(std::shared_ptr<Graph> child,
                     node.work->children().front()->Clone());
    child->MarkEmbedded();
    auto work = std::make_shared<NodeWork>();
    work->SetParameters(ChildNode{std::move(child)});
    node.work = std::move(work);
  }
  auto clone = std::make_shared<Graph>();
  const MutexLock lock(clone->mutex_);
  for (size_t i = 0; i < nodes.size(); ++i) {
    clone->indexes_[nodes[i].handle] = i;
    for (Handle& dependency : nodes[i].dependencies)
      dependency = copies.at(dependency);
  }
  clone->nodes_ = std::move(nodes);
  clone->resources_ = std::move(resources);
  return clone;
}

}  // namespace gpurtc::driver
