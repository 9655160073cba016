#include "driver/calling_thread.h"

#include <utility>

#include "support/error.h"

namespace gpurtc::driver {

void CallingThread::Push(std::shared_ptr<Context> context) {
  if (current_ != nullptr) below_.push_back(std::move(current_));
  current_ = std::move(context);
}

std::shared_ptr<Context> CallingThread::Pop() {
  std::shared_ptr<Context> popped = std::exchange(current_, nullptr);
  if (!below_.empty()) {
    current_ = std::move(below_.back());
    below_.pop_back();
  }
  return popped;
}

void CallingThread::SetCurrent(std::shared_ptr<Context> context) {
  Pop();
  if (context != nullptr) Push(std::move(context));
}

absl::StatusOr<Stream> CallingThread::PerThreadStream() {
  for (const Stream& stream : streams_) {
    if (stream.context() == current_) return stream;
  }
  std::erase_if(streams_, [](const Stream& stream) {
    return !stream.context()->active();
  });
  ASSIGN_OR_RETURN(Stream stream,
                   Stream::Create(current_, Stream::kBlocking, kLeastPriority));
  streams_.push_back(stream);
  return stream;
}

}  // namespace gpurtc::driver
