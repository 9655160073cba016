// Decides which runs it takes to compare a profile with the first.
//
// Usually that is one. If the first run did not keep memory that differs, it is
// repeated. If the order of atomics or the launches' shapes stand in the way, a
// retrial runs both profiles without those differences.
#ifndef GPURTC_TOOLS_DIFF_BASELINE_H_
#define GPURTC_TOOLS_DIFF_BASELINE_H_

#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "tools/diff/control.h"
#include "tools/diff/elements.h"
#include "tools/diff/ledger.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

class Baseline {
 public:
  struct Tried {
    std::shared_ptr<const Run> run;
    Ledger ledger;
  };

  // It may put files in `folder`.
  Baseline(std::shared_ptr<const Run> expected, const Tolerance& tolerance,
           std::string folder)
      : expected_(std::move(expected)),
        tolerance_(tolerance),
        folder_(std::move(folder)),
        control_(expected_) {}

  absl::StatusOr<Tried> Try(const std::string& profile);

 private:
  absl::StatusOr<Tried> RunAndCompare(const RunPlan& plan);
  absl::Status Retry(const Run& actual, Ledger& ledger);

  const std::shared_ptr<const Run> expected_;
  const Tolerance tolerance_;
  const std::string folder_;
  Control control_;
  std::unique_ptr<Baseline> retrial_;  // Made when it is first needed.
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_BASELINE_H_
