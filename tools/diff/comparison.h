// Compares two runs of a program, call by call.
#ifndef GPURTC_TOOLS_DIFF_COMPARISON_H_
#define GPURTC_TOOLS_DIFF_COMPARISON_H_

#include "absl/status/statusor.h"
#include "tools/diff/contents.h"
#include "tools/diff/control.h"
#include "tools/diff/ledger.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

// What is wrong with the first run in itself: warnings, a crash, a time-out.
Ledger Review(Run& expected);

// May run the program again under either profile.
absl::StatusOr<Ledger> Compare(Run& expected, Run& actual, Control& control,
                               const Tolerance& tolerance);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_COMPARISON_H_
