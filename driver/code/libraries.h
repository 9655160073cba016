// Images that belong to no context, and load in each one that uses them.
#ifndef GPURTC_DRIVER_CODE_LIBRARIES_H_
#define GPURTC_DRIVER_CODE_LIBRARIES_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "driver/code/modules.h"
#include "driver/context.h"
#include "driver/handle_table.h"
#include "ir/image.h"
#include "support/mutex.h"

namespace gpurtc::driver {

// Thread-safe.
class Libraries {
 public:
  explicit Libraries(Modules& modules) : modules_(modules) {}

  // An image that could not be read fails when its code is first wanted.
  Handle Load(absl::StatusOr<Image> image);
  absl::Status Unload(Handle library,
                      PendingWork work = PendingWork::kIsWaitedFor);

  // In the image's order.
  absl::StatusOr<std::vector<Handle>> Kernels(Handle library) const;
  absl::StatusOr<Handle> FindKernel(Handle library, const char* name) const;
  absl::StatusOr<Handle> LibraryOf(Handle kernel) const;
  bool IsKernel(Handle handle) const {
    return kernels_.FindOrNull(handle) != nullptr;
  }

  absl::StatusOr<Handle> ModuleIn(const std::shared_ptr<Context>& context,
                                  Handle library);
  absl::StatusOr<Handle> FunctionIn(const std::shared_ptr<Context>& context,
                                    Handle kernel);

 private:
  struct Library {
    absl::StatusOr<Image> image;
    std::vector<Handle> kernels;
    Mutex mutex;
    absl::flat_hash_map<Handle, Handle> module_by_context
        ABSL_GUARDED_BY(mutex);
  };
  struct Kernel {
    Handle library = 0;
    size_t index = 0;
  };

  Modules& modules_;
  HandleTable<Library> libraries_{"library"};
  HandleTable<Kernel> kernels_{"kernel"};
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CODE_LIBRARIES_H_
