// Stream capture: queues whose work goes into a graph instead of running.
#ifndef GPURTC_DRIVER_GRAPH_CAPTURES_H_
#define GPURTC_DRIVER_GRAPH_CAPTURES_H_

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "driver/graph/graph.h"
#include "driver/graph/node_work.h"
#include "support/error.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// Which threads a capture forbids to allocate, free, query and wait.
enum class CaptureMode : uint8_t { kGlobal, kThreadLocal, kRelaxed };

// The nodes that a capturing queue's next work would have depended on, when an
// event was recorded.
struct CapturePoint {
  Handle graph = 0;
  std::vector<Handle> nodes;
};

struct CaptureTarget {
  std::shared_ptr<Graph> graph;
  bool was_given = false;  // Otherwise the graph was made for the capture.
  std::vector<Handle> dependencies{};
};

struct CaptureInfo {
  bool invalidated = false;
  Handle graph = 0;
  bool graph_was_given = false;
  // What the next node will depend on. It lasts until the queue is used again.
  std::span<const Handle> dependencies;
  // A zero for each, since every edge is a full dependency.
  const uint64_t* edge_data = nullptr;
};

// The captures in progress in one context. A call that could not be captured
// invalidates the capture, which then gives no graph. Thread-safe.
class Captures {
 public:
  // Whether any is in progress. It takes no lock.
  bool any() const { return any_; }

  absl::Status Begin(std::shared_ptr<Queue> queue, bool blocking,
                     CaptureMode mode, CaptureTarget target);
  // The capture is over unless the error is that `queue` did not begin it.
  absl::Status End(const Queue& queue);

  // Empty if the queue is not capturing.
  std::optional<CaptureInfo> Info(const Queue& queue);
  // Whether the default queue would have to wait for a capture.
  bool BlocksDefaultQueue();
  // Adds a node for the queue's next work. Null if it is not capturing.
  absl::StatusOr<NodeWork*> Next(const Queue& queue);
  // Makes the queue's next work depend on `point`, joining its capture.
  absl::Status Join(std::shared_ptr<Queue> queue, bool blocking,
                    const CapturePoint& point);
  // Makes it depend on nodes of its own capture, and with `only`, on no others.
  absl::Status DependOn(const Queue& queue, std::span<const Handle> nodes,
                        bool only);

  // If any capture matches, these invalidate it and fail. They match the
  // queue's capture, the graph's, all of them, those that block the default
  // queue, and those that forbid this thread to allocate, free or wait.
  absl::Status ForbidIn(const Queue& queue, ErrorKind kind, const char* why);
  absl::Status ForbidInGraph(Handle graph, ErrorKind kind, const char* why);
  absl::Status ForbidInAll(const char* why);
  absl::Status ForbidDefaultQueue();
  absl::Status ForbidUnsafeCall(CaptureMode this_threads_mode);

  void Clear();

 private:
  // A queue in a capture. Its frontier is what its next node will depend on.
  struct Member {
    void AddToFrontier(std::span<const Handle> nodes);

    std::shared_ptr<Queue> queue;
    bool blocking = false;
    std::vector<Handle> frontier{};
    std::vector<uint64_t> edge_data{};
  };
  struct Capture {
    bool AllJoined() const;
    bool HasBlockingMember() const;

    std::shared_ptr<Graph> graph;
    bool graph_was_given = false;
    CaptureMode mode = CaptureMode::kGlobal;
    std::thread::id thread;
    const Queue* origin = nullptr;
    std::map<const Queue*, Member> members;
    bool invalidated = false;
  };

  Capture* Find(const Queue& queue) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status Forbid(absl::FunctionRef<bool(const Capture&)> applies,
                      ErrorKind kind, const char* why);

  std::atomic<bool> any_ = false;
  Mutex mutex_;
  std::map<Handle, Capture> captures_
      ABSL_GUARDED_BY(mutex_);  // By their graphs.
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_CAPTURES_H_
