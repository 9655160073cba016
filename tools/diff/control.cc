#include "tools/diff/control.h"

#include "support/error.h"

namespace gpurtc::diff {
namespace {

// A few stray bytes do not explain a buffer that is wrong throughout.
constexpr uint64_t kMargin = 4;

}  // namespace

absl::Status Control::MoveTo(const Cursor& expected) {
  if (run_ == nullptr) {
    AwaitNextSecond();
    ASSIGN_OR_RETURN(run_, Run::Make(expected.run().plan(), expected.index()));
    varies_in_length_ = run_->outcome().totals.launches !=
                        expected.run().outcome().totals.launches;
    threads_ =
        MatchThreads(expected.run().outcome().threads, run_->outcome().threads);
  }
  const std::optional<size_t> thread = threads_[*expected.thread()];
  if (!cursor_ || cursor_->thread() != thread ||
      cursor_->index() > expected.index()) {
    cursor_.emplace(*run_, thread);
  }
  while (cursor_->index() < expected.index() && cursor_->Peek() != nullptr) {
    cursor_->Next();
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Control::IsNoise(Cursor& expected, size_t buffer,
                                      const Elements& elements,
                                      const Difference& difference) {
  RETURN_IF_ERROR(MoveTo(expected));
  ASSIGN_OR_RETURN(const auto first, expected.ContentsOf(buffer));
  ASSIGN_OR_RETURN(const auto second, cursor_->ContentsOf(buffer));
  if (!first || !second) return true;
  if (first->after.hash == second->after.hash) return false;
  const Summary summary = elements.Summarize(*first);
  const Difference noise = elements.Compare(*first, *second, summary);
  // Rounding explains nothing larger than itself.
  const auto* const launch = expected.At<journal::Launch>();
  const double rounding =
      launch != nullptr ? elements.RoundingOfSums(*launch, summary.count) : 0;
  if (noise.largest_gap <= rounding && difference.largest_gap > rounding) {
    return false;
  }
  return noise.count * kMargin >= difference.count &&
         (!noise.is_reordering || difference.is_reordering);
}

absl::StatusOr<bool> Control::IsNoise(Cursor& expected, const Elements& floats,
                                      const PrintDifference& difference) {
  RETURN_IF_ERROR(MoveTo(expected));
  const auto* const second = cursor_->At<journal::Launch>();
  if (second == nullptr) return true;
  const PrintDifference noise =
      ComparePrinted({expected.run(), *expected.At<journal::Launch>()},
                     {*run_, *second}, floats);
  return noise.count * kMargin >= difference.count;
}

}  // namespace gpurtc::diff
