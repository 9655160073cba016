#include "tools/diff/print_results.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "support/error.h"
#include "tools/diff/mismatch.h"
#include "tools/diff/obstacles.h"
#include "tools/diff/printed.h"

namespace gpurtc::diff {
namespace {

// Why the device may not be to blame for it.
std::optional<Obstacle> ObstacleTo(const LaunchPair& pair,
                                   const PrintDifference& difference,
                                   const Cause& cause) {
  const Agreement origin = pair.origin.agreement;
  const bool is_alike = pair.is_configured_alike ||
                        origin == Agreement::kSuspect ||
                        (pair.HaveOneShape() && origin == Agreement::kSkipped);
  if (!is_alike && (difference.is_recount || !cause.is_strong_evidence) &&
      origin < Agreement::kReordered)
    return LaunchShapes(true);
  if (cause.is_strong_evidence) return std::nullopt;
  if (difference.is_ordered || origin == Agreement::kReordered)
    return OrderOfAtomics();
  if (pair.HasOtherHostInput() && pair.HaveOtherLineages()) return HostInput();
  const bool has_other_warps =
      pair.expected.run.device().lanes != pair.actual.run.device().lanes &&
      !pair.actual.kernel().warp_size_uses.empty();
  if (difference.is_recount && has_other_warps) return OneForEachWarp();
  return std::nullopt;
}

void AddUnreadable(ComparisonState& comparison, const LaunchPair& pair,
                   const Obstacle& obstacle) {
  comparison.finding_set.Add(Unchecked(
      {.kernel = pair.kernel,
       .profile = comparison.actual.name(),
       .message =
           absl::StrFormat("Not all that launch %d prints could be compared.",
                           comparison.launches),
       .place = PlaceOf(pair.expected.kernel(), pair.expected.kernel().line,
                        "this kernel")},
      obstacle));
}

}  // namespace

absl::StatusOr<std::optional<FindingSet::Entry>> JudgePrinted(
    ComparisonState& comparison, const LaunchPair& pair) {
  FindingSet& finding_set = comparison.finding_set;
  if (pair.expected.launch.is_print_lost || pair.actual.launch.is_print_lost) {
    AddUnreadable(
        comparison, pair,
        {"output that was not caught",
         "It is over 32 MiB, or the launch was waiting for the host."});
    return std::nullopt;
  }
  const Elements floats({.types = journal::Use::kFloat}, comparison.tolerance);
  const PrintDifference difference =
      ComparePrinted(pair.expected, pair.actual, floats);
  if (difference.count == 0 && !difference.has_stray_text) return std::nullopt;
  if (const auto followed = pair.CauseFollowed(finding_set)) return followed;
  if (difference.has_stray_text) {
    AddUnreadable(comparison, pair,
                  {"output of an unknown format",
                   "It differs in text whose format is made at run time, or "
                   "that another thread printed."});
  }
  if (difference.count == 0) return std::nullopt;

  const Cause cause = CauseOfResult(pair.expected, pair.actual);
  if (!cause.is_strong_evidence &&
      difference.largest_gap <=
          floats.RoundingOfSums(pair.expected.launch, difference.total)) {
    finding_set.Note(
        absl::StrCat("Some of what ", pair.kernel,
                     " prints differs, but by no more than the order "
                     "of a sum over its input can explain."));
    return std::nullopt;
  }
  const AllocationState& origin = pair.origin;
  std::optional<Obstacle> obstacle;
  if (origin.agreement != Agreement::kNondeterministic) {
    obstacle = ObstacleTo(pair, difference, cause);
    if (!obstacle.has_value()) {
      ASSIGN_OR_RETURN(const bool is_noise, comparison.control.IsNoise(
                                                comparison.event, pair.expected,
                                                floats, difference));
      // A kernel may print the readings of the clock that another has stored.
      if (is_noise && origin.agreement == Agreement::kTimed)
        return std::nullopt;
      if (is_noise)
        obstacle =
            RunToRun(comparison.expected.name(),
                     pair.HasOtherHostInput() && pair.HaveOtherLineages());
    }
  }
  // The host now sees what a buffer that differs held.
  if (!obstacle.has_value() &&
      origin.agreement >= Agreement::kNondeterministic) {
    finding_set.Confirm(*origin.entry);
    return origin.entry;
  }
  Finding finding = DescribePrinted(pair.expected, pair.actual,
                                    comparison.launches, difference);
  if (!obstacle.has_value() || cause.is_strong_evidence)
    cause.Explain(comparison.actual, finding);
  finding_set.Confirm(obstacle
                          ? finding_set.Suspect(std::move(finding), *obstacle)
                          : finding_set.Add(std::move(finding)));
  return std::nullopt;
}

}  // namespace gpurtc::diff
