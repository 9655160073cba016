#include "tools/diff/comparison.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "support/error.h"
#include "tools/diff/causes.h"
#include "tools/diff/copies.h"
#include "tools/diff/failure_causes.h"
#include "tools/diff/obstacles.h"
#include "tools/diff/pairing.h"
#include "tools/diff/results.h"
#include "tools/report/report.h"

namespace gpurtc::diff {
namespace {

using journal::Copy;
using journal::Failure;
using journal::kNoEvent;
using journal::Launch;

void AddWarning(const Run& run, const Launch* launch, FindingSet& finding_set) {
  if (launch == nullptr || launch->warning.empty()) return;
  Finding finding = {.kind = "warning",
                     .kernel = NameOf(run.kernel(launch->kernel)),
                     .profile = run.name(),
                     .message = launch->warning};
  if (!finding_set.Find(finding.kind, finding.kernel)) {
    CauseOfWarning({run, *launch}).Explain(run, finding);
  }
  finding_set.Add(std::move(finding));
}

bool IsAbnormal(const Ending& ending) {
  return ending.timed_out || ending.signal != 0;
}

Finding DescribeEnding(const Run& run, const Run& other) {
  const Outcome& outcome = run.outcome();
  const journal::Kernel& kernel = run.kernel(outcome.totals.running_kernel);
  Finding finding = {
      .kind = "status",
      .kernel = NameOf(kernel),
      .profile = run.name(),
      .message = "The program " + outcome.ending.Describe(),
      .place = PlaceOf(kernel, kernel.line, "this kernel was running"),
      .details = {{"ending", outcome.ending.Describe()}}};
  if (outcome.ending.timed_out) {
    absl::StrAppendFormat(&finding.message,
                          " (a time-out, after %.0f s; see --timeout)",
                          outcome.duration.count());
  } else if (outcome.ending.signal != 0) {
    finding.message += " (a crash)";
  }
  if (&run != &other) {
    absl::StrAppend(&finding.message, "; on ", other.name(), " it ",
                    other.outcome().ending.Describe());
  }
  finding.message += ".";
  if (!outcome.output_tail.empty()) {
    absl::StrAppend(&finding.message, " It last printed:\n",
                    outcome.output_tail);
  }
  if (!kernel.name.empty()) {
    CauseInKernel(run, kernel, other).Explain(run, finding);
  }
  return finding;
}

// The first lines of a compiler's log say more than the call's own message.
std::string ReasonOf(const Failure& failure) {
  const size_t error = failure.log.find("error");
  if (error == std::string::npos) return failure.message;
  const size_t start = failure.log.rfind('\n', error) + 1;
  return failure.log.substr(start, failure.log.find('\n', error) - start);
}

Finding AboutRun(const Run& run, const std::string& kernel,
                 std::string message) {
  return {
      .kernel = kernel, .profile = run.name(), .message = std::move(message)};
}

// Reports what is missing from a run's recording.
void AddRecordingGaps(const Run& run, FindingSet& finding_set) {
  const Outcome& outcome = run.outcome();
  if (outcome.is_incomplete) {
    const int error = outcome.totals.write_error;
    finding_set.Add(Unchecked(
        AboutRun(run, "",
                 absl::StrCat("The run could not be recorded in full",
                              error != 0 ? ": " : "",
                              error != 0 ? std::strerror(error) : "", ".")),
        {"an incomplete recording", "Set TMPDIR to a folder with more room."}));
  }
  if (outcome.totals.unobserved_copies != 0) {
    finding_set.Add(Unchecked(
        AboutRun(run, "",
                 absl::StrCat("Copies of results that were not compared: ",
                              outcome.totals.unobserved_copies, ".")),
        {"work that waits for the host",
         "Their stream was waiting for the host or for another kernel."}));
  }
}

// A program may choose other kernels for another device, or give up quietly.
void AddUnpairedLaunches(const Run& run, const Run& other,
                         const std::vector<journal::EventNumber>& partners,
                         const Run& actual, FindingSet& finding_set) {
  const auto count = [](const Run& of, const std::string& identifier) {
    const auto found = of.outcome().launches.find(identifier);
    return found != of.outcome().launches.end() ? found->second : 0;
  };
  std::set<std::string> reported;
  journal::Event event;
  for (const size_t index : FindUncomparedLaunches(run.recording(), partners)) {
    run.recording().Read(index, event);
    const Launched unpaired = {run, std::get<Launch>(event)};
    const std::string& identifier =
        run.recording().IdentifierOf(unpaired.launch.kernel);
    if (!reported.insert(identifier).second) continue;
    Finding finding =
        AboutRun(actual, unpaired.name(),
                 absl::StrFormat("Launches of %s: %d on %s, and %d on %s.",
                                 identifier, count(run, identifier), run.name(),
                                 count(other, identifier), other.name()));
    finding.place =
        PlaceOf(unpaired.kernel(), unpaired.kernel().line, "this kernel");
    finding_set.Confirm(finding_set.Suspect(
        std::move(finding), LaunchedOnOneOnly(count(other, identifier) != 0)));
  }
  for (const auto& [identifier, launches] : run.outcome().launches) {
    if (count(other, identifier) != 0 || reported.contains(identifier))
      continue;
    finding_set.Note(
        absl::StrFormat("%s is launched on %s but not on %s. What the program "
                        "makes of it was compared.",
                        identifier, run.name(), other.name()));
  }
}

// Goes through the expected run's events in order, and compares each with its
// partner.
class EventComparer {
 public:
  explicit EventComparer(ComparisonState& comparison)
      : comparison_(comparison),
        expected_(comparison.expected),
        actual_(comparison.actual),
        pairing_(comparison.pairing),
        finding_set_(comparison.finding_set) {
    for (size_t i = 0; i < pairing_.of_expected.size(); ++i) {
      if (pairing_.of_expected[i] != kNoEvent &&
          !expected_.recording().entries()[i].is_final)
        shared_end_ = i + 1;
    }
  }

  absl::Status Finish() {
    for (size_t& index = comparison_.event; index < pairing_.of_expected.size();
         ++index) {
      if (index % 4096 == 4095)
        ShowProgress(
            absl::StrFormat("Comparing %s: call %d", actual_.name(), index));
      const journal::EventNumber partner = pairing_.of_expected[index];
      TakeOnlyActual(partner != kNoEvent ? partner : 0);
      expected_.recording().Read(index, ours_);
      if (std::holds_alternative<Launch>(ours_)) ++comparison_.launches;
      if (partner == kNoEvent) {
        TakeOnlyExpected();
        continue;
      }
      actual_.recording().Read(partner, theirs_);
      RETURN_IF_ERROR(TakePair());
      next_actual_ = std::max<size_t>(next_actual_, partner + 1);
    }
    TakeOnlyActual(pairing_.of_actual.size());
    ReportUnreadMemory(comparison_);
    return absl::OkStatus();
  }

 private:
  // The actual run's events with no partner: all up to `end`, and then those
  // that come next.
  void TakeOnlyActual(size_t end) {
    for (; next_actual_ < pairing_.of_actual.size(); ++next_actual_) {
      if (!pairing_.IsOnlyInActual(next_actual_)) {
        if (next_actual_ >= end) return;
        continue;
      }
      actual_.recording().Read(next_actual_, theirs_);
      AddWarning(actual_, std::get_if<Launch>(&theirs_), finding_set_);
      if (const auto* failure = std::get_if<Failure>(&theirs_))
        AddFailure(*failure, actual_, nullptr);
    }
  }

  // Whether something ended the actual run before it got to the current event.
  bool HasActualStopped() const {
    if (comparison_.event < shared_end_) return false;
    return IsAbnormal(actual_.outcome().ending) ||
           (finding_set_.latest_cause() &&
            actual_.outcome().totals.launches <=
                expected_.outcome().totals.launches);
  }

  void TakeOnlyExpected() {
    if (const auto* launch = std::get_if<Launch>(&ours_)) {
      comparison_.allocations.NoteUnpaired({expected_, *launch}, failure_);
    } else if (const auto* copy = std::get_if<Copy>(&ours_)) {
      FollowUnpairedCopy(comparison_, *copy);
    } else if (!HasActualStopped()) {
      AddFailure(std::get<Failure>(ours_), expected_, nullptr);
    }
  }

  absl::Status TakePair() {
    if (const auto* launch = std::get_if<Launch>(&theirs_)) {
      RETURN_IF_ERROR(
          CompareLaunches(comparison_, std::get<Launch>(ours_), *launch));
      AddWarning(actual_, launch, finding_set_);
    } else if (const auto* copy = std::get_if<Copy>(&theirs_)) {
      return CompareCopies(comparison_, std::get<Copy>(ours_), *copy);
    } else if (const auto& instead = std::get<Failure>(ours_);
               instead.code != std::get<Failure>(theirs_).code) {
      AddFailure(std::get<Failure>(theirs_), actual_, &instead);
    } else if (instead.is_launch) {
      AddSharedRefusal(instead);
    }
    return absl::OkStatus();
  }

  // Both devices refuse a launch. A program may be trying shapes, so that is a
  // finding only if the kernel never runs, and the program does not say so.
  void AddSharedRefusal(const Failure& failure) {
    const std::string kernel = KernelNameIn(expected_, failure);
    std::string message =
        absl::StrFormat("A launch of %s fails with %s on %s too.", kernel,
                        failure.code, expected_.name());
    const Outcome& outcome = expected_.outcome();
    if (!outcome.ending.ok() || journal::IsFault(failure.kind) ||
        outcome.launches.contains(
            expected_.recording().IdentifierOf(failure.kernel)))
      return finding_set_.Note(message);
    Finding finding = AboutRun(actual_, kernel, std::move(message));
    const journal::Kernel& code = expected_.kernel(failure.kernel);
    finding.place = PlaceOf(code, code.line, "this kernel never runs");
    finding_set_.Add(
        Unchecked(std::move(finding),
                  {"a launch that both devices refuse", failure.message}));
  }

  // `instead` is how the same call fails in the other run, if it does.
  void AddFailure(const Failure& failure, const Run& run,
                  const Failure* instead) {
    const Run& other = &run == &actual_ ? expected_ : actual_;
    const auto count = [&](const Run& of) {
      const auto& all = of.outcome().failures;
      const auto found = all.find({failure.function, failure.code});
      return found != all.end() ? found->second : 0;
    };
    if (count(run) <= count(other)) return;

    // A failed call leaves handles and memory unset, and later calls fail too.
    const std::string kernel = KernelNameIn(run, failure);
    const bool is_fresh =
        reasons_.insert(failure.message + kernel).second &&
        (!kernel.empty() || failure.kind == ErrorKind::kCompilation);
    if (failure_.has_value() && !is_fresh) {
      finding_set_.Fold(*failure_, kernel);
      return;
    }
    Finding finding = {
        .kind = "status",
        .kernel = kernel,
        .profile = actual_.name(),
        .message = absl::StrFormat("%s returns %s on %s, and %s on %s:\n%s",
                                   failure.function, failure.code, run.name(),
                                   instead ? instead->code : "no error",
                                   other.name(), ReasonOf(failure)),
        .details = {{"function", failure.function}, {"error", failure.code}}};
    CauseOfFailure(run, failure, other).Explain(run, finding);
    failure_ = finding_set_.Add(std::move(finding));
  }

  ComparisonState& comparison_;
  const Run& expected_;
  const Run& actual_;
  const Pairing& pairing_;
  FindingSet& finding_set_;
  journal::Event ours_;
  journal::Event theirs_;
  size_t next_actual_ = 0;
  size_t shared_end_ = 0;  // Past the expected run's last call that both make.
  // The latest finding of a failed call.
  std::optional<FindingSet::Entry> failure_;
  std::set<std::string> reasons_;
};

}  // namespace

FindingSet FindingsOfFirstRun(const Run& expected) {
  FindingSet finding_set;
  const Outcome& outcome = expected.outcome();
  journal::Event event;
  for (size_t i = 0; i < expected.recording().entries().size(); ++i) {
    expected.recording().Read(i, event);
    const Launch* const launch = std::get_if<Launch>(&event);
    if (launch == nullptr) continue;
    finding_set.NoteLaunchOf(expected.recording().NameOf(launch->kernel));
    AddWarning(expected, launch, finding_set);
  }
  if (IsAbnormal(outcome.ending))
    finding_set.Add(DescribeEnding(expected, expected));
  AddRecordingGaps(expected, finding_set);
  return finding_set;
}

absl::StatusOr<ComparisonResult> Compare(const Run& expected, const Run& actual,
                                         ControlRun& control,
                                         const Tolerance& tolerance) {
  ComparisonState comparison = {expected, actual, control, tolerance};
  FindingSet& finding_set = comparison.finding_set;
  RETURN_IF_ERROR(EventComparer(comparison).Finish());

  // A program that checks its own results stops for what is already found.
  FindingSet consequences;
  const auto unless_explained = [&]() -> FindingSet& {
    return finding_set.latest_cause() ? consequences : finding_set;
  };
  const Ending& ending = actual.outcome().ending;
  if (ending != expected.outcome().ending) {
    if (IsAbnormal(ending)) {
      finding_set.Add(DescribeEnding(actual, expected));
    } else if (!IsAbnormal(expected.outcome().ending)) {
      unless_explained().Add(DescribeEnding(actual, expected));
    }
  }
  AddRecordingGaps(actual, finding_set);
  const bool is_cut_short = IsAbnormal(expected.outcome().ending) ||
                            expected.outcome().is_incomplete ||
                            actual.outcome().is_incomplete;
  if (!is_cut_short) {
    const Pairing& pairing = comparison.pairing;
    AddUnpairedLaunches(expected, actual, pairing.of_expected, actual,
                        unless_explained());
    AddUnpairedLaunches(actual, expected, pairing.of_actual, actual,
                        unless_explained());
  }
  return ComparisonResult{std::move(finding_set), consequences.Findings(),
                          comparison.lacks_expected_memory};
}

}  // namespace gpurtc::diff
