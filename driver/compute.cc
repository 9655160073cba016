#include "driver/compute.h"

#include <utility>

#include "support/error.h"

namespace gpurtc::driver {

absl::Status Compute(Driver& driver, const Stream& stream,
                     std::shared_ptr<const Routine> routine) {
  ASSIGN_OR_RETURN(Queue* const queue, stream.Next());
  RETURN_IF_ERROR(queue->Compute(std::move(routine)));
  if (driver.LaunchesBlock() && !stream.BuildsGraph())
    return stream.Synchronize();
  return absl::OkStatus();
}

}  // namespace gpurtc::driver
