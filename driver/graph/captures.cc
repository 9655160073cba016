#include "driver/graph/captures.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"

namespace gpurtc::driver {
namespace {

absl::Status Invalidated() {
  return MakeError(ErrorKind::kCaptureInvalidated,
                   "An earlier call invalidated the capture.");
}

absl::Status NotCapturing() {
  return MakeError(ErrorKind::kIllegalState, "The stream is not capturing.");
}

absl::Status CheckNodesOf(const Graph& graph, std::span<const Handle> nodes) {
  for (const Handle node : nodes) {
    if (graph.Work(node) == nullptr) {
      return MakeError(ErrorKind::kInvalidValue,
                       "Node %#x is not in the capture's graph.", node);
    }
  }
  return absl::OkStatus();
}

}  // namespace

void Captures::Member::AddToFrontier(std::span<const Handle> nodes) {
  for (const Handle node : nodes) {
    if (std::ranges::count(frontier, node) == 0) frontier.push_back(node);
  }
}

bool Captures::Capture::AllJoined() const {
  const std::vector<Handle>& last = members.at(origin).frontier;
  absl::flat_hash_set<Handle> joined(last.begin(), last.end());
  std::vector<GraphNode> nodes = graph->Nodes();
  std::ranges::reverse(nodes);
  for (const GraphNode& node : nodes) {
    if (!joined.contains(node.handle)) continue;
    joined.insert(node.dependencies.begin(), node.dependencies.end());
  }
  for (const auto& [queue, member] : members) {
    for (const Handle node : member.frontier) {
      if (!joined.contains(node)) return false;
    }
  }
  return true;
}

bool Captures::Capture::HasBlockingMember() const {
  return std::ranges::any_of(
      members, [](const auto& entry) { return entry.second.blocking; });
}

Captures::Capture* Captures::Find(const Queue& queue) {
  for (auto& [graph, capture] : captures_) {
    if (capture.members.contains(&queue)) return &capture;
  }
  return nullptr;
}

absl::Status Captures::Begin(std::shared_ptr<Queue> queue, bool blocking,
                             CaptureMode mode, CaptureTarget target) {
  const MutexLock lock(mutex_);
  if (Find(*queue) != nullptr) {
    return MakeError(ErrorKind::kIllegalState,
                     "The stream is capturing already.");
  }
  if (captures_.contains(target.graph->handle())) {
    return MakeError(ErrorKind::kIllegalState,
                     "Another stream is capturing into the graph.");
  }
  RETURN_IF_ERROR(CheckNodesOf(*target.graph, target.dependencies));
  Capture& capture = captures_[target.graph->handle()];
  capture.graph = std::move(target.graph);
  capture.graph_was_given = target.was_given;
  capture.mode = mode;
  capture.thread = std::this_thread::get_id();
  capture.origin = queue.get();
  capture.members[capture.origin] = {std::move(queue), blocking};
  capture.members[capture.origin].AddToFrontier(target.dependencies);
  any_ = true;
  return absl::OkStatus();
}

absl::Status Captures::End(const Queue& queue) {
  const MutexLock lock(mutex_);
  Capture* const found = Find(queue);
  if (found == nullptr) return NotCapturing();
  if (found->origin != &queue) {
    found->invalidated = true;
    return MakeError(ErrorKind::kCaptureUnmatched,
                     "The capture began in another stream.");
  }
  const Capture capture =
      std::move(captures_.extract(found->graph->handle()).mapped());
  any_ = !captures_.empty();
  if (capture.mode != CaptureMode::kRelaxed &&
      capture.thread != std::this_thread::get_id()) {
    return MakeError(ErrorKind::kCaptureWrongThread,
                     "The capture began in another thread.");
  }
  if (capture.invalidated) return Invalidated();
  if (capture.AllJoined()) return absl::OkStatus();
  return MakeError(ErrorKind::kCaptureUnjoined,
                   "The first stream has not waited for the work of another in "
                   "its capture.");
}

std::optional<CaptureInfo> Captures::Info(const Queue& queue) {
  const MutexLock lock(mutex_);
  Capture* const capture = Find(queue);
  if (capture == nullptr) return std::nullopt;
  Member& member = capture->members.at(&queue);
  member.edge_data.resize(member.frontier.size());
  return CaptureInfo{capture->invalidated, capture->graph->handle(),
                     capture->graph_was_given, member.frontier,
                     member.edge_data.data()};
}

bool Captures::BlocksDefaultQueue() {
  const MutexLock lock(mutex_);
  return std::ranges::any_of(captures_, [](const auto& entry) {
    return entry.second.HasBlockingMember();
  });
}

absl::StatusOr<NodeWork*> Captures::Next(const Queue& queue) {
  const MutexLock lock(mutex_);
  Capture* const capture = Find(queue);
  if (capture == nullptr) return nullptr;
  if (capture->invalidated) return Invalidated();
  const auto work = std::make_shared<NodeWork>();
  std::vector<Handle>& frontier = capture->members.at(&queue).frontier;
  ASSIGN_OR_RETURN(const Handle node, capture->graph->Add(work, frontier));
  frontier = {node};
  return work.get();
}

absl::Status Captures::Join(std::shared_ptr<Queue> queue, bool blocking,
                            const CapturePoint& point) {
  const MutexLock lock(mutex_);
  const auto found = captures_.find(point.graph);
  if (found == captures_.end()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The event was recorded in a capture that has ended.");
  }
  Capture& capture = found->second;
  if (Capture* const own = Find(*queue); own != nullptr && own != &capture) {
    own->invalidated = capture.invalidated = true;
    return MakeError(ErrorKind::kCaptureMerge,
                     "The event and the stream are in different captures.");
  }
  if (capture.invalidated) return Invalidated();
  Member& member = capture.members[queue.get()];
  member.queue = std::move(queue);
  member.blocking = blocking;
  member.AddToFrontier(point.nodes);
  return absl::OkStatus();
}

absl::Status Captures::DependOn(const Queue& queue,
                                std::span<const Handle> nodes, bool only) {
  const MutexLock lock(mutex_);
  Capture* const capture = Find(queue);
  if (capture == nullptr) return NotCapturing();
  if (capture->invalidated) return Invalidated();
  RETURN_IF_ERROR(CheckNodesOf(*capture->graph, nodes));
  Member& member = capture->members.at(&queue);
  if (only) member.frontier.clear();
  member.AddToFrontier(nodes);
  return absl::OkStatus();
}

absl::Status Captures::Forbid(absl::FunctionRef<bool(const Capture&)> applies,
                              ErrorKind kind, const char* why) {
  if (!any_) return absl::OkStatus();
  const MutexLock lock(mutex_);
  bool forbidden = false;
  for (auto& [graph, capture] : captures_) {
    if (applies(capture)) forbidden = capture.invalidated = true;
  }
  return forbidden ? MakeError(kind, why) : absl::OkStatus();
}

absl::Status Captures::ForbidIn(const Queue& queue, ErrorKind kind,
                                const char* why) {
  return Forbid(
      [&](const Capture& capture) { return capture.members.contains(&queue); },
      kind, why);
}

absl::Status Captures::ForbidInGraph(Handle graph, ErrorKind kind,
                                     const char* why) {
  return Forbid(
      [&](const Capture& capture) { return capture.graph->handle() == graph; },
      kind, why);
}

absl::Status Captures::ForbidInAll(const char* why) {
  return Forbid([](const Capture& /*capture*/) { return true; },
                ErrorKind::kCaptureUnsupported, why);
}

absl::Status Captures::ForbidDefaultQueue() {
  return Forbid(
      [](const Capture& capture) { return capture.HasBlockingMember(); },
      ErrorKind::kCaptureImplicit,
      "The default stream would have to wait for a blocking stream that is "
      "capturing.");
}

absl::Status Captures::ForbidUnsafeCall(CaptureMode this_threads_mode) {
  if (this_threads_mode == CaptureMode::kRelaxed) return absl::OkStatus();
  return Forbid(
      [&](const Capture& capture) {
        if (capture.thread == std::this_thread::get_id())
          return capture.mode != CaptureMode::kRelaxed;
        return capture.mode == CaptureMode::kGlobal &&
               this_threads_mode == CaptureMode::kGlobal;
      },
      ErrorKind::kCaptureUnsupported,
      "Only a relaxed capture lets this thread allocate, free, query or wait.");
}

void Captures::Clear() {
  const MutexLock lock(mutex_);
  captures_.clear();
  any_ = false;
}

}  // namespace gpurtc::driver
