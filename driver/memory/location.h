// Where memory lies, and who may use it.
#ifndef GPURTC_DRIVER_MEMORY_LOCATION_H_
#define GPURTC_DRIVER_MEMORY_LOCATION_H_

#include <compare>
#include <cstdint>

namespace gpurtc::driver {

enum class LocationType : uint8_t {
  kNone,
  kDevice,
  kHost,
  kHostNuma,
  kHostNumaCurrent
};

// `id` is a device's ordinal or a NUMA node's number. The host has one node.
struct Location {
  auto operator<=>(const Location&) const = default;

  LocationType type = LocationType::kNone;
  int id = 0;
};

// Each level includes those before it.
enum class Access : uint8_t { kNone, kRead, kReadWrite };

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_LOCATION_H_
