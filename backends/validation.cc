#include "backends/validation.h"

#include <string>

#include "support/error.h"

namespace gpurtc {
namespace {

// Auto-tuners look for the words "SUBJECT uses too much WHAT" in the message.
absl::Status CheckLimit(ErrorKind kind, const std::string& subject,
                        const char* what, uint64_t used, uint64_t limit,
                        const DeviceProfile& device) {
  if (used <= limit) return absl::OkStatus();
  return MakeError(kind,
                   "%s uses too much %s: %d bytes, where %s:%s allows %d.",
                   subject, what, used, device.name, device.arch, limit);
}

absl::Status CheckLimits(const Image& image, const DeviceProfile& device,
                         const VendorRules& rules) {
  const ErrorKind kind =
      image.is_virtual ? ErrorKind::kInvalidPtx : ErrorKind::kInvalidImage;
  for (const KernelInfo& kernel : image.kernels) {
    RETURN_IF_ERROR(
        CheckLimit(kind, kernel.name, "shared data",
                   rules.Resources(kernel, device).static_shared_size,
                   device.shared_memory_per_block, device));
    RETURN_IF_ERROR(CheckLimit(kind, kernel.name, "parameter space",
                               kernel.ParameterSize(),
                               device.max_parameter_size, device));
  }
  uint64_t constant = 0;
  uint64_t global = 0;
  for (const VariableInfo& variable : image.variables) {
    (variable.is_constant ? constant : global) += variable.size;
  }
  RETURN_IF_ERROR(CheckLimit(kind, "The image", "constant data", constant,
                             device.constant_memory, device));
  return CheckLimit(ErrorKind::kOutOfMemory, "The image", "global data", global,
                    device.total_memory, device);
}

}  // namespace

uint32_t LanesFor(const Image& image, const DeviceProfile& target) {
  // Another vendor's device offers no choice, and 64 is the only one offered.
  const bool is_wide = image.api == target.api && image.chosen_warp_size == 64;
  return is_wide ? image.chosen_warp_size : target.lanes;
}

absl::StatusOr<const DeviceProfile*> AdmitImage(const Image& image,
                                                const DeviceProfile& device,
                                                const VendorRules& rules) {
  // An image from another vendor's API runs under the device's own limits.
  const DeviceProfile* target = &device;
  if (image.api == device.api) {
    ASSIGN_OR_RETURN(target, rules.ArchitectureFor(image, device));
  }
  const uint32_t lanes = LanesFor(image, *target);
  if (image.assumed_warp_size != 0 && image.assumed_warp_size != lanes) {
    return MakeError(ErrorKind::kNoBinaryForDevice,
                     "The image uses warpSize as the constant %d, and %s:%s "
                     "has %d lanes. Compile it under this profile.",
                     image.assumed_warp_size, target->name, target->arch,
                     lanes);
  }
  RETURN_IF_ERROR(CheckSupported(image));
  if (!image.assembler_error.empty()) {
    return MakeError(ErrorKind::kInvalidPtx,
                     "The PTX cannot be loaded: in inline assembly, %s.",
                     image.assembler_error);
  }
  RETURN_IF_ERROR(CheckLimits(image, *target, rules));
  return target;
}

absl::Status CheckLaunchLimits(const KernelInfo& kernel,
                               const KernelResources& resources,
                               const LaunchShape& shape,
                               const DeviceProfile& target) {
  // The driver checks against the device, but `target` may allow less.
  RETURN_IF_ERROR(
      CheckLimit(ErrorKind::kInvalidValue, kernel.name, "shared data",
                 resources.static_shared_size + shape.dynamic_shared_size,
                 target.shared_memory_per_block_optin, target));
  return CheckLimit(ErrorKind::kInvalidValue, kernel.name,
                    "local memory per thread", kernel.local_size,
                    target.max_local_memory_per_thread, target);
}

}  // namespace gpurtc
