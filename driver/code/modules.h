// Loaded images, and the functions and variables in them.
#ifndef GPURTC_DRIVER_CODE_MODULES_H_
#define GPURTC_DRIVER_CODE_MODULES_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "driver/code/function.h"
#include "driver/context.h"
#include "driver/handle_table.h"
#include "driver/memory/address_space.h"
#include "ir/image.h"

namespace gpurtc::driver {

// Whether the program gets a variable's address, or only has it copied.
enum class AddressUse : uint8_t { kInternal, kGivenToProgram };

// An image in one context.
struct LoadedModule {
  absl::StatusOr<Handle> FindFunction(const char* name) const;
  absl::StatusOr<std::span<std::byte>> FindVariable(const char* name,
                                                    AddressUse use) const;

  std::shared_ptr<Context> context;
  std::shared_ptr<Module> code;
  std::vector<Handle> functions;  // In the image's order.
  absl::flat_hash_map<std::string, size_t> kernel_indexes;
  bool belongs_to_library = false;
};

// What unloading does about queued work, which may use the module's variables.
enum class PendingWork : uint8_t { kIsWaitedFor, kKeepsTheModule };

// Thread-safe.
class Modules {
 public:
  explicit Modules(AddressSpace& memory) : memory_(memory) {}

  absl::StatusOr<Handle> Load(const std::shared_ptr<Context>& context,
                              Image image, bool for_library = false);
  absl::Status Unload(Handle module,
                      PendingWork work = PendingWork::kIsWaitedFor);
  // The context must be idle.
  void UnloadAll(const Context& context);

  const HandleTable<LoadedModule>& modules() const { return modules_; }
  const HandleTable<Function>& functions() const { return functions_; }

 private:
  // Removes the module's function handles and its variables' addresses.
  void RemoveContents(const LoadedModule& module);

  AddressSpace& memory_;
  HandleTable<LoadedModule> modules_{"module"};
  HandleTable<Function> functions_{"function"};
};

// The error for a kernel that `image` lacks.
absl::Status MissingKernel(const Image& image, const char* name);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CODE_MODULES_H_
