#include "driver/code/modules.h"

#include <utility>

#include "absl/strings/match.h"
#include "driver/record/journal.h"
#include "driver/review/launch_review.h"
#include "support/error.h"

namespace gpurtc::driver {

absl::Status MissingKernel(const Image& image, const char* name) {
  if (*name == '\0') {
    return MakeError(ErrorKind::kInvalidValue, "The kernel's name is empty.");
  }
  for (const KernelInfo& kernel : image.kernels) {
    if (absl::StartsWith(kernel.name, "_Z") &&
        absl::StrContains(kernel.name, name)) {
      return MakeError(ErrorKind::kNotFound,
                       "The image has no kernel '%s', but it has '%s'. Declare "
                       "the kernel extern \"C\", or use its lowered name.",
                       name, kernel.name);
    }
  }
  return MakeError(ErrorKind::kNotFound, "The image has no kernel '%s'.", name);
}

absl::StatusOr<Handle> LoadedModule::FindFunction(const char* name) const {
  const auto found = kernel_indexes.find(name);
  if (found == kernel_indexes.end()) return MissingKernel(code->image(), name);
  return functions[found->second];
}

absl::StatusOr<std::span<std::byte>> LoadedModule::FindVariable(
    const char* name, AddressUse use) const {
  const std::vector<VariableInfo>& variables = code->image().variables;
  for (size_t i = 0; i < variables.size(); ++i) {
    if (variables[i].name == name) {
      if (use == AddressUse::kGivenToProgram) code->NoteAddressGiven(i);
      return std::span(static_cast<std::byte*>(code->VariableAddress(i)),
                       variables[i].size);
    }
  }
  const bool misused = *name == '\0' || kernel_indexes.contains(name);
  return MakeError(misused ? ErrorKind::kInvalidValue : ErrorKind::kNotFound,
                   "The image has no variable '%s'.", name);
}

absl::StatusOr<Handle> Modules::Load(const std::shared_ptr<Context>& context,
                                     Image image, bool for_library) {
  const Handle handle = NewHandle();
  auto module = std::make_shared<LoadedModule>();
  module->context = context;
  module->belongs_to_library = for_library;
  journal::BlameImage(image);  // In case it is refused.
  ASSIGN_OR_RETURN(module->code,
                   LoadForReview(context->device(), std::move(image), memory_));

  const Image& loaded = module->code->image();
  for (size_t i = 0; i < loaded.kernels.size(); ++i) {
    module->kernel_indexes.emplace(loaded.kernels[i].name, i);
    module->functions.push_back(functions_.Add(
        std::make_shared<Function>(context, module->code, i, handle)));
  }
  for (size_t i = 0; i < loaded.variables.size(); ++i) {
    if (loaded.variables[i].size == 0) continue;
    memory_.Add(
        {.base = static_cast<std::byte*>(module->code->VariableAddress(i)),
         .size = loaded.variables[i].size,
         .kind = AllocationKind::kVariable,
         .context = context});
  }
  return modules_.Add(std::move(module), handle);
}

absl::Status Modules::Unload(Handle module, PendingWork work) {
  ASSIGN_OR_RETURN(const std::shared_ptr<LoadedModule> removed,
                   modules_.Remove(module));
  const Context& context = *removed->context;
  if (work == PendingWork::kIsWaitedFor) context.Drain();
  RemoveContents(*removed);
  if (work == PendingWork::kIsWaitedFor) return absl::OkStatus();
  auto queues = context.BusyQueues(/*blocking_only=*/false);
  if (!context.default_queue()->Idle())
    queues.push_back(context.default_queue());
  for (const std::shared_ptr<Queue>& queue : queues)
    RETURN_IF_ERROR(queue->CallHost([kept = removed->code] {}));
  return absl::OkStatus();
}

void Modules::UnloadAll(const Context& context) {
  for (const auto& module : modules_.RemoveIf([&](const LoadedModule& each) {
         return each.context.get() == &context;
       })) {
    RemoveContents(*module);
  }
}

void Modules::RemoveContents(const LoadedModule& module) {
  for (const Handle function : module.functions) {
    functions_.Remove(function).IgnoreError();
  }
  for (size_t i = 0; i < module.code->image().variables.size(); ++i) {
    memory_.Remove(module.code->VariableAddress(i),
                   {AllocationKind::kVariable});
  }
}

}  // namespace gpurtc::driver
