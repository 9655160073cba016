// An image loaded on a simulated device.
#ifndef GPURTC_BACKENDS_CPU_MODULE_H_
#define GPURTC_BACKENDS_CPU_MODULE_H_

#include <atomic>
#include <memory>
#include <vector>

#include "backends/backend.h"
#include "backends/cpu/engine/executable.h"
#include "backends/vendor_rules.h"

namespace gpurtc::cpu {

class CpuModule final : public Module {
 public:
  // `target` is what AdmitImage gave. It and `rules` outlive the module.
  CpuModule(std::unique_ptr<const Image> image,
            std::unique_ptr<Executable> executable, const DeviceProfile& target,
            const VendorRules& rules);
  ~CpuModule() override;

  Executable& executable() const { return *executable_; }

  const Image& image() const override { return *image_; }
  void* VariableAddress(size_t variable) const override;
  void NoteAddressGiven(size_t variable) override;
  KernelResources Resources(size_t kernel) const override;
  absl::Status CheckLaunch(size_t kernel,
                           const LaunchShape& shape) const override;
  std::optional<std::string> LaunchWarning(
      size_t kernel, const LaunchShape& shape) const override;

 private:
  const std::unique_ptr<const Image> image_;
  const std::unique_ptr<Executable> executable_;
  const DeviceProfile& target_;
  const VendorRules& rules_;
  std::vector<KernelResources> resources_;
  mutable std::vector<std::atomic<bool>> warned_;  // By kernel.
  std::vector<std::atomic<bool>> address_given_;   // By variable.
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_MODULE_H_
