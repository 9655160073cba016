// Hints about managed memory. It never moves, so there is only the request to
// check.
#include <optional>

#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

absl::StatusOr<driver::Allocation> FindManaged(const Call& call,
                                               const void* address,
                                               size_t size) {
  std::optional<driver::Allocation> found =
      call.driver().memory().Find(address);
  if (found && found->kind == driver::AllocationKind::kManaged && size > 0 &&
      size <= found->BytesFrom(address))
    return *std::move(found);
  return MakeError(ErrorKind::kInvalidValue,
                   "The %d bytes at %p are not managed memory.", size, address);
}

absl::Status CheckLocation(const Call& call, gpurtcLocation location) {
  enum Type { kDevice = 1, kLastOnHost = 4 };
  if (location.type == kDevice) return call.CheckDevice(location.id);
  if (location.type > kDevice && location.type <= kLastOnHost)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue, "Location type %d is unknown.",
                   location.type);
}

}  // namespace

absl::Status MemPrefetch(Call& call, const void* address, size_t size,
                         const gpurtcLocation* location, unsigned flags,
                         gpurtcStream stream) {
  RETURN_IF_ERROR(call.FindStream(stream).status());
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  RETURN_IF_ERROR(CheckLocation(call, *location));
  return FindManaged(call, address, size).status();
}

absl::Status MemAdvise(Call& call, const void* address, size_t size, int advice,
                       const gpurtcLocation* location) {
  enum Advice { kFirst = 1, kPreferLocation = 3, kAccessedBy = 5, kLast = 6 };
  if (advice < kFirst || advice > kLast)
    return MakeError(ErrorKind::kInvalidValue, "Advice %d is unknown.", advice);
  if (advice == kPreferLocation || advice >= kAccessedBy)
    RETURN_IF_ERROR(CheckLocation(call, *location));
  return FindManaged(call, address, size).status();
}

absl::Status MemAttach(Call& call, gpurtcStream stream, const void* address,
                       size_t size, unsigned flags) {
  enum Scope { kGlobal = 1, kHost = 2, kOneStream = 4 };
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  ASSIGN_OR_RETURN(const driver::Allocation allocation,
                   FindManaged(call, address, 1));
  if (address != allocation.base || (size != 0 && size != allocation.size)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Only a whole allocation can be attached.");
  }
  if (flags == kGlobal || flags == kHost ||
      (flags == kOneStream && !found.IsDefault()))
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "Flags %#x are unknown, or attach the memory to the default "
                   "stream alone.",
                   flags);
}

}  // namespace gpurtc::calls
