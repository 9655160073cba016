#include "backends/vendor_rules.h"

#include <algorithm>

#include "mappings/profiles.h"

namespace gpurtc {

absl::StatusOr<const DeviceProfile*> VendorRules::ArchitectureFor(
    const Image& image, const DeviceProfile& device) const {
  const DeviceProfile* target = FindArchitecture(device, image.arch);
  if (target == nullptr ||
      (device.arch_is_pinned && target->arch != device.arch)) {
    return WrongArchitecture(ErrorKind::kNoBinaryForDevice, image, device);
  }
  return target;
}

KernelResources VendorRules::Resources(const KernelInfo& kernel,
                                       const DeviceProfile& device) const {
  uint32_t threads =
      std::min(device.max_threads_per_block,
               device.registers_per_block / device.registers_per_thread);
  if (kernel.launch_bound != 0)
    threads = std::min(threads, kernel.launch_bound);
  return {.max_threads_per_block = threads,
          .registers_per_thread = device.registers_per_thread,
          .static_shared_size = kernel.static_shared_size};
}

std::optional<std::string> VendorRules::LaunchWarning(
    const KernelInfo& /*kernel*/, const LaunchShape& /*shape*/,
    const DeviceProfile& /*device*/) const {
  return std::nullopt;
}

absl::Status WrongArchitecture(ErrorKind kind, const Image& image,
                               const DeviceProfile& device) {
  return MakeError(kind,
                   "The image was compiled for %s, and the device is %s:%s. "
                   "Compile for %s, or change GPURTC_PROFILE.",
                   image.arch, device.name, device.arch, device.arch);
}

}  // namespace gpurtc
