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
  const State origin = pair.origin.state;
  const bool is_alike = pair.is_configured_alike || origin == State::kSuspect ||
                        (pair.HaveOneShape() && origin == State::kSkipped);
  if (!is_alike && (difference.is_recount || !cause.is_telling) &&
      origin < State::kReordered)
    return LaunchShapes(true);
  if (cause.is_telling) return std::nullopt;
  if (difference.is_ordered || origin == State::kReordered)
    return OrderOfAtomics();
  if (pair.IsFedOtherwise() && pair.HaveOtherLineages()) return HostInput();
  const bool has_other_warps =
      pair.expected.run.device().lanes != pair.actual.run.device().lanes &&
      !pair.actual.kernel().habits.empty();
  if (difference.is_recount && has_other_warps) return OneForEachWarp();
  return std::nullopt;
}

void AddUnreadable(Trial& trial, const LaunchPair& pair,
                   const Obstacle& obstacle) {
  trial.ledger.Add(Unchecked(
      {.kernel = pair.kernel,
       .profile = trial.actual.name(),
       .message = absl::StrFormat(
           "Not all that launch %d prints could be compared.", trial.launches),
       .place = PlaceOf(pair.expected.kernel(), pair.expected.kernel().line,
                        "this kernel")},
      obstacle));
}

}  // namespace

absl::StatusOr<std::optional<Ledger::Entry>> JudgePrinted(
    Trial& trial, const LaunchPair& pair) {
  Ledger& ledger = trial.ledger;
  if (pair.expected.launch.is_print_lost || pair.actual.launch.is_print_lost) {
    AddUnreadable(
        trial, pair,
        {"output that was not caught",
         "It is over 32 MiB, or the launch was waiting for the host."});
    return std::nullopt;
  }
  const Elements floats({.types = journal::Use::kFloat}, trial.tolerance);
  const PrintDifference difference =
      ComparePrinted(pair.expected, pair.actual, floats);
  if (difference.count == 0 && !difference.has_stray_text) return std::nullopt;
  if (const auto followed = pair.CauseFollowed(ledger)) return followed;
  if (difference.has_stray_text) {
    AddUnreadable(trial, pair,
                  {"output of an unknown format",
                   "It differs in text whose format is made at run time, or "
                   "that another thread printed."});
  }
  if (difference.count == 0) return std::nullopt;

  const Cause cause = CauseOfResult(pair.expected, pair.actual);
  if (!cause.is_telling &&
      difference.largest_gap <=
          floats.RoundingOfSums(pair.expected.launch, difference.total)) {
    ledger.Note(absl::StrCat("Some of what ", pair.kernel,
                             " prints differs, but by no more than the order "
                             "of a sum over its input can explain."));
    return std::nullopt;
  }
  const Mark& origin = pair.origin;
  std::optional<Obstacle> obstacle;
  if (origin.state != State::kErratic) {
    obstacle = ObstacleTo(pair, difference, cause);
    if (!obstacle.has_value()) {
      ASSIGN_OR_RETURN(const bool is_noise,
                       trial.control.IsNoise(trial.event, pair.expected, floats,
                                             difference));
      // A kernel may print the readings of the clock that another has stored.
      if (is_noise && origin.state == State::kTimed) return std::nullopt;
      if (is_noise)
        obstacle = RunToRun(trial.expected.name(),
                            pair.IsFedOtherwise() && pair.HaveOtherLineages());
    }
  }
  // The host now sees what a buffer that differs held.
  if (!obstacle.has_value() && origin.state >= State::kErratic) {
    ledger.Confirm(*origin.entry);
    return origin.entry;
  }
  Finding finding =
      DescribePrinted(pair.expected, pair.actual, trial.launches, difference);
  if (!obstacle.has_value() || cause.is_telling)
    cause.Explain(trial.actual, finding);
  ledger.Confirm(obstacle ? ledger.Suspect(std::move(finding), *obstacle)
                          : ledger.Add(std::move(finding)));
  return std::nullopt;
}

}  // namespace gpurtc::diff
