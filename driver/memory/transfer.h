// Copies and fills, checked against the allocations that they touch.
#ifndef GPURTC_DRIVER_MEMORY_TRANSFER_H_
#define GPURTC_DRIVER_MEMORY_TRANSFER_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "absl/status/status.h"
#include "driver/memory/address_space.h"
#include "driver/memory/regions.h"
#include "driver/memory/textures.h"
#include "driver/stream.h"

namespace gpurtc::driver {

enum class Completion : uint8_t {
  // On return, the host can see the result. A transfer within device memory may
  // still be running.
  kVisible,
  // On return, the transfer has finished with any pageable host memory.
  kQueued,
};

absl::Status Copy(const AddressSpace& memory, const Stream& stream, Rows to,
                  Rows from, Extent extent, Completion completion);

absl::Status Copy(const AddressSpace& memory, const Textures& textures,
                  const Stream& stream, const BoxCopy& copy,
                  Completion completion);

// The `size` bytes at `offset` in a variable's or an array's memory.
absl::StatusOr<std::byte*> AddressWithin(std::span<std::byte> memory,
                                         size_t offset, size_t size);

// Writes the low `element_size` bytes of `value` to each element.
absl::Status Fill(const AddressSpace& memory, const Stream& stream, Rows to,
                  uint32_t value, size_t element_size, Extent extent,
                  Completion completion);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_TRANSFER_H_
