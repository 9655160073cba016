#include "translate/calls/launch_attributes.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "absl/functional/function_ref.h"
#include "driver/device_constants.h"
#include "driver/graph/node_builder.h"

namespace gpurtc::calls {
namespace {

using Value = driver::LaunchAttributes::mapped_type;
using Cluster = std::array<uint32_t, 3>;

// The bytes of the vendor's union that an attribute uses.
absl::StatusOr<size_t> ValueSize(int attribute) {
  if (attribute < 0 || attribute > GPURTC_LAUNCH_LAST ||
      attribute == GPURTC_LAUNCH_SYNCHRONIZATION_POLICY) {
    return MakeError(ErrorKind::kInvalidValue,
                     "%d is not an attribute of launches.", attribute);
  }
  switch (attribute) {
    case GPURTC_LAUNCH_ACCESS_POLICY_WINDOW:
      return sizeof(Value);
    case GPURTC_LAUNCH_CLUSTER_DIMENSION:
    case GPURTC_LAUNCH_PREFERRED_CLUSTER_DIMENSION:
      return sizeof(Cluster);
    case GPURTC_LAUNCH_MEM_SYNC_DOMAIN_MAP:
      return 2;
    default:
      return sizeof(int);
  }
}

absl::Status CheckIsOfNodes(int attribute) {
  constexpr int kIgnore = 0;
  constexpr int kStreamSerialization = 6;
  switch (attribute) {
    case kIgnore:
    case kStreamSerialization:
    case GPURTC_LAUNCH_PROGRAMMATIC_EVENT:
    case GPURTC_LAUNCH_PREFERRED_CLUSTER_DIMENSION:
    case GPURTC_LAUNCH_COMPLETION_EVENT:
      return MakeError(ErrorKind::kInvalidValue,
                       "%d is not an attribute of kernel nodes.", attribute);
    default:
      return absl::OkStatus();
  }
}

absl::StatusOr<std::shared_ptr<const driver::NodeWork>> KernelWork(
    const Call& call, gpurtcNode node) {
  ASSIGN_OR_RETURN(auto work, call.driver().graphs().WorkOf(FromC(node)));
  if (work->As<driver::KernelNode>() != nullptr) return work;
  return MakeError(ErrorKind::kInvalidValue, "The node is not a kernel.");
}

// Builds the node again, so that its launch is checked with the change.
absl::Status ChangeLaunch(
    Call& call, gpurtcNode node,
    absl::FunctionRef<absl::Status(driver::KernelLaunch&)> change) {
  ASSIGN_OR_RETURN(const auto graph,
                   call.driver().graphs().OwnerOf(FromC(node)));
  ASSIGN_OR_RETURN(const auto work, KernelWork(call, node));
  const auto& kernel = *work->As<driver::KernelNode>();
  driver::KernelLaunch launch = {
      .kernel = {kernel.library_kernel != 0 ? kernel.library_kernel
                                            : kernel.function,
                 /*may_be_host_address=*/true},
      .shape = kernel.shape,
      .values = const_cast<void**>(kernel.values.data()),
      .attributes = kernel.attributes};
  RETURN_IF_ERROR(change(launch));
  return driver::ChangeNode(call.driver(), *graph, FromC(node), launch);
}

}  // namespace

absl::Status ApplyAttribute(Call& call, int attribute, const void* value,
                            driver::KernelLaunch& launch) {
  ASSIGN_OR_RETURN(const size_t size, ValueSize(attribute));
  Cluster numbers = {};
  std::memcpy(numbers.data(), value, std::min(size, sizeof numbers));
  switch (attribute) {
    case GPURTC_LAUNCH_COOPERATIVE:
      launch.shape.cooperative = numbers[0] != 0;
      return absl::OkStatus();
    case GPURTC_LAUNCH_CLUSTER_DIMENSION:
      if (std::ranges::max(numbers) <= 1) break;
      return RefuseValue(call, "a cluster of more than one block");
    case GPURTC_LAUNCH_PROGRAMMATIC_EVENT:
      return RefuseValue(call, "a programmatic event");
    case GPURTC_LAUNCH_COMPLETION_EVENT:
      return RefuseValue(call, "a launch completion event");
    case GPURTC_LAUNCH_DEVICE_UPDATABLE:
      if (numbers[0] == 0) break;
      return RefuseValue(call, "a device-updatable kernel node");
    case GPURTC_LAUNCH_PRIORITY:
      numbers[0] =
          std::clamp(static_cast<int>(numbers[0]), driver::kGreatestPriority,
                     driver::kLeastPriority);
      value = numbers.data();
      break;
    default:  // The rest are hints about caches and scheduling.
      break;
  }
  std::memcpy(launch.attributes[attribute].data(), value, size);
  return absl::OkStatus();
}

void TakeAttributes(const driver::KernelNode& node,
                    driver::KernelLaunch& launch) {
  launch.attributes = node.attributes;
  launch.shape.cooperative = node.shape.cooperative;
}

absl::Status NodeGetAttribute(Call& call, gpurtcNode node, int attribute,
                              void* value) {
  RETURN_IF_ERROR(CheckIsOfNodes(attribute));
  ASSIGN_OR_RETURN(const size_t size, ValueSize(attribute));
  ASSIGN_OR_RETURN(const auto work, KernelWork(call, node));
  const auto& kernel = *work->As<driver::KernelNode>();
  const auto found = kernel.attributes.find(attribute);
  Value stored = found != kernel.attributes.end() ? found->second : Value();
  if (attribute == GPURTC_LAUNCH_COOPERATIVE)
    stored[0] = static_cast<std::byte>(kernel.shape.cooperative);
  std::memcpy(value, stored.data(), size);
  return absl::OkStatus();
}

absl::Status NodeSetAttribute(Call& call, gpurtcNode node, int attribute,
                              const void* value) {
  RETURN_IF_ERROR(CheckIsOfNodes(attribute));
  return ChangeLaunch(call, node, [&](driver::KernelLaunch& launch) {
    return ApplyAttribute(call, attribute, value, launch);
  });
}

absl::Status NodeCopyAttributes(Call& call, gpurtcNode to, gpurtcNode from) {
  ASSIGN_OR_RETURN(const auto source, KernelWork(call, from));
  return ChangeLaunch(call, to, [&](driver::KernelLaunch& launch) {
    TakeAttributes(*source->As<driver::KernelNode>(), launch);
    return absl::OkStatus();
  });
}

}  // namespace gpurtc::calls
