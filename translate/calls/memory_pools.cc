// Stream-ordered allocation and its pools.
#include <cstring>
#include <optional>
#include <span>

#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::AllocationKind;
using driver::MemoryPool;
using driver::Recording;

absl::StatusOr<MemoryPool::Attribute> ToAttribute(int number) {
  if (number < MemoryPool::kReuseAfterEvents ||
      number > MemoryPool::kMostUsed) {
    return MakeError(ErrorKind::kInvalidValue, "Pool attribute %d is unknown.",
                     number);
  }
  return static_cast<MemoryPool::Attribute>(number);
}

size_t SizeOf(MemoryPool::Attribute attribute) {
  return attribute < MemoryPool::kReleaseThreshold ? sizeof(int)
                                                   : sizeof(uint64_t);
}

absl::Status Allocate(Call& call, void** address, size_t size,
                      driver::Handle pool, const driver::Stream& stream) {
  ASSIGN_OR_RETURN(const auto found, call.driver().pools().Find(pool));
  *address = nullptr;
  if (size == 0) return absl::OkStatus();
  driver::AddressSpace& memory = call.driver().memory();
  ASSIGN_OR_RETURN(std::shared_ptr<void> charge, found->Charge(size));
  ASSIGN_OR_RETURN(Recording* const node, stream.NextNode());
  ASSIGN_OR_RETURN(
      *address, memory.Allocate(stream.context(), AllocationKind::kDevice, size,
                                0, std::move(charge)));
  memory.Update(*address, [&](driver::Allocation& allocation) {
    allocation.pool = pool;
  });
  if (node != nullptr)
    node->Hold(Recording::Type::kAllocation, memory.Find(*address)->storage);
  return absl::OkStatus();
}

constexpr int kPinned = 1;
constexpr int kOnDevice = 1;
constexpr int kReadAndWrite = 3;

// Only its own device reaches a pool's memory, and always does.
absl::Status CheckAccess(Call& call, gpurtcPool pool,
                         const gpurtcAccess& access) {
  ASSIGN_OR_RETURN(const auto found, call.driver().pools().Find(FromC(pool)));
  if (access.location.type != kOnDevice)
    return MakeError(ErrorKind::kInvalidValue, "The location is not a device.");
  if (access.location.id == found->device() && access.flags == kReadAndWrite)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidDevice,
                   "Device %d alone reads and writes the pool.",
                   found->device());
}

}  // namespace

absl::Status PoolGetDefault(Call& call, gpurtcPool* pool, gpurtcDevice device) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  ToC(call.driver().pools().Default(device), pool);
  return absl::OkStatus();
}

absl::Status PoolGetCurrent(Call& call, gpurtcPool* pool, gpurtcDevice device) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  ToC(call.driver().pools().Current(device), pool);
  return absl::OkStatus();
}

absl::Status PoolGetByLocation(Call& call, gpurtcPool* pool,
                               const gpurtcLocation* location,
                               int allocation_type, int is_default) {
  if (location->type != kOnDevice || allocation_type != kPinned) {
    return MakeError(ErrorKind::kNotSupported,
                     "Only pools of device memory are supported.");
  }
  return (is_default != 0 ? PoolGetDefault : PoolGetCurrent)(call, pool,
                                                             location->id);
}

absl::Status PoolGetAccess(Call& call, int* flags, gpurtcPool pool,
                           const gpurtcLocation* location) {
  RETURN_IF_ERROR(CheckAccess(call, pool, {*location, kReadAndWrite}));
  *flags = kReadAndWrite;
  return absl::OkStatus();
}

absl::Status PoolSetAccess(Call& call, gpurtcPool pool,
                           const gpurtcAccess* accesses, size_t count) {
  for (const gpurtcAccess& access : std::span(accesses, count))
    RETURN_IF_ERROR(CheckAccess(call, pool, access));
  return absl::OkStatus();
}

absl::Status PoolSetCurrent(Call& call, gpurtcDevice device, gpurtcPool pool) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  return call.driver().pools().SetCurrent(device, FromC(pool));
}

absl::Status PoolCreate(Call& call, gpurtcPool* pool,
                        const gpurtcPoolProperties* properties) {
  if (properties->allocation_type == 0 || properties->location_type == 0 ||
      !call.driver().Primary(properties->device).ok()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The pool has no type, or no valid location.");
  }
  if (properties->allocation_type != kPinned ||
      properties->location_type != kOnDevice || properties->handle_types != 0) {
    return MakeError(ErrorKind::kNotSupported,
                     "Only pools of device memory that no other process shares "
                     "are supported.");
  }
  ToC(call.driver().pools().Create(properties->device, properties->max_size),
      pool);
  return absl::OkStatus();
}

absl::Status PoolDestroy(Call& call, gpurtcPool pool) {
  return call.driver().pools().Destroy(FromC(pool));
}

// A pool holds no memory that is not in use.
absl::Status PoolTrim(Call& call, gpurtcPool pool) {
  return call.driver().pools().Find(FromC(pool)).status();
}

absl::Status PoolGetAttribute(Call& call, gpurtcPool pool, int attribute,
                              void* value) {
  ASSIGN_OR_RETURN(const auto found, call.driver().pools().Find(FromC(pool)));
  ASSIGN_OR_RETURN(const MemoryPool::Attribute known, ToAttribute(attribute));
  const uint64_t wide = found->Get(known);
  std::memcpy(value, &wide, SizeOf(known));
  return absl::OkStatus();
}

absl::Status PoolSetAttribute(Call& call, gpurtcPool pool, int attribute,
                              void* value) {
  ASSIGN_OR_RETURN(const auto found, call.driver().pools().Find(FromC(pool)));
  ASSIGN_OR_RETURN(const MemoryPool::Attribute known, ToAttribute(attribute));
  uint64_t wide = 0;
  std::memcpy(&wide, value, SizeOf(known));
  return found->Set(known, wide);
}

absl::Status MemAllocFromPool(Call& call, void** address, size_t size,
                              gpurtcPool pool, gpurtcStream stream) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  return Allocate(call, address, size, FromC(pool), found);
}

absl::Status MemAllocAsync(Call& call, void** address, size_t size,
                           gpurtcStream stream) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  return Allocate(call, address, size,
                  call.driver().pools().Current(found.context()->ordinal()),
                  found);
}

absl::Status MemFreeAsync(Call& call, void* address, gpurtcStream stream) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  if (address == nullptr) return absl::OkStatus();
  if (const auto known = call.driver().memory().Find(address);
      known && known->kind == AllocationKind::kManaged) {
    return MakeError(ErrorKind::kNotSupported,
                     "Managed memory cannot be freed in a stream.");
  }
  ASSIGN_OR_RETURN(Recording* const node, found.NextNode());
  std::optional<driver::Allocation> removed =
      call.driver().memory().Remove(address, {AllocationKind::kDevice});
  if (!removed.has_value()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "%p is not the start of live device memory.", address);
  }
  if (node != nullptr) {
    node->Hold(Recording::Type::kFree, std::move(removed->storage));
    return absl::OkStatus();
  }
  return found.CallHost(
      [storage = std::move(removed->storage)]() mutable { storage.reset(); });
}

}  // namespace gpurtc::calls
