// The architectures that a request compiles device code for.
#ifndef GPURTC_RTC_COMMANDS_TARGETS_H_
#define GPURTC_RTC_COMMANDS_TARGETS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "rtc/commands/request.h"

namespace gpurtc {

struct DeviceTarget {
  enum class Origin : uint8_t {
    kRequested,  // By an option, or as the device's.
    kDefault,    // It is only in the vendor's default set.
    // The same when the user has chosen a device, whose own code is enough.
    kOptional,
  };

  std::string Name() const { return architecture->name + suffix; }
  // Replaces $NAME and $NUMBER.
  std::string Expand(const std::string& text) const;

  const TargetArchitecture* architecture = nullptr;
  std::string suffix;        // "a" in sm_90a.
  bool is_portable = false;  // Later architectures run it too, as they do PTX.
  bool has_machine_code = true;  // So a vendor's assembler would check it.
  std::string switches{};        // ":xnack-" in gfx906:xnack-.
  Origin origin = Origin::kRequested;
};

// There is at least one, and each is listed once. The first is never optional.
absl::StatusOr<std::vector<DeviceTarget>> ChooseTargets(const Command& command,
                                                        const Request& request);

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_TARGETS_H_
