#include "tools/diff/marks.h"

#include <utility>

namespace gpurtc::diff {

const Mark& Marks::Of(uint64_t allocation) const {
  const auto found = marks_.find(allocation);
  return found != marks_.end() ? found->second : same_;
}

const Mark& Marks::OfDiffering(uint64_t allocation) const {
  const Mark& mark = Of(allocation);
  return mark.state == State::kSame ? unlisted_ : mark;
}

void Marks::Set(uint64_t allocation, Mark mark) {
  if (mark.state == State::kSame) {
    marks_.erase(allocation);
  } else {
    marks_[allocation] = std::move(mark);
  }
}

void Marks::NoteUse(uint64_t allocation) {
  const auto found = marks_.find(allocation);
  if (found != marks_.end()) found->second.is_used = true;
}

void Marks::NoteUnlistedWrites(const Launched& expected) {
  unlisted_.state = State::kSkipped;
  unlisted_.use.Merge(expected.kernel().uses[0]);
  unlisted_.kernel = expected.name();
}

void Marks::NoteUnpaired(const Launched& expected,
                         std::optional<Ledger::Entry> cause) {
  const std::vector<journal::Buffer>& buffers = expected.launch.buffers;
  Mark origin = cause.has_value() ? Mark{State::kWrong, cause} : Mark();
  for (const journal::Buffer& buffer : buffers) {
    if (!buffer.read) continue;
    NoteUse(buffer.allocation);
    if (Of(buffer.allocation).state > origin.state)
      origin = Of(buffer.allocation);
  }
  for (size_t i = 0; i < buffers.size(); ++i) {
    if (!buffers[i].written) continue;
    Mark mark = MarkUnseen(State::kUnpaired, origin);
    mark.use.Merge(expected.UseOf(i));
    mark.kernel = expected.name();
    mark.host_visible = buffers[i].host_visible;
    Set(buffers[i].allocation, std::move(mark));
  }
  if (expected.launch.writes_unlisted) NoteUnlistedWrites(expected);
}

Mark MarkUnseen(State open, const Mark& origin) {
  Mark mark = origin.state >= State::kErratic ? Mark{origin.state, origin.entry}
                                              : Mark{open};
  if (origin.state == State::kUnpaired) mark.state = State::kUnpaired;
  mark.use.timed = origin.use.timed;
  mark.use.ordered = mark.use.contested = origin.use.ordered;
  return mark;
}

}  // namespace gpurtc::diff
