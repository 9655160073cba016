#include "tools/diff/control_run.h"

#include "support/error.h"

namespace gpurtc::diff {
namespace {

// Variation between two runs of one profile explains a difference in at most
// this many times as many elements.
constexpr uint64_t kMargin = 4;

}  // namespace

absl::StatusOr<const journal::Event*> ControlRun::PartnerOf(size_t event) {
  if (run_ == nullptr) {
    RunPlan plan = expected_->PlanForAnother();
    plan.environment["GPURTC_FAST_CLOCK"] = "1";
    ASSIGN_OR_RETURN(run_, Run::Make(std::move(plan), expected_));
    pairing_.emplace(expected_->recording(), run_->recording());
  }
  const journal::EventNumber partner = pairing_->of_expected[event];
  if (partner == journal::kNoEvent) return nullptr;
  run_->recording().Read(partner, partner_);
  return &partner_;
}

absl::StatusOr<std::optional<Contents>> ControlRun::ContentsOf(size_t event,
                                                               size_t buffer) {
  ASSIGN_OR_RETURN(const journal::Event* partner, PartnerOf(event));
  if (const auto* copy = std::get_if<journal::Copy>(partner))
    return diff::ContentsOf(*run_, *copy);
  const auto* launch = std::get_if<journal::Launch>(partner);
  if (launch == nullptr || buffer >= launch->buffers.size())
    return std::nullopt;
  return diff::ContentsOf(*run_, *launch, buffer);
}

absl::StatusOr<bool> ControlRun::IsNoise(size_t event, size_t buffer,
                                         const Contents& expected,
                                         const Elements& elements,
                                         const Difference& difference,
                                         double rounding) {
  ASSIGN_OR_RETURN(const auto second, ContentsOf(event, buffer));
  if (!second.has_value()) return true;
  const Summary scale = elements.Summarize(expected);
  const Difference noise = elements.Compare(expected, *second, scale);
  if (noise.count * kMargin < difference.count ||
      (noise.largest_gap <= rounding && difference.largest_gap > rounding)) {
    return false;
  }
  // A reordering between the two runs does not explain elements that are
  // missing or new.
  return !elements.IsReordering(expected, *second, scale);
}

absl::StatusOr<bool> ControlRun::IsNoise(size_t event, const Launched& expected,
                                         const Elements& floats,
                                         const PrintDifference& difference) {
  ASSIGN_OR_RETURN(const journal::Event* partner, PartnerOf(event));
  const auto* const second = std::get_if<journal::Launch>(partner);
  return second == nullptr ||
         ComparePrinted(expected, {*run_, *second}, floats).count * kMargin >=
             difference.count;
}

}  // namespace gpurtc::diff
