// Decodes and encodes the arguments that both a direct call and a graph's node
// take.
#ifndef GPURTC_TRANSLATE_CALLS_ARGUMENTS_H_
#define GPURTC_TRANSLATE_CALLS_ARGUMENTS_H_

#include <cstddef>
#include <span>
#include <vector>

#include "driver/code/launch.h"
#include "driver/memory/location.h"
#include "driver/memory/regions.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {

absl::StatusOr<std::vector<driver::Handle>> DecodeDependencies(
    const gpurtcNode* nodes, size_t count);

// Only the second fails for a device that does not exist.
absl::StatusOr<driver::Location> DecodeLocation(gpurtcLocation location);
absl::StatusOr<driver::Location> DecodeExistingLocation(
    const Call& call, gpurtcLocation location);
// Whether a gpurtcAllocationType is managed, rather than pinned.
absl::StatusOr<bool> DecodeIsManaged(int allocation_type);

struct KernelArguments {
  void** values = nullptr;
  // Pairs of a gpurtcLaunchKey and a value, up to a key of `extra_end`.
  void** extra = nullptr;
  const void* extra_end = nullptr;
};
absl::StatusOr<driver::KernelLaunch> DecodeLaunch(
    const Call& call, gpurtcFunction function, const LaunchShape& shape,
    const KernelArguments& arguments);

driver::RowCopy ToRowCopy(driver::Rows to, driver::Rows from,
                          driver::Extent extent,
                          driver::CopyDirection direction);
// For a call whose name says which side is on the device: `natural` is its
// direction when the other side is on the host.
absl::StatusOr<driver::CopyDirection> DecodeSideDirection(const Call& call,
                                                          int natural,
                                                          int direction);
// Between `memory`, at `offset`, and `other`.
absl::StatusOr<driver::RowCopy> DecodeCopyWithin(const Call& call,
                                                 std::span<std::byte> memory,
                                                 size_t offset, void* other,
                                                 size_t size, int natural,
                                                 int direction);
absl::StatusOr<driver::RowCopy> DecodeCopy(const Call& call,
                                           const gpurtcSymbolCopy& copy);

// The drivers' form of a copy is a box, and the runtimes' is a volume.
absl::StatusOr<driver::BoxCopy> DecodeCopy(const gpurtcBoxCopy& copy);
absl::StatusOr<driver::BoxCopy> DecodeCopy(const Call& call,
                                           const gpurtcVolumeCopy& copy);
gpurtcBoxCopy EncodeBox(const driver::BoxCopy& copy);
absl::StatusOr<gpurtcVolumeCopy> EncodeVolume(const Call& call,
                                              const driver::BoxCopy& copy);

}  // namespace gpurtc::calls

#endif  // GPURTC_TRANSLATE_CALLS_ARGUMENTS_H_
