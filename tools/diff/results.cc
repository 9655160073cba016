#include "tools/diff/results.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "support/error.h"
#include "tools/diff/excuses.h"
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
bool EchoesConfiguration(const Launch& ours, const Launch& theirs,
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
  const Mark& origin = pair.origin;
  if (origin.state == State::kEquivalent && (use.types & Use::kCopied) != 0) {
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
  BufferJudge(Trial& trial, const LaunchPair& pair, size_t buffer,
              const Use& use, const Contents& expected, const Contents& actual)
      : trial_(trial),
        pair_(pair),
        buffer_(buffer),
        use_(use),
        expected_(expected),
        actual_(actual),
        elements_(use, trial.tolerance),
        ours_(elements_.Summarize(expected)) {}

  absl::StatusOr<Mark> Judge() {
    RETURN_IF_ERROR(FindDifference());
    if (difference_.count == 0) return JudgeAgreement();
    const Mark& origin = pair_.origin;
    if (origin.state == State::kSuspect)
      return Mark{origin.state, origin.entry};

    theirs_ = elements_.Summarize(actual_);
    cause_ = CauseOfResult(pair_.expected, pair_.actual);
    const double rounding =
        elements_.RoundingOfSums(pair_.expected.launch, ours_.count);
    if (!cause_.is_telling && difference_.largest_gap <= rounding) {
      trial_.ledger.Note(
          absl::StrCat("Some of what ", pair_.kernel,
                       " writes differs, but by no more than the order of a "
                       "sum over its input can explain."));
      return Mark{State::kEquivalent};
    }
    if (use_.seeded) return CannotCompare(State::kErratic, SeedFromClock());
    if (const auto mark = JudgeByOrder()) return *mark;
    const bool has_warp_layout = FollowsWarps();
    const bool is_alike = pair_.is_configured_alike &&
                          ours_.size == theirs_.size && !has_warp_layout;
    if (!is_alike) {
      if (const auto mark = JudgeByShape(has_warp_layout)) return *mark;
      return Mark{State::kSuspect, trial_.ledger.Suspect(Describe())};
    }
    // What varies among readings of the clock is left out of the difference.
    bool is_noise = false;
    if (!is_timed_) {
      ASSIGN_OR_RETURN(
          is_noise, trial_.control.IsNoise(trial_.event, buffer_, expected_,
                                           elements_, difference_, rounding));
    }
    if (is_noise) {
      return CannotCompare(
          State::kErratic,
          RunToRun(trial_.expected.name(),
                   pair_.IsFedOtherwise() && pair_.HaveOtherLineages()));
    }
    return Mark{State::kWrong, trial_.ledger.Add(Describe())};
  }

 private:
  absl::Status FindDifference() {
    difference_ = elements_.Compare(expected_, actual_, ours_);
    if (difference_.count == 0) return absl::OkStatus();
    const bool is_passed_on =
        (use_.types & Use::kCopied) != 0 && pair_.inputs_differ &&
        pair_.origin.state <= State::kTimed && pair_.is_configured_alike &&
        !CauseOfResult(pair_.expected, pair_.actual).is_telling;
    // With other input too, the control run would show more than the clock.
    is_timed_ = use_.timed && !use_.seeded &&
                !(pair_.IsFedOtherwise() && pair_.HaveOtherLineages() &&
                  pair_.is_configured_alike);
    if (!is_passed_on && !is_timed_) return absl::OkStatus();
    Excuses excuses(elements_, expected_, actual_);
    if (is_passed_on) excuses.AddCopiedInput(trial_, pair_);
    if (is_timed_) RETURN_IF_ERROR(excuses.AddClockReadings(trial_, buffer_));
    difference_ = elements_.Compare(expected_, actual_, ours_, [&](size_t at) {
      return excuses.Covers(at);
    });
    return absl::OkStatus();
  }

  // They agree as far as both go.
  Mark JudgeAgreement() {
    const size_t common = std::min(ours_.size, actual_.after.size());
    if (ours_.size != actual_.after.size() &&
        std::max(ours_.end, elements_.Summarize(actual_).end) > common) {
      return CannotCompare(State::kRegrouped, LaunchShapes(true));
    }
    return UnlessWorseRemains(
        {use_.timed ? State::kTimed : State::kEquivalent});
  }

  Mark UnlessWorseRemains(const Mark& harmless) const {
    const Mark& earlier = trial_.marks.OfDiffering(
        pair_.expected.launch.buffers[buffer_].allocation);
    return difference_.unwritten_count > 0 && earlier.state > harmless.state
               ? earlier
               : harmless;
  }

  std::optional<Mark> JudgeByOrder() {
    const Mark& origin = pair_.origin;
    const bool input_varies = origin.state >= State::kReordered;
    if (!use_.ordered && !input_varies) return std::nullopt;
    if (!use_.scheduled && elements_.IsReordering(expected_, actual_, ours_)) {
      return UnlessWorseRemains({State::kReordered});
    }
    // No order changes which items a list gets, or how many if it has a limit.
    const bool has_other_items =
        use_.appended && !input_varies &&
        (!use_.contested || ours_.count != theirs_.count);
    if (has_other_items && cause_.text.empty())
      cause_.text = "other items are appended";
    if (has_other_items || cause_.is_telling) return std::nullopt;
    if (origin.state == State::kErratic)
      return Mark{origin.state, origin.entry};
    return CannotCompare(State::kErratic, OrderOfAtomics());
  }

  std::optional<Mark> JudgeByShape(bool has_warp_layout) {
    if (EchoesConfiguration(pair_.expected.launch, pair_.actual.launch,
                            difference_))
      return Mark{State::kEquivalent};
    if (has_warp_layout && (ours_.count > theirs_.count
                                ? elements_.FoldsPairs(expected_, actual_)
                                : elements_.FoldsPairs(actual_, expected_))) {
      return Mark{State::kEquivalent};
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
    if (cause_.is_telling && (!may_be_right || has_warp_layout))
      return std::nullopt;
    return CannotCompare(State::kRegrouped, has_warp_layout
                                                ? OneForEachWarp()
                                                : LaunchShapes(may_be_right));
  }

  // Whether it writes a value for each warp, for a host that knows how many.
  bool FollowsWarps() const {
    const uint32_t our_lanes = trial_.expected.device().lanes;
    const uint32_t their_lanes = trial_.actual.device().lanes;
    return our_lanes != their_lanes && !pair_.actual.kernel().habits.empty() &&
           trial_.actual.outcome().totals.asked_warp_size != 0 &&
           (ours_.end - ours_.begin) * our_lanes ==
               (theirs_.end - theirs_.begin) * their_lanes;
  }

  Finding Describe(bool has_cause = true) const {
    Finding finding = DescribeBuffer({trial_.expected, trial_.actual,
                                      trial_.launches, elements_, difference_},
                                     pair_.expected, buffer_);
    if (has_cause) cause_.Explain(trial_.actual, finding);
    return finding;
  }

  Mark CannotCompare(State state, const Obstacle& obstacle) const {
    return {state,
            trial_.ledger.Suspect(Describe(cause_.is_telling), obstacle)};
  }

  Trial& trial_;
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

absl::StatusOr<Mark> JudgeBuffer(Trial& trial, const LaunchPair& pair,
                                 size_t buffer, const Use& use) {
  const Mark& origin = pair.origin;
  const auto expected =
      ContentsOf(trial.expected, pair.expected.launch, buffer);
  const auto actual =
      ContentsOf(trial.actual, pair.actual.launch, *pair.counterparts[buffer]);
  if (expected && actual)
    return BufferJudge(trial, pair, buffer, use, *expected, *actual).Judge();
  // What follows from input that varies would only differ again.
  trial.lacks_expected_memory |=
      actual.has_value() && origin.state != State::kErratic;
  return MarkUnseen(State::kSkipped, origin);
}

void SetMark(Trial& trial, const LaunchPair& pair, const Buffer& buffer,
             Mark mark) {
  // The host needs no copy to read such memory, and nothing else has read it.
  const Mark& earlier = trial.marks.Of(buffer.allocation);
  if (earlier.host_visible && earlier.IsPending() && earlier.entry &&
      !earlier.is_used && earlier.entry != mark.entry &&
      pair.expected.launch.arguments == pair.actual.launch.arguments) {
    trial.ledger.Confirm(*earlier.entry);
  }
  if (mark.state != State::kSame) {
    if (mark.kernel.empty()) mark.kernel = pair.kernel;
    mark.host_visible = buffer.host_visible;
  }
  trial.marks.Set(buffer.allocation, std::move(mark));
}

}  // namespace

absl::Status CompareLaunches(Trial& trial, const Launch& ours,
                             const Launch& theirs) {
  const LaunchPair pair(trial, ours, theirs);
  Ledger& ledger = trial.ledger;
  ledger.NoteLaunchOf(pair.kernel);
  if (ours.faulted && theirs.faulted) {
    ledger.Add(Unchecked(
        {.kernel = pair.kernel,
         .profile = trial.actual.name(),
         .message = absl::StrFormat("Launch %d ends in a fault, as on %s, so "
                                    "it has no results to compare.",
                                    trial.launches, trial.expected.name()),
         .place = PlaceOf(pair.expected.kernel(), pair.expected.kernel().line,
                          "this kernel")},
        {"a fault on both devices", "gpurtc check finds the line."}));
  }
  if (ours.faulted || theirs.faulted) return absl::OkStatus();
  if (ours.writes_unlisted || theirs.writes_unlisted)
    trial.marks.NoteUnlistedWrites(pair.expected);

  std::optional<Ledger::Entry> followed;
  bool is_reported = false;
  for (size_t i = 0; i < ours.buffers.size(); ++i) {
    const Buffer& buffer = ours.buffers[i];
    const Buffer* const other =
        pair.counterparts[i] ? &theirs.buffers[*pair.counterparts[i]] : nullptr;
    if (!buffer.written && (other == nullptr || !other->written)) continue;
    const bool is_seen = other != nullptr && !buffer.skipped && !other->skipped;
    if (is_seen && buffer.after.hash == other->after.hash) {
      SetMark(trial, pair, buffer, {});
      continue;
    }
    if (is_seen && buffer.after.hash == buffer.before.hash &&
        other->after.hash == other->before.hash)
      continue;

    std::optional<LaunchPair> with_itself;
    if (buffer.read && !buffer.loaded)
      with_itself.emplace(pair).AddInput(trial, i);
    const LaunchPair& inputs = with_itself ? *with_itself : pair;
    const Use use = UseOf(inputs, i);
    Mark mark;
    if (!is_seen) {
      const Mark& earlier = trial.marks.Of(buffer.allocation);
      mark = MarkUnseen(State::kSkipped, earlier.state > inputs.origin.state
                                             ? earlier
                                             : inputs.origin);
    } else if (const auto cause = inputs.CauseFollowed(ledger)) {
      mark = {State::kWrong, followed = cause};
    } else {
      ASSIGN_OR_RETURN(mark, JudgeBuffer(trial, inputs, i, use));
      is_reported |= mark.state == State::kWrong;
      if (mark.state >= State::kErratic && mark.entry == inputs.origin.entry)
        followed = mark.entry;
    }
    mark.use.Merge(use);
    SetMark(trial, pair, buffer, std::move(mark));
  }
  if (ours.printed != theirs.printed || ours.is_print_lost ||
      theirs.is_print_lost) {
    ASSIGN_OR_RETURN(const auto cause, JudgePrinted(trial, pair));
    if (cause.has_value() && !is_reported) followed = cause;
  }
  if (followed.has_value()) ledger.Fold(*followed, pair.kernel);
  return absl::OkStatus();
}

}  // namespace gpurtc::diff
