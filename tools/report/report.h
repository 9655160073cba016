// What a command that looks for problems has to say, in each of its formats.
#ifndef GPURTC_TOOLS_REPORT_REPORT_H_
#define GPURTC_TOOLS_REPORT_REPORT_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "support/finding.h"

namespace gpurtc {

struct Cell {
  enum class Tone : uint8_t { kPlain, kGood, kWarning, kBad };

  std::string text{};
  Tone tone = Tone::kPlain;
};

struct Table {
  std::string title{};
  std::vector<std::string> header{};
  std::vector<std::vector<Cell>> rows{};
};

struct Report {
  std::string title{};  // "gpurtc diff ./a.out"
  std::vector<Table> tables{};
  std::vector<Finding> findings{};
  // The tables say all that the findings do, so a terminal shows only them.
  bool is_tabular = false;
  // Profiles or files. For JUnit, each that no finding names is a passed test.
  std::vector<std::string> subjects{};
  // What limits the result, without being a finding.
  std::vector<std::string> notes{};
  // The text of files, by name. The page marks the findings' lines in it, and
  // reads from disk a file that is not here.
  std::map<std::string, std::string> sources{};
  // Why the run fails even if every finding is suppressed, such as a crash of
  // the program. Each is a note, and a finding too if no other one is left.
  std::vector<Finding> failures{};
  // Findings that are taken to follow from the others of their profile, such as
  // the kernels that a program never reaches after a failed call. They count
  // only if all those others are suppressed, and can be suppressed in turn.
  std::vector<Finding> consequences{};
  // The findings that a suppression has accepted.
  std::vector<Finding> suppressed{};
  // Why the command could not finish its work; empty if it could.
  std::string error{};
  // The program or source file, where SARIF puts a finding that has no file.
  std::string target{};
};

struct ReportOptions {
  std::string format = "text";  // Or json, junit, sarif or html.
  std::string output{};         // Empty or "-" for standard output.
  // Paths of suppression files; empty for none.
  std::string suppress{};
  std::string write_suppressions{};
};

// Fails on an unknown format, a bad suppression file or a file that cannot be
// written. Call it before the work starts.
absl::Status CheckReportOptions(const ReportOptions& options);

// Writes a file, or standard output for "-".
absl::Status WriteOutput(const std::string& path, std::string_view data);

// Applies the suppressions and writes the report. If it goes to a file, the
// text form is shown too. An error goes to stderr and into the report, so that
// no earlier run's file is left to pass for this one's. Returns the exit code:
// 0, 1 for findings, 2 for an error.
int Deliver(const absl::StatusOr<Report>& report, const ReportOptions& options);

// Replaces the line of progress on stderr, if that is a terminal; else writes
// one every few seconds. An empty text clears it.
void ShowProgress(const std::string& text);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_REPORT_REPORT_H_
