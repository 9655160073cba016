// What a real card has beside the interface of every device.
#ifndef GPURTC_BACKENDS_REAL_DEVICE_H_
#define GPURTC_BACKENDS_REAL_DEVICE_H_

#include <array>
#include <cstdint>

#include "backends/backend.h"

namespace gpurtc {

// A device's place on the PCI bus. Its function number is always 0.
struct PciAddress {
  bool operator==(const PciAddress&) const = default;

  uint32_t domain = 0;
  uint32_t bus = 0;
  uint32_t slot = 0;
};

// What tells a device from the machine's others, in every process.
struct DeviceIdentity {
  std::array<char, 16> uuid = {};
  PciAddress address;
};

class RealDevice : public Device {
 public:
  virtual const DeviceIdentity& identity() const = 0;
};

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_REAL_DEVICE_H_
