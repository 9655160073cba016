// The text that `gpurtc profiles` prints.
#ifndef GPURTC_TOOLS_GPURTC_PROFILE_REPORT_H_
#define GPURTC_TOOLS_GPURTC_PROFILE_REPORT_H_

#include <string>

#include "absl/status/statusor.h"

namespace gpurtc {

// A row for each architecture of each built-in profile.
absl::StatusOr<std::string> ListProfiles();

// Every value of one profile, with how it is known and where it is set.
absl::StatusOr<std::string> DescribeProfile(const std::string& spec);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_GPURTC_PROFILE_REPORT_H_
