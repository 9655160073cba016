#include "driver/stream.h"

#include <algorithm>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "support/bookkeeping.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

thread_local bool in_host_function = false;
thread_local bool is_adding_callback = false;

// A callback that runs exactly once. After a fault, a queue destroys each host
// function in order instead of calling it, so the destructor calls back with
// the fault.
class Callback {
 public:
  Callback(const Device& device,
           std::function<void(const absl::Status&)> function)
      : device_(device), function_(std::move(function)) {}
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  ~Callback() {
    // If the queue refuses it, the error goes to the caller instead.
    if (function_ != nullptr && !is_adding_callback) Run(device_.Fault());
  }

  void Run(const absl::Status& status) {
    in_host_function = true;
    std::exchange(function_, nullptr)(status);
    in_host_function = false;
  }

 private:
  const Device& device_;
  std::function<void(const absl::Status&)> function_;
};

absl::Status AddEventNode(const Stream& stream, NodeParameters parameters,
                          NodeWork::Command command) {
  if (!stream.BuildsGraph())
    return MakeError(ErrorKind::kIllegalState,
                     "Only a capture has external events.");
  RETURN_IF_ERROR(stream.Next().status());
  stream.last_node()->SetParameters(std::move(parameters));
  return stream.last_node()->Append(std::move(command));
}

}  // namespace

absl::StatusOr<Stream> Stream::Create(std::shared_ptr<Context> context,
                                      Kind kind, int priority) {
  ASSIGN_OR_RETURN(std::shared_ptr<Queue> queue,
                   context->CreateQueue(/*blocking=*/kind == kBlocking));
  Stream stream(std::move(context), std::move(queue), kind);
  stream.Configure({.priority = priority});
  return stream;
}

Stream Stream::Default(std::shared_ptr<Context> context) {
  std::shared_ptr<Queue> queue = context->default_queue();
  return {std::move(context), std::move(queue), kBlocking};
}

Stream Stream::ForNode(std::shared_ptr<Context> context,
                       const std::shared_ptr<NodeWork>& work) {
  Stream stream(std::move(context), work, kNonBlocking);
  stream.last_node_ = work.get();
  stream.is_for_node_ = true;
  return stream;
}

Stream::Stream(std::shared_ptr<Context> context, std::shared_ptr<Queue> queue,
               Kind kind)
    : context_(std::move(context)), queue_(std::move(queue)), kind_(kind) {}

void Stream::Configure(StreamSettings settings) const {
  settings.priority =
      std::clamp(settings.priority, kGreatestPriority, kLeastPriority);
  context_->SetSettings(*queue_, settings);
}

absl::StatusOr<Queue*> Stream::Next() const {
  if (context_->captures().any()) {
    if (IsDefault()) RETURN_IF_ERROR(context_->captures().ForbidDefaultQueue());
    ASSIGN_OR_RETURN(NodeWork* const node, context_->captures().Next(*queue_));
    if (node != nullptr) return last_node_ = node;
  }
  if (last_node_ != nullptr && !is_for_node_) last_node_ = nullptr;
  const Bookkeeping bookkeeping;
  if (IsDefault()) {
    for (const auto& other : context_->BusyQueues(/*blocking_only=*/true)) {
      RETURN_IF_ERROR(queue_->WaitFor(other->Mark()));
    }
  } else if (kind_ == kBlocking && !context_->default_queue()->Idle()) {
    RETURN_IF_ERROR(queue_->WaitFor(context_->default_queue()->Mark()));
  }
  return queue_.get();
}

absl::Status Stream::CallHost(std::function<void()> function) const {
  ASSIGN_OR_RETURN(Queue* const queue, Next());
  return queue->CallHost([function = std::move(function)] {
    in_host_function = true;
    function();
    in_host_function = false;
  });
}

absl::Status Stream::CallHost(HostNode function) const {
  RETURN_IF_ERROR(CallHost([function] { function.function(function.data); }));
  if (last_node_ != nullptr) last_node_->SetParameters(function);
  return absl::OkStatus();
}

absl::Status Stream::AddCallback(
    std::function<void(const absl::Status&)> callback) const {
  RETURN_IF_ERROR(ForbidCapture("A stream callback cannot be captured."));
  ASSIGN_OR_RETURN(Queue* const queue, Next());
  is_adding_callback = true;
  const absl::Cleanup added = [] { is_adding_callback = false; };
  return queue->CallHost([pending = std::make_shared<Callback>(
                              context_->device(), std::move(callback))] {
    pending->Run(absl::OkStatus());
  });
}

bool Stream::Idle() const {
  return queue_->Idle() &&
         (!IsDefault() || context_->BusyQueues(/*blocking_only=*/true).empty());
}

absl::Status Stream::Synchronize() const {
  RETURN_IF_ERROR(ForbidCapture("A capturing stream cannot be waited for."));
  queue_->Synchronize();
  if (IsDefault()) {
    for (const auto& other : context_->BusyQueues(/*blocking_only=*/true)) {
      other->Synchronize();
    }
  }
  return context_->Check();
}

absl::Status Stream::BeginCapture(CaptureMode mode,
                                  CaptureTarget target) const {
  if (IsDefault()) {
    return MakeError(ErrorKind::kCaptureUnsupported,
                     "The legacy default stream cannot capture.");
  }
  return context_->captures().Begin(queue_, kind_ == kBlocking, mode,
                                    std::move(target));
}

absl::Status Stream::EndCapture() const {
  return context_->captures().End(*queue_);
}

std::optional<CaptureInfo> Stream::Capture() const {
  Captures& captures = context_->captures();
  return captures.any() ? captures.Info(*queue_) : std::nullopt;
}

absl::StatusOr<std::optional<CaptureInfo>> Stream::QueryCapture() const {
  if (IsDefault() && context_->captures().BlocksDefaultQueue()) {
    return MakeError(
        ErrorKind::kCaptureImplicit,
        "The default stream is ordered against a stream that is capturing.");
  }
  return Capture();
}

absl::Status Stream::ForbidCapture(const char* why) const {
  Captures& captures = context_->captures();
  if (!captures.any()) return absl::OkStatus();
  return IsDefault()
             ? captures.ForbidDefaultQueue()
             : captures.ForbidIn(*queue_, ErrorKind::kCaptureUnsupported, why);
}

bool InHostFunction() { return in_host_function; }

absl::StatusOr<std::shared_ptr<Event>> Event::Create(
    std::shared_ptr<Context> context, Options options) {
  if (options.timed && options.interprocess) {
    return MakeError(ErrorKind::kInvalidValue,
                     "An interprocess event cannot have timing.");
  }
  std::shared_ptr<SharedEvent> shared;
  if (options.interprocess) {
    ASSIGN_OR_RETURN(shared, SharedEvent::Create());
  }
  return std::make_shared<Event>(std::move(context), options.timed,
                                 std::move(shared));
}

Event::Event(std::shared_ptr<Context> context, bool timed,
             std::shared_ptr<SharedEvent> shared)
    : context_(std::move(context)), timed_(timed), shared_(std::move(shared)) {}

absl::Status Event::Record(const Stream& stream) {
  if (stream.context() != context_) {
    return MakeError(ErrorKind::kInvalidHandle,
                     "The event and the stream belong to different contexts.");
  }
  const std::optional<CaptureInfo> capture = stream.Capture();
  if (!capture || capture->invalidated) {
    ASSIGN_OR_RETURN(Queue* const queue, stream.Next());
    return RecordInQueue(*queue);
  }
  const MutexLock lock(mutex_);
  marker_ = nullptr;
  captured_ = {capture->graph,
               {capture->dependencies.begin(), capture->dependencies.end()}};
  return absl::OkStatus();
}

absl::Status Event::AddRecordNode(const Stream& stream) {
  return AddEventNode(
      stream, EventRecordNode{handle_},
      std::bind_front(&Event::RecordInQueue, shared_from_this()));
}

absl::Status Event::AddWaitNode(const Stream& stream) {
  return AddEventNode(
      stream, EventWaitNode{handle_},
      std::bind_front(&Event::MakeQueueWait, shared_from_this()));
}

absl::Status Event::RecordInQueue(Queue& queue) {
  if (shared_ != nullptr) RETURN_IF_ERROR(shared_->Record(queue));
  std::shared_ptr<Marker> marker = queue.Mark();
  const MutexLock lock(mutex_);
  marker_.swap(marker);
  captured_.reset();
  return absl::OkStatus();
}

absl::Status Event::MakeQueueWait(Queue& queue) const {
  std::shared_ptr<Marker> recorded = marker();
  return recorded == nullptr ? absl::OkStatus()
                             : queue.WaitFor(std::move(recorded));
}

absl::Status Event::CheckNotCaptured() const {
  const std::optional<CapturePoint> point = captured();
  if (!point.has_value()) return absl::OkStatus();
  constexpr char kWhy[] = "The event was last recorded in a capture.";
  RETURN_IF_ERROR(context_->captures().ForbidInGraph(
      point->graph, ErrorKind::kCapturedEvent, kWhy));
  return MakeError(ErrorKind::kInvalidValue, kWhy);
}

bool Event::Reached() const {
  const std::shared_ptr<Marker> recorded = marker();
  return recorded == nullptr || recorded->Reached();
}

absl::Status Event::Synchronize() const {
  RETURN_IF_ERROR(CheckNotCaptured());
  if (const std::shared_ptr<Marker> recorded = marker()) recorded->Wait();
  return context_->Check();
}

absl::Status Event::MakeStreamWait(const Stream& stream) const {
  Captures& captures = stream.context()->captures();
  if (const std::optional<CapturePoint> point = captured()) {
    if (stream.IsDefault()) {
      RETURN_IF_ERROR(captures.ForbidInGraph(
          point->graph, ErrorKind::kCaptureImplicit,
          "The legacy default stream cannot join a capture."));
    }
    return captures.Join(stream.queue_, stream.kind() == Stream::kBlocking,
                         *point);
  }
  std::shared_ptr<Marker> recorded = marker();
  if (recorded == nullptr) return absl::OkStatus();
  RETURN_IF_ERROR(
      captures.ForbidIn(*stream.queue_, ErrorKind::kCaptureIsolation,
                        "A capture cannot wait for an event outside it."));
  ASSIGN_OR_RETURN(Queue* const queue, stream.Next());
  return queue->WaitFor(std::move(recorded));
}

absl::StatusOr<double> Event::MillisecondsSince(const Event& start) const {
  RETURN_IF_ERROR(start.CheckNotCaptured());
  RETURN_IF_ERROR(CheckNotCaptured());
  const std::shared_ptr<Marker> first = start.marker();
  const std::shared_ptr<Marker> last = marker();
  if (!timed_ || !start.timed_ || first == nullptr || last == nullptr ||
      context_ != start.context_) {
    return MakeError(ErrorKind::kInvalidHandle,
                     "Both events must have timing enabled and have been "
                     "recorded in one context.");
  }
  if (!first->Reached() || !last->Reached()) {
    return MakeError(ErrorKind::kNotReady, "An event is still pending.");
  }
  return last->MillisecondsSince(*first);
}

std::shared_ptr<Marker> Event::marker() const {
  if (shared_ != nullptr) return shared_->Latest();
  const MutexLock lock(mutex_);
  return marker_;
}

std::optional<CapturePoint> Event::captured() const {
  const MutexLock lock(mutex_);
  return captured_;
}

}  // namespace gpurtc::driver
