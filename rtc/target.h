// What a compilation is for: the API spells it, and the profile limits it.
#ifndef GPURTC_RTC_TARGET_H_
#define GPURTC_RTC_TARGET_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mappings/device_profile.h"
#include "mappings/dialect.h"
#include "rtc/options.h"

namespace gpurtc {

struct Target {
  TargetArchitecture architecture;
  std::string suffix;       // "a" in sm_90a.
  bool is_virtual = false;  // Only PTX is made, and the limits wait for load.
  // If not, an instruction that it lacks is an error only at load.
  bool is_assembled = true;
  uint32_t warp_size = 0;
  std::string switches{};  // ":sramecc+:xnack-", in the order of the alphabet.
  // None for an architecture that only a user's profile describes.
  std::vector<const Feature*> missing_features{};
  const DeviceProfile* device = nullptr;  // Whose limits apply.

  std::string Name() const { return architecture.name + suffix; }
  // The feature that it lacks to have this built-in or function, or null.
  const Feature* MissingFeatureFor(std::string_view name) const;
};

// Refuses an architecture that the API lacks, and settings that the device or
// the architecture cannot honour. The target refers to `device`.
absl::StatusOr<Target> ChooseTarget(const Dialect& dialect,
                                    const Settings& settings,
                                    const DeviceProfile& device,
                                    bool device_was_chosen);

}  // namespace gpurtc

#endif  // GPURTC_RTC_TARGET_H_
