#include "driver/code/launch.h"

#include <cstring>
#include <utility>
#include <vector>

#include "driver/warn_once.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

absl::Status LaunchPacked(const Function& function, const Stream& stream,
                          const LaunchShape& shape,
                          const KernelLaunch& launch) {
  const std::span<const std::byte> packed = *launch.packed;
  const KernelInfo& kernel = function.info();
  if (launch.values != nullptr) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The arguments are given both singly and packed.");
  }
  if (!launch.packed_may_be_padded && packed.size() > kernel.ParameterSize()) {
    return MakeError(ErrorKind::kLaunchOutOfResources,
                     "The argument buffer has %d bytes; %s takes %d, with no "
                     "padding after the last.",
                     packed.size(), kernel.name, kernel.ParameterSize());
  }
  if (packed.empty() || packed.size() >= kernel.ParameterSize())
    return function.LaunchPacked(stream, shape, packed);
  // Real drivers launch with whatever the missing bytes happen to be.
  WarnOnce(absl::StrFormat(
      "The argument buffer has %d bytes, but %s takes %d; the rest are zero.",
      packed.size(), kernel.name, kernel.ParameterSize()));
  std::vector<std::byte> whole(packed.begin(), packed.end());
  whole.resize(kernel.ParameterSize());
  return function.LaunchPacked(stream, shape, whole);
}

absl::StatusOr<KernelNode> ToNode(Driver& driver,
                                  const std::shared_ptr<Context>& context,
                                  const KernelInfo& kernel,
                                  const LaunchShape& shape,
                                  const KernelLaunch& launch) {
  KernelNode node = {.name = kernel.name,
                     .function = launch.kernel.handle,
                     .context = context->handle(),
                     .shape = shape};
  if (driver.libraries().IsKernel(node.function)) {
    node.library_kernel = node.function;
    ASSIGN_OR_RETURN(node.function, driver.libraries().FunctionIn(
                                        context, node.library_kernel));
  }
  if (launch.packed.has_value())
    node.arguments.assign(launch.packed->begin(), launch.packed->end());
  node.arguments.resize(kernel.ParameterSize());
  for (const auto& [offset, size] : kernel.parameters) {
    std::byte* const value = node.arguments.data() + offset;
    if (launch.values != nullptr)
      std::memcpy(value, launch.values[node.values.size()], size);
    node.values.push_back(value);
  }
  return node;
}

// As by cuLaunchKernel, for which a device may allow a smaller grid than for
// <<<...>>> and graphs.
bool IsModuleLaunch(Driver& driver, const Stream& stream, KernelName kernel) {
  return !stream.BuildsGraph() &&
         (driver.modules().functions().FindOrNull(kernel.handle) != nullptr ||
          driver.libraries().IsKernel(kernel.handle));
}

absl::Status Submit(Driver& driver, const Stream& stream,
                    const KernelLaunch& launch) {
  ASSIGN_OR_RETURN(const auto function,
                   FindFunction(driver, launch.kernel, stream.context()));
  const KernelInfo& kernel = function->info();
  LaunchShape shape = launch.shape;
  // If the kernel requires a block size, a block of one thread means that size.
  if (kernel.required_block[0] != 0 && shape.block == LaunchShape().block)
    shape.block = kernel.required_block;
  if (!function->FitsReportedGrid(shape) &&
      IsModuleLaunch(driver, stream, launch.kernel))
    return function->RefuseGrid(shape);
  RETURN_IF_ERROR(launch.packed.has_value()
                      ? LaunchPacked(*function, stream, shape, launch)
                      : function->Launch(stream, shape, launch.values));
  if (NodeWork* const work = stream.last_node()) {
    ASSIGN_OR_RETURN(KernelNode node,
                     ToNode(driver, stream.context(), kernel, shape, launch));
    node.attributes = launch.attributes;
    work->SetParameters(std::move(node));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::shared_ptr<Function>> FindFunction(
    Driver& driver, KernelName kernel,
    const std::shared_ptr<Context>& context) {
  const HandleTable<Function>& functions = driver.modules().functions();
  Handle handle = kernel.handle;
  if (auto found = functions.FindOrNull(handle)) return found;
  if (driver.libraries().IsKernel(handle)) {
    // A library's kernel can be asked about before any context is current.
    ASSIGN_OR_RETURN(const auto owner,
                     context != nullptr ? context : driver.ActivatePrimary(0));
    RETURN_IF_ERROR(owner->Check());
    ASSIGN_OR_RETURN(handle, driver.libraries().FunctionIn(owner, handle));
  } else if (kernel.may_be_host_address) {
    const auto* const address = reinterpret_cast<const void*>(handle);
    if (address == nullptr)
      return MakeError(ErrorKind::kInvalidFunction, "The kernel is null.");
    ASSIGN_OR_RETURN(handle,
                     driver.host_symbols().FunctionIn(context, address));
    if (handle == 0)
      return MakeError(ErrorKind::kInvalidHandle, "%p is not a kernel.",
                       address);
  }
  return functions.Find(handle);
}

absl::Status Launch(Driver& driver, const Stream& stream,
                    const KernelLaunch& launch) {
  if (absl::Status submitted = Submit(driver, stream, launch); !submitted.ok())
    return FailLaunch(stream, std::move(submitted));
  if (driver.LaunchesBlock() && !stream.BuildsGraph())
    return stream.Synchronize();
  return absl::OkStatus();
}

absl::Status FailLaunch(const Stream& stream, absl::Status error) {
  if (stream.Capture().has_value())
    stream.ForbidCapture("A launch failed.").IgnoreError();
  return error;
}

}  // namespace gpurtc::driver
