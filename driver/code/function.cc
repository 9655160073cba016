#include "driver/code/function.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <utility>

#include "absl/container/fixed_array.h"
#include "absl/strings/str_join.h"
#include "driver/record/journal.h"
#include "driver/review/launch_review.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

// Argument buffers up to this size are packed on the stack.
constexpr size_t kInlineArgumentSize = 512;
// A multiprocessor hands out shared memory in multiples of this.
constexpr uint64_t kSharedStep = 128;

uint64_t Remainder(uint64_t total, uint64_t used) {
  return total - std::min(total, used);
}

uint64_t RoundUp(uint64_t value, uint64_t step) {
  return (value + step - 1) / step * step;
}

absl::Status CheckDimensions(const char* what,
                             const std::array<uint32_t, 3>& size,
                             const std::array<uint32_t, 3>& limit,
                             const DeviceProfile& device) {
  for (size_t axis = 0; axis < size.size(); ++axis) {
    if (size[axis] == 0 || size[axis] > limit[axis]) {
      return MakeError(ErrorKind::kInvalidLaunch,
                       "The %s's %c size is %d; %s allows 1 to %d.", what,
                       "xyz"[axis], size[axis], device.name, limit[axis]);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckThreadsPerAxis(const LaunchShape& shape,
                                 const DeviceProfile& device) {
  if (device.max_threads_per_axis == 0) return absl::OkStatus();
  for (size_t axis = 0; axis < shape.grid.size(); ++axis) {
    const uint64_t threads = uint64_t{shape.grid[axis]} * shape.block[axis];
    if (threads > device.max_threads_per_axis) {
      return MakeError(ErrorKind::kTooManyThreads,
                       "The launch has %d threads along %c; %s allows %d.",
                       threads, "xyz"[axis], device.name,
                       device.max_threads_per_axis);
    }
  }
  return absl::OkStatus();
}

}  // namespace

uint64_t ReservedSharedSize(const DeviceProfile& device) {
  constexpr uint64_t kMost = 1024;
  return std::min(kMost, device.shared_memory_per_multiprocessor -
                             device.shared_memory_per_block_optin);
}

uint64_t ConstantSize(const Image& image) {
  uint64_t size = 0;
  for (const VariableInfo& variable : image.variables) {
    if (variable.is_constant) size += variable.size;
  }
  return size;
}

Function::Function(std::shared_ptr<Context> context,
                   std::shared_ptr<Module> code, size_t kernel, Handle module)
    : context_(std::move(context)),
      code_(std::move(code)),
      kernel_(kernel),
      info_(code_->image().kernels[kernel]),
      resources_(code_->Resources(kernel)),
      module_(module),
      max_dynamic_shared_size_(Remainder(profile().shared_memory_per_block,
                                         resources_.static_shared_size)) {}

absl::Status Function::SetMaxDynamicSharedSize(int size) {
  const uint64_t most = Remainder(profile().shared_memory_per_block_optin,
                                  resources_.static_shared_size);
  if (size < 0 || std::cmp_greater(size, most)) {
    journal::BlameKernel(code_, kernel_, nullptr);
    return MakeError(ErrorKind::kInvalidValue,
                     "%s asks for %d bytes of dynamic shared memory; beside "
                     "its %d static bytes, %s allows %d.",
                     info_.name, size, resources_.static_shared_size,
                     profile().name, most);
  }
  max_dynamic_shared_size_ = size;
  return absl::OkStatus();
}

absl::Status Function::SetSharedCarveout(int percent) {
  if (percent < -1 || percent > 100) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A carve-out of %d is neither -1 nor a percentage.",
                     percent);
  }
  shared_carveout_ = percent;
  return absl::OkStatus();
}

bool Function::FitsReportedGrid(const LaunchShape& shape) const {
  return std::ranges::equal(shape.grid, profile().max_grid_dim,
                            std::ranges::less_equal());
}

absl::Status Function::RefuseGrid(const LaunchShape& shape) const {
  journal::BlameKernel(code_, kernel_, &shape);
  return CheckDimensions("grid", shape.grid, profile().max_grid_dim, profile());
}

absl::Status Function::CheckShape(const LaunchShape& shape) const {
  const DeviceProfile& device = profile();
  RETURN_IF_ERROR(CheckThreadsPerAxis(shape, device));
  RETURN_IF_ERROR(
      CheckDimensions("grid", shape.grid, device.max_runtime_grid_dim, device));
  RETURN_IF_ERROR(
      CheckDimensions("block", shape.block, device.max_block_dim, device));
  const uint64_t threads =
      uint64_t{shape.block[0]} * shape.block[1] * shape.block[2];
  if (threads > device.max_threads_per_block) {
    return MakeError(ErrorKind::kInvalidLaunch,
                     "The block has %d threads; %s allows %d.", threads,
                     device.name, device.max_threads_per_block);
  }
  if (threads > resources_.max_threads_per_block) {
    return MakeError(ErrorKind::kLaunchBoundExceeded,
                     "The block has %d threads; %s is bounded at %d.", threads,
                     info_.name, resources_.max_threads_per_block);
  }
  if (shape.dynamic_shared_size > max_dynamic_shared_size()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The launch asks for %d bytes of dynamic shared memory; "
                     "%s may use %d on %s.",
                     shape.dynamic_shared_size, info_.name,
                     max_dynamic_shared_size(), device.name);
  }
  if (info_.required_block[0] != 0 && shape.block != info_.required_block) {
    return MakeError(ErrorKind::kInvalidLaunch,
                     "%s requires blocks of %s threads.", info_.name,
                     absl::StrJoin(info_.required_block, " by "));
  }
  if (shape.cooperative) RETURN_IF_ERROR(CheckCooperation(shape));
  return code_->CheckLaunch(kernel_, shape);
}

uint64_t Function::ResidentBlocksOfDevice(const LaunchShape& shape) const {
  const uint32_t threads = shape.block[0] * shape.block[1] * shape.block[2];
  return uint64_t{profile().multiprocessors} *
         ResidentBlocks(threads, shape.dynamic_shared_size);
}

absl::Status Function::CheckCooperation(const LaunchShape& shape) const {
  const uint64_t most = ResidentBlocksOfDevice(shape);
  if (uint64_t{shape.grid[0]} * shape.grid[1] <= most / shape.grid[2])
    return absl::OkStatus();
  return MakeError(ErrorKind::kCooperativeLaunchTooLarge,
                   "A cooperative grid must be resident all at once, and %s "
                   "holds %d such blocks of %s.",
                   profile().name, most, info_.name);
}

absl::Status Function::Launch(const Stream& stream, const LaunchShape& shape,
                              const void* const* values) const {
  absl::FixedArray<std::byte, kInlineArgumentSize> packed(info_.ParameterSize(),
                                                          std::byte{0});
  for (size_t i = 0; i < info_.parameters.size(); ++i) {
    if (values == nullptr || values[i] == nullptr) {
      return MakeError(ErrorKind::kInvalidValue,
                       "%s takes %d arguments, but argument %d is missing.",
                       info_.name, info_.parameters.size(), i);
    }
    const auto [offset, size] = info_.parameters[i];
    std::memcpy(packed.data() + offset, values[i], size);
  }
  return LaunchPacked(stream, shape, {packed.data(), packed.size()});
}

absl::Status Function::LaunchPacked(
    const Stream& stream, const LaunchShape& shape,
    std::span<const std::byte> arguments) const {
  if (stream.context() != context_) {
    return MakeError(ErrorKind::kInvalidHandle,
                     "%s was loaded in another context than the stream's.",
                     info_.name);
  }
  if (arguments.size() < info_.ParameterSize()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The argument buffer has %d bytes; %s takes %d.",
                     arguments.size(), info_.name, info_.ParameterSize());
  }
  if (absl::Status refusal = CheckShape(shape); !refusal.ok()) {
    journal::BlameKernel(code_, kernel_, &shape);
    return refusal;
  }
  ReviewLaunch(*code_, kernel_, shape, arguments);
  ASSIGN_OR_RETURN(Queue* const queue, stream.Next());
  LaunchShape queued = shape;
  queued.resident_blocks = std::max<uint64_t>(1, ResidentBlocksOfDevice(shape));
  return queue->Launch(code_, kernel_, queued,
                       arguments.first(info_.ParameterSize()));
}

uint32_t Function::LargestBlock() const {
  const uint32_t bound =
      info_.launch_bound == 0 ? profile().default_launch_bound : 0;
  return std::min(resources_.max_threads_per_block,
                  bound != 0 ? bound : UINT32_MAX);
}

uint32_t Function::ResidentBlocks(uint32_t threads,
                                  size_t dynamic_shared_size) const {
  if (threads == 0 || threads > resources_.max_threads_per_block ||
      dynamic_shared_size > max_dynamic_shared_size()) {
    return 0;
  }
  const DeviceProfile& device = profile();
  const uint64_t lanes = RoundUp(threads, device.warp_size);
  const uint64_t shared =
      RoundUp(resources_.static_shared_size + dynamic_shared_size +
                  ReservedSharedSize(device),
              kSharedStep);
  const auto fit = [](uint64_t available, uint64_t needed) -> uint64_t {
    return needed == 0 ? UINT64_MAX : available / needed;
  };
  return std::min(
      {uint64_t{device.max_blocks_per_multiprocessor},
       fit(device.max_threads_per_multiprocessor, lanes),
       fit(device.registers_per_block, lanes * resources_.registers_per_thread),
       fit(device.shared_memory_per_multiprocessor, shared)});
}

absl::StatusOr<size_t> Function::SpareSharedSize(uint32_t blocks,
                                                 uint32_t threads) const {
  if (blocks == 0 || blocks > ResidentBlocks(threads, 0)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A multiprocessor cannot hold %d blocks of %d threads.",
                     blocks, threads);
  }
  // Like NVIDIA's driver, this leaves the reserved bytes out of account.
  const uint64_t share = profile().shared_memory_per_multiprocessor / blocks /
                         kSharedStep * kSharedStep;
  return std::min<uint64_t>(Remainder(share, resources_.static_shared_size),
                            max_dynamic_shared_size());
}

BlockSuggestion Function::SuggestBlock(
    uint32_t max_threads,
    absl::FunctionRef<size_t(uint32_t threads)> dynamic_shared_size) const {
  const uint32_t most = std::min(max_threads, LargestBlock());
  const uint32_t warp = profile().warp_size;
  BlockSuggestion best;
  for (uint32_t size = RoundUp(most, warp); size > 0; size -= warp) {
    const uint32_t threads = std::min(size, most);
    const uint32_t blocks =
        ResidentBlocks(threads, dynamic_shared_size(threads));
    if (blocks * threads > best.blocks * best.threads_per_block) {
      best = {.threads_per_block = threads, .blocks = blocks};
    }
  }
  best.blocks *= profile().multiprocessors;
  return best;
}

}  // namespace gpurtc::driver
