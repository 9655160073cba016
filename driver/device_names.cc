#include "driver/device_names.h"

#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "support/error.h"

namespace gpurtc::driver {

DeviceIdentity SimulatedIdentity(const DeviceProfile& profile, int ordinal) {
  DeviceIdentity identity;
  (profile.name + ":" + profile.arch)
      .copy(identity.uuid.data(), identity.uuid.size());
  identity.address.bus = ordinal + 1;
  return identity;
}

DeviceIdentity IdentityOf(const Device& device, int ordinal) {
  const auto* const real = dynamic_cast<const RealDevice*>(&device);
  return real != nullptr ? real->identity()
                         : SimulatedIdentity(device.profile(), ordinal);
}

std::optional<PciAddress> ParsePciAddress(std::string_view text) {
  if (text.ends_with(".0")) text.remove_suffix(2);
  std::vector<std::string> parts = absl::StrSplit(std::string(text), ':');
  if (parts.size() == 2) parts.insert(parts.begin(), "0");
  PciAddress address;
  if (parts.size() == 3 && absl::SimpleHexAtoi(parts[0], &address.domain) &&
      absl::SimpleHexAtoi(parts[1], &address.bus) &&
      absl::SimpleHexAtoi(parts[2], &address.slot))
    return address;
  return std::nullopt;
}

absl::StatusOr<ForeignArchitecture> ArchitectureIn(
    std::string_view api, std::string_view dialect,
    const DeviceProfile& profile) {
  if (profile.api == api) {
    return ForeignArchitecture{profile.arch + profile.arch_features,
                               profile.compute_major, profile.compute_minor};
  }
  ASSIGN_OR_RETURN(const Dialect* const loaded, LoadDialect(dialect));
  return loaded->foreign_architecture;
}

}  // namespace gpurtc::driver
