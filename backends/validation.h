// The checks that every backend makes, at load and at launch.
#ifndef GPURTC_BACKENDS_VALIDATION_H_
#define GPURTC_BACKENDS_VALIDATION_H_

#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "backends/vendor_rules.h"

namespace gpurtc {

// Returns the architecture whose limits `image` runs under on `device`, or why
// the device refuses it. It repeats the compiler's checks of those limits,
// since the image may have been compiled under another profile.
absl::StatusOr<const DeviceProfile*> AdmitImage(const Image& image,
                                                const DeviceProfile& device,
                                                const VendorRules& rules);

// The lanes of the image's warps. `target` is what AdmitImage gave.
uint32_t LanesFor(const Image& image, const DeviceProfile& target);

// Checks a launch's shared and local memory. `target` is what AdmitImage gave.
absl::Status CheckLaunchLimits(const KernelInfo& kernel,
                               const KernelResources& resources,
                               const LaunchShape& shape,
                               const DeviceProfile& target);

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_VALIDATION_H_
