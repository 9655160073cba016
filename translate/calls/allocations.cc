// Allocating, registering and freeing memory.
#include <optional>

#include "translate/calls/nodes.h"

namespace gpurtc::calls {
namespace {

using driver::Allocation;
using driver::AllocationKind;

absl::Status CheckSize(const Call& call, size_t size) {
  if (size > 0 || call.quirks().allows_empty_allocation)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "The size is 0.");
}

// No bytes are a null pointer.
absl::Status Allocate(Call& call, AllocationKind kind, size_t size,
                      unsigned flags, void** address) {
  *address = nullptr;
  if (size == 0) return absl::OkStatus();
  RETURN_IF_ERROR(call.driver().ForbidCapture(*call.context()));
  ASSIGN_OR_RETURN(*address, call.driver().memory().Allocate(
                                 call.context(), kind, size, flags));
  return absl::OkStatus();
}

absl::Status Free(Call& call, const void* address,
                  std::initializer_list<AllocationKind> kinds) {
  // Programs free null to make the runtime start.
  if (call.quirks().implicit_context) RETURN_IF_ERROR(call.RequireContext());
  if (address == nullptr) return absl::OkStatus();
  if (const auto allocation = call.driver().memory().Find(address)) {
    RETURN_IF_ERROR(call.driver().ForbidCapture(*allocation->context));
    call.driver().Drain();
    RETURN_IF_ERROR(allocation->context->Check());
    if (!allocation->of_graph.expired() &&
        *kinds.begin() == AllocationKind::kDevice)
      return FreeFromGraph(*allocation, address).status();
  }
  if (call.driver().memory().Remove(address, kinds)) return absl::OkStatus();
  return MakeError(
      ErrorKind::kInvalidValue,
      "%p is not the start of a live allocation of the kind that %s frees.",
      address, call.function());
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
  const size_t padding = -width % driver::kPitchAlignment;
  size_t padded = 0;
  size_t size = 0;
  if (__builtin_add_overflow(width, padding, &padded) ||
      __builtin_mul_overflow(padded, height, &size)) {
    return MakeError(ErrorKind::kOutOfMemory,
                     "%d rows of %d bytes overflow the address space.", height,
                     width);
  }
  RETURN_IF_ERROR(MemAlloc(call, address, size));
  *pitch = padded;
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
  constexpr unsigned kAttachGlobal = 1;
  constexpr unsigned kAttachHost = 2;
  if (flags != kAttachGlobal && flags != kAttachHost) {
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
  RETURN_IF_ERROR(CheckFlags(flags, 0x7));
  return Allocate(call, AllocationKind::kPinned, size, flags, address);
}

absl::Status MemFree(Call& call, void* address) {
  return Free(call, address,
              {AllocationKind::kDevice, AllocationKind::kManaged});
}

absl::Status MemFreeHost(Call& call, void* address) {
  return Free(call, address, {AllocationKind::kPinned});
}

absl::Status MemHostRegister(Call& call, void* address, size_t size,
                             unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0xf));
  const std::optional<Allocation> known = call.driver().memory().Find(address);
  if (size == 0 || size > ~FromC(address) ||
      (known.has_value() && known->kind != AllocationKind::kRegistered)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The %d bytes at %p are not the program's own memory.",
                     size, address);
  }
  ASSIGN_OR_RETURN(std::shared_ptr<void> registration,
                   call.context()->device().Register(address, size));
  if (!call.driver().memory().Add({.base = static_cast<std::byte*>(address),
                                   .size = size,
                                   .kind = AllocationKind::kRegistered,
                                   .flags = flags,
                                   .context = call.context(),
                                   .storage = std::move(registration)})) {
    return MakeError(ErrorKind::kHostMemoryAlreadyRegistered,
                     "Some of the %d bytes at %p are registered already.", size,
                     address);
  }
  return absl::OkStatus();
}

absl::Status MemHostUnregister(Call& call, void* address) {
  if (!call.driver().memory().Find(address).has_value()) {
    return MakeError(ErrorKind::kHostMemoryNotRegistered,
                     "%p is not registered.", address);
  }
  return Free(call, address, {AllocationKind::kRegistered});
}

absl::Status MemHostGetDevicePointer(Call& call, void** device_address,
                                     void* address, unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  RETURN_IF_ERROR(FindHostMemory(call, address).status());
  *device_address = address;
  return absl::OkStatus();
}

absl::Status MemHostGetFlags(Call& call, unsigned* flags, void* address) {
  constexpr unsigned kMapped = 2;  // As all host memory is.
  ASSIGN_OR_RETURN(const Allocation found, FindHostMemory(call, address));
  *flags = found.flags | kMapped;
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
