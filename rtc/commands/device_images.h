// Compiles a file's device code for each architecture of a build.
#ifndef GPURTC_RTC_COMMANDS_DEVICE_IMAGES_H_
#define GPURTC_RTC_COMMANDS_DEVICE_IMAGES_H_

#include <vector>

#include "absl/status/statusor.h"
#include "ir/image.h"
#include "rtc/commands/dependencies.h"
#include "rtc/commands/passes.h"
#include "rtc/commands/runner.h"

namespace gpurtc {

// In the order of the unit's targets, less the optional ones that fail. A dry
// run gives none.
absl::StatusOr<std::vector<Image>> CompileImages(const Unit& unit,
                                                 const Runner& runner,
                                                 Dependencies& dependencies);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_DEVICE_IMAGES_H_
