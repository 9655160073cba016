#include "tools/check/check.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "backends/cpu/check/kinds.h"
#include "mappings/profiles.h"
#include "support/error.h"
#include "tools/gpurtc/child.h"

namespace gpurtc {
namespace {

namespace check = cpu::check;

struct CheckRequest {
  Arguments command;
  std::string profile;
  std::string kinds;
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

// A count of 0 is a read that looked uninitialised, and that its launch either
// put down to a race or never ended to confirm.
void SettleSuspects(std::vector<Finding>& entries) {
  for (Finding& entry : entries) {
    if (entry.count == 0 && !IsAtRace(entry, entries)) entry.count = 1;
  }
  std::erase_if(entries, [](const Finding& entry) { return entry.count == 0; });
}

// Each finding has the same keys in JSON, where the empty ones are null.
void CompleteDetails(Finding& finding) {
  for (const char* key :
       {"allocation", "block", "other_block", "other_thread", "thread"}) {
    if (std::ranges::none_of(finding.details, [&](const auto& detail) {
          return detail.first == key;
        }))
      finding.details.emplace_back(key, "");
  }
  std::ranges::sort(finding.details);
}

// The entries of all the program's processes, with their repeats folded.
std::vector<Finding> ReadJournal(const std::string& path) {
  std::map<std::string, Finding> folded;
  std::ifstream journal(path);
  for (std::string line; std::getline(journal, line);) {
    const std::optional<Finding> entry = FindingFromJson(line);
    if (!entry) continue;
    const auto [known, is_new] =
        folded.try_emplace(check::FoldingKey(*entry), *entry);
    if (!is_new) known->second.count += entry->count;
  }
  std::vector<Finding> entries;
  entries.reserve(folded.size());
  for (auto& [key, entry] : folded) entries.push_back(std::move(entry));
  SettleSuspects(entries);
  std::ranges::sort(entries, {}, [](const Finding& entry) {
    return std::tie(entry.place.file, entry.place.line, entry.kind,
                    entry.kernel);
  });
  return entries;
}

// A template's arguments can run to pages.
std::string Shortened(const std::string& name) {
  constexpr size_t kLongest = 72;
  return name.size() > kLongest ? name.substr(0, kLongest) + "..." : name;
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
        {{Shortened(launch.kernel)},
         {launch.profile},
         {std::to_string(launch.count)},
         kinds.empty() ? Cell{"none", Cell::Tone::kGood}
                       : Cell{absl::StrJoin(kinds, ", "), Cell::Tone::kBad}});
  }
  return table;
}

Report MakeReport(const Arguments& command, std::vector<Finding> entries,
                  const Ending& ending) {
  Report report = {.title = "gpurtc check " + absl::StrJoin(command, " ")};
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
  for (const Finding& launch : launches) {
    if (std::ranges::count(report.subjects, launch.profile) == 0)
      report.subjects.push_back(launch.profile);
  }
  if (launches.empty()) {
    report.notes.emplace_back(
        "The program launched no kernel through gpurtc, so nothing was "
        "checked. GPURTC_LOG=info shows the calls that failed.");
  } else {
    report.tables.push_back(Summary(launches, report.findings));
  }
  if (!ending.ok())
    report.notes.push_back("The program " + ending.Describe() + ".");
  return report;
}

absl::Status CheckRequestIsSound(const CheckRequest& request) {
  ASSIGN_OR_RETURN(const check::Kinds kinds,
                   check::Kinds::Parse(request.kinds));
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
  RETURN_IF_ERROR(CheckRequestIsSound(request));
  ChildRequest run = {.command = request.command};
  ASSIGN_OR_RETURN(run.environment,
                   MakeEnvironment({.profile = request.profile,
                                    .preload = true,
                                    .program = request.command[0]}));
  ASSIGN_OR_RETURN(const auto folder, TemporaryFolder::Create());
  const std::string journal = folder->path() + "/journal";
  if (!std::ofstream(journal))
    return MakeError(ErrorKind::kFileNotFound, "Cannot write %s.", journal);
  run.environment[check::kKindsVariable] = request.kinds;
  run.environment[check::kJournalVariable] = journal;
  // A parser must find nothing else in the report.
  if (const auto& [format, output] = request.reporting;
      format != "text" && (output.empty() || output == "-"))
    run.output = "/dev/stderr";

  ASSIGN_OR_RETURN(const auto child, Child::Start(run));
  // Interrupting the program still gives its report.
  std::signal(SIGINT, SIG_IGN);
  std::optional<std::chrono::milliseconds> limit;
  if (request.timeout)
    limit.emplace(static_cast<int64_t>(std::min(*request.timeout, 1e9) * 1000));
  const Ending ending = child->Wait(limit);
  std::signal(SIGINT, SIG_DFL);

  Report report = MakeReport(request.command, ReadJournal(journal), ending);
  if (ending.timed_out && report.findings.empty())
    return MakeError(ErrorKind::kCancelled,
                     "The program ran out of time, with nothing found so far.");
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
  line.Option("--timeout", request.timeout,
              "Seconds after which the program is stopped");
  line.Reporting(request.reporting);
  line.Program(request.command);
  if (const auto code = line.Parse(arguments)) return *code;
  return Deliver(Check(request), request.reporting);
}

}  // namespace gpurtc
