#include "backends/gpu/direct_queue.h"

#include <utility>

#include "backends/gpu/module.h"
#include "backends/gpu/staging.h"
#include "support/error.h"

namespace gpurtc::gpu {

GpuMarker::~GpuMarker() {
  if (event_ != nullptr) card_->Recycle(event_, EventKind::kTimed);
}

void GpuMarker::SetRecorded(Handle event) {
  event_ = event;
  is_recorded_ = true;
  is_recorded_.notify_all();
}

Handle GpuMarker::AwaitEvent() const {
  is_recorded_.wait(false);
  return event_;
}

bool GpuMarker::Reached() const {
  if (!is_recorded_) return false;
  const auto query = [&] { return card_->driver().EventQuery(event_); };
  return event_ == nullptr || card_->Use(query) != kNotReady;
}

void GpuMarker::Wait() {
  if (AwaitEvent() != nullptr)
    card_->Use([&] { return card_->driver().EventSynchronize(event_); });
}

double GpuMarker::MillisecondsSince(const Marker& start) const {
  float milliseconds = 0;
  card_->Use([&] {
    return card_->driver().EventElapsedTime(
        &milliseconds, static_cast<const GpuMarker&>(start).event_, event_);
  });
  return milliseconds;
}

DirectQueue::~DirectQueue() {
  if (stream_ != nullptr) card_->DestroyStream(stream_);
}

// The driver's own unloading waits for a kernel that is still running.
absl::Status DirectQueue::Launch(std::shared_ptr<Module> module, size_t kernel,
                                 const LaunchShape& shape,
                                 std::span<const std::byte> arguments) {
  return Submit("launch the kernel", [&](Handle stream) {
    return static_cast<GpuModule&>(*module).Launch(kernel, shape, arguments,
                                                   stream);
  });
}

absl::Status DirectQueue::Copy(void* to, const void* from, size_t size) {
  return Submit("copy", [&](Handle stream) {
    return driver_.MemcpyAsync(to, from, size, stream);
  });
}

absl::Status DirectQueue::Fill(void* to, uint32_t value, size_t element_size,
                               size_t count) {
  return Submit("fill memory", [&](Handle stream) {
    if (element_size == 1)
      return driver_.MemsetD8Async(to, value, count, stream);
    return element_size == 2 ? driver_.MemsetD16Async(to, value, count, stream)
                             : driver_.MemsetD32Async(to, value, count, stream);
  });
}

absl::Status DirectQueue::Compute(std::shared_ptr<const Routine> routine) {
  AwaitStream();
  RETURN_IF_ERROR(card_->Fault());
  RETURN_IF_ERROR(card_->Try("make a stream", [&] { return MakeStream(); }));
  return RunStaged(*routine, *card_, stream_);
}

absl::Status DirectQueue::CallHost(std::function<void()> function) {
  AwaitStream();
  if (card_->Fault().ok()) function();
  return absl::OkStatus();
}

// It waits on an event, since a wait for the stream would keep a core busy.
void DirectQueue::AwaitStream() {
  Finish([&](Handle stream) {
    Handle event = nullptr;
    if (card_->NewEvent(event, EventKind::kSleeping) != kSuccess)
      return driver_.StreamSynchronize(stream);
    Result result = driver_.EventRecord(event, stream);
    if (result == kSuccess) result = driver_.EventSynchronize(event);
    card_->Recycle(event, EventKind::kSleeping);
    return result;
  });
}

std::shared_ptr<Marker> DirectQueue::Mark() {
  auto marker = std::make_shared<GpuMarker>(card_);
  Record(*marker);
  return marker;
}

void DirectQueue::Record(GpuMarker& marker) {
  Handle event = nullptr;
  const absl::Status status = Submit("record an event", [&](Handle stream) {
    const Result result = card_->NewEvent(event, EventKind::kTimed);
    return result == kSuccess ? driver_.EventRecord(event, stream) : result;
  });
  if (!status.ok()) Synchronize();
  marker.SetRecorded(status.ok() ? event : nullptr);
}

absl::Status DirectQueue::WaitFor(std::shared_ptr<Marker> marker) {
  const auto* const ours = dynamic_cast<const GpuMarker*>(marker.get());
  if (ours == nullptr) return CallHost([&] { marker->Wait(); });
  Handle event = ours->AwaitEvent();
  if (event == nullptr) return absl::OkStatus();
  return Submit("wait for an event", [&](Handle stream) {
    return driver_.StreamWaitEvent(stream, event, 0);
  });
}

bool DirectQueue::Idle() const { return Finish(driver_.StreamQuery); }

void DirectQueue::Synchronize() {
  Finish(driver_.StreamSynchronize);
  card_->RunPostponedReleasesIfIdle();
}

Result DirectQueue::MakeStream() {
  const MutexLock lock(mutex_);
  Handle stream = stream_;
  const Result result = stream != nullptr ? kSuccess : card_->NewStream(stream);
  if (result == kSuccess) stream_ = stream;
  return result;
}

absl::Status DirectQueue::Submit(
    const char* what, absl::FunctionRef<Result(Handle stream)> command) {
  RETURN_IF_ERROR(card_->Fault());
  return card_->Try(what, [&] {
    Result result = stream_ != nullptr ? kSuccess : MakeStream();
    if (result != kSuccess) return result;
    result = command(stream_);
    ++submitted_;
    return result;
  });
}

// Returns whether the stream is idle. Every launch asks that of the other
// queues, so the driver is not called if nothing was submitted since the stream
// was last idle.
bool DirectQueue::Finish(
    absl::FunctionRef<Result(Handle stream)> query_or_wait) const {
  const uint64_t submitted = submitted_;
  if (finished_ == submitted) return true;
  if (card_->Use([&] { return query_or_wait(stream_); }) == kNotReady)
    return false;
  finished_ = submitted;
  return true;
}

}  // namespace gpurtc::gpu
