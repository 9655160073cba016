#include "tools/diff/cursor.h"

#include "support/error.h"

namespace gpurtc::diff {
namespace {

std::optional<Contents> Describe(const journal::Event& event, size_t index,
                                 std::istream& memory) {
  if (const auto* copy = std::get_if<journal::Copy>(&event)) {
    return Contents{&memory, copy->size, std::nullopt, copy->contents};
  }
  const auto* launch = std::get_if<journal::Launch>(&event);
  if (launch == nullptr || index >= launch->buffers.size()) return std::nullopt;
  const journal::Buffer& buffer = launch->buffers[index];
  return Contents{&memory, buffer.size, buffer.before, buffer.after};
}

bool IsKept(const std::optional<Contents>& contents) {
  return contents.has_value() && contents->after.kept() &&
         (!contents->before || contents->before->kept());
}

}  // namespace

Cursor::Cursor(Run& run, std::optional<size_t> thread)
    : run_(run), thread_(thread) {
  Open();
}

void Cursor::Open() {
  const Thread* const files = thread_ ? run_.Latest(*thread_) : nullptr;
  events_ = std::ifstream(files ? files->events_path : "", std::ios::binary);
  memory_ = std::ifstream(files ? files->memory_path : "", std::ios::binary);
}

const journal::Event* Cursor::Peek(size_t ahead) {
  for (journal::Event event; window_.size() <= ahead;) {
    if (!journal::Decode(events_, event)) return nullptr;
    window_.push_back(std::move(event));
  }
  return &window_[ahead];
}

void Cursor::Next() {
  if (Peek() == nullptr) return;
  window_.pop_front();
  repeated_.reset();
  ++index_;
}

absl::StatusOr<std::optional<Contents>> Cursor::ContentsOf(size_t buffer) {
  if (Peek() == nullptr) return std::nullopt;
  const std::optional<Contents> first = Describe(*Peek(), buffer, memory_);
  if (!repeated_.has_value()) {
    if (!first.has_value() || IsKept(first)) return first;
    RETURN_IF_ERROR(run_.Repeat(index_));
    Open();
    window_.resize(1);
    repeated_.emplace();
    for (uint64_t i = 0; i <= index_; ++i) {
      if (!journal::Decode(events_, *repeated_)) repeated_ = journal::Failure();
    }
  }
  const std::optional<Contents> again = Describe(*repeated_, buffer, memory_);
  return IsKept(again) && first && again->size == first->size ? again
                                                              : std::nullopt;
}

}  // namespace gpurtc::diff
