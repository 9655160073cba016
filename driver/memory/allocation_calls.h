// Allocating and freeing on a program's behalf, under the rules of streams and
// captures. Thread-safe.
#ifndef GPURTC_DRIVER_MEMORY_ALLOCATION_CALLS_H_
#define GPURTC_DRIVER_MEMORY_ALLOCATION_CALLS_H_

#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "driver/driver.h"

namespace gpurtc::driver {

// Allocating no bytes gives a null pointer.
absl::StatusOr<void*> Allocate(Driver& driver,
                               const std::shared_ptr<Context>& context,
                               AllocationKind kind, size_t size,
                               uint32_t flags);

struct PitchedSize {
  size_t pitch = 0;
  size_t bytes = 0;
};
// What `height` aligned rows of `width` bytes take.
absl::StatusOr<PitchedSize> SizeOfRows(size_t width, size_t height);

// Waits for all queued work first. `kind` is kDevice, which includes managed
// memory, kPinned or kRegistered.
absl::Status Free(Driver& driver, const void* address, AllocationKind kind);

// These also wait for queued work, which may use what they take away.
absl::Status DestroyArray(Driver& driver, Handle array);
absl::Status DestroyTextureObject(Driver& driver, Handle object);
absl::Status Unmap(Driver& driver, uintptr_t address, size_t size);
absl::Status SetMappingAccess(Driver& driver, uintptr_t address, size_t size,
                              Access access);

absl::Status RegisterHostMemory(Driver& driver,
                                const std::shared_ptr<Context>& context,
                                void* address, size_t size, uint32_t flags);

// In a capture, these two add a node.
absl::StatusOr<void*> AllocateInStream(Driver& driver, const Stream& stream,
                                       Handle pool, size_t size);
absl::Status FreeInStream(Driver& driver, const Stream& stream,
                          const void* address);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_ALLOCATION_CALLS_H_
