// What sets one vendor's devices apart: which images load, what a kernel takes
// of the device, and what a launch warns of.
#ifndef GPURTC_BACKENDS_VENDOR_RULES_H_
#define GPURTC_BACKENDS_VENDOR_RULES_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "support/error.h"

namespace gpurtc {

// The default methods do what most vendors do. Every number comes from the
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

// The error for an image whose architecture `device` does not run.
absl::Status WrongArchitecture(ErrorKind kind, const Image& image,
                               const DeviceProfile& device);

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_VENDOR_RULES_H_
