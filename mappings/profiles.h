// Finds device profiles. Thread-safe; results live until the process ends.
#ifndef GPURTC_MAPPINGS_PROFILES_H_
#define GPURTC_MAPPINGS_PROFILES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/device_profile.h"
#include "mappings/profile_file.h"

namespace gpurtc {

// `spec` is NAME or NAME:ARCH in any case, or the path of a YAML file with an
// optional :ARCH. Specs that mean the same thing give the same pointer.
absl::StatusOr<const DeviceProfile*> FindProfile(const std::string& spec);

// A spec that means the same in any working directory.
absl::StatusOr<std::string> AbsoluteProfileSpec(const std::string& spec);

// Whether GPURTC_PROFILE is set and not empty.
bool ProfileIsChosen();

// What GPURTC_PROFILE names, or else `fallback`: the called API's own vendor.
absl::StatusOr<const DeviceProfile*> CurrentProfile(
    const std::string& fallback);

// The same device as another of its architectures; null if it has no such one.
const DeviceProfile* FindArchitecture(const DeviceProfile& device,
                                      const std::string& arch);

// Each value of a profile that came from the functions above.
const std::vector<ProfileValue>& ValuesOf(const DeviceProfile& profile);

// The profiles in mappings/devices/, sorted.
std::vector<std::string> BuiltinProfileNames();

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_PROFILES_H_
