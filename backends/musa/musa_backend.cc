#include "backends/musa/musa_backend.h"

#include "backends/cpu/device.h"

namespace gpurtc {
namespace {

class MusaRules final : public VendorRules {
 public:
  // The device keeps a few bytes of each block's shared memory, so no kernel
  // gets all that the device reports.
  KernelResources Resources(const KernelInfo& kernel,
                            const DeviceProfile& device) const override {
    KernelResources resources = VendorRules::Resources(kernel, device);
    resources.static_shared_size += device.hidden_shared_memory;
    return resources;
  }
};

}  // namespace

std::unique_ptr<Backend> MakeMusaBackend() {
  return cpu::MakeSimulatedBackend(std::make_unique<MusaRules>());
}

}  // namespace gpurtc
