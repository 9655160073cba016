// Asks a driver what its device is.
#ifndef GPURTC_TOOLS_CONFORM_CAPTURE_H_
#define GPURTC_TOOLS_CONFORM_CAPTURE_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/device_profile.h"
#include "tools/conform/subject.h"

namespace gpurtc::conform {

struct SeenDevice {
  std::string architecture;
  // The built-in profile with that architecture, else the vendor's default.
  const DeviceProfile* nearest = nullptr;
  // By the field of a profile. What the driver did not answer is left out.
  std::map<std::string, std::string> values;
};

// The driver's first device. kNoDevice if it has none.
absl::StatusOr<SeenDevice> SeeDevice(Subject subject);

struct CaptureRequest {
  std::vector<std::string> folders;
  std::string api;     // Empty for any.
  std::string output;  // Empty for standard output.
};

// Writes a profile for the first device of a driver in the folders.
absl::Status CaptureProfile(const CaptureRequest& request);

// Splits each at colons, and fails on one that is not a folder.
absl::StatusOr<std::vector<std::string>> SplitFolders(
    const std::vector<std::string>& lists);

}  // namespace gpurtc::conform

#endif  // GPURTC_TOOLS_CONFORM_CAPTURE_H_
