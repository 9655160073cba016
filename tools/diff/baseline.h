// Decides which runs it takes to compare a profile with the first.
//
// Usually that is one. If the first run did not keep memory that differs, it is
// repeated. If the order of atomics or the launches' shapes stand in the way,
// both profiles are run again on one thread, with equal numbers of
// multiprocessors.
#ifndef GPURTC_TOOLS_DIFF_BASELINE_H_
#define GPURTC_TOOLS_DIFF_BASELINE_H_

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/diff/control_run.h"
#include "tools/diff/elements.h"
#include "tools/diff/finding_set.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

class Baseline {
 public:
  struct ProfileResult {
    std::shared_ptr<const Run> run;
    FindingSet finding_set;
    std::vector<Finding> consequences;  // As in Report.
  };

  // It may put files in `folder`.
  Baseline(std::shared_ptr<const Run> expected, const Tolerance& tolerance,
           std::string folder)
      : expected_(std::move(expected)),
        tolerance_(tolerance),
        folder_(std::move(folder)),
        control_(expected_) {}

  absl::StatusOr<ProfileResult> CompareProfile(const std::string& profile);

 private:
  absl::StatusOr<ProfileResult> RunAndCompare(const RunPlan& plan);
  absl::Status RerunSerially(const Run& actual, FindingSet& finding_set);

  const std::shared_ptr<const Run> expected_;
  const Tolerance tolerance_;
  const std::string folder_;
  ControlRun control_;
  std::unique_ptr<Baseline> serial_baseline_;  // Made when it is first needed.
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_BASELINE_H_
