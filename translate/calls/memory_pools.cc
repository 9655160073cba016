// Stream-ordered allocation and its pools.
#include <cstring>
#include <span>

#include "driver/memory/allocation_calls.h"
#include "translate/calls/arguments.h"

namespace gpurtc::calls {
namespace {

using driver::PoolPlace;

// The attributes that allow reuse are ints, and the rest are 64 bits wide.
size_t SizeOf(int attribute) {
  return attribute < GPURTC_POOL_RELEASE_THRESHOLD ? sizeof(int)
                                                   : sizeof(uint64_t);
}

absl::StatusOr<PoolPlace> DecodePlace(const Call& call, gpurtcLocation location,
                                      int allocation_type) {
  ASSIGN_OR_RETURN(const driver::Location where, DecodeLocation(location));
  ASSIGN_OR_RETURN(const bool is_managed, DecodeIsManaged(allocation_type));
  return PoolPlace::At(where, is_managed, call.driver().device_count());
}

absl::Status Allocate(Call& call, void** address, size_t size,
                      driver::Handle pool, const driver::Stream& stream) {
  *address = nullptr;
  ASSIGN_OR_RETURN(*address,
                   driver::AllocateInStream(call.driver(), stream, pool, size));
  return absl::OkStatus();
}

}  // namespace

absl::Status PoolGetDefault(Call& call, gpurtcPool* pool, gpurtcDevice device) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  ToC(call.driver().pools().Default(PoolPlace::OnDevice(device)), pool);
  return absl::OkStatus();
}

absl::Status PoolGetCurrent(Call& call, gpurtcPool* pool, gpurtcDevice device) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  ToC(call.driver().pools().Current(PoolPlace::OnDevice(device)), pool);
  return absl::OkStatus();
}

absl::Status PoolSetCurrent(Call& call, gpurtcDevice device, gpurtcPool pool) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  return call.driver().pools().SetCurrent(PoolPlace::OnDevice(device),
                                          FromC(pool));
}

absl::Status PoolGetByLocation(Call& call, gpurtcPool* pool,
                               const gpurtcLocation* location,
                               int allocation_type, int is_default) {
  ASSIGN_OR_RETURN(const PoolPlace place,
                   DecodePlace(call, *location, allocation_type));
  driver::MemoryPools& pools = call.driver().pools();
  ToC(is_default != 0 ? pools.Default(place) : pools.Current(place), pool);
  return absl::OkStatus();
}

absl::Status PoolSetByLocation(Call& call, const gpurtcLocation* location,
                               int allocation_type, gpurtcPool pool) {
  ASSIGN_OR_RETURN(const PoolPlace place,
                   DecodePlace(call, *location, allocation_type));
  return call.driver().pools().SetCurrent(place, FromC(pool));
}

absl::Status PoolGetAccess(Call& call, int* flags, gpurtcPool pool,
                           const gpurtcLocation* location) {
  ASSIGN_OR_RETURN(const auto found, call.driver().pools().Find(FromC(pool)));
  ASSIGN_OR_RETURN(const auto accessor,
                   DecodeExistingLocation(call, *location));
  ASSIGN_OR_RETURN(const driver::Access access, found->AccessFrom(accessor));
  *flags = Encode(access);
  return absl::OkStatus();
}

absl::Status PoolSetAccess(Call& call, gpurtcPool pool,
                           const gpurtcAccess* accesses, size_t count) {
  ASSIGN_OR_RETURN(const auto found, call.driver().pools().Find(FromC(pool)));
  for (const auto& [location, flags] : std::span(accesses, count)) {
    ASSIGN_OR_RETURN(const auto accessor,
                     DecodeExistingLocation(call, location));
    RETURN_IF_ERROR(CheckFlags(flags, GPURTC_ACCESS_READ_WRITE));
    // The flag for writing alone is refused just as that for reading alone is.
    RETURN_IF_ERROR(found->SetAccess(
        accessor, DecodeAccessFlags(flags).value_or(driver::Access::kRead)));
  }
  return absl::OkStatus();
}

absl::Status PoolCreate(Call& call, gpurtcPool* pool,
                        const gpurtcPoolProperties* properties) {
  ASSIGN_OR_RETURN(
      const PoolPlace place,
      DecodePlace(call, properties->location, properties->allocation_type));
  return ToC(
      call.driver().pools().Create(
          place, properties->max_size,
          /*is_shareable=*/properties->handle_types != GPURTC_HANDLE_NONE),
      pool);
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
  ASSIGN_OR_RETURN(const auto decoded, DecodePoolAttribute(attribute));
  const uint64_t wide = found->Get(decoded);
  std::memcpy(value, &wide, SizeOf(attribute));
  return absl::OkStatus();
}

absl::Status PoolSetAttribute(Call& call, gpurtcPool pool, int attribute,
                              void* value) {
  ASSIGN_OR_RETURN(const auto found, call.driver().pools().Find(FromC(pool)));
  ASSIGN_OR_RETURN(const auto decoded, DecodePoolAttribute(attribute));
  uint64_t wide = 0;
  std::memcpy(&wide, value, SizeOf(attribute));
  return found->Set(decoded, wide);
}

absl::Status MemAllocFromPool(Call& call, void** address, size_t size,
                              gpurtcPool pool, gpurtcStream stream) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  return Allocate(call, address, size, FromC(pool), found);
}

absl::Status MemAllocAsync(Call& call, void** address, size_t size,
                           gpurtcStream stream) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  const auto place = PoolPlace::OnDevice(found.context()->ordinal());
  return Allocate(call, address, size, call.driver().pools().Current(place),
                  found);
}

absl::Status MemFreeAsync(Call& call, void* address, gpurtcStream stream) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  return driver::FreeInStream(call.driver(), found, address);
}

}  // namespace gpurtc::calls
