// Files that list known findings, so that only new ones fail a run.
// docs/reports.md describes the format.
#ifndef GPURTC_TOOLS_REPORT_SUPPRESSIONS_H_
#define GPURTC_TOOLS_REPORT_SUPPRESSIONS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/report/report.h"

namespace gpurtc {

// A finding must fit each field that is set.
struct Suppression {
  std::string location;  // "FILE:LINE" of the entry itself.
  // Patterns, as in a shell.
  std::string kind;
  std::string kernel;
  std::string profile;
  std::string file;
  std::string message;
  uint32_t line = 0;
  // The text of the line. With it, `line` only chooses among equal lines.
  std::string source;
};

absl::StatusOr<std::vector<Suppression>> ReadSuppressions(
    const std::string& path);

// Fails if `path` is a file with other contents, which writing would destroy.
absl::Status CheckHoldsOnlySuppressions(const std::string& path);

// The text of a file that accepts these findings.
std::string SuppressionsFor(const std::vector<Finding>& findings);

// Moves what the entries accept to `report.suppressed`, and the consequences
// that no remaining finding explains to `report.findings`. Notes give the
// number accepted, and each entry that accepts nothing.
void Suppress(const std::vector<Suppression>& entries, Report& report);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_REPORT_SUPPRESSIONS_H_
