// Compares two runs of a program, call by call.
#ifndef GPURTC_TOOLS_DIFF_COMPARISON_H_
#define GPURTC_TOOLS_DIFF_COMPARISON_H_

#include "absl/status/statusor.h"
#include "tools/diff/control.h"
#include "tools/diff/elements.h"
#include "tools/diff/ledger.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

// What is wrong with the first run in itself: warnings, a crash, a time-out.
Ledger Review(const Run& expected);

struct Comparison {
  Ledger ledger;
  // The expected run did not keep some memory that differs.
  bool lacks_expected_memory = false;
};

// May have `control` run the program again.
absl::StatusOr<Comparison> Compare(const Run& expected, const Run& actual,
                                   Control& control,
                                   const Tolerance& tolerance);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_COMPARISON_H_
