// A program's own objects, whose lifetimes it can hand over to graphs.
#ifndef GPURTC_DRIVER_GRAPH_USER_OBJECTS_H_
#define GPURTC_DRIVER_GRAPH_USER_OBJECTS_H_

#include <cstddef>
#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "driver/handle_table.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// Thread-safe.
class UserObjects {
 public:
  // `destroy` runs once neither the program nor any graph holds a reference.
  Handle Create(std::function<void()> destroy, size_t references);

  // Returns what keeps the object alive.
  absl::StatusOr<std::shared_ptr<void>> Find(Handle object);

  // These count the program's own references.
  absl::Status Retain(Handle object, size_t count);
  absl::Status Release(Handle object, size_t count);

 private:
  struct Entry {
    std::weak_ptr<void> owner;
    Mutex mutex;
    std::shared_ptr<void> held
        ABSL_GUARDED_BY(mutex);  // While the program has references.
    size_t references ABSL_GUARDED_BY(mutex) = 0;
  };

  HandleTable<Entry> entries_{"user object", ErrorKind::kInvalidValue};
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_USER_OBJECTS_H_
