// `gpurtc diff -- PROGRAM`: one program under several profiles.
#ifndef GPURTC_TOOLS_DIFF_PROGRAM_DIFF_H_
#define GPURTC_TOOLS_DIFF_PROGRAM_DIFF_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/diff/elements.h"
#include "tools/report/report.h"

namespace gpurtc::diff {

struct ProgramDiffRequest {
  std::vector<std::string> command{};
  std::vector<std::string> profiles{};  // The others are held to the first.
  Tolerance tolerance{};
  std::optional<double> timeout{};  // In seconds, for each run.
};

absl::StatusOr<Report> DiffProgram(const ProgramDiffRequest& request);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_PROGRAM_DIFF_H_
