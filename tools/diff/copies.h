// Decides what it means that the host gets different things from two runs. This
// is where the differences that launches left open are settled.
#ifndef GPURTC_TOOLS_DIFF_COPIES_H_
#define GPURTC_TOOLS_DIFF_COPIES_H_

#include "absl/status/status.h"
#include "driver/record/events.h"
#include "tools/diff/trial.h"

namespace gpurtc::diff {

// `ours` is the trial's current event.
absl::Status CompareCopies(Trial& trial, const journal::Copy& ours,
                           const journal::Copy& theirs);
// Only the expected run makes this one.
void FollowLoneCopy(Trial& trial, const journal::Copy& ours);

// At the end, for runs that stopped without recording their memory's last
// state.
void SettleUnreadMemory(Trial& trial);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_COPIES_H_
