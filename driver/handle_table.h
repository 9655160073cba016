// Maps the opaque handles of a C API to the objects behind them.
#ifndef GPURTC_DRIVER_HANDLE_TABLE_H_
#define GPURTC_DRIVER_HANDLE_TABLE_H_

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "support/error.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// A number that is never reused and never dereferenced, so that a null, stale
// or made-up handle is simply not found.
using Handle = uintptr_t;

Handle NewHandle();

// Guards every table. It is held across fork(), so a child finds it free.
Mutex& HandleMutex();

// Thread-safe. An object outlives its handle while a call still uses it.
template <typename T>
class HandleTable {
 public:
  // `noun` and `missing` make up the error for an unknown handle.
  explicit HandleTable(const char* noun,
                       ErrorKind missing = ErrorKind::kInvalidHandle)
      : noun_(noun), missing_(missing) {}

  Handle Add(std::shared_ptr<T> object, Handle handle = NewHandle()) {
    const MutexLock lock(HandleMutex());
    objects_[handle] = std::move(object);
    return handle;
  }

  std::shared_ptr<T> FindOrNull(Handle handle) const {
    const MutexLock lock(HandleMutex());
    const auto found = objects_.find(handle);
    return found == objects_.end() ? nullptr : found->second;
  }

  absl::StatusOr<std::shared_ptr<T>> Find(Handle handle) const {
    if (std::shared_ptr<T> object = FindOrNull(handle)) return object;
    return Missing(handle);
  }

  std::vector<std::shared_ptr<T>> All() const {
    std::vector<std::shared_ptr<T>> all;
    const MutexLock lock(HandleMutex());
    all.reserve(objects_.size());
    for (const auto& entry : objects_) all.push_back(entry.second);
    return all;
  }

  absl::StatusOr<std::shared_ptr<T>> Remove(Handle handle) {
    const MutexLock lock(HandleMutex());
    auto node = objects_.extract(handle);
    if (node.empty()) return Missing(handle);
    return std::move(node.mapped());
  }

  // Returns the objects, so that they are destroyed outside the lock.
  template <typename Predicate>
  std::vector<std::shared_ptr<T>> RemoveIf(Predicate predicate) {
    std::vector<std::shared_ptr<T>> removed;
    const MutexLock lock(HandleMutex());
    absl::erase_if(objects_, [&](const auto& entry) {
      if (!predicate(*entry.second)) return false;
      removed.push_back(entry.second);
      return true;
    });
    return removed;
  }

 private:
  absl::Status Missing(Handle handle) const {
    if (handle == 0) return MakeError(missing_, "The %s is null.", noun_);
    return MakeError(missing_, "There is no %s %#x; was it destroyed?", noun_,
                     handle);
  }

  const char* noun_;
  ErrorKind missing_;
  absl::flat_hash_map<Handle, std::shared_ptr<T>> objects_
      ABSL_GUARDED_BY(HandleMutex());
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_HANDLE_TABLE_H_
