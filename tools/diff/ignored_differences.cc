#include "tools/diff/ignored_differences.h"

#include <algorithm>

#include "support/error.h"

namespace gpurtc::diff {
namespace {

using journal::WordAt;

constexpr uint32_t kWordSize = 4;

// The bytes that differ in the word at `offset`, of one side and the other.
uint64_t DifferenceAt(std::string_view ours, std::string_view theirs,
                      size_t offset) {
  const uint64_t a = WordAt(ours, offset, kWordSize);
  const uint64_t b = WordAt(theirs, offset, kWordSize);
  uint64_t mask = 0;
  for (uint64_t byte = 0xff; byte <= 0xff000000; byte <<= 8) {
    if (((a ^ b) & byte) != 0) mask |= byte;
  }
  return (a & mask) << 32 | (b & mask);
}

}  // namespace

absl::Status IgnoredDifferences::AddClockReadings(ComparisonState& comparison,
                                                  size_t buffer) {
  ASSIGN_OR_RETURN(control_,
                   comparison.control.ContentsOf(comparison.event, buffer));
  return absl::OkStatus();
}

void IgnoredDifferences::AddCopiedInput(ComparisonState& comparison,
                                        const LaunchPair& pair) {
  for (size_t i = 0; i < pair.counterparts.size(); ++i) {
    const journal::Buffer& buffer = pair.expected.launch.buffers[i];
    if (!buffer.read || !pair.counterparts[i]) continue;
    const journal::Buffer& other =
        pair.actual.launch.buffers[*pair.counterparts[i]];
    if (buffer.before.hash == other.before.hash) continue;
    const auto ours = comparison.expected.FindMemory(buffer.before.hash);
    const auto theirs = comparison.actual.FindMemory(other.before.hash);
    comparison.lacks_expected_memory |= theirs && !ours;
    for (size_t at = 0;
         ours && theirs && at < std::min(ours->size(), theirs->size());
         at += kWordSize) {
      if (const uint64_t difference = DifferenceAt(*ours, *theirs, at))
        input_differences_.insert(difference);
    }
  }
}

bool IgnoredDifferences::Contains(size_t offset) const {
  // One byte of a reading may well be the same twice.
  const uint32_t width = std::max(elements_.width(), kWordSize);
  const size_t start = offset & ~size_t{width - 1};
  for (size_t at = start; control_ && at < start + width;
       at += elements_.width()) {
    if (WordAt(expected_.after, at, elements_.width()) !=
            WordAt(control_->after, at, elements_.width()) &&
        !elements_.Agree(expected_.after, control_->after, at, 0)) {
      return true;
    }
  }
  for (size_t at = start; at < start + width; at += kWordSize) {
    const uint64_t difference =
        DifferenceAt(expected_.after, actual_.after, at);
    if (difference != 0 && !input_differences_.contains(difference))
      return false;
  }
  return true;
}

}  // namespace gpurtc::diff
