#include "tools/diff/program_diff.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mappings/profiles.h"
#include "support/error.h"
#include "tools/diff/baseline.h"
#include "tools/diff/comparison.h"
#include "tools/diff/input.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {
namespace {

using Tone = Cell::Tone;

constexpr size_t kMaxKernelRows = 24;

Cell CellFor(Verdict verdict) {
  switch (verdict) {
    case Verdict::kSame:
      return {"same", Tone::kGood};
    case Verdict::kFollows:
      return {"follows", Tone::kWarning};
    case Verdict::kWarns:
      return {"WARNS", Tone::kWarning};
    case Verdict::kUnchecked:
      return {"UNCHECKED", Tone::kBad};
    case Verdict::kDiffers:
      return {"DIFFERS", Tone::kBad};
    case Verdict::kFails:
      break;
  }
  return {"FAILS", Tone::kBad};
}

// A column for each profile, and a row for each kernel.
class Matrix {
 public:
  void Add(const Run& run, const FindingSet& finding_set, const Run& first) {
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
    verdicts_.push_back(finding_set.Verdicts());
    for (const auto& [kernel, verdict] : finding_set.Verdicts()) {
      worst_[kernel] = std::max(worst_[kernel], verdict);
    }
  }

  Table Finish() && {
    std::vector<std::pair<std::string, Verdict>> kernels(worst_.begin(),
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
    row.push_back({kernel});
    for (const auto& verdicts : verdicts_) {
      const auto verdict = verdicts.find(kernel);
      const bool is_first = row.size() == 1;
      row.push_back(verdict == verdicts.end() ? Cell{"-"}
                    : is_first && verdict->second == Verdict::kSame
                        ? Cell{"expected"}
                        : CellFor(verdict->second));
    }
  }

  Table table_ = {
      .header = {""},
      .rows = {{{"Device"}}, {{"Lanes"}}, {{"Launches"}}, {{"Program"}}}};
  std::vector<std::map<std::string, Verdict>> verdicts_;
  std::map<std::string, Verdict> worst_;
};

class ReportBuilder {
 public:
  explicit ReportBuilder(const ProgramDiffRequest& request)
      : report_{
            .title = "gpurtc diff -- " + absl::StrJoin(request.command, " "),
            .subjects = request.profiles} {}

  void Add(const Run& run, const FindingSet& finding_set, const Run& first) {
    matrix_.Add(run, finding_set, first);
    for (Finding& finding : finding_set.Findings()) {
      report_.findings.push_back(std::move(finding));
    }
    if (!finding_set.Findings().empty()) report_.sources.merge(run.Sources());
    notes_.merge(finding_set.Notes());
    processes_ += run.outcome().processes;
    launches_ += run.outcome().totals.launches;
  }

  void AddConsequences(const std::vector<Finding>& findings) {
    report_.consequences.insert(report_.consequences.end(), findings.begin(),
                                findings.end());
  }

  absl::StatusOr<Report> Finish(const Run& first) && {
    if (processes_ == 0 && report_.findings.empty()) {
      return MakeError(
          ErrorKind::kInvalidValue,
          "%s %s without calling a GPU library, so there is nothing to compare."
          " If it is linked statically, rebuild it with gpurtc's "
          "compilers.%s%s",
          first.plan().command[0], first.outcome().ending.Describe(),
          first.outcome().output_tail.empty() ? "" : " It last printed:\n",
          first.outcome().output_tail);
    }
    AddWhatAllRunsLeftOut(first);
    report_.tables = {std::move(matrix_).Finish()};
    report_.notes = {notes_.begin(), notes_.end()};
    return std::move(report_);
  }

 private:
  // Reports a program that fails or launches nothing on every profile, since
  // its runs then agree without having been compared.
  void AddWhatAllRunsLeftOut(const Run& first) {
    const Outcome& outcome = first.outcome();
    const auto add = [&](std::string message, const char* cause) {
      if (!outcome.output_tail.empty())
        absl::StrAppend(&message, " It last printed:\n", outcome.output_tail);
      report_.findings.push_back(Unchecked(
          {.profile = first.name(), .message = std::move(message)}, {cause}));
    };
    // A call that fails on the first profile alone has a finding already.
    const bool is_explained =
        outcome.ending.exit_code != 0 &&
        std::ranges::any_of(report_.findings, [](const Finding& finding) {
          return finding.kind == "status";
        });
    if (!outcome.ending.ok() && !is_explained) {
      add(absl::StrFormat("The program %s on %s, so what it had yet to do was "
                          "not compared. Launches until then: %d.",
                          outcome.ending.Describe(), first.name(),
                          outcome.totals.launches),
          "a program that fails");
    } else if (launches_ == 0 && report_.findings.empty()) {
      add("The program launched no kernel, so there was nothing to compare.",
          "no launch");
    }
  }

  Report report_;
  Matrix matrix_;
  std::set<std::string> notes_;
  size_t processes_ = 0;
  uint64_t launches_ = 0;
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
  ASSIGN_OR_RETURN(plan.same_input, MakeSameInputFile(folder->path()));
  if (request.timeout.has_value()) plan.time_limit = Seconds(*request.timeout);

  ReportBuilder report(request);
  ASSIGN_OR_RETURN(const auto expected, Run::Make(plan));
  RETURN_IF_ERROR(input->EndFirstRun());
  report.Add(*expected, FindingsOfFirstRun(*expected), *expected);
  Baseline baseline(expected, request.tolerance, folder->path());
  for (size_t i = 1; i < request.profiles.size(); ++i) {
    ASSIGN_OR_RETURN(const auto compared,
                     baseline.CompareProfile(request.profiles[i]));
    report.Add(*compared.run, compared.finding_set, *expected);
    report.AddConsequences(compared.consequences);
  }
  return std::move(report).Finish(*expected);
}

}  // namespace gpurtc::diff
