// What is known about an address.
#include <cstring>
#include <optional>

#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::Allocation;
using driver::AllocationKind;

constexpr int kNoDevice = -2;
constexpr int kRead = 1;
constexpr int kReadAndWrite = 3;

enum MemoryType { kUnregistered, kHostMemory, kDeviceMemory, kManagedMemory };

enum PointerAttribute {
  kContext = 1,
  kMemoryType = 2,
  kDevicePointer = 3,
  kHostPointer = 4,
  kSyncMemoryOperations = 6,
  kBufferId = 7,
  kIsManaged = 8,
  kDeviceOrdinal = 9,
  kIsIpcCapable = 10,
  kRangeStart = 11,
  kRangeSize = 12,
  kIsMapped = 13,
  kHandleTypes = 14,
  kIsRdmaCapable = 15,
  kAccessFlags = 16,
  kPool = 17,
};

template <typename T>
absl::Status Store(void* output, T value) {
  std::memcpy(output, &value, sizeof value);
  return absl::OkStatus();
}

// An address in no allocation has each attribute's null value.
absl::Status StoreAttribute(const std::optional<Allocation>& found,
                            const void* address, int attribute, void* value) {
  const Allocation allocation = found.value_or(Allocation{});
  switch (attribute) {
    case kContext:
      return Store(value, found && allocation.kind != AllocationKind::kMapped
                              ? allocation.context->handle()
                              : 0);
    case kMemoryType:
      if (!found) return Store<int>(value, kUnregistered);
      return Store<int>(
          value, allocation.IsHostMemory() ? kHostMemory : kDeviceMemory);
    case kDevicePointer:
      return Store(value, found ? address : nullptr);
    case kHostPointer:
      return Store(value, allocation.HostCanAccess() ? address : nullptr);
    case kSyncMemoryOperations:
      return Store<int>(value, allocation.synchronizes_copies ||
                                   allocation.kind == AllocationKind::kManaged);
    case kIsIpcCapable:
      return Store<int>(value, found && allocation.CanBeExported());
    case kHandleTypes:
    case kIsRdmaCapable:
      return Store<int>(value, 0);
    case kAccessFlags:
      return Store<int>(value, !found                    ? 0
                               : allocation.is_read_only ? kRead
                                                         : kReadAndWrite);
    case kPool:
      return Store(value, allocation.pool);
    case kBufferId:
      return Store(value, allocation.id);
    case kIsManaged:
      return Store<int>(value, allocation.kind == AllocationKind::kManaged);
    case kDeviceOrdinal:
      return Store(value, found ? allocation.context->ordinal() : kNoDevice);
    case kRangeStart:
      return Store(value, allocation.base);
    case kRangeSize:
      return Store(value, allocation.size);
    case kIsMapped:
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
  if (attribute != kSyncMemoryOperations) {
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
  if (attribute == kHostPointer && !found->HostCanAccess()) {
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
       {std::pair<int, void*>{kMemoryType, &info->type},
        {kDeviceOrdinal, &info->device},
        {kDevicePointer, &info->device_pointer},
        {kHostPointer, &info->host_pointer}}) {
    RETURN_IF_ERROR(StoreAttribute(found, address, attribute, field));
  }
  if (managed) info->type = kManagedMemory;
  if (!found) info->host_pointer = const_cast<void*>(address);
  StoreIfWanted(is_managed, managed);
  StoreIfWanted(flags, found ? found->flags : 0);
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
