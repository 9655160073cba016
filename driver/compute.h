// A call of a maths library, as a program asks for it.
#ifndef GPURTC_DRIVER_COMPUTE_H_
#define GPURTC_DRIVER_COMPUTE_H_

#include <memory>

#include "backends/routine.h"
#include "driver/driver.h"

namespace gpurtc::driver {

// Queues the routine, or adds its node to the graph that `stream` is building.
// If launches block, so does this. Thread-safe.
absl::Status Compute(Driver& driver, const Stream& stream,
                     std::shared_ptr<const Routine> routine);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_COMPUTE_H_
