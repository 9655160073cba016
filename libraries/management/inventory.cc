#include "libraries/management/inventory.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "driver/device_constants.h"
#include "driver/driver.h"
#include "libraries/management/pattern.h"
#include "mappings/extended_file.h"
#include "mappings/sdks.h"
#include "support/error.h"

namespace gpurtc::management {
namespace {

// 32 hexadecimal digits, in groups of 8, 4, 4, 4 and 12.
std::string UuidText(const DeviceIdentity& identity) {
  std::string text =
      absl::BytesToHexString({identity.uuid.data(), identity.uuid.size()});
  for (const size_t place : {20, 16, 12, 8}) text.insert(place, "-");
  return text;
}

// The numbers that need neither a dialect nor an open device.
std::map<std::string, uint64_t> FixedNumbers(const ListedDevice& device) {
  const DeviceProfile& profile = *device.profile;
  const auto& [domain, bus, slot] = device.identity.address;
  const auto halves =
      std::bit_cast<std::array<uint64_t, 2>>(device.identity.uuid);
  return {
      {"unique_id", halves[0] ^ halves[1]},
      {"pci_domain", domain},
      {"pci_bus", bus},
      {"pci_slot", slot},
      {"pci_number", (uint64_t{domain} << 32) | (bus << 8) | (slot << 3)},
      {"total_memory", profile.total_memory},
      {"cache_size", profile.cache_size},
      {"shared_memory", profile.shared_memory_per_block},
      {"multiprocessors", profile.multiprocessors},
      {"warp_size", profile.warp_size},
      {"threads_per_block", profile.max_threads_per_block},
      {"threads_per_multiprocessor", profile.max_threads_per_multiprocessor},
      {"warps_per_multiprocessor",
       profile.max_threads_per_multiprocessor / profile.warp_size},
      {"clock_khz", driver::kNominalClockKilohertz},
      {"bus_width", driver::kNominalBusWidthBits}};
}

std::map<std::string, std::string> ArchitectureFacts(
    const ForeignArchitecture& architecture) {
  const std::string name =
      architecture.name.substr(0, architecture.name.find(':'));
  uint64_t number = 0;
  const bool has_number =
      name.starts_with("gfx") && absl::SimpleHexAtoi(name.substr(3), &number);
  return {{"architecture", name},
          {"target", architecture.name},
          {"gfx_number", std::to_string(has_number ? number : 0)},
          {"major", std::to_string(architecture.major)},
          {"minor", std::to_string(architecture.minor)}};
}

}  // namespace

absl::StatusOr<Inventory> Inventory::Take(std::string api, std::string sdk,
                                          const DeviceProfile& profile) {
  driver::Driver& driver = driver::Driver::ForApi(api);
  Inventory inventory;
  inventory.api_ = std::move(api);
  inventory.sdk_ = std::move(sdk);
  if (profile.backend == "gpu") {
    RETURN_IF_ERROR(driver.Open(profile).status());
  } else if (!driver.CheckInitialized().ok()) {
    inventory.devices_ = {{&profile, driver::SimulatedIdentity(profile, 0)}};
    return inventory;
  }
  for (int ordinal = 0; ordinal < driver.device_count(); ++ordinal) {
    ASSIGN_OR_RETURN(const auto primary, driver.Primary(ordinal));
    const Device& device = primary->device();
    inventory.devices_.push_back(
        {&device.profile(), driver::IdentityOf(device, ordinal), &device});
  }
  return inventory;
}

absl::Status Inventory::CheckIndex(uint64_t index) const {
  if (index < devices_.size()) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidDevice,
                   "There is no such device; the last is %d.",
                   devices_.size() - 1);
}

absl::StatusOr<std::string> Inventory::Describe(
    std::optional<size_t> index, const std::string& pattern) const {
  if (index) RETURN_IF_ERROR(CheckIndex(*index));
  return Expand(pattern, [&](const std::string& name) {
    return index ? DeviceFact(*index, name) : SystemFact(name);
  });
}

uint64_t Inventory::UsedMemory(size_t index) const {
  const ListedDevice& device = devices_[index];
  if (device.opened == nullptr) return 0;
  return device.profile->total_memory - device.opened->AvailableMemory();
}

absl::StatusOr<bool> Inventory::IsUsedByThisProcess(size_t index) const {
  const Device* const opened = devices_[index].opened;
  if (opened == nullptr) return false;
  if (opened->profile().backend == "gpu") {
    return MakeError(ErrorKind::kNotSupported,
                     "Only NVIDIA's NVML knows a real card's processes.");
  }
  return std::ranges::any_of(
      driver::Driver::ForApi(api_).contexts().All(), [&](const auto& context) {
        return context->active() && &context->device() == opened;
      });
}

absl::StatusOr<std::string> Inventory::SystemFact(
    const std::string& name) const {
  if (name == "count") return std::to_string(devices_.size());
  return VersionOf(sdk_, name);
}

absl::StatusOr<std::string> Inventory::DeviceFact(
    size_t index, const std::string& name) const {
  const ListedDevice& device = devices_[index];
  const uint64_t total = device.profile->total_memory;
  if (name == "index") return std::to_string(index);
  if (name == "name") return device.profile->device_name;
  if (name == "uuid") return UuidText(device.identity);
  if (name == "used_memory") return std::to_string(UsedMemory(index));
  if (name == "free_memory") return std::to_string(total - UsedMemory(index));
  if (name == "used_percent")
    return std::to_string(UsedMemory(index) * 100 / total);
  if (const auto numbers = FixedNumbers(device); numbers.contains(name))
    return std::to_string(numbers.at(name));
  ASSIGN_OR_RETURN(const ForeignArchitecture architecture,
                   driver::ArchitectureIn(api_, sdk_, *device.profile));
  if (const auto facts = ArchitectureFacts(architecture); facts.contains(name))
    return facts.at(name);
  return SystemFact(name);
}

absl::StatusOr<std::string> VersionOf(const std::string& sdk,
                                      const std::string& name) {
  ASSIGN_OR_RETURN(const Sdk found, FindSdk(sdk));
  ASSIGN_OR_RETURN(const ExtendedFile file,
                   LoadExtendedFile(found.folder / "management.yaml"));
  ASSIGN_OR_RETURN(const YamlNode versions, file.root.Get("versions"));
  return versions.Get<std::string>(name);
}

}  // namespace gpurtc::management
