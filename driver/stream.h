// Streams and events: the vendors' ordering rules over a backend's queues.
#ifndef GPURTC_DRIVER_STREAM_H_
#define GPURTC_DRIVER_STREAM_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "driver/context.h"
#include "driver/device_constants.h"
#include "driver/memory/shared_pages.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// Copies refer to the same stream. Thread-safe.
class Stream {
 public:
  // A blocking stream and the legacy default stream wait for each other.
  enum Kind : uint8_t { kBlocking, kNonBlocking };

  static absl::StatusOr<Stream> Create(std::shared_ptr<Context> context,
                                       Kind kind, int priority);
  // The legacy default stream, which is ordered against all blocking streams.
  static Stream Default(std::shared_ptr<Context> context);
  // A stream whose work only goes into a graph node's `work`.
  static Stream ForNode(std::shared_ptr<Context> context,
                        const std::shared_ptr<NodeWork>& work);

  const std::shared_ptr<Context>& context() const { return context_; }
  Kind kind() const { return kind_; }
  StreamSettings settings() const { return context_->Settings(*queue_); }
  // The priority is clamped to its range.
  void Configure(StreamSettings settings) const;
  bool IsDefault() const { return queue_ == context_->default_queue(); }

  // Returns the queue for the next command, having ordered it against the
  // default stream or the blocking streams.
  absl::StatusOr<Queue*> Next() const;

  // `function` is dropped after a fault, and may make no call on a device.
  absl::Status CallHost(std::function<void()> function) const;
  // The same, for a C function, which a graph's node can report back.
  absl::Status CallHost(HostNode function) const;
  // Like CallHost, but `callback` also runs after a fault, and receives it as
  // its argument.
  absl::Status AddCallback(
      std::function<void(const absl::Status&)> callback) const;

  bool Idle() const;
  // Waits, and then reports a fault.
  absl::Status Synchronize() const;

  // While a stream captures, Next() adds a node to the graph and returns its
  // work.
  absl::Status BeginCapture(CaptureMode mode, CaptureTarget target) const;
  absl::Status EndCapture() const;
  std::optional<CaptureInfo> Capture() const;
  // The same for a program's call, which fails on the default stream if a
  // capture blocks that.
  absl::StatusOr<std::optional<CaptureInfo>> QueryCapture() const;
  absl::Status DependOn(std::span<const Handle> nodes, bool only) const {
    return context_->captures().DependOn(*queue_, nodes, only);
  }
  // Whether its work goes into a graph instead of running.
  bool BuildsGraph() const { return is_for_node_ || Capture().has_value(); }
  // The node that Next() last gave to this copy of the stream, if any. Threads
  // may not share a copy while it captures.
  NodeWork* last_node() const { return last_node_; }
  // Call this before an operation that cannot be captured. If the stream is
  // capturing, or is the default stream and would wait for a capture, it
  // invalidates the capture and fails.
  absl::Status ForbidCapture(const char* why) const;

 private:
  friend class Event;

  Stream(std::shared_ptr<Context> context, std::shared_ptr<Queue> queue,
         Kind kind);

  std::shared_ptr<Context> context_;
  std::shared_ptr<Queue> queue_;
  Kind kind_;
  bool is_for_node_ = false;
  mutable NodeWork* last_node_ = nullptr;
};

// Whether this thread is running a function given to Stream::CallHost.
bool InHostFunction();

// An event that was never recorded counts as reached. Thread-safe.
class Event : public std::enable_shared_from_this<Event> {
 public:
  struct Options {
    bool timed = false;
    bool interprocess = false;
  };

  static absl::StatusOr<std::shared_ptr<Event>> Create(
      std::shared_ptr<Context> context, Options options);
  Event(std::shared_ptr<Context> context, bool timed,
        std::shared_ptr<SharedEvent> shared);

  Handle handle() const { return handle_; }
  const std::shared_ptr<Context>& context() const { return context_; }

  // Null unless it is an interprocess event.
  const SharedEvent* shared() const { return shared_.get(); }

  absl::Status Record(const Stream& stream);
  // In a capture, an event is normally an edge. These make it a node, which
  // records or waits for the event at each launch.
  absl::Status AddRecordNode(const Stream& stream);
  absl::Status AddWaitNode(const Stream& stream);
  // Fails if the latest recording was captured, and so is never reached.
  absl::Status CheckNotCaptured() const;
  bool Reached() const;
  absl::Status Synchronize() const;
  // Makes later work in `stream` wait for the event's latest recording.
  absl::Status MakeStreamWait(const Stream& stream) const;
  absl::StatusOr<double> MillisecondsSince(const Event& start) const;

 private:
  absl::Status RecordInQueue(Queue& queue);
  absl::Status MakeQueueWait(Queue& queue) const;
  std::shared_ptr<Marker> marker() const;
  std::optional<CapturePoint> captured() const;

  const Handle handle_ = NewHandle();
  const std::shared_ptr<Context> context_;
  const bool timed_;
  const std::shared_ptr<SharedEvent> shared_;
  mutable Mutex mutex_;
  std::shared_ptr<Marker> marker_ ABSL_GUARDED_BY(mutex_);
  std::optional<CapturePoint> captured_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_STREAM_H_
