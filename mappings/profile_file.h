// Turns a device's YAML files into profiles, and checks that their values
// agree.
#ifndef GPURTC_MAPPINGS_PROFILE_FILE_H_
#define GPURTC_MAPPINGS_PROFILE_FILE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/device_profile.h"
#include "mappings/yaml.h"

namespace gpurtc {

// One field of a profile, for display.
struct ProfileValue {
  std::string key;
  std::string text;
  Evidence evidence = Evidence::kUnmarked;
  std::string location;  // "FILE:LINE", or "default".
};

struct Architecture {
  DeviceProfile profile;
  std::vector<ProfileValue> values;
};

// Checks one file's format version and top-level keys.
absl::Status CheckProfileFile(const YamlNode& file);

// `files` starts with the base; each of the others extends the one before.
// `default_name` is used if the last has no name. An inherited architecture
// that the files make inconsistent is left out, unless it is the default one.
absl::StatusOr<std::vector<Architecture>> ReadArchitectures(
    const std::vector<YamlNode>& files, const std::string& default_name,
    const std::string& default_architecture = "");

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_PROFILE_FILE_H_
