#include "driver/memory/allocation_calls.h"

#include <optional>
#include <utility>

#include "driver/graph/graph_memory.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

// Removes an allocation from the program's use. The result's storage must be
// kept while queued work may use the memory.
absl::StatusOr<Allocation> RemoveForStream(AddressSpace& memory,
                                           const void* address) {
  if (std::optional<Allocation> known = memory.Find(address)) {
    if (!known->of_graph.expired()) {
      ASSIGN_OR_RETURN(known->storage, FreeGraphAllocation(*known, address));
      known->capacity = 0;  // Its graph's node keeps the memory.
      return *std::move(known);
    }
    if (known->FreedAs() == AllocationKind::kManaged) {
      return MakeError(ErrorKind::kNotSupported,
                       "Managed memory cannot be freed in a stream.");
    }
  }
  if (auto removed = memory.Remove(address, {AllocationKind::kDevice}))
    return *std::move(removed);
  return MakeError(ErrorKind::kInvalidValue,
                   "%p is not the start of live device memory.", address);
}

}  // namespace

absl::StatusOr<void*> Allocate(Driver& driver,
                               const std::shared_ptr<Context>& context,
                               AllocationKind kind, size_t size,
                               uint32_t flags) {
  if (size == 0) return nullptr;
  RETURN_IF_ERROR(driver.ForbidCapture(*context));
  return driver.memory().Allocate(context, kind, size, flags);
}

absl::StatusOr<PitchedSize> SizeOfRows(size_t width, size_t height) {
  PitchedSize size;
  if (__builtin_add_overflow(width, -width % kPitchAlignment, &size.pitch) ||
      __builtin_mul_overflow(size.pitch, height, &size.bytes)) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "%d rows of %d bytes overflow the address space.", height,
                     width);
  }
  return size;
}

absl::Status Free(Driver& driver, const void* address, AllocationKind kind) {
  AddressSpace& memory = driver.memory();
  const bool frees_device_memory = kind == AllocationKind::kDevice;
  if (const std::optional<Allocation> allocation = memory.Find(address)) {
    RETURN_IF_ERROR(driver.ForbidCapture(*allocation->context));
    driver.Drain();
    RETURN_IF_ERROR(allocation->context->Check());
    if (frees_device_memory && !allocation->of_graph.expired())
      return FreeGraphAllocation(*allocation, address).status();
  }
  if (frees_device_memory
          ? memory.Remove(address, {kind, AllocationKind::kManaged})
          : memory.Remove(address, {kind}))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "%p is not the start of a live allocation of the kind that "
                   "this call frees.",
                   address);
}

absl::Status DestroyArray(Driver& driver, Handle array) {
  driver.Drain();
  return driver.textures().DestroyArray(array);
}

absl::Status DestroyTextureObject(Driver& driver, Handle object) {
  driver.Drain();
  return driver.textures().DestroyObject(object);
}

absl::Status Unmap(Driver& driver, uintptr_t address, size_t size) {
  driver.Drain();
  return driver.virtual_memory().Unmap(address, size);
}

absl::Status SetMappingAccess(Driver& driver, uintptr_t address, size_t size,
                              Access access) {
  if (access != Access::kReadWrite) driver.Drain();
  return driver.virtual_memory().SetAccess(address, size, access);
}

absl::Status RegisterHostMemory(Driver& driver,
                                const std::shared_ptr<Context>& context,
                                void* address, size_t size, uint32_t flags) {
  const std::optional<Allocation> known = driver.memory().Find(address);
  if (size == 0 || size > ~reinterpret_cast<uintptr_t>(address) ||
      (known.has_value() && known->kind != AllocationKind::kRegistered)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The %d bytes at %p are not the program's own memory.",
                     size, address);
  }
  ASSIGN_OR_RETURN(std::shared_ptr<void> registration,
                   context->device().Register(address, size));
  if (driver.memory().Add({.base = static_cast<std::byte*>(address),
                           .size = size,
                           .kind = AllocationKind::kRegistered,
                           .flags = flags,
                           .context = context,
                           .storage = std::move(registration)})) {
    return absl::OkStatus();
  }
  return MakeError(ErrorKind::kHostMemoryAlreadyRegistered,
                   "Some of the %d bytes at %p are registered already.", size,
                   address);
}

absl::StatusOr<void*> AllocateInStream(Driver& driver, const Stream& stream,
                                       Handle pool, size_t size) {
  ASSIGN_OR_RETURN(const auto found, driver.pools().Find(pool));
  if (size == 0) return nullptr;
  const PoolPlace& place = found->place();
  if (const std::optional<CaptureInfo> capture = stream.Capture()) {
    return AddAllocationNode(
        driver, stream, capture->graph, capture->dependencies,
        {.location = place.location,
         .is_managed = place.kind == AllocationKind::kManaged,
         .size = size});
  }
  RETURN_IF_ERROR(stream.ForbidCapture("The default stream cannot capture."));
  AddressSpace& memory = driver.memory();
  ASSIGN_OR_RETURN(std::shared_ptr<void> charge, found->Charge(size));
  ASSIGN_OR_RETURN(const Queue* const queue, stream.Next());
  ASSIGN_OR_RETURN(void* const address,
                   memory.Allocate(stream.context(), place.kind, size, 0,
                                   std::move(charge), queue));
  memory.Update(address,
                [&](Allocation& allocation) { allocation.pool = pool; });
  return address;
}

absl::Status FreeInStream(Driver& driver, const Stream& stream,
                          const void* address) {
  if (address == nullptr) return absl::OkStatus();
  if (const std::optional<CaptureInfo> capture = stream.Capture())
    return AddFreeNode(driver, stream, capture->graph, address);
  RETURN_IF_ERROR(stream.ForbidCapture("The default stream cannot capture."));
  ASSIGN_OR_RETURN(Queue* const queue, stream.Next());
  ASSIGN_OR_RETURN(Allocation freed, RemoveForStream(driver.memory(), address));
  return driver.memory().FreeAfter(*queue, std::move(freed));
}

}  // namespace gpurtc::driver
