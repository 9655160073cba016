// Decides what it means that two launches leave different things in memory.
#ifndef GPURTC_TOOLS_DIFF_RESULTS_H_
#define GPURTC_TOOLS_DIFF_RESULTS_H_

#include "absl/status/status.h"
#include "driver/record/events.h"
#include "tools/diff/comparison_state.h"

namespace gpurtc::diff {

// `ours` is the comparison's current event.
absl::Status CompareLaunches(ComparisonState& comparison,
                             const journal::Launch& ours,
                             const journal::Launch& theirs);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_RESULTS_H_
