// Allocating, registering and freeing memory.
#include <optional>

#include "driver/memory/allocation_calls.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::Allocation;
using driver::AllocationKind;

absl::Status CheckSize(const Call& call, size_t size) {
  if (size > 0 || call.quirks().allows_empty_allocation)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "The size is 0.");
}

absl::Status Allocate(Call& call, AllocationKind kind, size_t size,
                      unsigned flags, void** address) {
  *address = nullptr;
  ASSIGN_OR_RETURN(*address, driver::Allocate(call.driver(), call.context(),
                                              kind, size, flags));
  return absl::OkStatus();
}

absl::Status Free(Call& call, const void* address, AllocationKind kind) {
  // Programs free null to make the runtime start.
  if (call.quirks().implicit_context) RETURN_IF_ERROR(call.RequireContext());
  if (address == nullptr) return absl::OkStatus();
  return driver::Free(call.driver(), address, kind);
}

absl::StatusOr<Allocation> FindHostMemory(Call& call, const void* address) {
  std::optional<Allocation> found = call.driver().memory().Find(address);
  if (found.has_value() && found->IsHostMemory()) return *std::move(found);
  return MakeError(ErrorKind::kInvalidValue,
                   "%p is not in pinned or registered host memory.", address);
}

}  // namespace

absl::Status MemGetInfo(Call& call, size_t* available, size_t* total) {
  const Device& device = call.context()->device();
  StoreIfWanted(available, device.AvailableMemory());
  StoreIfWanted(total, device.profile().total_memory);
  return absl::OkStatus();
}

absl::Status MemAlloc(Call& call, void** address, size_t size) {
  RETURN_IF_ERROR(CheckSize(call, size));
  return Allocate(call, AllocationKind::kDevice, size, 0, address);
}

absl::Status MemAllocPitch(Call& call, void** address, size_t* pitch,
                           size_t width, size_t height, unsigned element_size) {
  if (element_size != 4 && element_size != 8 && element_size != 16) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The element size is %d, not 4, 8 or 16.", element_size);
  }
  ASSIGN_OR_RETURN(const driver::PitchedSize size,
                   driver::SizeOfRows(width, height));
  RETURN_IF_ERROR(MemAlloc(call, address, size.bytes));
  *pitch = size.pitch;
  return absl::OkStatus();
}

absl::Status MemAllocBox(Call& call, gpurtcPitched* box, size_t width,
                         size_t height, size_t depth) {
  size_t rows = 0;
  if (__builtin_mul_overflow(height, depth, &rows)) rows = SIZE_MAX;
  *box = {nullptr, 0, width, height};
  return MemAllocPitch(call, &box->address, &box->pitch, width, rows, 4);
}

absl::Status MemAllocManaged(Call& call, void** address, size_t size,
                             unsigned flags) {
  if (flags != GPURTC_ATTACH_GLOBAL && flags != GPURTC_ATTACH_HOST) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Flags %#x attach the memory neither globally nor to the "
                     "host.",
                     flags);
  }
  RETURN_IF_ERROR(CheckSize(call, size));
  return Allocate(call, AllocationKind::kManaged, size, flags, address);
}

absl::Status MemAllocPinned(Call& call, void** address, size_t size,
                            unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_HOST_PORTABLE | GPURTC_HOST_MAPPED |
                                        GPURTC_HOST_WRITE_COMBINED));
  return Allocate(call, AllocationKind::kPinned, size, flags, address);
}

absl::Status MemFree(Call& call, void* address) {
  return Free(call, address, AllocationKind::kDevice);
}

absl::Status MemFreeHost(Call& call, void* address) {
  return Free(call, address, AllocationKind::kPinned);
}

absl::Status MemHostRegister(Call& call, void* address, size_t size,
                             unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_HOST_PORTABLE | GPURTC_HOST_MAPPED |
                                        GPURTC_HOST_IO_MEMORY |
                                        GPURTC_HOST_READ_ONLY));
  return driver::RegisterHostMemory(call.driver(), call.context(), address,
                                    size, flags);
}

absl::Status MemHostUnregister(Call& call, void* address) {
  if (!call.driver().memory().Find(address).has_value()) {
    return MakeError(ErrorKind::kHostMemoryNotRegistered,
                     "%p is not registered.", address);
  }
  return Free(call, address, AllocationKind::kRegistered);
}

absl::Status MemHostGetDevicePointer(Call& call, void** device_address,
                                     void* address, unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  RETURN_IF_ERROR(FindHostMemory(call, address).status());
  *device_address = address;
  return absl::OkStatus();
}

absl::Status MemHostGetFlags(Call& call, unsigned* flags, void* address) {
  ASSIGN_OR_RETURN(const Allocation found, FindHostMemory(call, address));
  *flags = found.flags | GPURTC_HOST_MAPPED;  // All host memory is.
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
