// Decides what it means that the host gets different things from two runs. This
// is where the pending differences of earlier launches become findings.
#ifndef GPURTC_TOOLS_DIFF_COPIES_H_
#define GPURTC_TOOLS_DIFF_COPIES_H_

#include "absl/status/status.h"
#include "driver/record/events.h"
#include "tools/diff/comparison_state.h"

namespace gpurtc::diff {

// `ours` is the comparison's current event.
absl::Status CompareCopies(ComparisonState& comparison,
                           const journal::Copy& ours,
                           const journal::Copy& theirs);
// Only the expected run makes this one.
void FollowUnpairedCopy(ComparisonState& comparison, const journal::Copy& ours);

// At the end, for runs that stopped without recording their memory's last
// state.
void ReportUnreadMemory(ComparisonState& comparison);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_COPIES_H_
