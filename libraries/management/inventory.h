// The devices that an API has in this process, and the facts about them.
//
// Frameworks count devices before they fork, and a child cannot use a device
// that its parent opened. So a simulated device is described from its profile,
// and never opened here.
#ifndef GPURTC_LIBRARIES_MANAGEMENT_INVENTORY_H_
#define GPURTC_LIBRARIES_MANAGEMENT_INVENTORY_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "driver/device_names.h"
#include "mappings/device_profile.h"

namespace gpurtc::management {

struct ListedDevice {
  const DeviceProfile* profile = nullptr;
  DeviceIdentity identity;
  const Device* opened = nullptr;  // Null until the driver opens it.
};

// Made anew for each query. docs/internals/management.md lists the facts.
class Inventory {
 public:
  // `profile` gives the devices, unless the API's driver has some already.
  static absl::StatusOr<Inventory> Take(std::string api, std::string sdk,
                                        const DeviceProfile& profile);

  const std::vector<ListedDevice>& devices() const { return devices_; }
  absl::Status CheckIndex(uint64_t index) const;

  // Expands a pattern with the facts of a device, if one is given, and those
  // of the system.
  absl::StatusOr<std::string> Describe(std::optional<size_t> index,
                                       const std::string& pattern) const;

  // These take a valid index. A simulated device holds only this process's
  // memory.
  uint64_t UsedMemory(size_t index) const;
  absl::StatusOr<bool> IsUsedByThisProcess(size_t index) const;

 private:
  Inventory() = default;

  absl::StatusOr<std::string> SystemFact(const std::string& name) const;
  absl::StatusOr<std::string> DeviceFact(size_t index,
                                         const std::string& name) const;

  std::string api_;
  std::string sdk_;
  std::vector<ListedDevice> devices_;
};

// An entry of `versions` in the SDK's management.yaml.
absl::StatusOr<std::string> VersionOf(const std::string& sdk,
                                      const std::string& name);

}  // namespace gpurtc::management

#endif  // GPURTC_LIBRARIES_MANAGEMENT_INVENTORY_H_
