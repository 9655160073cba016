// Advice about managed memory. The memory never moves, so advice is only
// checked and kept. Thread-safe.
#ifndef GPURTC_DRIVER_MEMORY_MANAGED_MEMORY_H_
#define GPURTC_DRIVER_MEMORY_MANAGED_MEMORY_H_

#include <cstddef>

#include "absl/status/statusor.h"
#include "driver/memory/address_space.h"
#include "driver/memory/location.h"
#include "driver/memory/range_hints.h"

namespace gpurtc::driver {

constexpr bool NeedsLocation(Advice advice) {
  return advice == Advice::kSetPreferredLocation ||
         advice == Advice::kSetAccessedBy || advice == Advice::kUnsetAccessedBy;
}

// A location that is a device must exist. Each range must lie in one managed
// allocation.
absl::Status Advise(const AddressSpace& memory, const void* address,
                    size_t size, Advice advice, Location location);
absl::Status Prefetch(const AddressSpace& memory, const void* address,
                      size_t size, Location location);
// What holds for every page of the range.
absl::StatusOr<Hints> HintsFor(const AddressSpace& memory, const void* address,
                               size_t size);

// Only a whole allocation can be attached to a stream. A `size` of 0 means all
// of it.
absl::Status CheckAttachable(const AddressSpace& memory, const void* address,
                             size_t size);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_MANAGED_MEMORY_H_
