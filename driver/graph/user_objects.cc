#include "driver/graph/user_objects.h"

#include <utility>

#include "support/error.h"

namespace gpurtc::driver {

Handle UserObjects::Create(std::function<void()> destroy, size_t references) {
  const Handle handle = NewHandle();
  const auto entry = std::make_shared<Entry>();
  const std::shared_ptr<void> owner(
      entry.get(),
      [this, handle, destroy = std::move(destroy)](void* /*identity*/) {
        entries_.Remove(handle).IgnoreError();
        destroy();
      });
  entry->owner = owner;
  {
    const MutexLock lock(entry->mutex);
    entry->held = owner;
    entry->references = references;
  }
  return entries_.Add(entry, handle);
}

absl::StatusOr<std::shared_ptr<void>> UserObjects::Find(Handle object) {
  ASSIGN_OR_RETURN(const auto entry, entries_.Find(object));
  if (std::shared_ptr<void> owner = entry->owner.lock()) return owner;
  return MakeError(ErrorKind::kInvalidValue,
                   "The user object is being destroyed.");
}

absl::Status UserObjects::Retain(Handle object, size_t count) {
  ASSIGN_OR_RETURN(std::shared_ptr<void> owner, Find(object));
  ASSIGN_OR_RETURN(const auto entry, entries_.Find(object));
  const MutexLock lock(entry->mutex);
  entry->held = std::move(owner);
  entry->references += count;
  return absl::OkStatus();
}

absl::Status UserObjects::Release(Handle object, size_t count) {
  // This outlives the lock, so the program's code never runs under it.
  ASSIGN_OR_RETURN(const std::shared_ptr<void> owner, Find(object));
  ASSIGN_OR_RETURN(const auto entry, entries_.Find(object));
  const MutexLock lock(entry->mutex);
  if (count > entry->references) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The program holds %d references, not %d.",
                     entry->references, count);
  }
  entry->references -= count;
  if (entry->references == 0) entry->held = nullptr;
  return absl::OkStatus();
}

}  // namespace gpurtc::driver
