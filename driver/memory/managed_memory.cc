#include "driver/memory/managed_memory.h"

#include <optional>
#include <utility>

#include "support/error.h"

namespace gpurtc::driver {
namespace {

absl::StatusOr<Allocation> FindManaged(const AddressSpace& memory,
                                       const void* address, size_t size) {
  std::optional<Allocation> found = memory.Find(address);
  if (found && found->kind == AllocationKind::kManaged && size > 0 &&
      size <= found->BytesFrom(address))
    return *std::move(found);
  return MakeError(ErrorKind::kInvalidValue,
                   "The %d bytes at %p are not managed memory.", size, address);
}

// Gives each location one spelling, so that they can be compared.
absl::StatusOr<Location> Canonical(Location location) {
  switch (location.type) {
    case LocationType::kDevice:
      return location;
    case LocationType::kHost:
      return Location{LocationType::kHost};
    case LocationType::kHostNuma:
    case LocationType::kHostNumaCurrent:
      return Location{LocationType::kHostNuma};
    case LocationType::kNone:
      break;
  }
  return MakeError(ErrorKind::kInvalidValue,
                   "The location is neither a device nor the host.");
}

}  // namespace

absl::Status Advise(const AddressSpace& memory, const void* address,
                    size_t size, Advice advice, Location location) {
  if (NeedsLocation(advice)) {
    ASSIGN_OR_RETURN(location, Canonical(location));
  }
  ASSIGN_OR_RETURN(const Allocation found, FindManaged(memory, address, size));
  found.hints->Change(address, size, [&](Hints& hints) {
    switch (advice) {
      case Advice::kSetReadMostly:
      case Advice::kUnsetReadMostly:
        hints.read_mostly = advice == Advice::kSetReadMostly;
        break;
      case Advice::kSetPreferredLocation:
        hints.preferred = location;
        break;
      case Advice::kUnsetPreferredLocation:
        hints.preferred = {};
        break;
      case Advice::kSetAccessedBy:
        hints.accessed_by.insert(location);
        break;
      case Advice::kUnsetAccessedBy:
        hints.accessed_by.erase(location);
        break;
      case Advice::kSetCoarseGrain:
        hints.grain = Grain::kCoarse;
        break;
      case Advice::kUnsetCoarseGrain:
        hints.grain = Grain::kFine;
        break;
    }
  });
  return absl::OkStatus();
}

absl::Status Prefetch(const AddressSpace& memory, const void* address,
                      size_t size, Location location) {
  ASSIGN_OR_RETURN(location, Canonical(location));
  ASSIGN_OR_RETURN(const Allocation found, FindManaged(memory, address, size));
  found.hints->Change(address, size,
                      [&](Hints& hints) { hints.prefetched = location; });
  return absl::OkStatus();
}

absl::StatusOr<Hints> HintsFor(const AddressSpace& memory, const void* address,
                               size_t size) {
  ASSIGN_OR_RETURN(const Allocation found, FindManaged(memory, address, size));
  return found.hints->Common(address, size);
}

absl::Status CheckAttachable(const AddressSpace& memory, const void* address,
                             size_t size) {
  ASSIGN_OR_RETURN(const Allocation found, FindManaged(memory, address, 1));
  if (address == found.base && (size == 0 || size == found.size))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "Only a whole allocation can be attached.");
}

}  // namespace gpurtc::driver
