// Gives a launch the results that it had in the earlier run.
//
// A list may be appended to in any order, and float atomics round as they come.
// Left alone, such a difference spreads until no later launch can be compared.
#ifndef GPURTC_DRIVER_RECORD_REPLAY_H_
#define GPURTC_DRIVER_RECORD_REPLAY_H_

#include <span>

#include "backends/backend.h"
#include "driver/record/allocations.h"
#include "driver/record/device_memory.h"
#include "driver/record/earlier_run.h"
#include "driver/record/events.h"

namespace gpurtc::journal {

// Does so only if each buffer that differs has the same elements in another
// order, or sums that are close. The launch's own results must have been
// recorded; they are what is compared. Updates each `left_hash`.
void ReplayResults(EarlierRun& earlier_run, Device& device,
                   DeviceMemory& memory, const Kernel& kernel,
                   std::span<Allocation* const> allocations, Launch& launch);

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_REPLAY_H_
