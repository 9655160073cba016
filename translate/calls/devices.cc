// Devices and their attributes.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>
#include <span>

#include "driver/device_names.h"
#include "driver/record/journal.h"
#include "mappings/profiles.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

// A device, with its architecture as the calling API spells it.
struct DeviceView {
  const DeviceProfile* profile = nullptr;
  DeviceIdentity identity;
  ForeignArchitecture architecture;
};

absl::StatusOr<DeviceView> View(const Call& call, gpurtcDevice device) {
  ASSIGN_OR_RETURN(const auto primary, call.driver().Primary(device));
  const DeviceProfile& profile = primary->device().profile();
  ASSIGN_OR_RETURN(ForeignArchitecture architecture,
                   driver::ArchitectureIn(call.quirks().speaks_every_dialect
                                              ? profile.api.c_str()
                                              : call.library().api,
                                          call.library().dialect, profile));
  return DeviceView{&profile, driver::IdentityOf(primary->device(), device),
                    std::move(architecture)};
}

absl::StatusOr<int64_t> Attribute(const DeviceView& device, int attribute) {
  const DeviceProfile& profile = *device.profile;
  switch (attribute) {
    case GPURTC_DEVICE_MAX_THREADS_PER_BLOCK:
      return profile.max_threads_per_block;
    case GPURTC_DEVICE_MAX_BLOCK_DIM_X:
    case GPURTC_DEVICE_MAX_BLOCK_DIM_Y:
    case GPURTC_DEVICE_MAX_BLOCK_DIM_Z:
      return profile.max_block_dim[attribute - GPURTC_DEVICE_MAX_BLOCK_DIM_X];
    case GPURTC_DEVICE_MAX_GRID_DIM_X:
    case GPURTC_DEVICE_MAX_GRID_DIM_Y:
    case GPURTC_DEVICE_MAX_GRID_DIM_Z:
      return profile.max_grid_dim[attribute - GPURTC_DEVICE_MAX_GRID_DIM_X];
    case GPURTC_DEVICE_WARP_SIZE:
      journal::NoteWarpSizeQuery();
      return profile.warp_size;
    case GPURTC_DEVICE_LANES:
      return profile.lanes;
    case GPURTC_DEVICE_MULTIPROCESSORS:
      return profile.multiprocessors;
    case GPURTC_DEVICE_MAX_THREADS_PER_MULTIPROCESSOR:
      return profile.max_threads_per_multiprocessor;
    case GPURTC_DEVICE_REGISTERS_PER_BLOCK:
      return profile.registers_per_block;
    case GPURTC_DEVICE_TOTAL_MEMORY:
      return profile.total_memory;
    case GPURTC_DEVICE_SHARED_MEMORY_PER_BLOCK:
      return profile.shared_memory_per_block;
    case GPURTC_DEVICE_SHARED_MEMORY_PER_BLOCK_OPTIN:
      return profile.shared_memory_per_block_optin;
    case GPURTC_DEVICE_SHARED_MEMORY_PER_MULTIPROCESSOR:
      return profile.shared_memory_per_multiprocessor;
    case GPURTC_DEVICE_CONSTANT_MEMORY:
      return profile.constant_memory;
    case GPURTC_DEVICE_MAX_PARAMETER_SIZE:
      return profile.max_parameter_size;
    case GPURTC_DEVICE_COMPUTE_MAJOR:
      return device.architecture.major;
    case GPURTC_DEVICE_COMPUTE_MINOR:
      return device.architecture.minor;
    case GPURTC_DEVICE_ZERO:
      return 0;
    case GPURTC_DEVICE_ONE:
      return 1;
    case GPURTC_DEVICE_BUS:
      return device.identity.address.bus;
    case GPURTC_DEVICE_PCI_DOMAIN:
      return device.identity.address.domain;
    case GPURTC_DEVICE_PCI_SLOT:
      return device.identity.address.slot;
    case GPURTC_DEVICE_MAX_BLOCKS_PER_MULTIPROCESSOR:
      return profile.max_blocks_per_multiprocessor;
    case GPURTC_DEVICE_MAX_PITCH:
      return driver::kMaxPitch;
    case GPURTC_DEVICE_PITCH_ALIGNMENT:
      return driver::kPitchAlignment;
    case GPURTC_DEVICE_RESERVED_SHARED_MEMORY:
      return driver::ReservedSharedSize(profile);
    case GPURTC_DEVICE_MAX_TEXTURE_WIDTH:
      return profile.max_texture_width;
    case GPURTC_DEVICE_MAX_VOLUME_WIDTH:
      return driver::kMaxVolumeWidth;
    case GPURTC_DEVICE_MAX_TEXTURE_LAYERS:
      return driver::kMaxTextureLayers;
    case GPURTC_DEVICE_MAX_LINEAR_TEXTURE_WIDTH:
      return driver::kMaxLinearTextureWidth;
    case GPURTC_DEVICE_HAS_TEXTURES:
      return !profile.Lacks("textures");
    case GPURTC_DEVICE_CLOCK_RATE:
      return driver::kNominalClockKilohertz;
    case GPURTC_DEVICE_MEMORY_BUS_WIDTH:
      return driver::kNominalBusWidthBits;
    case GPURTC_DEVICE_CACHE_SIZE:
      return profile.cache_size;
    default:
      return MakeError(ErrorKind::kInvalidValue,
                       "The device attribute is unknown.");
  }
}

int Saturate(int64_t value) { return std::min<int64_t>(value, INT_MAX); }

absl::Status CopyText(const std::string& text, char* buffer, int size) {
  if (size <= 0) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A buffer of %d bytes holds no text.", size);
  }
  std::snprintf(buffer, size, "%s", text.c_str());
  return absl::OkStatus();
}

void CopyUuid(const DeviceView& device, void* uuid) {
  std::ranges::copy(device.identity.uuid, static_cast<char*>(uuid));
}

absl::Status FillField(const DeviceView& device, const gpurtcField& field,
                       char* place) {
  switch (field.attribute) {
    case GPURTC_DEVICE_NAME:
      return CopyText(device.profile->device_name, place, field.size);
    case GPURTC_DEVICE_ARCHITECTURE:
      return CopyText(device.architecture.name, place, field.size);
    case GPURTC_DEVICE_UUID:
      CopyUuid(device, place);
      return absl::OkStatus();
    default:
      break;
  }
  int64_t value = field.constant;
  if (field.attribute != 0) {
    ASSIGN_OR_RETURN(value, Attribute(device, field.attribute));
  }
  const int narrow = Saturate(value);
  if (field.size == sizeof narrow) {
    std::memcpy(place, &narrow, sizeof narrow);
  } else {
    std::memcpy(place, &value, sizeof value);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Init(Call& call, unsigned flags) {
  if (flags != 0) {
    return MakeError(ErrorKind::kInvalidValue, "The flags must be 0, not %#x.",
                     flags);
  }
  if (call.driver().initialized()) return call.driver().CheckInitialized();
  return call.OpenDefaultDevice().status();
}

absl::Status DeviceOpen(Call& call, gpurtcDevice* device, const char* profile) {
  ASSIGN_OR_RETURN(const DeviceProfile* found, profile != nullptr
                                                   ? FindProfile(profile)
                                                   : call.DefaultProfile());
  ASSIGN_OR_RETURN(*device, call.driver().Open(*found));
  return absl::OkStatus();
}

absl::Status DeviceGetCount(Call& call, int* count) {
  *count = call.driver().device_count();
  return absl::OkStatus();
}

absl::Status DeviceGet(Call& call, gpurtcDevice* device, int ordinal) {
  RETURN_IF_ERROR(call.CheckDevice(ordinal));
  *device = ordinal;
  return absl::OkStatus();
}

absl::Status DeviceGetName(Call& call, char* name, int size,
                           gpurtcDevice device) {
  ASSIGN_OR_RETURN(const DeviceView view, View(call, device));
  return CopyText(view.profile->device_name, name, size);
}

absl::Status DeviceGetArchitecture(Call& call, char* architecture, int size,
                                   gpurtcDevice device) {
  ASSIGN_OR_RETURN(const DeviceView view, View(call, device));
  return CopyText(view.profile->arch, architecture, size);
}

absl::Status DeviceGetAttribute(Call& call, int64_t* value,
                                gpurtcDeviceAttribute attribute,
                                gpurtcDevice device) {
  ASSIGN_OR_RETURN(const DeviceView view, View(call, device));
  const int number = attribute;
  ASSIGN_OR_RETURN(*value,
                   Attribute(view, number < GPURTC_DEVICE_ZERO ? number : 0));
  return absl::OkStatus();
}

absl::Status DeviceGetIntAttribute(Call& call, int* value, int attribute,
                                   gpurtcDevice device) {
  ASSIGN_OR_RETURN(const DeviceView view, View(call, device));
  ASSIGN_OR_RETURN(const int64_t wide, Attribute(view, attribute));
  *value = Saturate(wide);
  return absl::OkStatus();
}

absl::Status DeviceGetProperties(Call& call, void* properties,
                                 const gpurtcLayout* layout,
                                 gpurtcDevice device) {
  ASSIGN_OR_RETURN(const DeviceView view, View(call, device));
  std::memset(properties, 0, layout->size);
  for (const auto& field : std::span(layout->fields, layout->field_count)) {
    if (field.offset >= layout->size) continue;
    RETURN_IF_ERROR(
        FillField(view, field, static_cast<char*>(properties) + field.offset));
  }
  return absl::OkStatus();
}

absl::Status DeviceComputeCapability(Call& call, int* major, int* minor,
                                     gpurtcDevice device) {
  ASSIGN_OR_RETURN(const DeviceView view, View(call, device));
  *major = view.architecture.major;
  *minor = view.architecture.minor;
  return absl::OkStatus();
}

absl::Status DeviceGetUuid(Call& call, void* uuid, gpurtcDevice device) {
  ASSIGN_OR_RETURN(const DeviceView view, View(call, device));
  CopyUuid(view, uuid);
  return absl::OkStatus();
}

absl::Status DeviceGetBusId(Call& call, char* bus_id, int size,
                            gpurtcDevice device) {
  ASSIGN_OR_RETURN(const DeviceView view, View(call, device));
  const auto& [domain, bus, slot] = view.identity.address;
  return CopyText(absl::StrFormat("%04X:%02X:%02X.0", domain, bus, slot),
                  bus_id, size);
}

absl::Status DeviceGetByBusId(Call& call, gpurtcDevice* device,
                              const char* bus_id) {
  for (int ordinal = 0; ordinal < call.driver().device_count(); ++ordinal) {
    ASSIGN_OR_RETURN(const DeviceView view, View(call, ordinal));
    if (view.identity.address == driver::ParsePciAddress(bus_id)) {
      *device = ordinal;
      return absl::OkStatus();
    }
  }
  return MakeError(ErrorKind::kInvalidDevice, "No device is at '%s'.", bus_id);
}

absl::Status DeviceChoose(Call& /*call*/, gpurtcDevice* device,
                          const void* /*wanted*/) {
  *device = 0;
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
