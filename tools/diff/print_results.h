// Decides what it means that two launches print different things.
#ifndef GPURTC_TOOLS_DIFF_PRINT_RESULTS_H_
#define GPURTC_TOOLS_DIFF_PRINT_RESULTS_H_

#include <optional>

#include "absl/status/statusor.h"
#include "tools/diff/launch_pair.h"
#include "tools/diff/trial.h"

namespace gpurtc::diff {

// Returns the finding that a difference follows from, if there is one.
absl::StatusOr<std::optional<Ledger::Entry>> JudgePrinted(
    Trial& trial, const LaunchPair& pair);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_PRINT_RESULTS_H_
