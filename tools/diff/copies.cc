#include "tools/diff/copies.h"

#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "support/error.h"
#include "tools/diff/excuses.h"
#include "tools/diff/mismatch.h"
#include "tools/diff/obstacles.h"

namespace gpurtc::diff {
namespace {

using journal::Copy;

// Scratch memory counts only for what was made of it.
bool IsSpent(const Mark& mark) {
  return mark.is_used && !mark.host_visible && mark.state != State::kSkipped;
}

void AddUnseen(Trial& trial, const std::string& kernel,
               const Obstacle& obstacle) {
  trial.ledger.Confirm(trial.ledger.Suspect(
      {.kernel = kernel,
       .profile = trial.actual.name(),
       .message = absl::StrFormat(
           "Memory that was written by launch %d or earlier was not compared.",
           trial.launches)},
      obstacle));
}

// For memory that nothing will be compared with.
void Settle(Trial& trial, const Mark& mark) {
  if (!mark.IsPending()) return;
  if (mark.entry.has_value()) {
    trial.ledger.Confirm(*mark.entry);
  } else if (mark.state == State::kSkipped && !trial.ledger.latest_cause()) {
    AddUnseen(trial, mark.kernel,
              {"memory that was not looked at",
               "It was too large to look at after each launch, and the runs do "
               "not both copy it, free it or exit."});
  }
}

void PassOn(Trial& trial, const Copy& copy) {
  Mark mark = trial.marks.Of(copy.from);
  trial.marks.NoteUse(copy.from);
  mark.is_used = mark.host_visible = false;
  if (mark.state > trial.marks.Of(copy.to).state)
    trial.marks.Set(copy.to, std::move(mark));
}

// Why a copy differs. Empty if the host put different things there itself.
std::optional<Mark> MarkOf(const Trial& trial, const Copy& ours,
                           const Copy& theirs) {
  const Mark& own = trial.marks.Of(ours.from);
  if (own.state >= State::kSkipped) return own;
  if (trial.pairing.IsSurplus(theirs.writer)) {
    journal::Event event;
    trial.actual.recording().Read(theirs.writer, event);
    const Launched writer = {trial.actual, std::get<journal::Launch>(event)};
    Mark mark = {.state = State::kUnpaired,
                 .kernel = writer.name(),
                 .host_visible = theirs.uploads_hash == 0};
    for (size_t i = 0; i < writer.launch.buffers.size(); ++i) {
      if (writer.launch.buffers[i].allocation == theirs.from)
        mark.use = writer.UseOf(i);
    }
    return mark;
  }
  if (own.state != State::kSame) return own;
  // What a launch was seen to write is judged already. A stray write is not.
  const Mark& unlisted = trial.marks.unlisted();
  const bool is_visible = ours.uploads_hash == 0;
  const bool has_same_uploads =
      std::tie(ours.offset, ours.size, ours.uploads_hash) ==
      std::tie(theirs.offset, theirs.size, theirs.uploads_hash);
  if (!has_same_uploads ||
      !trial.pairing.Correspond(ours.writer, theirs.writer) ||
      (is_visible && unlisted.state == State::kSame)) {
    return std::nullopt;
  }
  return unlisted;
}

// The contents differ, and `mark` is pending, or kSame for a stray write.
absl::Status Judge(Trial& trial, const Copy& ours, const Copy& theirs,
                   const Mark& mark) {
  Ledger& ledger = trial.ledger;
  const auto expected = ContentsOf(trial.expected, ours);
  const auto actual = ContentsOf(trial.actual, theirs);
  if (!expected || !actual) {
    trial.lacks_expected_memory |=
        actual.has_value() && mark.state != State::kErratic;
    mark.entry ? ledger.Confirm(*mark.entry)
               : AddUnseen(trial, mark.kernel, MemoryNotKept());
    return absl::OkStatus();
  }
  const Elements elements(mark.use, trial.tolerance);
  const Summary scale = elements.Summarize(*expected);
  Excuses excuses(elements, *expected, *actual);
  const bool is_open = !mark.entry.has_value();
  const bool is_timed = mark.use.timed && !mark.use.seeded && is_open;
  if (is_timed) RETURN_IF_ERROR(excuses.AddClockReadings(trial, 0));
  const Difference difference = elements.Compare(
      *expected, *actual, scale, [&](size_t at) { return excuses.Covers(at); });
  const bool has_one_size = ours.size == theirs.size;
  if (difference.count == 0 && (has_one_size || mark.state == State::kSuspect))
    return absl::OkStatus();
  if (mark.use.ordered && !mark.use.scheduled && has_one_size &&
      elements.IsReordering(*expected, *actual, scale)) {
    return absl::OkStatus();
  }
  if (!is_open && mark.state != State::kSuspect) {
    ledger.Confirm(*mark.entry);
    return absl::OkStatus();
  }

  Finding finding = is_open
                        ? DescribeCopy({trial.expected, trial.actual,
                                        trial.launches, elements, difference},
                                       mark.kernel, ours)
                        : ledger.finding(*mark.entry);
  std::optional<Obstacle> obstacle;
  if (is_open && !has_one_size) {
    obstacle = LaunchShapes(true);
  } else if (is_open && mark.use.contested) {
    obstacle = OrderOfAtomics();
  } else if (mark.state == State::kUnpaired && ours.is_final &&
             !mark.host_visible) {
    obstacle = LaunchedOnOneOnly(true);
  } else if (is_open ? !is_timed
                     : !ledger.IsConfirmed(*mark.entry) && !mark.use.timed) {
    ASSIGN_OR_RETURN(const bool is_noise,
                     trial.control.IsNoise(trial.event, 0, *expected, elements,
                                           difference, 0));
    if (is_noise)
      obstacle =
          RunToRun(trial.expected.name(), ours.uploads != theirs.uploads);
  }
  if (obstacle.has_value()) {
    finding.count = 1;
    const Ledger::Entry entry = ledger.Suspect(std::move(finding), *obstacle);
    ledger.Confirm(entry);
    trial.marks.Set(ours.from, {State::kErratic, entry, mark.use, mark.kernel});
    return absl::OkStatus();
  }
  if (mark.state == State::kUnpaired) {
    const Run& without =
        trial.pairing.IsSurplus(theirs.writer) ? trial.expected : trial.actual;
    Cause{.text = absl::StrCat("the host leaves out a launch of ", mark.kernel,
                               " on ", without.name())}
        .Explain(trial.actual, finding);
  }
  const Ledger::Entry entry =
      is_open ? ledger.Add(std::move(finding)) : *mark.entry;
  ledger.Confirm(entry);
  trial.marks.Set(ours.from, {State::kWrong, entry, mark.use, mark.kernel});
  return absl::OkStatus();
}

}  // namespace

absl::Status CompareCopies(Trial& trial, const Copy& ours, const Copy& theirs) {
  if (!ours.host_visible) {
    PassOn(trial, ours);
    return absl::OkStatus();
  }
  const bool differs = ours.contents.hash != theirs.contents.hash;
  if (const auto mark = differs ? MarkOf(trial, ours, theirs) : std::nullopt) {
    const bool counts = (mark->state == State::kSame || mark->IsPending()) &&
                        !(ours.is_final && IsSpent(*mark));
    if (counts) RETURN_IF_ERROR(Judge(trial, ours, theirs, *mark));
  }
  if (ours.is_final || (!differs && ours.is_whole)) {
    trial.marks.Set(ours.from, {});
  } else {
    trial.marks.NoteUse(ours.from);
  }
  return absl::OkStatus();
}

void FollowLoneCopy(Trial& trial, const Copy& ours) {
  if (!ours.host_visible) return PassOn(trial, ours);
  const Mark& mark = trial.marks.Of(ours.from);
  if (!ours.is_final) {
    // A run that makes more launches may poll more often, and get to the same
    // end.
    if (ours.writer != journal::kNoEvent &&
        trial.pairing.of_expected[ours.writer] != journal::kNoEvent) {
      Settle(trial, mark);
    }
    return;
  }
  if (!IsSpent(mark)) Settle(trial, mark);
  trial.marks.Set(ours.from, {});
}

void SettleUnreadMemory(Trial& trial) {
  if (trial.expected.outcome().totals.has_exited &&
      trial.actual.outcome().totals.has_exited)
    return;
  for (const auto& [allocation, mark] : trial.marks.all()) {
    if (!mark.is_used || mark.host_visible) Settle(trial, mark);
  }
  Settle(trial, trial.marks.unlisted());
}

}  // namespace gpurtc::diff
