// What an API calls a device: its UUID, PCI address and architecture. The
// runtimes and the management libraries both answer from here.
#ifndef GPURTC_DRIVER_DEVICE_NAMES_H_
#define GPURTC_DRIVER_DEVICE_NAMES_H_

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "backends/real_device.h"
#include "mappings/dialect.h"

namespace gpurtc::driver {

// The same in every process, and different for each kind of device.
DeviceIdentity SimulatedIdentity(const DeviceProfile& profile, int ordinal);
// A real card's own, or else the simulated one.
DeviceIdentity IdentityOf(const Device& device, int ordinal);

// Reads [DOMAIN:]BUS:SLOT[.0], in hexadecimal.
std::optional<PciAddress> ParsePciAddress(std::string_view text);

// The device's own architecture, with its features, if `api` is its vendor's.
// Otherwise the one that the dialect reports for all other vendors' devices.
absl::StatusOr<ForeignArchitecture> ArchitectureIn(
    std::string_view api, std::string_view dialect,
    const DeviceProfile& profile);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_DEVICE_NAMES_H_
