// What sets one vendor's simulated device apart from the others.
#ifndef GPURTC_BACKENDS_CPU_VENDOR_RULES_H_
#define GPURTC_BACKENDS_CPU_VENDOR_RULES_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "backends/cpu/engine/executable.h"
#include "support/error.h"

namespace gpurtc::cpu {

// The methods here give what most vendors do. Every number comes from the
// profile. Stateless.
class VendorRules {
 public:
  virtual ~VendorRules() = default;

  // The architecture whose limits an image from the vendor's own API runs
  // under. By default it is the image's, unless the device is pinned.
  virtual absl::StatusOr<const DeviceProfile*> ArchitectureFor(
      const Image& image, const DeviceProfile& device) const;

  virtual KernelResources Resources(const KernelInfo& kernel,
                                    const DeviceProfile& device) const;

  // What the device would print before going ahead with a launch.
  virtual std::optional<std::string> LaunchWarning(
      const KernelInfo& kernel, const LaunchShape& shape,
      const DeviceProfile& device) const;
};

absl::Status WrongArchitecture(ErrorKind kind, const Image& image,
                               const DeviceProfile& device);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_VENDOR_RULES_H_
