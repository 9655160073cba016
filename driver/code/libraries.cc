#include "driver/code/libraries.h"

#include <utility>

#include "support/error.h"

namespace gpurtc::driver {

Handle Libraries::Load(absl::StatusOr<Image> image) {
  const Handle handle = NewHandle();
  auto library = std::make_shared<Library>();
  library->image = std::move(image);
  const size_t count = library->image.ok() ? library->image->kernels.size() : 0;
  for (size_t i = 0; i < count; ++i) {
    library->kernels.push_back(kernels_.Add(
        std::make_shared<Kernel>(Kernel{.library = handle, .index = i})));
  }
  return libraries_.Add(std::move(library), handle);
}

absl::Status Libraries::Unload(Handle library, PendingWork work) {
  ASSIGN_OR_RETURN(const auto removed, libraries_.Remove(library));
  for (const Handle kernel : removed->kernels) {
    kernels_.Remove(kernel).IgnoreError();
  }
  const MutexLock lock(removed->mutex);
  for (const auto& [context, module] : removed->module_by_context) {
    // Destroying its context may have unloaded it already.
    modules_.Unload(module, work).IgnoreError();
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Handle>> Libraries::Kernels(Handle library) const {
  ASSIGN_OR_RETURN(const auto found, libraries_.Find(library));
  return found->kernels;
}

absl::StatusOr<Handle> Libraries::FindKernel(Handle library,
                                             const char* name) const {
  ASSIGN_OR_RETURN(const auto found, libraries_.Find(library));
  RETURN_IF_ERROR(found->image.status());
  for (size_t i = 0; i < found->kernels.size(); ++i) {
    if (found->image->kernels[i].name == name) return found->kernels[i];
  }
  return MissingKernel(*found->image, name);
}

absl::StatusOr<Handle> Libraries::LibraryOf(Handle kernel) const {
  ASSIGN_OR_RETURN(const auto found, kernels_.Find(kernel));
  return found->library;
}

absl::StatusOr<Handle> Libraries::ModuleIn(
    const std::shared_ptr<Context>& context, Handle library) {
  ASSIGN_OR_RETURN(const auto found, libraries_.Find(library));
  RETURN_IF_ERROR(found->image.status());
  const MutexLock lock(found->mutex);
  Handle& module = found->module_by_context[context->handle()];
  // Resetting a primary context keeps its handle and unloads its modules.
  if (modules_.modules().FindOrNull(module) == nullptr) {
    ASSIGN_OR_RETURN(
        module, modules_.Load(context, *found->image, /*for_library=*/true));
  }
  return module;
}

absl::StatusOr<Handle> Libraries::FunctionIn(
    const std::shared_ptr<Context>& context, Handle kernel) {
  ASSIGN_OR_RETURN(const auto found, kernels_.Find(kernel));
  ASSIGN_OR_RETURN(const Handle handle, ModuleIn(context, found->library));
  ASSIGN_OR_RETURN(const auto module, modules_.modules().Find(handle));
  return module->functions[found->index];
}

}  // namespace gpurtc::driver
