#include "tools/check/check.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "backends/cpu/check/kinds.h"
#include "mappings/profiles.h"
#include "support/error.h"
#include "support/finding_file.h"
#include "tools/gpurtc/child.h"
#include "tools/portability/review.h"

namespace gpurtc {
namespace {

namespace check = cpu::check;

struct CheckRequest {
  Arguments command;
  std::string profile;
  std::string kinds;
  bool strict = false;
  std::optional<double> timeout;
  ReportOptions reporting;
};

bool IsAtRace(const Finding& entry, const std::vector<Finding>& entries) {
  const auto is_there = [&](const SourcePlace& place) {
    return place.file == entry.place.file && place.line == entry.place.line;
  };
  return std::ranges::any_of(entries, [&](const Finding& race) {
    return race.kind.ends_with("-race") && race.kernel == entry.kernel &&
           (is_there(race.place) ||
            std::ranges::any_of(race.related, is_there));
  });
}

// An entry with a count of 0 is a read that looked uninitialised, but that its
// launch never confirmed. It is dropped if there is a race at its line, and
// otherwise reported, since the launch must have been cut short.
void ResolveUnconfirmedReads(std::vector<Finding>& entries) {
  for (Finding& entry : entries) {
    if (entry.count == 0 && !IsAtRace(entry, entries)) entry.count = 1;
  }
  std::erase_if(entries, [](const Finding& entry) { return entry.count == 0; });
}

// Each finding has the same keys in JSON, where the empty ones are null.
void CompleteDetails(Finding& finding) {
  for (const char* key : {"allocation", "block", "operand", "other_block",
                          "other_thread", "thread"}) {
    if (std::ranges::none_of(finding.details, [&](const auto& detail) {
          return detail.first == key;
        }))
      finding.details.emplace_back(key, "");
  }
  std::ranges::sort(finding.details);
}

// Folds the repeats among the entries of all the program's processes.
std::vector<Finding> Fold(const std::vector<Finding>& logged) {
  std::map<std::string, Finding> folded;
  for (const Finding& entry : logged) {
    const auto [known, is_new] =
        folded.try_emplace(check::FoldingKey(entry), entry);
    if (!is_new) known->second.count += entry.count;
  }
  std::vector<Finding> entries;
  entries.reserve(folded.size());
  for (auto& [key, entry] : folded) entries.push_back(std::move(entry));
  ResolveUnconfirmedReads(entries);
  std::ranges::sort(entries, {}, [](const Finding& entry) {
    return std::tie(entry.place.file, entry.place.line, entry.kind,
                    entry.kernel);
  });
  return entries;
}

Table Summary(const std::vector<Finding>& launches,
              const std::vector<Finding>& findings) {
  Table table = {.header = {"kernel", "profile", "launches", "findings"}};
  for (const Finding& launch : launches) {
    std::set<std::string> kinds;
    for (const Finding& finding : findings) {
      if (finding.kernel == launch.kernel && finding.profile == launch.profile)
        kinds.insert(finding.kind);
    }
    table.rows.push_back(
        {{launch.kernel},
         {launch.profile},
         {std::to_string(launch.count)},
         kinds.empty() ? Cell{"none", Cell::Tone::kGood}
                       : Cell{absl::StrJoin(kinds, ", "), Cell::Tone::kBad}});
  }
  return table;
}

// A failed launch is only a note while its kernel has another finding, which
// probably explains it. Suppressing that finding must not hide the failure.
void MoveExplainedFailures(Report& report) {
  std::set<std::string> faulty_kernels;
  for (const Finding& finding : report.findings) {
    if (finding.kind != check::kStatusEntry)
      faulty_kernels.insert(finding.kernel);
  }
  std::erase_if(report.findings, [&](const Finding& finding) {
    if (finding.kind != check::kStatusEntry ||
        !faulty_kernels.contains(finding.kernel))
      return false;
    report.failures.push_back(finding);
    return true;
  });
}

Report MakeReport(const Arguments& command, std::vector<Finding> entries,
                  const Ending& ending) {
  Report report = {.title = "gpurtc check " + absl::StrJoin(command, " "),
                   .target = command[0]};
  const auto fail = [&](std::string why) {
    CompleteDetails(report.failures.emplace_back(
        Finding{.kind = check::kStatusEntry, .message = std::move(why)}));
  };
  std::vector<Finding> launches;
  for (Finding& entry : entries) {
    if (entry.kind == check::kNoteEntry) {
      report.notes.push_back(entry.message);
    } else if (entry.kind == check::kLaunchEntry) {
      launches.push_back(std::move(entry));
    } else {
      CompleteDetails(report.findings.emplace_back(std::move(entry)));
    }
  }
  MoveExplainedFailures(report);
  if (!ending.ok()) fail("The program " + ending.Describe() + ".");
  if (launches.empty()) {
    fail(
        "The program launched no kernel through gpurtc, so nothing was "
        "checked. GPURTC_LOG=info shows the calls that failed.");
  } else {
    report.tables.push_back(Summary(launches, report.findings));
  }
  for (const Finding& launch : launches) {
    if (std::ranges::count(report.subjects, launch.profile) == 0)
      report.subjects.push_back(launch.profile);
  }
  // JUnit must not also show the run as a passed test.
  if (!report.failures.empty()) report.subjects.clear();
  return report;
}

absl::Status ValidateRequest(const CheckRequest& request, check::Kinds kinds) {
  if (kinds.empty())
    return MakeError(ErrorKind::kInvalidValue, "No kind of check is chosen.");
  ASSIGN_OR_RETURN(const DeviceProfile* profile,
                   request.profile.empty() ? CurrentProfile("cuda")
                                           : FindProfile(request.profile));
  if (profile->backend != "gpu") return absl::OkStatus();
  return MakeError(
      ErrorKind::kNotSupported,
      "The checker needs a simulated device, and the profile %s is a real one.",
      profile->name);
}

absl::StatusOr<Report> Check(const CheckRequest& request) {
  ASSIGN_OR_RETURN(const check::Kinds kinds,
                   check::Kinds::Parse(request.kinds));
  RETURN_IF_ERROR(ValidateRequest(request, kinds));
  ChildRequest run = {.command = request.command};
  ASSIGN_OR_RETURN(run.environment,
                   MakeEnvironment({.profile = request.profile,
                                    .preload = true,
                                    .program = request.command[0]}));
  ASSIGN_OR_RETURN(const auto folder, TemporaryFolder::Create());
  const std::string log_path = folder->path() + "/findings";
  RETURN_IF_ERROR(CreateFindingFile(log_path));
  run.environment[check::kKindsVariable] = request.kinds;
  run.environment[check::kLogVariable] = log_path;
  ASSIGN_OR_RETURN(
      const PortabilityReview review,
      PortabilityReview::Start(PortabilityReview::Scope::kDefects));
  // A parser must find nothing else in the report.
  if (const ReportOptions& options = request.reporting;
      options.format != "text" &&
      (options.output.empty() || options.output == "-"))
    run.output_joins_errors = true;

  ASSIGN_OR_RETURN(const auto child, Child::Start(run));
  // Interrupting the program still gives its report.
  std::signal(SIGINT, SIG_IGN);
  std::optional<std::chrono::milliseconds> limit;
  if (request.timeout)
    limit.emplace(static_cast<int64_t>(std::min(*request.timeout, 1e9) * 1000));
  const Ending ending = child->Wait(limit);
  std::signal(SIGINT, SIG_DFL);

  const FindingFile found = ReadFindingFile(log_path);
  Report reviewed;
  review.AddTo(reviewed);
  if (!kinds.Has(check::Kind::kPortability)) reviewed.findings.clear();
  std::vector<Finding> entries = Fold(found.entries);
  entries.insert(entries.end(), reviewed.findings.begin(),
                 reviewed.findings.end());
  Report report = MakeReport(request.command, std::move(entries), ending);
  report.notes.insert(report.notes.end(), reviewed.notes.begin(),
                      reviewed.notes.end());
  report.error = reviewed.error;
  if (!found.loss.ok()) {
    report.error = std::string(found.loss.message());
  } else if (ending.timed_out && report.findings.empty()) {
    report.error = "The program ran out of time, with nothing found so far.";
  }
  return report;
}

}  // namespace

int CheckCommand(const Arguments& arguments) {
  CheckRequest request;
  const char* const chosen = std::getenv(check::kKindsVariable);
  request.kinds = chosen != nullptr && *chosen != '\0' ? chosen : "all";
  CommandLine line(
      "gpurtc check",
      "Runs a program and finds memory, race and synchronisation bugs in its "
      "kernels. The program and its arguments go after --.",
      {"gpurtc check -- ./my_cuda_program",
       "gpurtc check --profile dcu --format json --output found.json -- "
       "python3 train.py"});
  line.Profile(request.profile);
  line.Option(
      "--kinds", request.kinds,
      "The kinds to report, between commas (default: GPURTC_CHECK, or all)");
  line.Flag("--strict", request.strict,
            "Also report the races that are usually benign");
  line.Option("--timeout", request.timeout,
              "Seconds after which the program is stopped");
  line.Reporting(request.reporting);
  line.Suppressing(request.reporting);
  line.Program(request.command);
  if (const auto code = line.Parse(arguments)) return *code;
  if (request.strict) request.kinds += ",strict";
  return Deliver(Check(request), request.reporting);
}

}  // namespace gpurtc
