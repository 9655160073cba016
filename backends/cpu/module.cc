#include "backends/cpu/module.h"

#include <utility>

#include "backends/cpu/engine/host_writable.h"
#include "support/error.h"
#include "support/log.h"

namespace gpurtc::cpu {
namespace {

// `what` reads as "SUBJECT uses too much WHAT", which tuning tools look for.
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

absl::StatusOr<const DeviceProfile*> AdmitImage(const Image& image,
                                                const DeviceProfile& device,
                                                const VendorRules& rules) {
  // Another vendor's architecture stands for whatever this device is.
  const DeviceProfile* target = &device;
  if (image.api == device.api) {
    ASSIGN_OR_RETURN(target, rules.ArchitectureFor(image, device));
  }
  if (image.assumed_warp_size != 0 &&
      image.assumed_warp_size != target->lanes) {
    return MakeError(ErrorKind::kNoBinaryForDevice,
                     "The image uses warpSize as the constant %d, and %s:%s "
                     "has %d lanes. Compile it under this profile.",
                     image.assumed_warp_size, target->name, target->arch,
                     target->lanes);
  }
  RETURN_IF_ERROR(CheckLimits(image, *target, rules));
  return target;
}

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
  const KernelInfo& info = image_->kernels[kernel];
  // The image's architecture may allow less than the device's.
  RETURN_IF_ERROR(CheckLimit(
      ErrorKind::kInvalidValue, info.name, "shared data",
      resources_[kernel].static_shared_size + shape.dynamic_shared_size,
      target_.shared_memory_per_block_optin, target_));
  RETURN_IF_ERROR(CheckLimit(ErrorKind::kInvalidValue, info.name,
                             "local memory per thread", info.local_size,
                             target_.max_local_memory_per_thread, target_));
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
