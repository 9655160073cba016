// Reserving addresses, and mapping memory to them.
#include <algorithm>
#include <span>

#include "driver/memory/allocation_calls.h"
#include "support/refusal.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::VirtualMemory;

VirtualMemory& MemoryOf(const Call& call) {
  return call.driver().virtual_memory();
}

absl::Status CheckLocationType(gpurtcLocation location) {
  if (location.type == GPURTC_LOCATION_DEVICE) return absl::OkStatus();
  if (location.type > GPURTC_LOCATION_DEVICE &&
      location.type <= GPURTC_LOCATION_HOST_NUMA_CURRENT) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Virtual memory on the host is not supported.");
  }
  return MakeError(ErrorKind::kInvalidValue,
                   "Location type %d is not a device.", location.type);
}

absl::Status CheckAccessor(const Call& call, gpurtcLocation location) {
  RETURN_IF_ERROR(CheckLocationType(location));
  if (call.CheckDevice(location.id).ok()) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "There is no device %d.",
                   location.id);
}

absl::Status CheckHandleType(int type) {
  if (type == GPURTC_HANDLE_FILE_DESCRIPTOR) return absl::OkStatus();
  return MakeError(type == GPURTC_HANDLE_FABRIC ? ErrorKind::kNotSupported
                                                : ErrorKind::kInvalidValue,
                   "Handle type %d is not that of a file descriptor.", type);
}

absl::Status CheckProperties(const Call& call,
                             const gpurtcMemoryProperties& properties) {
  if (properties.type != GPURTC_ALLOCATION_PINNED) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Allocation type %d is not pinned.", properties.type);
  }
  RETURN_IF_ERROR(CheckLocationType(properties.location));
  return call.CheckDevice(properties.location.id);
}

}  // namespace

absl::Status AddressesReserve(Call& call, void** address, size_t size,
                              size_t alignment, void* hint, uint64_t flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  return ToC(MemoryOf(call).Reserve(size, alignment, FromC(hint)), address);
}

absl::Status AddressesFree(Call& call, void* address, size_t size) {
  return MemoryOf(call).Unreserve(FromC(address), size);
}

absl::Status PhysicalGetGranularity(Call& call, size_t* granularity,
                                    const gpurtcMemoryProperties* properties,
                                    unsigned flags) {
  RETURN_IF_ERROR(CheckFlags(flags, GPURTC_GRANULARITY_RECOMMENDED));
  RETURN_IF_ERROR(CheckProperties(call, *properties));
  *granularity = VirtualMemory::kGranularity;
  return absl::OkStatus();
}

absl::Status PhysicalCreate(Call& call, void** memory, size_t size,
                            const gpurtcMemoryProperties* properties,
                            uint64_t flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  RETURN_IF_ERROR(CheckProperties(call, *properties));
  const bool is_exportable = properties->handle_types != GPURTC_HANDLE_NONE;
  if (is_exportable) RETURN_IF_ERROR(CheckHandleType(properties->handle_types));
  ASSIGN_OR_RETURN(auto primary,
                   call.driver().Primary(properties->location.id));
  return ToC(MemoryOf(call).Create(std::move(primary), size, is_exportable),
             memory);
}

// Compression is only ever a request, and is never granted.
absl::Status PhysicalGetProperties(Call& call,
                                   gpurtcMemoryProperties* properties,
                                   void* memory) {
  ASSIGN_OR_RETURN(const auto found, MemoryOf(call).Find(FromC(memory)));
  *properties = {};
  properties->type = GPURTC_ALLOCATION_PINNED;
  properties->handle_types =
      found->is_exportable ? GPURTC_HANDLE_FILE_DESCRIPTOR : GPURTC_HANDLE_NONE;
  properties->location = {GPURTC_LOCATION_DEVICE, found->primary->ordinal()};
  return absl::OkStatus();
}

absl::Status PhysicalRetain(Call& call, void** memory, void* address) {
  return ToC(MemoryOf(call).Retain(FromC(address)), memory);
}

absl::Status PhysicalRelease(Call& call, void* memory) {
  return MemoryOf(call).Release(FromC(memory));
}

absl::Status PhysicalExport(Call& call, int* descriptor, void* memory, int type,
                            uint64_t flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  RETURN_IF_ERROR(CheckHandleType(type));
  ASSIGN_OR_RETURN(*descriptor, MemoryOf(call).Export(FromC(memory)));
  return absl::OkStatus();
}

absl::Status PhysicalImport(Call& call, void** memory, void* descriptor,
                            int type) {
  RETURN_IF_ERROR(CheckHandleType(type));
  const auto& current = call.driver().thread().current();
  ASSIGN_OR_RETURN(auto primary,
                   call.driver().Primary(current ? current->ordinal() : 0));
  return ToC(MemoryOf(call).Import(std::move(primary),
                                   static_cast<int>(FromC(descriptor))),
             memory);
}

absl::Status MemMap(Call& call, void* address, size_t size, size_t offset,
                    void* memory, uint64_t flags) {
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  return MemoryOf(call).Map(FromC(address), size, offset, FromC(memory));
}

absl::Status MemUnmap(Call& call, void* address, size_t size) {
  return driver::Unmap(call.driver(), FromC(address), size);
}

// Every device gets the widest access that any is given.
absl::Status MemSetAccess(Call& call, void* address, size_t size,
                          const gpurtcAccess* accesses, size_t count) {
  if (count == 0) return MakeError(ErrorKind::kInvalidValue, "The count is 0.");
  driver::Access widest = driver::Access::kNone;
  for (const auto& [location, flags] : std::span(accesses, count)) {
    RETURN_IF_ERROR(CheckAccessor(call, location));
    ASSIGN_OR_RETURN(const driver::Access access, DecodeAccessFlags(flags));
    widest = std::max(widest, access);
  }
  return driver::SetMappingAccess(call.driver(), FromC(address), size, widest);
}

absl::Status MemGetAccess(Call& call, uint64_t* flags,
                          const gpurtcLocation* location, void* address) {
  RETURN_IF_ERROR(CheckAccessor(call, *location));
  ASSIGN_OR_RETURN(const driver::Access access,
                   MemoryOf(call).AccessAt(FromC(address)));
  *flags = Encode(access);
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
