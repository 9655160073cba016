// The attributes of an address.
#include <cstring>
#include <optional>

#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::Allocation;
using driver::AllocationKind;

template <typename T>
absl::Status Store(void* output, T value) {
  std::memcpy(output, &value, sizeof value);
  return absl::OkStatus();
}

// For an address in no allocation, each attribute is zero or null.
absl::Status StoreAttribute(const std::optional<Allocation>& found,
                            const void* address, int attribute, void* value) {
  const Allocation allocation = found.value_or(Allocation{});
  switch (attribute) {
    case GPURTC_POINTER_CONTEXT:
      return Store(value, found && allocation.kind != AllocationKind::kMapped
                              ? allocation.context->handle()
                              : 0);
    case GPURTC_POINTER_MEMORY_TYPE:
      if (!found) return Store<int>(value, GPURTC_POINTS_TO_UNREGISTERED);
      return Store<int>(value, allocation.IsHostMemory()
                                   ? GPURTC_POINTS_TO_HOST
                                   : GPURTC_POINTS_TO_DEVICE);
    case GPURTC_POINTER_DEVICE_POINTER:
      return Store(value, found ? address : nullptr);
    case GPURTC_POINTER_HOST_POINTER:
      return Store(value, allocation.HostCanAccess() ? address : nullptr);
    case GPURTC_POINTER_SYNC_MEMOPS:
      return Store<int>(value, allocation.synchronizes_copies ||
                                   allocation.kind == AllocationKind::kManaged);
    case GPURTC_POINTER_IPC_CAPABLE:
      return Store<int>(value, found && allocation.CanBeExported());
    case GPURTC_POINTER_HANDLE_TYPES:
    case GPURTC_POINTER_RDMA_CAPABLE:
      return Store<int>(value, 0);
    case GPURTC_POINTER_ACCESS_FLAGS:
      return Store<int>(value, !found ? GPURTC_ACCESS_NONE
                               : allocation.is_read_only
                                   ? GPURTC_ACCESS_READ
                                   : GPURTC_ACCESS_READ_WRITE);
    case GPURTC_POINTER_POOL:
      return Store(value, allocation.pool);
    case GPURTC_POINTER_BUFFER_ID:
      return Store(value, allocation.id);
    case GPURTC_POINTER_IS_MANAGED:
      return Store<int>(value, allocation.kind == AllocationKind::kManaged);
    case GPURTC_POINTER_DEVICE_ORDINAL:
      return Store<int>(value, found ? allocation.context->ordinal()
                                     : GPURTC_ORDINAL_INVALID);
    case GPURTC_POINTER_RANGE_START:
      return Store(value, allocation.base);
    case GPURTC_POINTER_RANGE_SIZE:
      return Store(value, allocation.size);
    case GPURTC_POINTER_MAPPED:
      return Store<int>(value, found.has_value());
    default:
      return MakeError(ErrorKind::kInvalidValue,
                       "Pointer attribute %d is unknown or not supported.",
                       attribute);
  }
}

absl::Status NotAllocated(ErrorKind kind, const void* address) {
  return MakeError(kind, "%p is not in any live allocation.", address);
}

}  // namespace

absl::Status MemGetAddressRange(Call& call, void** base, size_t* size,
                                const void* address) {
  const std::optional<Allocation> found = call.driver().memory().Find(address);
  if (!found) return NotAllocated(ErrorKind::kNotFound, address);
  StoreIfWanted(base, found->base);
  StoreIfWanted(size, found->size);
  return absl::OkStatus();
}

absl::Status PointerSetAttribute(Call& call, const void* value, int attribute,
                                 const void* address) {
  const std::optional<Allocation> found = call.driver().memory().Find(address);
  if (!found) return NotAllocated(ErrorKind::kInvalidValue, address);
  if (attribute != GPURTC_POINTER_SYNC_MEMOPS) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Pointer attribute %d cannot be set.", attribute);
  }
  call.driver().memory().Update(found->base, [&](Allocation& allocation) {
    allocation.synchronizes_copies = *static_cast<const char*>(value) != 0;
  });
  return absl::OkStatus();
}

absl::Status PointerGetAttribute(Call& call, void* value, int attribute,
                                 const void* address) {
  const std::optional<Allocation> found = call.driver().memory().Find(address);
  if (!found) return NotAllocated(ErrorKind::kInvalidValue, address);
  if (attribute == GPURTC_POINTER_HOST_POINTER && !found->HostCanAccess()) {
    return MakeError(ErrorKind::kInvalidValue, "%p is device memory.", address);
  }
  return StoreAttribute(found, address, attribute, value);
}

absl::Status PointerGetAttributes(Call& call, unsigned count,
                                  const int* attributes, void** values,
                                  const void* address) {
  const std::optional<Allocation> found = call.driver().memory().Find(address);
  for (unsigned i = 0; i < count; ++i) {
    if (values[i] == nullptr) return NullArgument("values[i]");
    RETURN_IF_ERROR(StoreAttribute(found, address, attributes[i], values[i]));
  }
  return absl::OkStatus();
}

absl::Status PointerDescribe(Call& call, gpurtcPointerInfo* info,
                             const void* address, int* is_managed,
                             unsigned* flags) {
  const std::optional<Allocation> found = call.driver().memory().Find(address);
  const bool managed = found && found->kind == AllocationKind::kManaged;
  for (const auto& [attribute, field] :
       {std::pair<int, void*>{GPURTC_POINTER_MEMORY_TYPE, &info->type},
        {GPURTC_POINTER_DEVICE_ORDINAL, &info->device},
        {GPURTC_POINTER_DEVICE_POINTER, &info->device_pointer},
        {GPURTC_POINTER_HOST_POINTER, &info->host_pointer}}) {
    RETURN_IF_ERROR(StoreAttribute(found, address, attribute, field));
  }
  if (managed) info->type = GPURTC_POINTS_TO_MANAGED;
  if (!found) info->host_pointer = const_cast<void*>(address);
  StoreIfWanted(is_managed, managed);
  StoreIfWanted(flags, found ? found->flags : 0);
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
