// The calls of NVML, ROCm SMI, MTML and HGML.
#include <unistd.h>

#include <climits>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "libraries/management/init_count.h"
#include "libraries/management/inventory.h"
#include "libraries/management/real_library.h"
#include "mappings/profiles.h"
#include "mappings/sdks.h"
#include "translate/generated/management_calls.h"

namespace gpurtc::calls {
namespace {

using management::Inventory;

absl::StatusOr<Inventory> TakeInventory(const Call& call) {
  ASSIGN_OR_RETURN(const DeviceProfile* const profile, call.DefaultProfile());
  return Inventory::Take(call.library().api, call.library().dialect, *profile);
}

absl::StatusOr<Inventory> InventoryOf(const Call& call) {
  RETURN_IF_ERROR(management::CheckInitialized(call.library().api));
  return TakeInventory(call);
}

uint64_t IndexOf(const void* device) {
  return FromC(device) - GPURTC_MANAGED_FIRST_DEVICE;
}

// An inventory that has this device.
absl::StatusOr<Inventory> InventoryOf(const Call& call, const void* device) {
  ASSIGN_OR_RETURN(Inventory inventory, InventoryOf(call));
  RETURN_IF_ERROR(inventory.CheckIndex(IndexOf(device)));
  return inventory;
}

absl::Status StoreDevice(uint64_t index, void** device) {
  ToC(GPURTC_MANAGED_FIRST_DEVICE + index, device);
  return absl::OkStatus();
}

// Text that does not fit is cut short, and is an error.
absl::Status StoreText(const absl::StatusOr<std::string>& text, char* buffer,
                       size_t size) {
  RETURN_IF_ERROR(text.status());
  if (size > 0) buffer[text->copy(buffer, size - 1)] = '\0';
  if (text->size() < size) return absl::OkStatus();
  return MakeError(ErrorKind::kBufferTooSmall,
                   "The text needs %d bytes, and the buffer has %d.",
                   text->size() + 1, size);
}

absl::Status StoreNumber(const absl::StatusOr<std::string>& text, void* output,
                         size_t size) {
  RETURN_IF_ERROR(text.status());
  uint64_t number = 0;
  if (!absl::SimpleAtoi(*text, &number))
    return MakeError(ErrorKind::kInternal, "'%s' is not a number.", *text);
  std::memcpy(output, &number, size);  // The low bytes come first.
  return absl::OkStatus();
}

absl::Status NotFound(const char* text) {
  return MakeError(ErrorKind::kNotFound, "No device is '%s'.", text);
}

}  // namespace

absl::Status ManagementStart(Call& call, void** library) {
  RETURN_IF_ERROR(TakeInventory(call).status());
  management::CountInit(call.library().api);
  if (library != nullptr) ToC(GPURTC_MANAGED_SYSTEM, library);
  return absl::OkStatus();
}

absl::Status ManagementStop(Call& call) {
  return management::CountShutdown(call.library().api);
}

absl::Status ManagementFindReal(Call& call, void** function) {
  ASSIGN_OR_RETURN(const DeviceProfile* const profile, call.DefaultProfile());
  *function = management::FindRealFunction(*profile, call.function());
  return absl::OkStatus();
}

absl::Status ManagementVersion(Call& call, char* text, size_t size) {
  return StoreText(
      management::VersionOf(call.library().dialect, "library_version"), text,
      size);
}

absl::Status ManagementDescribe(Call& /*call*/, const char* sdk,
                                const char* profile, int index,
                                const char* pattern, char* text, size_t size) {
  ASSIGN_OR_RETURN(const Sdk found, FindSdk(sdk));
  ASSIGN_OR_RETURN(const DeviceProfile* const device, CurrentProfile(profile));
  ASSIGN_OR_RETURN(const Inventory inventory,
                   Inventory::Take(found.api, sdk, *device));
  return StoreText(index < 0 ? inventory.Describe(std::nullopt, pattern)
                             : inventory.Describe(index, pattern),
                   text, size);
}

absl::Status SystemText(Call& call, const char* pattern, char* text,
                        size_t size) {
  ASSIGN_OR_RETURN(const Inventory inventory, InventoryOf(call));
  return StoreText(inventory.Describe(std::nullopt, pattern), text, size);
}

absl::Status SystemNumber(Call& call, const char* pattern, void* number,
                          size_t size) {
  ASSIGN_OR_RETURN(const Inventory inventory, InventoryOf(call));
  return StoreNumber(inventory.Describe(std::nullopt, pattern), number, size);
}

absl::Status ManagedText(Call& call, const void* device, const char* pattern,
                         char* text, size_t size) {
  ASSIGN_OR_RETURN(const Inventory inventory, InventoryOf(call));
  return StoreText(inventory.Describe(IndexOf(device), pattern), text, size);
}

absl::Status ManagedNumber(Call& call, const void* device, const char* pattern,
                           void* number, size_t size) {
  if (pattern == nullptr) return ManagedLacks(call, device);
  ASSIGN_OR_RETURN(const Inventory inventory, InventoryOf(call));
  return StoreNumber(inventory.Describe(IndexOf(device), pattern), number,
                     size);
}

absl::Status ManagedByIndex(Call& call, unsigned index, void** device) {
  ASSIGN_OR_RETURN(const Inventory inventory, InventoryOf(call));
  RETURN_IF_ERROR(inventory.CheckIndex(index));
  return StoreDevice(index, device);
}

absl::Status ManagedByText(Call& call, const char* pattern, const char* text,
                           void** device) {
  ASSIGN_OR_RETURN(const Inventory inventory, InventoryOf(call));
  for (size_t index = 0; index < inventory.devices().size(); ++index) {
    ASSIGN_OR_RETURN(const std::string own, inventory.Describe(index, pattern));
    if (own == text) return StoreDevice(index, device);
  }
  return NotFound(text);
}

absl::Status ManagedByAddress(Call& call, const char* address, void** device) {
  ASSIGN_OR_RETURN(const Inventory inventory, InventoryOf(call));
  const std::optional<PciAddress> wanted = driver::ParsePciAddress(address);
  if (!wanted) {
    return MakeError(ErrorKind::kInvalidValue, "'%s' is not a PCI address.",
                     address);
  }
  for (size_t index = 0; index < inventory.devices().size(); ++index) {
    if (inventory.devices()[index].identity.address == wanted)
      return StoreDevice(index, device);
  }
  return NotFound(address);
}

absl::Status ManagedPart(Call& call, const void* device, void** part) {
  RETURN_IF_ERROR(ManagedCheck(call, device));
  return StoreDevice(IndexOf(device), part);
}

absl::Status ManagedCheck(Call& call, const void* device) {
  return InventoryOf(call, device).status();
}

absl::Status ManagedCapability(Call& call, const void* device, int* major,
                               int* minor) {
  RETURN_IF_ERROR(
      ManagedNumber(call, device, "${major}", major, sizeof *major));
  return ManagedNumber(call, device, "${minor}", minor, sizeof *minor);
}

absl::Status ManagedAddress(Call& call, const void* device, unsigned* domain,
                            unsigned* bus, unsigned* slot) {
  ASSIGN_OR_RETURN(const Inventory inventory, InventoryOf(call, device));
  const PciAddress& address =
      inventory.devices()[IndexOf(device)].identity.address;
  *domain = address.domain;
  *bus = address.bus;
  *slot = address.slot;
  return absl::OkStatus();
}

absl::Status ManagedMemory(Call& call, const void* device,
                           unsigned long long* total, unsigned long long* free,
                           unsigned long long* used) {
  ASSIGN_OR_RETURN(const Inventory inventory, InventoryOf(call, device));
  *total = inventory.devices()[IndexOf(device)].profile->total_memory;
  *used = inventory.UsedMemory(IndexOf(device));
  *free = *total - *used;
  return absl::OkStatus();
}

absl::Status ManagedProcesses(Call& call, const void* device, unsigned* count,
                              void* processes, size_t size) {
  ASSIGN_OR_RETURN(const Inventory inventory, InventoryOf(call, device));
  ASSIGN_OR_RETURN(const bool is_used,
                   inventory.IsUsedByThisProcess(IndexOf(device)));
  const unsigned room = std::exchange(*count, is_used ? 1 : 0);
  if (!is_used) return absl::OkStatus();
  if (room == 0)
    return MakeError(ErrorKind::kBufferTooSmall, "There is one process.");
  if (processes == nullptr) return NullArgument("processes");
  const gpurtcManagedProcess process = {static_cast<unsigned>(getpid()),
                                        inventory.UsedMemory(IndexOf(device)),
                                        UINT_MAX, UINT_MAX};
  std::memcpy(processes, &process, size);
  return absl::OkStatus();
}

absl::Status ManagedLacks(Call& call, const void* device) {
  RETURN_IF_ERROR(ManagedCheck(call, device));
  return MakeError(ErrorKind::kNotSupported, "The device has no such reading.");
}

}  // namespace gpurtc::calls
