// The parts of memory that copies and fills read and write.
#ifndef GPURTC_DRIVER_MEMORY_REGIONS_H_
#define GPURTC_DRIVER_MEMORY_REGIONS_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "driver/handle_table.h"

namespace gpurtc::driver {

// One side of a transfer: rows that start `pitch` bytes apart.
struct Rows {
  const void* address = nullptr;
  size_t pitch = 0;
  // Otherwise it may be the program's own memory too.
  bool must_be_allocated = false;
  size_t slice_pitch = 0;  // Between the first rows of two slices.
};

struct Extent {
  size_t width = 0;  // In bytes for a copy, in elements for a fill.
  size_t height = 1;
  size_t depth = 1;
};

enum class CopyDirection : uint8_t {
  kHostToHost,
  kToDevice,
  kToHost,
  kDeviceToDevice,
  kAny
};

constexpr bool ReadsDevice(CopyDirection direction) {
  return direction == CopyDirection::kToHost ||
         direction == CopyDirection::kDeviceToDevice;
}
constexpr bool WritesDevice(CopyDirection direction) {
  return direction == CopyDirection::kToDevice ||
         direction == CopyDirection::kDeviceToDevice;
}

// A copy between addresses.
struct RowCopy {
  Rows to;
  Rows from;
  Extent extent;
};

// kUnified is an address that may be either the host's or the device's.
enum class MemoryType : uint8_t { kHost, kDevice, kArray, kUnified };

// One side of a BoxCopy: a position in pitched memory or in an array.
struct BoxSide {
  MemoryType type = MemoryType::kUnified;
  void* address = nullptr;
  Handle array = 0;
  size_t x = 0;  // In bytes.
  size_t y = 0;
  size_t z = 0;
  size_t pitch = 0;
  size_t rows_per_slice = 0;
  std::optional<size_t> stated_width{};  // Only reported back.
};

// The most general copy, as the program described it.
struct BoxCopy {
  BoxSide to;
  BoxSide from;
  Extent extent;
  std::optional<CopyDirection> stated_direction{};  // Only reported back.
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_REGIONS_H_
