#include "tools/diff/copies.h"

#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "support/error.h"
#include "tools/diff/ignored_differences.h"
#include "tools/diff/mismatch.h"
#include "tools/diff/obstacles.h"

namespace gpurtc::diff {
namespace {

using journal::Copy;

// A later launch has read it, so only that launch's results matter.
bool IsConsumedScratch(const AllocationState& state) {
  return state.is_used && !state.host_visible &&
         state.agreement != Agreement::kSkipped;
}

void AddUncompared(ComparisonState& comparison, const std::string& kernel,
                   const Obstacle& obstacle) {
  comparison.finding_set.Confirm(comparison.finding_set.Suspect(
      {.kernel = kernel,
       .profile = comparison.actual.name(),
       .message = absl::StrFormat(
           "Memory that was written by launch %d or earlier was not compared.",
           comparison.launches)},
      obstacle));
}

// Reports a pending difference in memory that no later event will compare.
void ReportUncompared(ComparisonState& comparison,
                      const AllocationState& state) {
  if (!state.IsPending()) return;
  if (state.entry.has_value()) {
    comparison.finding_set.Confirm(*state.entry);
  } else if (state.agreement == Agreement::kSkipped &&
             !comparison.finding_set.latest_cause()) {
    AddUncompared(
        comparison, state.kernel,
        {"memory that was not looked at",
         "It was too large to look at after each launch, and the runs do "
         "not both copy it, free it or exit."});
  }
}

void PassOn(ComparisonState& comparison, const Copy& copy) {
  AllocationState state = comparison.allocations.Of(copy.from);
  comparison.allocations.NoteUse(copy.from);
  state.is_used = state.host_visible = false;
  if (state.agreement > comparison.allocations.Of(copy.to).agreement)
    comparison.allocations.Set(copy.to, std::move(state));
}

// Why a copy differs. Empty if the host put different things there itself.
std::optional<AllocationState> StateOf(const ComparisonState& comparison,
                                       const Copy& ours, const Copy& theirs) {
  const AllocationState& own = comparison.allocations.Of(ours.from);
  if (own.agreement >= Agreement::kSkipped) return own;
  if (comparison.pairing.IsOnlyInActual(theirs.writer)) {
    journal::Event event;
    comparison.actual.recording().Read(theirs.writer, event);
    const Launched writer = {comparison.actual,
                             std::get<journal::Launch>(event)};
    AllocationState state = {.agreement = Agreement::kUnpaired,
                             .kernel = writer.name(),
                             .host_visible = theirs.uploads_hash == 0};
    for (size_t i = 0; i < writer.launch.buffers.size(); ++i) {
      if (writer.launch.buffers[i].allocation == theirs.from)
        state.use = writer.UseOf(i);
    }
    return state;
  }
  if (own.agreement != Agreement::kSame) return own;
  // A launch's known outputs are judged already. That leaves writes through
  // pointers that the analysis missed.
  const AllocationState& unlisted = comparison.allocations.unlisted();
  const bool is_visible = ours.uploads_hash == 0;
  const bool has_same_uploads =
      std::tie(ours.offset, ours.size, ours.uploads_hash) ==
      std::tie(theirs.offset, theirs.size, theirs.uploads_hash);
  if (!has_same_uploads ||
      !comparison.pairing.Correspond(ours.writer, theirs.writer) ||
      (is_visible && unlisted.agreement == Agreement::kSame)) {
    return std::nullopt;
  }
  return unlisted;
}

// The contents differ, and `state` is pending, or kSame for a write that no
// launch listed.
absl::Status Judge(ComparisonState& comparison, const Copy& ours,
                   const Copy& theirs, const AllocationState& state) {
  FindingSet& finding_set = comparison.finding_set;
  const auto expected = ContentsOf(comparison.expected, ours);
  const auto actual = ContentsOf(comparison.actual, theirs);
  if (!expected || !actual) {
    comparison.lacks_expected_memory |=
        actual.has_value() && state.agreement != Agreement::kNondeterministic;
    state.entry ? finding_set.Confirm(*state.entry)
                : AddUncompared(comparison, state.kernel, MemoryNotKept());
    return absl::OkStatus();
  }
  const Elements elements(state.use, comparison.tolerance);
  const Summary scale = elements.Summarize(*expected);
  IgnoredDifferences ignored(elements, *expected, *actual);
  const bool is_open = !state.entry.has_value();
  const bool is_timed = state.use.timed && !state.use.seeded && is_open;
  if (is_timed) RETURN_IF_ERROR(ignored.AddClockReadings(comparison, 0));
  const Difference difference =
      elements.Compare(*expected, *actual, scale,
                       [&](size_t at) { return ignored.Contains(at); });
  const bool has_one_size = ours.size == theirs.size;
  if (difference.count == 0 &&
      (has_one_size || state.agreement == Agreement::kSuspect))
    return absl::OkStatus();
  if (state.use.ordered && !state.use.scheduled && has_one_size &&
      elements.IsReordering(*expected, *actual, scale)) {
    return absl::OkStatus();
  }
  if (!is_open && state.agreement != Agreement::kSuspect) {
    finding_set.Confirm(*state.entry);
    return absl::OkStatus();
  }

  Finding finding =
      is_open ? DescribeCopy({comparison.expected, comparison.actual,
                              comparison.launches, elements, difference},
                             state.kernel, ours)
              : finding_set.finding(*state.entry);
  std::optional<Obstacle> obstacle;
  if (is_open && !has_one_size) {
    obstacle = LaunchShapes(true);
  } else if (is_open && state.use.values_vary) {
    obstacle = OrderOfAtomics();
  } else if (state.agreement == Agreement::kUnpaired && ours.is_final &&
             !state.host_visible) {
    obstacle = LaunchedOnOneOnly(true);
  } else if (is_open
                 ? !is_timed
                 : !finding_set.IsConfirmed(*state.entry) && !state.use.timed) {
    ASSIGN_OR_RETURN(const bool is_noise,
                     comparison.control.IsNoise(comparison.event, 0, *expected,
                                                elements, difference, 0));
    if (is_noise)
      obstacle =
          RunToRun(comparison.expected.name(), ours.uploads != theirs.uploads);
  }
  if (obstacle.has_value()) {
    finding.count = 1;
    const FindingSet::Entry entry =
        finding_set.Suspect(std::move(finding), *obstacle);
    finding_set.Confirm(entry);
    comparison.allocations.Set(ours.from, {Agreement::kNondeterministic, entry,
                                           state.use, state.kernel});
    return absl::OkStatus();
  }
  if (state.agreement == Agreement::kUnpaired) {
    const Run& without = comparison.pairing.IsOnlyInActual(theirs.writer)
                             ? comparison.expected
                             : comparison.actual;
    Cause{.text = absl::StrCat("the host leaves out a launch of ", state.kernel,
                               " on ", without.name())}
        .Explain(comparison.actual, finding);
  }
  const FindingSet::Entry entry =
      is_open ? finding_set.Add(std::move(finding)) : *state.entry;
  finding_set.Confirm(entry);
  comparison.allocations.Set(
      ours.from, {Agreement::kWrong, entry, state.use, state.kernel});
  return absl::OkStatus();
}

}  // namespace

absl::Status CompareCopies(ComparisonState& comparison, const Copy& ours,
                           const Copy& theirs) {
  if (!ours.host_visible) {
    PassOn(comparison, ours);
    return absl::OkStatus();
  }
  const bool differs = ours.contents.hash != theirs.contents.hash;
  if (const auto state =
          differs ? StateOf(comparison, ours, theirs) : std::nullopt) {
    const bool counts =
        (state->agreement == Agreement::kSame || state->IsPending()) &&
        !(ours.is_final && IsConsumedScratch(*state));
    if (counts) RETURN_IF_ERROR(Judge(comparison, ours, theirs, *state));
  }
  if (ours.is_final || (!differs && ours.is_whole)) {
    comparison.allocations.Set(ours.from, {});
  } else {
    comparison.allocations.NoteUse(ours.from);
  }
  return absl::OkStatus();
}

void FollowUnpairedCopy(ComparisonState& comparison, const Copy& ours) {
  if (!ours.host_visible) return PassOn(comparison, ours);
  const AllocationState& state = comparison.allocations.Of(ours.from);
  if (!ours.is_final) {
    // A run that makes more launches may poll more often, and get to the same
    // end.
    if (ours.writer != journal::kNoEvent &&
        comparison.pairing.of_expected[ours.writer] != journal::kNoEvent) {
      ReportUncompared(comparison, state);
    }
    return;
  }
  if (!IsConsumedScratch(state)) ReportUncompared(comparison, state);
  comparison.allocations.Set(ours.from, {});
}

void ReportUnreadMemory(ComparisonState& comparison) {
  if (comparison.expected.outcome().totals.has_exited &&
      comparison.actual.outcome().totals.has_exited)
    return;
  for (const auto& [allocation, state] : comparison.allocations.all()) {
    if (!state.is_used || state.host_visible)
      ReportUncompared(comparison, state);
  }
  ReportUncompared(comparison, comparison.allocations.unlisted());
}

}  // namespace gpurtc::diff
