// Has the kernels that a program launches reviewed for portability, when
// `gpurtc diff` or `gpurtc check` asks for it. Thread-safe.
#ifndef GPURTC_DRIVER_REVIEW_LAUNCH_REVIEW_H_
#define GPURTC_DRIVER_REVIEW_LAUNCH_REVIEW_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "backends/backend.h"
#include "driver/memory/address_space.h"

namespace gpurtc::driver {

// Among the flags of pinned memory, which is otherwise fine-grained: coherent
// with the host while a kernel runs. It is HIP's hipHostMallocNonCoherent.
inline constexpr uint32_t kCoarseGrained = 0x80000000;

// Device::Load, with a review of the module's launches if one is wanted.
// `memory` must outlive those.
absl::StatusOr<std::shared_ptr<Module>> LoadForReview(
    Device& device, Image image, const AddressSpace& memory);

// Call it for each launch that the device accepts.
void ReviewLaunch(const Module& module, size_t kernel, const LaunchShape& shape,
                  std::span<const std::byte> arguments);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_REVIEW_LAUNCH_REVIEW_H_
