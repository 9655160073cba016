// Launching kernels.
#include <algorithm>
#include <span>

#include "translate/calls/arguments.h"
#include "translate/calls/launch_attributes.h"

namespace gpurtc::calls {
namespace {

absl::Status LaunchShaped(
    Call& call, gpurtcFunction function, const LaunchShape& shape,
    gpurtcStream stream, const KernelArguments& arguments,
    std::span<const gpurtcLaunchAttribute> attributes = {}) {
  ASSIGN_OR_RETURN(const driver::Stream target, call.FindStream(stream));
  absl::StatusOr<driver::KernelLaunch> launch =
      DecodeLaunch(call, function, shape, arguments);
  if (!launch.ok()) return driver::FailLaunch(target, launch.status());
  for (const gpurtcLaunchAttribute& attribute : attributes)
    RETURN_IF_ERROR(
        ApplyAttribute(call, attribute.id, &attribute.value, *launch));
  return driver::Launch(call.driver(), target, *launch);
}

LaunchShape ToShape(const unsigned* grid, const unsigned* block,
                    size_t shared_size) {
  return {.grid = {grid[0], grid[1], grid[2]},
          .block = {block[0], block[1], block[2]},
          .dynamic_shared_size =
              static_cast<uint32_t>(std::min<size_t>(shared_size, UINT32_MAX))};
}

// Turns a grid of threads into one of blocks. A block shrinks to fit the grid.
absl::Status DivideIntoBlocks(LaunchShape& shape) {
  for (size_t axis = 0; axis < shape.grid.size(); ++axis) {
    uint32_t& threads = shape.grid[axis];
    uint32_t& block = shape.block[axis];
    block = std::min(block, threads);
    if (block == 0 || threads % block != 0) {
      return MakeError(ErrorKind::kInvalidValue,
                       "%d threads do not make whole blocks of %d.", threads,
                       block);
    }
    threads /= block;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Launch(Call& call, gpurtcFunction function, unsigned grid_x,
                    unsigned grid_y, unsigned grid_z, unsigned block_x,
                    unsigned block_y, unsigned block_z, unsigned shared_size,
                    gpurtcStream stream, void** arguments, void** extra,
                    void* extra_end) {
  return LaunchShaped(call, function,
                      {.grid = {grid_x, grid_y, grid_z},
                       .block = {block_x, block_y, block_z},
                       .dynamic_shared_size = shared_size},
                      stream, {arguments, extra, extra_end});
}

absl::Status LaunchGrid(Call& call, gpurtcFunction function,
                        const unsigned* grid, const unsigned* block,
                        size_t shared_size, gpurtcStream stream,
                        void** arguments, int cooperative) {
  LaunchShape shape = ToShape(grid, block, shared_size);
  shape.cooperative = cooperative != 0;
  return LaunchShaped(call, function, shape, stream, {.values = arguments});
}

absl::Status LaunchBetweenEvents(Call& call, gpurtcFunction function,
                                 const unsigned* grid, const unsigned* block,
                                 int counts_threads, size_t shared_size,
                                 gpurtcStream stream, void** arguments,
                                 void** extra, void* extra_end,
                                 gpurtcEvent start, gpurtcEvent stop) {
  LaunchShape shape = ToShape(grid, block, shared_size);
  if (counts_threads != 0) RETURN_IF_ERROR(DivideIntoBlocks(shape));
  // A bad event must keep the kernel from starting.
  if (stop != nullptr)
    RETURN_IF_ERROR(call.driver().events().Find(FromC(stop)).status());
  if (start != nullptr)
    RETURN_IF_ERROR(EventRecordWithFlags(call, start, stream, 0));
  RETURN_IF_ERROR(LaunchShaped(call, function, shape, stream,
                               {arguments, extra, extra_end}));
  if (stop == nullptr) return absl::OkStatus();
  return EventRecordWithFlags(call, stop, stream, 0);
}

absl::Status LaunchConfigured(Call& call, const gpurtcLaunchConfig* config,
                              gpurtcFunction function, gpurtcStream stream,
                              void** arguments, void** extra, void* extra_end) {
  if (config->attribute_count > 0 && config->attributes == nullptr)
    return NullArgument("attrs");
  return LaunchShaped(call, function,
                      ToShape(config->grid, config->block, config->shared_size),
                      stream, {arguments, extra, extra_end},
                      {config->attributes, config->attribute_count});
}

absl::Status PushConfiguration(Call& call, const unsigned* grid,
                               const unsigned* block, size_t shared_size,
                               void* stream) {
  call.driver().thread().configurations.push_back(
      {ToShape(grid, block, shared_size), stream});
  return absl::OkStatus();
}

absl::Status PopConfiguration(Call& call, unsigned* grid, unsigned* block,
                              size_t* shared_size, void** stream) {
  auto& configurations = call.driver().thread().configurations;
  if (configurations.empty()) {
    *grid = 0;  // The stub ignores the result, so make its launch fail.
    return MakeError(ErrorKind::kInvalidLaunch,
                     "The kernel was called without <<<...>>>.");
  }
  const auto& [shape, target] = configurations.back();
  std::ranges::copy(shape.grid, grid);
  std::ranges::copy(shape.block, block);
  *shared_size = shape.dynamic_shared_size;
  *stream = target;
  configurations.pop_back();
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
