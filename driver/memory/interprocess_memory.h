// Device memory that one process allocates and others open.
#ifndef GPURTC_DRIVER_MEMORY_INTERPROCESS_MEMORY_H_
#define GPURTC_DRIVER_MEMORY_INTERPROCESS_MEMORY_H_

#include <map>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "driver/memory/address_space.h"
#include "driver/memory/shared_pages.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// Thread-safe. `drain` waits for all queued work.
class InterprocessMemory {
 public:
  explicit InterprocessMemory(AddressSpace& memory) : memory_(memory) {}

  // Calls its argument while no queued work writes memory.
  using WhileIdle = absl::FunctionRef<void(absl::FunctionRef<void()>)>;

  // For the whole allocation that holds `address`.
  absl::StatusOr<IpcHandle> Export(const void* address, WhileIdle while_idle);

  // Opening a handle again gives the same address, which is then closed twice.
  absl::StatusOr<void*> Open(const std::shared_ptr<Context>& context,
                             const IpcHandle& ipc_handle);
  absl::Status Close(const void* address, absl::FunctionRef<void()> drain);

 private:
  struct Import {
    std::weak_ptr<void> storage;  // Also expires when its context is destroyed.
    int users = 0;
  };

  AddressSpace& memory_;
  Mutex mutex_;
  std::map<IpcHandle, Import> imports_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_MEMORY_INTERPROCESS_MEMORY_H_
