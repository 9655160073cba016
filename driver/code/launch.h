// A launch as a program asks for it. Thread-safe.
#ifndef GPURTC_DRIVER_CODE_LAUNCH_H_
#define GPURTC_DRIVER_CODE_LAUNCH_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "absl/status/statusor.h"
#include "driver/driver.h"

namespace gpurtc::driver {

// A function's handle, a library's kernel, or a single-source program's kernel.
struct KernelName {
  Handle handle = 0;
  bool may_be_host_address = false;
};

// The kernel's function in `context`, which may be null unless the name is a
// host address.
absl::StatusOr<std::shared_ptr<Function>> FindFunction(
    Driver& driver, KernelName kernel, const std::shared_ptr<Context>& context);

struct KernelLaunch {
  KernelName kernel;
  LaunchShape shape;
  // The arguments are either a pointer to each value, or one packed buffer.
  void** values = nullptr;
  std::optional<std::span<const std::byte>> packed{};
  bool packed_may_be_padded = true;
  LaunchAttributes attributes{};
};

// Queues the kernel, or adds its node to the graph that `stream` is building.
absl::Status Launch(Driver& driver, const Stream& stream,
                    const KernelLaunch& launch);

// A launch that fails for any reason invalidates its stream's capture. Returns
// `error`.
absl::Status FailLaunch(const Stream& stream, absl::Status error);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CODE_LAUNCH_H_
