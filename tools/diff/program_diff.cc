#include "tools/diff/program_diff.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mappings/profiles.h"
#include "support/error.h"
#include "tools/diff/comparison.h"
#include "tools/diff/input.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {
namespace {

using Tone = Cell::Tone;

constexpr size_t kMaxKernelRows = 24;
constexpr size_t kMaxNameWidth = 40;

// With no --timeout, the first run sets the others' limit.
Seconds LimitAfter(const Run& first) {
  return Seconds(20) + 20 * first.outcome().duration;
}

Cell CellFor(Fate fate) {
  switch (fate) {
    case Fate::kSame:
      return {"same", Tone::kGood};
    case Fate::kNotComparable:
      return {"see note", Tone::kPlain};
    case Fate::kFollows:
      return {"follows", Tone::kWarning};
    case Fate::kWarns:
      return {"WARNS", Tone::kWarning};
    case Fate::kDiffers:
      return {"DIFFERS", Tone::kBad};
    case Fate::kFails:
      break;
  }
  return {"FAILS", Tone::kBad};
}

// A column for each profile, and a row for each kernel.
class Matrix {
 public:
  void Add(const Run& run, const Ledger& ledger, const Run& first) {
    const Outcome& outcome = run.outcome();
    table_.header.push_back(run.name());
    table_.rows[0].push_back({outcome.totals.device_name[0] != 0
                                  ? outcome.totals.device_name.data()
                                  : run.device().device_name});
    table_.rows[1].push_back({absl::StrCat(run.device().lanes)});
    table_.rows[2].push_back({absl::StrCat(outcome.totals.launches)});
    table_.rows[3].push_back(
        {outcome.ending.Describe(),
         outcome.ending == first.outcome().ending ? Tone::kPlain : Tone::kBad});
    fates_.push_back(ledger.fates());
    for (const auto& [kernel, fate] : ledger.fates()) {
      worst_[kernel] = std::max(worst_[kernel], fate);
    }
  }

  Table Finish() && {
    std::vector<std::pair<std::string, Fate>> kernels(worst_.begin(),
                                                      worst_.end());
    std::ranges::sort(kernels, [](const auto& a, const auto& b) {
      return std::tie(b.second, a.first) < std::tie(a.second, b.first);
    });
    for (size_t i = 0; i < std::min(kernels.size(), kMaxKernelRows); ++i) {
      AddRow(kernels[i].first);
    }
    if (kernels.size() > kMaxKernelRows) {
      table_.rows.push_back(
          {{absl::StrCat(kernels.size() - kMaxKernelRows, " more kernels")}});
    }
    return std::move(table_);
  }

 private:
  void AddRow(const std::string& kernel) {
    std::vector<Cell>& row = table_.rows.emplace_back();
    row.push_back({kernel.size() <= kMaxNameWidth
                       ? kernel
                       : kernel.substr(0, kMaxNameWidth - 3) + "..."});
    for (const auto& fates : fates_) {
      const auto fate = fates.find(kernel);
      const bool is_first = row.size() == 1;
      row.push_back(fate == fates.end() ? Cell{"-"}
                    : is_first && fate->second == Fate::kSame
                        ? Cell{"expected"}
                        : CellFor(fate->second));
    }
  }

  Table table_ = {
      .header = {""},
      .rows = {{{"Device"}}, {{"Lanes"}}, {{"Launches"}}, {{"Program"}}}};
  std::vector<std::map<std::string, Fate>> fates_;
  std::map<std::string, Fate> worst_;
};

class ReportBuilder {
 public:
  explicit ReportBuilder(const ProgramDiffRequest& request)
      : report_{
            .title = "gpurtc diff -- " + absl::StrJoin(request.command, " "),
            .subjects = request.profiles} {}

  void Add(const Run& run, const Ledger& ledger, const Run& first) {
    matrix_.Add(run, ledger, first);
    for (Finding& finding : ledger.Findings()) {
      report_.findings.push_back(std::move(finding));
    }
    if (!ledger.Findings().empty()) report_.sources.merge(run.Sources());
    notes_.insert(ledger.notes().begin(), ledger.notes().end());
    const Outcome& outcome = run.outcome();
    processes_ += outcome.processes;
    if (outcome.totals.unobserved != 0) {
      notes_.insert(
          "Some launches or copies were waiting for the host or for "
          "another kernel, so their results were not compared.");
    }
    if (&run == &first && outcome.ending.exit_code != 0) {
      notes_.insert(
          absl::StrCat("The program ", outcome.ending.Describe(), " on ",
                       run.name(), ", which the others are held to.",
                       outcome.last_words.empty() ? "" : " It last printed:\n",
                       outcome.last_words));
    }
  }

  absl::StatusOr<Report> Finish(const Run& first) && {
    if (processes_ == 0 && report_.findings.empty()) {
      return MakeError(
          ErrorKind::kInvalidValue,
          "%s %s without calling a GPU library, so there is nothing to compare."
          " If it is linked statically, rebuild it with gpurtc's "
          "compilers.%s%s",
          first.plan().command[0], first.outcome().ending.Describe(),
          first.outcome().last_words.empty() ? "" : " It last printed:\n",
          first.outcome().last_words);
    }
    report_.tables = {std::move(matrix_).Finish()};
    report_.notes = {notes_.begin(), notes_.end()};
    return std::move(report_);
  }

 private:
  Report report_;
  Matrix matrix_;
  std::set<std::string> notes_;
  size_t processes_ = 0;
};

}  // namespace

absl::StatusOr<Report> DiffProgram(const ProgramDiffRequest& request) {
  if (request.profiles.size() < 2) {
    return MakeError(ErrorKind::kInvalidValue,
                     "--profiles needs at least two, such as cuda,dcu.");
  }
  for (const std::string& profile : request.profiles) {
    RETURN_IF_ERROR(FindProfile(profile).status());
  }
  ASSIGN_OR_RETURN(const auto folder, TemporaryFolder::Create());
  ASSIGN_OR_RETURN(const auto input, Input::Open(folder->path()));
  RunPlan plan = {.command = request.command,
                  .input = input->path(),
                  .profile = request.profiles[0]};
  if (request.timeout.has_value()) plan.time_limit = Seconds(*request.timeout);

  ReportBuilder report(request);
  ASSIGN_OR_RETURN(const auto expected, Run::Make(plan));
  RETURN_IF_ERROR(input->EndFirstRun());
  report.Add(*expected, Review(*expected), *expected);
  plan.time_limit = plan.time_limit.value_or(LimitAfter(*expected));
  Control control;
  for (size_t i = 1; i < request.profiles.size(); ++i) {
    plan.profile = request.profiles[i];
    ASSIGN_OR_RETURN(const auto actual, Run::Make(plan));
    ASSIGN_OR_RETURN(const Ledger ledger,
                     Compare(*expected, *actual, control, request.tolerance));
    report.Add(*actual, ledger, *expected);
  }
  return std::move(report).Finish(*expected);
}

}  // namespace gpurtc::diff
