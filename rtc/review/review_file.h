// What a command and the processes that it watches agree on, so that these
// review their kernels for portability.
#ifndef GPURTC_RTC_REVIEW_REVIEW_FILE_H_
#define GPURTC_RTC_REVIEW_REVIEW_FILE_H_

#include <string>

#include "mappings/device_profile.h"

namespace gpurtc {

// Names a finding file (support/finding_file.h), and turns the review on.
inline constexpr char kReviewVariable[] = "GPURTC_REVIEW";
// If it is set too, the review also covers a port to the device's language.
inline constexpr char kReviewPortVariable[] = "GPURTC_REVIEW_PORT";

// The kind of the file's entries that are not notes.
inline constexpr char kPortabilityKind[] = "portability";

// An entry's profile.
inline std::string ReviewedName(const DeviceProfile& device) {
  return device.name + ":" + device.arch;
}

}  // namespace gpurtc

#endif  // GPURTC_RTC_REVIEW_REVIEW_FILE_H_
