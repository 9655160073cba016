#include "driver/memory/memory_pools.h"

#include <algorithm>

#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc::driver {

using enum PoolAttribute;

absl::StatusOr<PoolPlace> PoolPlace::At(Location location, bool is_managed,
                                        int device_count) {
  const AllocationKind kind =
      is_managed ? AllocationKind::kManaged : AllocationKind::kPinned;
  switch (location.type) {
    case LocationType::kNone:
      if (!is_managed) break;
      return PoolPlace{kind, {LocationType::kNone}};
    case LocationType::kDevice:
      if (location.id < 0 || location.id >= device_count) break;
      return is_managed ? PoolPlace{kind, location} : OnDevice(location.id);
    case LocationType::kHost:
      return PoolPlace{kind, {LocationType::kHost}};
    case LocationType::kHostNuma:
      if (location.id != 0) break;
      return PoolPlace{kind, location};
    case LocationType::kHostNumaCurrent:
      if (!is_managed) break;
      return PoolPlace{kind, {LocationType::kHostNuma}};
  }
  return MakeError(ErrorKind::kInvalidValue,
                   "No pool has %s memory at that type of location with id %d.",
                   is_managed ? "managed" : "pinned", location.id);
}

absl::StatusOr<Access> MemoryPool::AccessFrom(Location accessor) const {
  if (accessor.type == LocationType::kHost ||
      accessor.type == LocationType::kHostNuma)
    return place_.kind == AllocationKind::kPinned ? Access::kReadWrite
                                                  : Access::kNone;
  if (accessor.type != LocationType::kDevice) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The location is neither a device nor the host.");
  }
  return place_ == PoolPlace::OnDevice(accessor.id) || is_open_to_device_
             ? Access::kReadWrite
             : Access::kNone;
}

absl::Status MemoryPool::SetAccess(Location accessor, Access access) {
  ASSIGN_OR_RETURN(const Access present, AccessFrom(accessor));
  if (access == present) return absl::OkStatus();
  const bool is_device = accessor.type == LocationType::kDevice;
  if (!is_device && place_.kind == AllocationKind::kManaged)
    return absl::OkStatus();
  if (!is_device || access == Access::kRead) {
    return MakeError(ErrorKind::kNotSupported,
                     "A pool cannot be read-only, and the host's access to it "
                     "cannot change.");
  }
  if (place_.kind == AllocationKind::kDevice) {
    return MakeError(ErrorKind::kInvalidDevice,
                     "Device %d alone reads and writes the pool.",
                     place_.location.id);
  }
  is_open_to_device_ = access == Access::kReadWrite;
  return absl::OkStatus();
}

uint64_t MemoryPool::Get(PoolAttribute attribute) const {
  const MutexLock lock(mutex_);
  const auto found = values_.find(attribute);
  return found == values_.end() ? 0 : found->second;
}

absl::Status MemoryPool::Set(PoolAttribute attribute, uint64_t value) {
  const bool is_peak =
      attribute == kReservedMemHigh || attribute == kUsedMemHigh;
  if (attribute == kReservedMemCurrent || attribute == kUsedMemCurrent ||
      (is_peak && value != 0)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A pool's use cannot be set, and its peaks only to 0.");
  }
  const MutexLock lock(mutex_);
  values_[attribute] = is_peak ? values_[kUsedMemCurrent] : value;
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<void>> MemoryPool::Charge(size_t size) {
  const MutexLock lock(mutex_);
  if (max_size_ != 0 && size > max_size_ - values_[kUsedMemCurrent]) {
    return MakeError(
        ErrorKind::kOutOfMemory,
        "The pool has used %d of its %d bytes, so %d more do not fit.",
        values_[kUsedMemCurrent], max_size_, size);
  }
  AddUse(size);
  return std::shared_ptr<void>(
      this, [pool = shared_from_this(), size](void* /*identity*/) {
        const MutexLock refunding(pool->mutex_);
        pool->AddUse(-size);
      });
}

void MemoryPool::AddUse(int64_t bytes) {
  const uint64_t used = values_[kUsedMemCurrent] + bytes;
  values_[kUsedMemCurrent] = values_[kReservedMemCurrent] = used;
  for (const PoolAttribute peak : {kUsedMemHigh, kReservedMemHigh}) {
    values_[peak] = std::max(values_[peak], used);
  }
}

absl::StatusOr<Handle> MemoryPools::Create(PoolPlace place, uint64_t max_size,
                                           bool is_shareable) {
  if (place.kind == AllocationKind::kManaged && max_size != 0) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A pool of managed memory has no maximum size.");
  }
  if (is_shareable) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Pools that other processes share are not supported.");
  }
  return pools_.Add(std::make_shared<MemoryPool>(place, max_size));
}

absl::Status MemoryPools::Destroy(Handle pool) {
  ASSIGN_OR_RETURN(const auto found, Find(pool));
  if (pool == Default(found->place())) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A default pool cannot be destroyed.");
  }
  const MutexLock lock(mutex_);
  std::erase_if(chosen_,
                [&](const auto& entry) { return entry.second == pool; });
  return pools_.Remove(pool).status();
}

Handle MemoryPools::Default(PoolPlace place) {
  const MutexLock lock(mutex_);
  Handle& pool = defaults_[place];
  if (pool == 0) pool = pools_.Add(std::make_shared<MemoryPool>(place, 0));
  return pool;
}

Handle MemoryPools::Current(PoolPlace place) {
  const Handle fallback = Default(place);
  const MutexLock lock(mutex_);
  return chosen_.try_emplace(place, fallback).first->second;
}

absl::Status MemoryPools::SetCurrent(PoolPlace place, Handle pool) {
  ASSIGN_OR_RETURN(const auto found, Find(pool));
  if (found->place() != place) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The pool is for another location or type of memory.");
  }
  const MutexLock lock(mutex_);
  chosen_[place] = pool;
  return absl::OkStatus();
}

}  // namespace gpurtc::driver
