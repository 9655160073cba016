// Devices and their attributes.
#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <cstring>
#include <span>

#include "driver/record/journal.h"
#include "mappings/dialect.h"
#include "mappings/profiles.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

constexpr size_t kUuidSize = 16;

// A device, with its architecture as the calling API spells it.
struct DeviceView {
  const DeviceProfile* profile = nullptr;
  int ordinal = 0;
  std::string architecture;
  uint32_t major = 0;
  uint32_t minor = 0;
};

absl::StatusOr<DeviceView> View(const Call& call, gpurtcDevice device) {
  ASSIGN_OR_RETURN(const auto primary, call.driver().Primary(device));
  const DeviceProfile& profile = primary->device().profile();
  if (call.quirks().speaks_every_dialect || profile.api == call.library().api) {
    return DeviceView{&profile, device, profile.arch + profile.arch_features,
                      profile.compute_major, profile.compute_minor};
  }
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(call.library().dialect));
  const auto& [name, major, minor] = dialect->foreign_architecture;
  return DeviceView{&profile, device, name, major, minor};
}

int Bus(int ordinal) { return ordinal + 1; }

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
      return device.major;
    case GPURTC_DEVICE_COMPUTE_MINOR:
      return device.minor;
    case GPURTC_DEVICE_ZERO:
      return 0;
    case GPURTC_DEVICE_ONE:
      return 1;
    case GPURTC_DEVICE_BUS:
      return Bus(device.ordinal);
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

// The same in every process, and different for each kind of device.
void CopyUuid(const DeviceProfile& profile, void* uuid) {
  std::array<char, kUuidSize> bytes = {};
  (profile.name + ":" + profile.arch).copy(bytes.data(), bytes.size());
  std::memcpy(uuid, bytes.data(), bytes.size());
}

absl::Status FillField(const DeviceView& device, const gpurtcField& field,
                       char* place) {
  switch (field.attribute) {
    case GPURTC_DEVICE_NAME:
      return CopyText(device.profile->device_name, place, field.size);
    case GPURTC_DEVICE_ARCHITECTURE:
      return CopyText(device.architecture, place, field.size);
    case GPURTC_DEVICE_UUID:
      CopyUuid(*device.profile, place);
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
  *major = view.major;
  *minor = view.minor;
  return absl::OkStatus();
}

absl::Status DeviceGetUuid(Call& call, void* uuid, gpurtcDevice device) {
  ASSIGN_OR_RETURN(const DeviceView view, View(call, device));
  CopyUuid(*view.profile, uuid);
  return absl::OkStatus();
}

absl::Status DeviceGetBusId(Call& call, char* bus_id, int size,
                            gpurtcDevice device) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  return CopyText(absl::StrFormat("0000:%02X:00.0", Bus(device)), bus_id, size);
}

absl::Status DeviceGetByBusId(Call& call, gpurtcDevice* device,
                              const char* bus_id) {
  for (int ordinal = 0; ordinal < call.driver().device_count(); ++ordinal) {
    // The domain before it and the function after it are optional.
    const std::string bus = absl::StrFormat("%02X:00", Bus(ordinal));
    for (const char* domain : {"", "0000:", "00000000:"}) {
      if (domain + bus == bus_id || domain + bus + ".0" == bus_id) {
        *device = ordinal;
        return absl::OkStatus();
      }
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
