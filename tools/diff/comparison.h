// Compares two runs of a program, call by call.
#ifndef GPURTC_TOOLS_DIFF_COMPARISON_H_
#define GPURTC_TOOLS_DIFF_COMPARISON_H_

#include <vector>

#include "absl/status/statusor.h"
#include "tools/diff/control_run.h"
#include "tools/diff/elements.h"
#include "tools/diff/finding_set.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

// What is wrong with the first run in itself: warnings, a crash, a time-out.
FindingSet FindingsOfFirstRun(const Run& expected);

struct ComparisonResult {
  FindingSet finding_set;
  std::vector<Finding> consequences;  // As in Report.
  // The expected run did not keep some memory that differs.
  bool lacks_expected_memory = false;
};

// May have `control` run the program again.
absl::StatusOr<ComparisonResult> Compare(const Run& expected, const Run& actual,
                                         ControlRun& control,
                                         const Tolerance& tolerance);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_COMPARISON_H_
