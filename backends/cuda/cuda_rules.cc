#include "backends/cuda/cuda_rules.h"

#include <algorithm>
#include <charconv>
#include <string_view>

namespace gpurtc {
namespace {

// "sm_90a" is 90 and "a".
struct Target {
  uint32_t capability = 0;
  std::string_view suffix;
};

Target ParseTarget(std::string_view arch) {
  arch.remove_prefix(std::min(arch.find('_') + 1, arch.size()));
  Target target;
  const char* rest =
      std::from_chars(arch.begin(), arch.end(), target.capability).ptr;
  target.suffix = {rest, arch.end()};
  return target;
}

// Machine code runs on later devices of its major version, and PTX on any
// later device. The suffix "f" ties either to that major version, and "a" to
// one architecture.
bool RunsOn(const Image& image, const DeviceProfile& device) {
  const Target target = ParseTarget(image.arch);
  const uint32_t capability = device.compute_major * 10 + device.compute_minor;
  if (target.capability == 0 || target.capability > capability) return false;
  if (target.suffix == "a") return target.capability == capability;
  return (image.is_virtual && target.suffix.empty()) ||
         target.capability / 10 == device.compute_major;
}

class CudaRules final : public VendorRules {
 public:
  absl::StatusOr<const DeviceProfile*> ArchitectureFor(
      const Image& image, const DeviceProfile& device) const override {
    if (image.arch == device.arch || RunsOn(image, device)) return &device;
    return WrongArchitecture(image.is_virtual ? ErrorKind::kInvalidPtx
                                              : ErrorKind::kNoBinaryForDevice,
                             image, device);
  }
};

}  // namespace

std::unique_ptr<VendorRules> MakeCudaRules() {
  return std::make_unique<CudaRules>();
}

}  // namespace gpurtc
