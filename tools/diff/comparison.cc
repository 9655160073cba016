#include "tools/diff/comparison.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "support/error.h"
#include "tools/diff/causes.h"
#include "tools/diff/cursor.h"
#include "tools/diff/failure_causes.h"
#include "tools/diff/results.h"
#include "tools/report/report.h"

namespace gpurtc::diff {
namespace {

using journal::Copy;
using journal::Failure;
using journal::Launch;

// How far to look for the next call that two runs have in common.
constexpr size_t kLookAhead = 32;

void AddWarning(const Run& run, const Launch* launch, Ledger& ledger) {
  if (launch == nullptr || launch->warning.empty()) return;
  Finding finding = {.kind = "warning",
                     .kernel = NameOf(run.kernel(launch->kernel)),
                     .profile = run.name(),
                     .message = WithSourceNames(launch->warning)};
  if (!ledger.Find(finding.kind, finding.kernel)) {
    CauseOfWarning({run, *launch}).Explain(run, finding);
  }
  ledger.Add(std::move(finding));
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
  if (!outcome.last_words.empty()) {
    absl::StrAppend(&finding.message, " It last printed:\n",
                    outcome.last_words);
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

// A program may choose other kernels for another device, or give up quietly.
void NoteLoneKernels(const Run& run, const Run& other, Ledger& ledger) {
  constexpr size_t kMostNames = 3;
  std::vector<std::string> names;
  for (const auto& [name, count] : run.outcome().launches) {
    if (!other.outcome().launches.contains(name)) names.push_back(name);
  }
  if (names.empty()) return;
  const size_t more = names.size() - std::min(names.size(), kMostNames);
  names.resize(names.size() - more);
  ledger.Note(absl::StrFormat(
      "Launched on %s but not on %s, and so not compared: %s%s.", run.name(),
      other.name(), absl::StrJoin(names, ", "),
      more == 0 ? "" : absl::StrCat(" and ", more, " more")));
}

// Whether the cursor is at a kernel that the other run launches less often.
bool IsSurplus(Cursor& cursor, const Run& other) {
  const Launch* const launch = cursor.At<Launch>();
  if (launch == nullptr) return false;
  const auto count = [&name =
                          cursor.run().IdentifierOf(*launch)](const Run& run) {
    const auto found = run.outcome().launches.find(name);
    return found != run.outcome().launches.end() ? found->second : 0;
  };
  return count(cursor.run()) > count(other);
}

// Walks one thread through both runs, keeping them in step.
class Walk {
 public:
  Walk(Cursor expected, Cursor actual, Control& control,
       const Tolerance& tolerance, Ledger& ledger)
      : expected_(std::move(expected)),
        actual_(std::move(actual)),
        results_(expected_, actual_, control, tolerance, ledger),
        ledger_(ledger) {}

  absl::Status Finish() {
    while (expected_.Peek() != nullptr || actual_.Peek() != nullptr) {
      if (expected_.index() % 1024 == 1023) {
        ShowProgress(absl::StrFormat("Comparing %s: call %d",
                                     actual_.run().name(), expected_.index()));
      }
      RETURN_IF_ERROR(Step());
    }
    results_.Finish();
    return absl::OkStatus();
  }

 private:
  absl::Status Step() {
    const Failure* const ours = expected_.At<Failure>();
    const Failure* const theirs = actual_.At<Failure>();
    if (ours != nullptr && theirs != nullptr &&
        ours->function == theirs->function) {
      if (ours->code != theirs->code) AddFailure(actual_, expected_, ours);
      expected_.Next();
      actual_.Next();
    } else if (theirs != nullptr) {
      const auto cause = AddFailure(actual_, expected_, nullptr);
      if (cause && theirs->is_launch && expected_.At<Launch>() != nullptr) {
        results_.SkipExpectedLaunch(cause);
        expected_.Next();
      }
      actual_.Next();
    } else if (ours != nullptr) {
      if (AddFailure(expected_, actual_, nullptr) && ours->is_launch &&
          actual_.At<Launch>() != nullptr) {
        actual_.Next();
      }
      expected_.Next();
    } else {
      return StepOverWork();
    }
    return absl::OkStatus();
  }

  absl::Status StepOverWork() {
    const auto [ours, theirs] = NextInCommon();
    if (ours == theirs &&
        expected_.Peek()->index() == actual_.Peek()->index()) {
      RETURN_IF_ERROR(expected_.At<Launch>() != nullptr
                          ? results_.CompareLaunches()
                          : results_.CompareCopies());
      expected_.Next();
      NextActual();
      return absl::OkStatus();
    }
    results_.NoteOutOfStep();
    if (ours == 0) {
      NextActual();
      return absl::OkStatus();
    }
    if (expected_.At<Launch>() != nullptr) {
      results_.SkipExpectedLaunch(failure_);
    }
    expected_.Next();
    return absl::OkStatus();
  }

  void NextActual() {
    AddWarning(actual_.run(), actual_.At<Launch>(), ledger_);
    actual_.Next();
  }

  bool AreAlike(size_t ours, size_t theirs) {
    const journal::Event* const a = expected_.Peek(ours);
    const journal::Event* const b = actual_.Peek(theirs);
    if (a == nullptr || b == nullptr || a->index() != b->index()) return false;
    if (const auto* copy = std::get_if<Copy>(a)) {
      return copy->host_visible == std::get<Copy>(*b).host_visible;
    }
    return std::holds_alternative<Launch>(*a) &&
           expected_.run().IdentifierOf(std::get<Launch>(*a)) ==
               actual_.run().IdentifierOf(std::get<Launch>(*b));
  }

  // How many events each run has before the nearest pair that are alike.
  std::pair<size_t, size_t> NextInCommon() {
    if (expected_.Peek() == nullptr) return {0, 1};
    if (actual_.Peek() == nullptr) return {1, 0};
    for (size_t distance = 0; distance < kLookAhead; ++distance) {
      for (size_t ours = 0; ours <= distance; ++ours) {
        if (AreAlike(ours, distance - ours)) return {ours, distance - ours};
      }
    }
    const bool we_have_more = IsSurplus(expected_, actual_.run());
    if (we_have_more != IsSurplus(actual_, expected_.run())) {
      return {we_have_more ? 1 : 0, we_have_more ? 0 : 1};
    }
    // Surplus launches are likelier than surplus copies.
    return {expected_.At<Launch>() != nullptr ? 1 : 0,
            actual_.At<Launch>() != nullptr ? 1 : 0};
  }

  // `instead` is how the same call fails in the other run, if it does. Returns
  // the finding that it belongs to, unless both runs have it somewhere.
  std::optional<Ledger::Entry> AddFailure(Cursor& cursor, const Cursor& others,
                                          const Failure* instead) {
    const Failure& failure = *cursor.At<Failure>();
    const Run& run = cursor.run();
    const Run& other = others.run();
    const auto count = [&](const Run& of) {
      const auto& all = of.outcome().failures;
      const auto found = all.find({failure.function, failure.code});
      return found != all.end() ? found->second : 0;
    };
    if (count(run) <= count(other)) return std::nullopt;

    // A failed call leaves handles and memory unset, and later calls fail too.
    const std::string kernel = KernelNameIn(run, failure);
    const bool is_fresh =
        reasons_.insert(failure.message + kernel).second &&
        (!kernel.empty() || failure.kind == ErrorKind::kCompilation);
    // A run that stopped early did not get as far as this call.
    const bool is_beyond =
        &cursor == &expected_ && actual_.Peek() == nullptr &&
        (ledger_.latest_cause() || IsAbnormal(other.outcome().ending));
    if (is_beyond) return std::nullopt;
    if (failure_.has_value() && !is_fresh) {
      ledger_.Fold(*failure_, kernel);
      return failure_;
    }
    Finding finding = {
        .kind = "status",
        .kernel = kernel,
        .profile = actual_.run().name(),
        .message = absl::StrFormat(
            "%s returns %s on %s, and %s on %s:\n%s", failure.function,
            failure.code, run.name(), instead ? instead->code : "no error",
            other.name(), WithSourceNames(ReasonOf(failure))),
        .details = {{"function", failure.function}, {"error", failure.code}}};
    CauseOfFailure(run, failure, other).Explain(run, finding);
    return failure_ = ledger_.Add(std::move(finding));
  }

  Cursor expected_;
  Cursor actual_;
  Results results_;
  Ledger& ledger_;
  // The latest finding of a failed call.
  std::optional<Ledger::Entry> failure_;
  std::set<std::string> reasons_;
};

}  // namespace

Ledger Review(Run& expected) {
  Ledger ledger;
  const Outcome& outcome = expected.outcome();
  for (size_t thread = 0; thread < outcome.threads.size(); ++thread) {
    for (Cursor cursor(expected, thread); cursor.Peek(); cursor.Next()) {
      const Launch* const launch = cursor.At<Launch>();
      if (launch == nullptr) continue;
      ledger.Record(NameOf(expected.kernel(launch->kernel)), Fate::kSame);
      AddWarning(expected, launch, ledger);
    }
  }
  if (IsAbnormal(outcome.ending)) {
    ledger.Add(DescribeEnding(expected, expected));
  }
  return ledger;
}

absl::StatusOr<Ledger> Compare(Run& expected, Run& actual, Control& control,
                               const Tolerance& tolerance) {
  Ledger ledger;
  const std::vector<Thread>& theirs = actual.outcome().threads;
  const auto matches = MatchThreads(expected.outcome().threads, theirs);
  const auto walk = [&](std::optional<size_t> i, std::optional<size_t> j) {
    return Walk({expected, i}, {actual, j}, control, tolerance, ledger)
        .Finish();
  };
  for (size_t i = 0; i < matches.size(); ++i)
    RETURN_IF_ERROR(walk(i, matches[i]));
  const std::set<std::optional<size_t>> matched(matches.begin(), matches.end());
  for (size_t j = 0; j < theirs.size(); ++j) {
    if (!matched.contains(j)) RETURN_IF_ERROR(walk(std::nullopt, j));
  }

  // A program that checks its own results fails for what is already found.
  const Ending& ending = actual.outcome().ending;
  if (ending != expected.outcome().ending &&
      (IsAbnormal(ending) ||
       (!ledger.latest_cause() && !IsAbnormal(expected.outcome().ending)))) {
    ledger.Add(DescribeEnding(actual, expected));
  }
  if (!ledger.latest_cause()) {
    NoteLoneKernels(expected, actual, ledger);
    NoteLoneKernels(actual, expected, ledger);
  }
  return ledger;
}

}  // namespace gpurtc::diff
