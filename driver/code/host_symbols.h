// The kernels and variables of single-source programs, by their host addresses.
#ifndef GPURTC_DRIVER_CODE_HOST_SYMBOLS_H_
#define GPURTC_DRIVER_CODE_HOST_SYMBOLS_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "driver/code/libraries.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// A unit is one translation unit's fat binary. A program is the units that
// share an image: one, or all the relocatable units of an executable or shared
// library.
//
// Registering uses no device: a program's image is read when one of its symbols
// is first wanted, and loads in each context as a library does. Thread-safe.
class HostSymbols {
 public:
  using Reader = std::function<absl::StatusOr<Image>(Device&)>;

  HostSymbols(Libraries& libraries, const Modules& modules)
      : libraries_(libraries), modules_(modules) {}

  // Units with one `program` address share the image of the first one's reader.
  Handle AddUnit(const void* program, Reader read);
  // Forgets its addresses. Units are removed by dlclose, but also at exit, when
  // destructors and other threads may still use their variables. So the code
  // stays until UnloadClosed() finds that a shared library has gone since.
  void RemoveUnit(Handle unit);
  // It waits for no work, and is cheap unless a unit has been removed.
  void UnloadClosed() {
    if (any_removed_) UnloadRemovedPrograms();
  }

  absl::Status AddSymbol(Handle unit, const void* address, std::string name);
  // Host code reaches a managed variable through `pointer`, so this loads the
  // image at once.
  absl::Status AddManaged(const std::shared_ptr<Context>& context, Handle unit,
                          void** pointer, const std::string& name);

  // 0 if the address was not registered.
  absl::StatusOr<Handle> FunctionIn(const std::shared_ptr<Context>& context,
                                    const void* address);
  absl::StatusOr<std::span<std::byte>> VariableIn(
      const std::shared_ptr<Context>& context, const void* address,
      AddressUse use);

 private:
  struct Managed {
    Handle unit = 0;
    void** pointer = nullptr;
    std::string name;
  };
  struct Program {
    const void* address = nullptr;
    Reader read;
    Handle library = 0;
    // What the managed variables point into. It outlives a reset.
    std::shared_ptr<LoadedModule> managed_module;
    std::vector<Managed> managed;
  };
  struct Symbol {
    Handle unit = 0;
    std::string name;
  };

  // A program that has no units left.
  struct Removed {
    std::shared_ptr<Program> program;
    uint64_t libraries_closed =
        0;  // How many the process had unloaded by then.
  };

  void UnloadRemovedPrograms();
  absl::StatusOr<std::shared_ptr<LoadedModule>> Load(
      const std::shared_ptr<Context>& context, Handle unit)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status Bind(const Managed& variable, const LoadedModule& module)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Libraries& libraries_;
  const Modules& modules_;
  Mutex mutex_;
  absl::flat_hash_map<const void*, std::weak_ptr<Program>> programs_
      ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<Handle, std::shared_ptr<Program>> units_
      ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<const void*, Symbol> symbols_ ABSL_GUARDED_BY(mutex_);
  std::vector<Removed> removed_ ABSL_GUARDED_BY(mutex_);
  std::atomic<bool> any_removed_ = false;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CODE_HOST_SYMBOLS_H_
