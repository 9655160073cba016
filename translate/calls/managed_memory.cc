// Advice about managed memory.
#include "driver/memory/managed_memory.h"

#include <span>

#include "translate/calls/arguments.h"

namespace gpurtc::calls {
namespace {

using driver::Hints;
using driver::Location;
using driver::LocationType;

// A location as the calls that predate gpurtcLocation give it.
int DeviceNumber(Location location) {
  if (location.type == LocationType::kDevice) return location.id;
  return location.type == LocationType::kNone ? GPURTC_ORDINAL_INVALID
                                              : GPURTC_ORDINAL_CPU;
}

int LocationId(Location location) {
  return location.type == LocationType::kHostNuma ? location.id
                                                  : DeviceNumber(location);
}

// For each attribute but the list of accessors.
absl::StatusOr<int> EncodeHint(const Hints& hints, int attribute) {
  switch (attribute) {
    case GPURTC_RANGE_READ_MOSTLY:
      return hints.read_mostly ? 1 : 0;
    case GPURTC_RANGE_PREFERRED_LOCATION:
      return DeviceNumber(hints.preferred);
    case GPURTC_RANGE_PREFETCH_LOCATION:
      return DeviceNumber(hints.prefetched);
    case GPURTC_RANGE_PREFERRED_LOCATION_TYPE:
      return Encode(hints.preferred.type);
    case GPURTC_RANGE_PREFERRED_LOCATION_ID:
      return LocationId(hints.preferred);
    case GPURTC_RANGE_PREFETCH_LOCATION_TYPE:
      return Encode(hints.prefetched.type);
    case GPURTC_RANGE_PREFETCH_LOCATION_ID:
      return LocationId(hints.prefetched);
    case GPURTC_RANGE_COHERENCY_MODE:
      return Encode(hints.grain);
    default:
      return MakeError(ErrorKind::kInvalidValue,
                       "Range attribute %d is unknown.", attribute);
  }
}

absl::Status StoreHint(const Hints& hints, int attribute, void* data,
                       size_t size) {
  if (data == nullptr) return NullArgument("data");
  const bool is_list = attribute == GPURTC_RANGE_ACCESSED_BY;
  const std::span output(static_cast<int*>(data), size / sizeof(int));
  if (size == 0 || size % sizeof(int) != 0 || (!is_list && output.size() > 1)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Range attribute %d does not have %d bytes.", attribute,
                     size);
  }
  if (!is_list) {
    ASSIGN_OR_RETURN(output[0], EncodeHint(hints, attribute));
    return absl::OkStatus();
  }
  auto accessor = hints.accessed_by.begin();
  for (int& value : output)
    value = DeviceNumber(accessor != hints.accessed_by.end() ? *accessor++
                                                             : Location());
  return absl::OkStatus();
}

absl::Status CheckHasGrain(const Call& call) {
  if (call.quirks().advises_grain) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "%s has no advice about the grain of memory.",
                   call.library().name);
}

}  // namespace

absl::Status MemPrefetch(Call& call, const void* address, size_t size,
                         const gpurtcLocation* location, unsigned flags,
                         gpurtcStream stream) {
  RETURN_IF_ERROR(call.FindStream(stream).status());
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  ASSIGN_OR_RETURN(const Location where,
                   DecodeExistingLocation(call, *location));
  return driver::Prefetch(call.driver().memory(), address, size, where);
}

absl::Status MemAdvise(Call& call, const void* address, size_t size, int advice,
                       const gpurtcLocation* location) {
  ASSIGN_OR_RETURN(const driver::Advice decoded, DecodeAdvice(advice));
  if (advice >= GPURTC_ADVICE_SET_COARSE_GRAIN)
    RETURN_IF_ERROR(CheckHasGrain(call));
  Location where;
  if (driver::NeedsLocation(decoded)) {
    ASSIGN_OR_RETURN(where, DecodeExistingLocation(call, *location));
  }
  return driver::Advise(call.driver().memory(), address, size, decoded, where);
}

absl::Status MemRangeGetAttributes(Call& call, void** data, const size_t* sizes,
                                   const int* attributes, size_t count,
                                   const void* address, size_t size) {
  ASSIGN_OR_RETURN(const Hints hints,
                   driver::HintsFor(call.driver().memory(), address, size));
  for (size_t i = 0; i < count; ++i) {
    if (attributes[i] == GPURTC_RANGE_COHERENCY_MODE)
      RETURN_IF_ERROR(CheckHasGrain(call));
    RETURN_IF_ERROR(StoreHint(hints, attributes[i], data[i], sizes[i]));
  }
  return absl::OkStatus();
}

absl::Status MemAttach(Call& call, gpurtcStream stream, const void* address,
                       size_t size, unsigned flags) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  RETURN_IF_ERROR(
      driver::CheckAttachable(call.driver().memory(), address, size));
  if (flags == GPURTC_ATTACH_GLOBAL || flags == GPURTC_ATTACH_HOST ||
      (flags == GPURTC_ATTACH_SINGLE && !found.IsDefault()))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "Flags %#x are unknown, or attach the memory to the default "
                   "stream alone.",
                   flags);
}

}  // namespace gpurtc::calls
