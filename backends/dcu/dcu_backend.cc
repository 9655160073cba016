#include "backends/dcu/dcu_backend.h"

#include "backends/cpu/device.h"
#include "backends/volume.h"
#include "mappings/profiles.h"

namespace gpurtc {
namespace {

class DcuRules final : public VendorRules {
 public:
  // HIP has two vendors. Until the user chooses one, either's images load.
  absl::StatusOr<const DeviceProfile*> ArchitectureFor(
      const Image& image, const DeviceProfile& device) const override {
    auto own = VendorRules::ArchitectureFor(image, device);
    if (own.ok() || device.arch_is_pinned || ProfileIsChosen()) return own;
    for (const std::string& name : BuiltinProfileNames()) {
      const absl::StatusOr<const DeviceProfile*> other = FindProfile(name);
      if (!other.ok() || (*other)->api != device.api) continue;
      if (const DeviceProfile* target = FindArchitecture(**other, image.arch)) {
        return target;
      }
    }
    return own;
  }

  std::optional<std::string> LaunchWarning(
      const KernelInfo& kernel, const LaunchShape& shape,
      const DeviceProfile& device) const override {
    if (device.default_launch_bound == 0 || kernel.launch_bound != 0 ||
        Volume(shape.block) <= device.default_launch_bound) {
      return std::nullopt;
    }
    return absl::StrFormat(
        "Launch params (%d, %d, %d) are larger than launch bounds (%d) for "
        "kernel %s on %s. Add __launch_bounds__ to the kernel, or compile with "
        "--gpu-max-threads-per-block.",
        shape.block[0], shape.block[1], shape.block[2],
        device.default_launch_bound, kernel.name, device.name);
  }
};

}  // namespace

std::unique_ptr<Backend> MakeDcuBackend() {
  return cpu::MakeSimulatedBackend(std::make_unique<DcuRules>());
}

}  // namespace gpurtc
