#include "tools/diff/results.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "support/error.h"
#include "tools/diff/ignored_differences.h"
#include "tools/diff/launch_pair.h"
#include "tools/diff/mismatch.h"
#include "tools/diff/obstacles.h"
#include "tools/diff/print_results.h"

namespace gpurtc::diff {
namespace {

using journal::Buffer;
using journal::Launch;
using journal::Use;

// Whether the launches were given the two values, which a kernel then stored.
bool StoresLaunchConfiguration(const Launch& ours, const Launch& theirs,
                               const Difference& difference) {
  const auto words = [](const Launch& launch) {
    std::vector<uint32_t> all(launch.arguments.size() / sizeof(uint32_t));
    std::copy_n(launch.arguments.data(), all.size() * sizeof(all[0]),
                reinterpret_cast<char*>(all.data()));
    all.insert(all.begin(), launch.grid.begin(), launch.grid.end());
    all.insert(all.begin(), launch.block.begin(), launch.block.end());
    return all;
  };
  const std::vector<uint32_t> expected = words(ours);
  const std::vector<uint32_t> actual = words(theirs);
  for (size_t i = 0;
       difference.is_uniform && i < std::min(expected.size(), actual.size());
       ++i) {
    if (expected[i] == difference.expected && actual[i] == difference.actual)
      return true;
  }
  return false;
}

// What both launches do with a buffer, and what they may pass on to it.
Use UseOf(const LaunchPair& pair, size_t buffer) {
  Use use = pair.expected.UseOf(buffer);
  if (const auto other = pair.counterparts[buffer])
    use.Merge(pair.actual.UseOf(*other));
  const AllocationState& origin = pair.origin;
  if (origin.agreement == Agreement::kEquivalent &&
      (use.types & Use::kCopied) != 0) {
    use.types = origin.use.types;
    use.floats_computed |= origin.use.floats_computed;
  }
  use.accumulated |= origin.use.accumulated;
  use.timed |= origin.use.timed;
  use.seeded |= origin.use.timed && origin.use.seeded;
  return use;
}

// Judges one buffer that differs, and whose contents are at hand.
class BufferJudge {
 public:
  BufferJudge(ComparisonState& comparison, const LaunchPair& pair,
              size_t buffer, const Use& use, const Contents& expected,
              const Contents& actual)
      : comparison_(comparison),
        pair_(pair),
        buffer_(buffer),
        use_(use),
        expected_(expected),
        actual_(actual),
        elements_(use, comparison.tolerance, pair.HaveSameInput()),
        ours_(elements_.Summarize(expected)) {}

  absl::StatusOr<AllocationState> Judge() {
    RETURN_IF_ERROR(FindDifference());
    if (difference_.count == 0) return JudgeAgreement();
    const AllocationState& origin = pair_.origin;
    if (origin.agreement == Agreement::kSuspect)
      return AllocationState{origin.agreement, origin.entry};

    theirs_ = elements_.Summarize(actual_);
    cause_ = CauseOfResult(pair_.expected, pair_.actual);
    const double rounding =
        elements_.RoundingOfSums(pair_.expected.launch, ours_.count);
    if (!cause_.is_strong_evidence && difference_.largest_gap <= rounding) {
      comparison_.finding_set.Note(
          absl::StrCat("Some of what ", pair_.kernel,
                       " writes differs, but by no more than the order of a "
                       "sum over its input can explain."));
      return AllocationState{Agreement::kEquivalent};
    }
    if (use_.seeded)
      return CannotCompare(Agreement::kNondeterministic, SeedFromClock());
    if (const auto state = JudgeByOrder()) return *state;
    const bool has_warp_layout = FollowsWarps();
    const bool is_alike = pair_.is_configured_alike &&
                          ours_.size == theirs_.size && !has_warp_layout;
    if (!is_alike) {
      if (const auto state = JudgeByShape(has_warp_layout)) return *state;
    }
    // A library's call may have had other scalars, as a launch other arguments.
    if (!is_alike || pair_.expected.kernel().is_routine()) {
      return AllocationState{Agreement::kSuspect,
                             comparison_.finding_set.Suspect(Describe())};
    }
    // What varies among readings of the clock is left out of the difference.
    bool is_noise = false;
    if (!is_timed_) {
      ASSIGN_OR_RETURN(is_noise, comparison_.control.IsNoise(
                                     comparison_.event, buffer_, expected_,
                                     elements_, difference_, rounding));
    }
    if (is_noise) {
      return CannotCompare(
          Agreement::kNondeterministic,
          RunToRun(comparison_.expected.name(),
                   pair_.HasOtherHostInput() && pair_.HaveOtherLineages()));
    }
    return AllocationState{Agreement::kWrong,
                           comparison_.finding_set.Add(Describe())};
  }

 private:
  absl::Status FindDifference() {
    difference_ = elements_.Compare(expected_, actual_, ours_);
    if (difference_.count == 0) return absl::OkStatus();
    const bool is_passed_on =
        (use_.types & Use::kCopied) != 0 && pair_.inputs_differ &&
        pair_.origin.agreement <= Agreement::kTimed &&
        pair_.is_configured_alike &&
        !CauseOfResult(pair_.expected, pair_.actual).is_strong_evidence;
    // With other input too, the control run would show more than the clock.
    is_timed_ = use_.timed && !use_.seeded &&
                !(pair_.HasOtherHostInput() && pair_.HaveOtherLineages() &&
                  pair_.is_configured_alike);
    if (!is_passed_on && !is_timed_) return absl::OkStatus();
    IgnoredDifferences ignored(elements_, expected_, actual_);
    if (is_passed_on) ignored.AddCopiedInput(comparison_, pair_);
    if (is_timed_)
      RETURN_IF_ERROR(ignored.AddClockReadings(comparison_, buffer_));
    difference_ = elements_.Compare(expected_, actual_, ours_, [&](size_t at) {
      return ignored.Contains(at);
    });
    return absl::OkStatus();
  }

  // For buffers whose common part agrees.
  AllocationState JudgeAgreement() {
    const size_t common = std::min(ours_.size, actual_.after.size());
    if (ours_.size != actual_.after.size() &&
        std::max(ours_.end, elements_.Summarize(actual_).end) > common) {
      return CannotCompare(Agreement::kRegrouped, LaunchShapes(true));
    }
    return UnlessWorseRemains(
        {use_.timed ? Agreement::kTimed : Agreement::kEquivalent});
  }

  AllocationState UnlessWorseRemains(const AllocationState& harmless) const {
    const AllocationState& earlier = comparison_.allocations.OfDiffering(
        pair_.expected.launch.buffers[buffer_].allocation);
    return difference_.unwritten_count > 0 &&
                   earlier.agreement > harmless.agreement
               ? earlier
               : harmless;
  }

  std::optional<AllocationState> JudgeByOrder() {
    const AllocationState& origin = pair_.origin;
    const bool input_varies = origin.agreement >= Agreement::kReordered;
    if (!use_.ordered && !input_varies) return std::nullopt;
    if (!use_.scheduled && elements_.IsReordering(expected_, actual_, ours_)) {
      return UnlessWorseRemains({Agreement::kReordered});
    }
    // No order changes which items a list gets, or how many if it has a limit.
    const bool has_other_items =
        use_.appended && !input_varies &&
        (!use_.values_vary || ours_.count != theirs_.count);
    if (has_other_items && cause_.text.empty())
      cause_.text = "other items are appended";
    if (has_other_items || cause_.is_strong_evidence) return std::nullopt;
    if (origin.agreement == Agreement::kNondeterministic)
      return AllocationState{origin.agreement, origin.entry};
    return CannotCompare(Agreement::kNondeterministic, OrderOfAtomics());
  }

  std::optional<AllocationState> JudgeByShape(bool has_warp_layout) {
    if (StoresLaunchConfiguration(pair_.expected.launch, pair_.actual.launch,
                                  difference_))
      return AllocationState{Agreement::kEquivalent};
    if (has_warp_layout && (ours_.count > theirs_.count
                                ? elements_.FoldsPairs(expected_, actual_)
                                : elements_.FoldsPairs(actual_, expected_))) {
      return AllocationState{Agreement::kEquivalent};
    }
    const bool starts_alike =
        ours_.size == theirs_.size && ours_.begin == theirs_.begin;
    // A grid that is too small for a buffer gets right the part that it covers.
    const bool falls_short =
        ours_.end == ours_.size && difference_.first_offset >= theirs_.end;
    if (starts_alike && (ours_.end == theirs_.end || falls_short))
      return std::nullopt;
    const bool may_be_right =
        use_.timed || elements_.MayBePartsOfOneTotal(expected_, actual_);
    if (cause_.is_strong_evidence && (!may_be_right || has_warp_layout))
      return std::nullopt;
    return CannotCompare(
        Agreement::kRegrouped,
        has_warp_layout ? OneForEachWarp() : LaunchShapes(may_be_right));
  }

  // Whether it writes a value for each warp, for a host that knows how many.
  bool FollowsWarps() const {
    const uint32_t our_lanes = comparison_.expected.device().lanes;
    const uint32_t their_lanes = comparison_.actual.device().lanes;
    return our_lanes != their_lanes &&
           !pair_.actual.kernel().warp_size_uses.empty() &&
           comparison_.actual.outcome().totals.asked_warp_size != 0 &&
           (ours_.end - ours_.begin) * our_lanes ==
               (theirs_.end - theirs_.begin) * their_lanes;
  }

  Finding Describe(bool has_cause = true) const {
    Finding finding =
        DescribeBuffer({comparison_.expected, comparison_.actual,
                        comparison_.launches, elements_, difference_},
                       pair_.expected, buffer_);
    if (has_cause) cause_.Explain(comparison_.actual, finding);
    return finding;
  }

  AllocationState CannotCompare(Agreement agreement,
                                const Obstacle& obstacle) const {
    return {agreement, comparison_.finding_set.Suspect(
                           Describe(cause_.is_strong_evidence), obstacle)};
  }

  ComparisonState& comparison_;
  const LaunchPair& pair_;
  const size_t buffer_;
  const Use& use_;
  const Contents& expected_;
  const Contents& actual_;
  const Elements elements_;
  const Summary ours_;
  Summary theirs_;
  Difference difference_;
  Cause cause_;
  bool is_timed_ = false;
};

absl::StatusOr<AllocationState> JudgeBuffer(ComparisonState& comparison,
                                            const LaunchPair& pair,
                                            size_t buffer, const Use& use) {
  const AllocationState& origin = pair.origin;
  const auto expected =
      ContentsOf(comparison.expected, pair.expected.launch, buffer);
  const auto actual = ContentsOf(comparison.actual, pair.actual.launch,
                                 *pair.counterparts[buffer]);
  if (expected && actual)
    return BufferJudge(comparison, pair, buffer, use, *expected, *actual)
        .Judge();
  // What follows from input that varies would only differ again.
  comparison.lacks_expected_memory |=
      actual.has_value() && origin.agreement != Agreement::kNondeterministic;
  return UncomparedState(Agreement::kSkipped, origin);
}

void SetState(ComparisonState& comparison, const LaunchPair& pair,
              const Buffer& buffer, AllocationState state) {
  // The host may have read the earlier difference directly, with no copy,
  // before this launch overwrites it.
  const AllocationState& earlier = comparison.allocations.Of(buffer.allocation);
  if (earlier.host_visible && earlier.IsPending() && earlier.entry &&
      !earlier.is_used && earlier.entry != state.entry &&
      pair.expected.launch.arguments == pair.actual.launch.arguments) {
    comparison.finding_set.Confirm(*earlier.entry);
  }
  if (state.agreement != Agreement::kSame) {
    if (state.kernel.empty()) state.kernel = pair.kernel;
    state.host_visible = buffer.host_visible;
  }
  comparison.allocations.Set(buffer.allocation, std::move(state));
}

}  // namespace

absl::Status CompareLaunches(ComparisonState& comparison, const Launch& ours,
                             const Launch& theirs) {
  const LaunchPair pair(comparison, ours, theirs);
  FindingSet& finding_set = comparison.finding_set;
  finding_set.NoteLaunchOf(pair.kernel);
  if (ours.faulted && theirs.faulted) {
    finding_set.Add(Unchecked(
        {.kernel = pair.kernel,
         .profile = comparison.actual.name(),
         .message =
             absl::StrFormat("Launch %d ends in a fault, as on %s, so "
                             "it has no results to compare.",
                             comparison.launches, comparison.expected.name()),
         .place = PlaceOf(pair.expected.kernel(), pair.expected.kernel().line,
                          "this kernel")},
        {"a fault on both devices", "gpurtc check finds the line."}));
  }
  if (ours.faulted || theirs.faulted) return absl::OkStatus();
  if (ours.writes_unlisted || theirs.writes_unlisted)
    comparison.allocations.NoteUnlistedWrites(pair.expected);

  std::optional<FindingSet::Entry> followed;
  bool is_reported = false;
  for (size_t i = 0; i < ours.buffers.size(); ++i) {
    const Buffer& buffer = ours.buffers[i];
    const Buffer* const other =
        pair.counterparts[i] ? &theirs.buffers[*pair.counterparts[i]] : nullptr;
    if (!buffer.written && (other == nullptr || !other->written)) continue;
    const bool is_seen = other != nullptr && !buffer.skipped && !other->skipped;
    if (is_seen && buffer.after.hash == other->after.hash) {
      SetState(comparison, pair, buffer, {});
      continue;
    }
    if (is_seen && buffer.after.hash == buffer.before.hash &&
        other->after.hash == other->before.hash)
      continue;

    std::optional<LaunchPair> with_itself;
    if (buffer.read && !buffer.loaded)
      with_itself.emplace(pair).AddInput(comparison, i);
    const LaunchPair& inputs = with_itself ? *with_itself : pair;
    const Use use = UseOf(inputs, i);
    AllocationState state;
    if (!is_seen) {
      const AllocationState& earlier =
          comparison.allocations.Of(buffer.allocation);
      state = UncomparedState(Agreement::kSkipped,
                              earlier.agreement > inputs.origin.agreement
                                  ? earlier
                                  : inputs.origin);
    } else if (const auto cause = inputs.CauseFollowed(finding_set)) {
      state = {Agreement::kWrong, followed = cause};
    } else {
      ASSIGN_OR_RETURN(state, JudgeBuffer(comparison, inputs, i, use));
      is_reported |= state.agreement == Agreement::kWrong;
      if (state.agreement >= Agreement::kNondeterministic &&
          state.entry == inputs.origin.entry)
        followed = state.entry;
    }
    state.use.Merge(use);
    SetState(comparison, pair, buffer, std::move(state));
  }
  if (ours.printed != theirs.printed || ours.is_print_lost ||
      theirs.is_print_lost) {
    ASSIGN_OR_RETURN(const auto cause, JudgePrinted(comparison, pair));
    if (cause.has_value() && !is_reported) followed = cause;
  }
  if (followed.has_value()) finding_set.Fold(*followed, pair.kernel);
  return absl::OkStatus();
}

}  // namespace gpurtc::diff
