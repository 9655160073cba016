// The state of one comparison of two runs.
#ifndef GPURTC_TOOLS_DIFF_TRIAL_H_
#define GPURTC_TOOLS_DIFF_TRIAL_H_

#include <cstddef>
#include <cstdint>

#include "tools/diff/control.h"
#include "tools/diff/elements.h"
#include "tools/diff/ledger.h"
#include "tools/diff/marks.h"
#include "tools/diff/pairing.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

struct Trial {
  const Run& expected;
  const Run& actual;
  Control& control;
  const Tolerance& tolerance;
  const Pairing pairing{expected.recording(), actual.recording()};
  Ledger ledger{};
  Marks marks{};
  size_t event = 0;       // The expected run's current one.
  uint64_t launches = 0;  // That it has made, up to that.
  bool lacks_expected_memory = false;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_TRIAL_H_
