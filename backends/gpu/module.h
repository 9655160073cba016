// An image, loaded on a real card as PTX.
#ifndef GPURTC_BACKENDS_GPU_MODULE_H_
#define GPURTC_BACKENDS_GPU_MODULE_H_

#include <atomic>
#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "backends/backend.h"
#include "backends/gpu/card.h"
#include "backends/validation.h"
#include "support/mutex.h"

namespace gpurtc::gpu {

class GpuModule final : public Module {
 public:
  // `profile` describes the card, and `target` is the architecture to write
  // PTX for.
  static absl::StatusOr<std::shared_ptr<Module>> Load(
      std::shared_ptr<Card> card, Image image, const DeviceProfile& profile,
      const std::string& target);

  GpuModule(std::shared_ptr<Card> card, Image image,
            const DeviceProfile& profile)
      : card_(std::move(card)), image_(std::move(image)), profile_(profile) {}
  ~GpuModule() override;

  // Call it inside Card::Use.
  Result Launch(size_t kernel, const LaunchShape& shape,
                std::span<const std::byte> arguments, Handle stream);

  const Image& image() const override { return image_; }
  void* VariableAddress(size_t variable) const override {
    return variables_[variable];
  }
  KernelResources Resources(size_t kernel) const override {
    return kernels_[kernel].resources;
  }
  absl::Status CheckLaunch(size_t kernel,
                           const LaunchShape& shape) const override {
    return CheckLaunchLimits(image_.kernels[kernel], Resources(kernel), shape,
                             profile_);
  }

 private:
  struct Kernel {
    Handle function = nullptr;
    KernelResources resources;
    std::atomic<uint32_t> dynamic_shared_limit = 0;
  };

  absl::Status Assemble(const std::string& ptx);
  Result FindKernel(const KernelInfo& info);
  Result AllowDynamicShared(Kernel& kernel, uint32_t size);

  const std::shared_ptr<Card> card_;
  const Image image_;
  const DeviceProfile& profile_;
  Handle module_ = nullptr;
  std::deque<Kernel> kernels_;
  std::vector<void*> variables_;
  Mutex limit_mutex_;  // Held to raise a kernel's `dynamic_shared_limit`.
};

}  // namespace gpurtc::gpu

#endif  // GPURTC_BACKENDS_GPU_MODULE_H_
