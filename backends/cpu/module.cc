#include "backends/cpu/module.h"

#include <utility>

#include "backends/cpu/engine/host_writable.h"
#include "backends/validation.h"
#include "support/error.h"
#include "support/log.h"

namespace gpurtc::cpu {

CpuModule::CpuModule(std::unique_ptr<const Image> image,
                     std::unique_ptr<Executable> executable,
                     const DeviceProfile& target, const VendorRules& rules)
    : image_(std::move(image)),
      executable_(std::move(executable)),
      target_(target),
      rules_(rules),
      warned_(image_->kernels.size()),
      address_given_(image_->variables.size()) {
  for (const KernelInfo& kernel : image_->kernels) {
    resources_.push_back(rules_.Resources(kernel, target_));
  }
}

CpuModule::~CpuModule() {
  for (size_t i = 0; i < address_given_.size(); ++i) {
    if (address_given_[i]) RemoveHostWritable(VariableAddress(i));
  }
}

void* CpuModule::VariableAddress(size_t variable) const {
  return executable_->VariableAddress(variable);
}

void CpuModule::NoteAddressGiven(size_t variable) {
  if (address_given_[variable].exchange(true)) return;
  AddHostWritable(VariableAddress(variable), image_->variables[variable].size);
}

KernelResources CpuModule::Resources(size_t kernel) const {
  return resources_[kernel];
}

absl::Status CpuModule::CheckLaunch(size_t kernel,
                                    const LaunchShape& shape) const {
  RETURN_IF_ERROR(CheckLaunchLimits(image_->kernels[kernel], resources_[kernel],
                                    shape, target_));
  if (warned_[kernel].load(std::memory_order_relaxed)) return absl::OkStatus();
  if (const auto warning = LaunchWarning(kernel, shape);
      warning && !warned_[kernel].exchange(true)) {
    Log(LogLevel::kWarn, "%s", *warning);
  }
  return absl::OkStatus();
}

std::optional<std::string> CpuModule::LaunchWarning(
    size_t kernel, const LaunchShape& shape) const {
  return rules_.LaunchWarning(image_->kernels[kernel], shape, target_);
}

}  // namespace gpurtc::cpu
