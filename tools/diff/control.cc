#include "tools/diff/control.h"

#include "support/error.h"

namespace gpurtc::diff {
namespace {

// A few stray bytes do not explain a buffer that is wrong throughout.
constexpr uint64_t kMargin = 4;

}  // namespace

absl::StatusOr<const journal::Event*> Control::PartnerOf(size_t event) {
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

absl::StatusOr<std::optional<Contents>> Control::ContentsOf(size_t event,
                                                            size_t buffer) {
  ASSIGN_OR_RETURN(const journal::Event* partner, PartnerOf(event));
  if (const auto* copy = std::get_if<journal::Copy>(partner))
    return diff::ContentsOf(*run_, *copy);
  const auto* launch = std::get_if<journal::Launch>(partner);
  if (launch == nullptr || buffer >= launch->buffers.size())
    return std::nullopt;
  return diff::ContentsOf(*run_, *launch, buffer);
}

absl::StatusOr<bool> Control::IsNoise(size_t event, size_t buffer,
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
  // Another order explains no other elements.
  return !elements.IsReordering(expected, *second, scale);
}

absl::StatusOr<bool> Control::IsNoise(size_t event, const Launched& expected,
                                      const Elements& floats,
                                      const PrintDifference& difference) {
  ASSIGN_OR_RETURN(const journal::Event* partner, PartnerOf(event));
  const auto* const second = std::get_if<journal::Launch>(partner);
  return second == nullptr ||
         ComparePrinted(expected, {*run_, *second}, floats).count * kMargin >=
             difference.count;
}

}  // namespace gpurtc::diff
