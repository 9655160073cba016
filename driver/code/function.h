// A kernel in one context: its limits, its occupancy and its launch.
#ifndef GPURTC_DRIVER_CODE_FUNCTION_H_
#define GPURTC_DRIVER_CODE_FUNCTION_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "driver/context.h"
#include "driver/stream.h"

namespace gpurtc::driver {

// What a multiprocessor keeps for itself beside each block's shared memory.
uint64_t ReservedSharedSize(const DeviceProfile& device);

// The bytes of all of the image's __constant__ variables.
uint64_t ConstantSize(const Image& image);

struct BlockSuggestion {
  uint32_t threads_per_block = 0;
  uint32_t blocks = 0;  // Enough to fill the device.
};

// Thread-safe.
class Function {
 public:
  Function(std::shared_ptr<Context> context, std::shared_ptr<Module> code,
           size_t kernel, Handle module);

  const Context& context() const { return *context_; }
  const Image& image() const { return code_->image(); }
  const KernelInfo& info() const { return info_; }
  const KernelResources& resources() const { return resources_; }
  Handle module() const { return module_; }

  uint32_t max_dynamic_shared_size() const { return max_dynamic_shared_size_; }
  absl::Status SetMaxDynamicSharedSize(int size);
  // The preferred share of the cache, in percent; -1 for no preference.
  int shared_carveout() const { return shared_carveout_; }
  absl::Status SetSharedCarveout(int percent);

  // The device may report a smaller grid than the two calls below take.
  bool FitsReportedGrid(const LaunchShape& shape) const;
  // The error for a grid that does not.
  absl::Status RefuseGrid(const LaunchShape& shape) const;

  // `values` points to each parameter's value.
  absl::Status Launch(const Stream& stream, const LaunchShape& shape,
                      const void* const* values) const;
  // `arguments` is laid out as info() says.
  absl::Status LaunchPacked(const Stream& stream, const LaunchShape& shape,
                            std::span<const std::byte> arguments) const;

  // The most threads to a block that the device takes without a warning.
  uint32_t LargestBlock() const;
  // How many such blocks one multiprocessor holds at once; 0 if none can run.
  uint32_t ResidentBlocks(uint32_t threads, size_t dynamic_shared_size) const;
  // The most dynamic shared memory that each of `blocks` resident blocks gets.
  absl::StatusOr<size_t> SpareSharedSize(uint32_t blocks,
                                         uint32_t threads) const;
  // The largest block, up to `max_threads`, that keeps the most threads
  // resident.
  BlockSuggestion SuggestBlock(
      uint32_t max_threads,
      absl::FunctionRef<size_t(uint32_t threads)> dynamic_shared_size) const;

 private:
  const DeviceProfile& profile() const { return context_->device().profile(); }
  absl::Status CheckShape(const LaunchShape& shape) const;
  absl::Status CheckCooperation(const LaunchShape& shape) const;
  // How many such blocks the whole device holds at once. The block must be
  // within the device's limits.
  uint64_t ResidentBlocksOfDevice(const LaunchShape& shape) const;

  const std::shared_ptr<Context> context_;
  const std::shared_ptr<Module> code_;
  const size_t kernel_;
  const KernelInfo& info_;
  const KernelResources resources_;
  const Handle module_;
  std::atomic<uint32_t> max_dynamic_shared_size_;
  std::atomic<int> shared_carveout_ = -1;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CODE_FUNCTION_H_
