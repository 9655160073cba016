// The state of one comparison of two runs.
#ifndef GPURTC_TOOLS_DIFF_COMPARISON_STATE_H_
#define GPURTC_TOOLS_DIFF_COMPARISON_STATE_H_

#include <cstddef>
#include <cstdint>

#include "tools/diff/allocation_states.h"
#include "tools/diff/control_run.h"
#include "tools/diff/elements.h"
#include "tools/diff/finding_set.h"
#include "tools/diff/pairing.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

struct ComparisonState {
  const Run& expected;
  const Run& actual;
  ControlRun& control;
  const Tolerance& tolerance;
  const Pairing pairing{expected.recording(), actual.recording()};
  FindingSet finding_set{};
  AllocationStates allocations{};
  size_t event = 0;       // The expected run's current one.
  uint64_t launches = 0;  // That it has made, up to that.
  bool lacks_expected_memory = false;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_COMPARISON_STATE_H_
