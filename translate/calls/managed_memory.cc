// Hints about managed memory. It never moves, so they are only checked and
// kept.
#include <optional>
#include <span>

#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::Hints;

enum LocationType { kNowhere, kDevice, kHost, kHostNode, kCurrentHostNode };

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

absl::StatusOr<std::shared_ptr<driver::RangeHints>> HintsOf(const Call& call,
                                                            const void* address,
                                                            size_t size) {
  ASSIGN_OR_RETURN(const driver::Allocation found,
                   FindManaged(call, address, size));
  return found.hints;
}

// The host has one NUMA node.
absl::StatusOr<Hints::Location> ToLocation(const Call& call,
                                           gpurtcLocation location) {
  if (location.type == kDevice) {
    RETURN_IF_ERROR(call.CheckDevice(location.id));
    return Hints::Location(kDevice, location.id);
  }
  if (location.type == kHost) return Hints::Location(kHost, -1);
  if (location.type == kHostNode || location.type == kCurrentHostNode)
    return Hints::Location(kHostNode, 0);
  return MakeError(ErrorKind::kInvalidValue, "Location type %d is unknown.",
                   location.type);
}

// As the calls from before there were types of location number it.
int DeviceNumber(Hints::Location location) {
  constexpr int kHostNumber = -1;
  constexpr int kNoNumber = -2;
  const auto [type, id] = location;
  return type == kDevice ? id : type == kNowhere ? kNoNumber : kHostNumber;
}

absl::Status StoreHint(const Hints& hints, int attribute, void* data,
                       size_t size) {
  constexpr int kAccessedBy = 3;
  const auto id = [](Hints::Location location) {
    return location.first == kHostNode ? location.second
                                       : DeviceNumber(location);
  };
  // In the order of the attributes, from 1.
  const int values[] = {hints.read_mostly,
                        DeviceNumber(hints.preferred),
                        0,
                        DeviceNumber(hints.prefetched),
                        hints.preferred.first,
                        id(hints.preferred),
                        hints.prefetched.first,
                        id(hints.prefetched)};
  if (attribute < 1 || attribute > std::ssize(values)) {
    return MakeError(ErrorKind::kInvalidValue, "Range attribute %d is unknown.",
                     attribute);
  }
  if (data == nullptr) return NullArgument("data");
  const std::span output(static_cast<int*>(data), size / sizeof(int));
  if (size == 0 || size % sizeof(int) != 0 ||
      (attribute != kAccessedBy && output.size() > 1)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Range attribute %d does not have %d bytes.", attribute,
                     size);
  }
  auto accessor = hints.accessed_by.begin();
  for (int& value : output) {
    value = attribute != kAccessedBy
                ? values[attribute - 1]
                : DeviceNumber(accessor != hints.accessed_by.end()
                                   ? *accessor++
                                   : Hints::Location());
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status MemPrefetch(Call& call, const void* address, size_t size,
                         const gpurtcLocation* location, unsigned flags,
                         gpurtcStream stream) {
  RETURN_IF_ERROR(call.FindStream(stream).status());
  RETURN_IF_ERROR(CheckFlags(flags, 0));
  ASSIGN_OR_RETURN(const Hints::Location where, ToLocation(call, *location));
  ASSIGN_OR_RETURN(const auto hints, HintsOf(call, address, size));
  hints->Change(address, size, [&](Hints& each) { each.prefetched = where; });
  return absl::OkStatus();
}

absl::Status MemAdvise(Call& call, const void* address, size_t size, int advice,
                       const gpurtcLocation* location) {
  enum Advice {
    kReadMostly = 1,
    kNotReadMostly,
    kPrefer,
    kPreferNothing,
    kAccessedBy,
    kNotAccessedBy
  };
  if (advice < kReadMostly || advice > kNotAccessedBy)
    return MakeError(ErrorKind::kInvalidValue, "Advice %d is unknown.", advice);
  Hints::Location where;
  if (advice == kPrefer || advice >= kAccessedBy) {
    ASSIGN_OR_RETURN(where, ToLocation(call, *location));
  }
  ASSIGN_OR_RETURN(const auto hints, HintsOf(call, address, size));
  hints->Change(address, size, [&](Hints& each) {
    if (advice <= kNotReadMostly) {
      each.read_mostly = advice == kReadMostly;
    } else if (advice <= kPreferNothing) {
      each.preferred = where;
    } else if (advice == kAccessedBy) {
      each.accessed_by.insert(where);
    } else {
      each.accessed_by.erase(where);
    }
  });
  return absl::OkStatus();
}

absl::Status MemRangeGetAttributes(Call& call, void** data, const size_t* sizes,
                                   const int* attributes, size_t count,
                                   const void* address, size_t size) {
  ASSIGN_OR_RETURN(const auto hints, HintsOf(call, address, size));
  const Hints common = hints->Common(address, size);
  for (size_t i = 0; i < count; ++i)
    RETURN_IF_ERROR(StoreHint(common, attributes[i], data[i], sizes[i]));
  return absl::OkStatus();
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
