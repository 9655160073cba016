// Decides what it means that two launches print different things.
#ifndef GPURTC_TOOLS_DIFF_PRINT_RESULTS_H_
#define GPURTC_TOOLS_DIFF_PRINT_RESULTS_H_

#include <optional>

#include "absl/status/statusor.h"
#include "tools/diff/comparison_state.h"
#include "tools/diff/launch_pair.h"

namespace gpurtc::diff {

// Returns the finding that a difference follows from, if there is one.
absl::StatusOr<std::optional<FindingSet::Entry>> JudgePrinted(
    ComparisonState& comparison, const LaunchPair& pair);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_PRINT_RESULTS_H_
