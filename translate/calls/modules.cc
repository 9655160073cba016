// Modules and libraries.
#include <span>

#include "rtc/single_source/bundle.h"
#include "support/read_file.h"
#include "translate/calls/jit_options.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using ModulePointer = std::shared_ptr<driver::LoadedModule>;

absl::Status LoadModule(Call& call, const void* data,
                        std::optional<size_t> size, gpurtcModule* module) {
  ASSIGN_OR_RETURN(Image image, driver::ReadForLoading(call.calling_library(),
                                                       call.context()->device(),
                                                       data, size));
  return ToC(call.driver().modules().Load(call.context(), std::move(image)),
             module);
}

// A vendor's driver has one device. It loads lazily, so a bad image is logged
// now and refused later.
absl::Status LoadLibrary(Call& call, const void* data,
                         std::optional<size_t> size, const JitOptions& options,
                         gpurtcLibrary* library) {
  ASSIGN_OR_RETURN(const auto primary, call.driver().Primary(0));
  absl::StatusOr<Image> image = driver::ReadAcceptedImage(
      call.calling_library(), primary->device(), data, size);
  options.Report(image.status()).IgnoreError();
  ToC(call.driver().libraries().Load(std::move(image)), library);
  return absl::OkStatus();
}

absl::StatusOr<ModulePointer> FindModule(Call& call, gpurtcModule module) {
  ASSIGN_OR_RETURN(ModulePointer found,
                   call.driver().modules().modules().Find(FromC(module)));
  RETURN_IF_ERROR(found->context->Check());
  return found;
}

void List(std::span<const driver::Handle> handles, gpurtcFunction* output,
          size_t capacity) {
  for (size_t i = 0; i < handles.size() && i < capacity; ++i) {
    ToC(handles[i], output + i);
  }
}

}  // namespace

absl::Status ModuleLoadData(Call& call, gpurtcModule* module,
                            const void* image) {
  return LoadModule(call, image, std::nullopt, module);
}

absl::Status ModuleLoad(Call& call, gpurtcModule* module, const char* path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
  return LoadModule(call, bytes.c_str(), bytes.size(), module);
}

absl::Status ModuleLoadWithOptions(Call& call, gpurtcModule* module,
                                   const void* image, unsigned option_count,
                                   const int* options, void** values) {
  ASSIGN_OR_RETURN(const JitOptions parsed,
                   JitOptions::Parse(option_count, options, values));
  return parsed.Report(ModuleLoadData(call, module, image));
}

absl::Status ModuleUnload(Call& call, gpurtcModule module) {
  ASSIGN_OR_RETURN(const ModulePointer found, FindModule(call, module));
  if (found->belongs_to_library) {
    return MakeError(ErrorKind::kNotPermitted,
                     "The module is unloaded with its library.");
  }
  return call.driver().modules().Unload(FromC(module));
}

absl::Status ModuleGetFunction(Call& call, gpurtcFunction* function,
                               gpurtcModule module, const char* name) {
  ASSIGN_OR_RETURN(const ModulePointer found, FindModule(call, module));
  return ToC(found->FindFunction(name), function);
}

absl::Status ModuleGetGlobal(Call& call, void** address, size_t* size,
                             gpurtcModule module, const char* name) {
  ASSIGN_OR_RETURN(const ModulePointer found, FindModule(call, module));
  if (address == nullptr && size == nullptr) return NullArgument("address");
  ASSIGN_OR_RETURN(
      const auto variable,
      found->FindVariable(name, address != nullptr
                                    ? driver::AddressUse::kGivenToProgram
                                    : driver::AddressUse::kInternal));
  StoreIfWanted(address, variable.data());
  StoreIfWanted(size, variable.size());
  return absl::OkStatus();
}

absl::Status ModuleGetFunctionCount(Call& call, unsigned* count,
                                    gpurtcModule module) {
  ASSIGN_OR_RETURN(const ModulePointer found, FindModule(call, module));
  *count = found->functions.size();
  return absl::OkStatus();
}

absl::Status ModuleListFunctions(Call& call, gpurtcFunction* functions,
                                 unsigned count, gpurtcModule module) {
  ASSIGN_OR_RETURN(const ModulePointer found, FindModule(call, module));
  List(found->functions, functions, count);
  return absl::OkStatus();
}

absl::Status LibraryLoadData(Call& call, gpurtcLibrary* library,
                             const void* image, unsigned option_count,
                             const int* options, void** values) {
  ASSIGN_OR_RETURN(const JitOptions parsed,
                   JitOptions::Parse(option_count, options, values));
  return LoadLibrary(call, image, std::nullopt, parsed, library);
}

absl::Status LibraryLoadFile(Call& call, gpurtcLibrary* library,
                             const char* path, unsigned option_count,
                             const int* options, void** values) {
  ASSIGN_OR_RETURN(const JitOptions parsed,
                   JitOptions::Parse(option_count, options, values));
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
  return LoadLibrary(call, bytes.c_str(), bytes.size(), parsed, library);
}

absl::Status LibraryUnload(Call& call, gpurtcLibrary library) {
  return call.driver().libraries().Unload(FromC(library));
}

absl::Status LibraryGetKernel(Call& call, gpurtcFunction* kernel,
                              gpurtcLibrary library, const char* name) {
  return ToC(call.driver().libraries().FindKernel(FromC(library), name),
             kernel);
}

absl::Status LibraryGetKernelCount(Call& call, unsigned* count,
                                   gpurtcLibrary library) {
  ASSIGN_OR_RETURN(const auto all,
                   call.driver().libraries().Kernels(FromC(library)));
  *count = all.size();
  return absl::OkStatus();
}

absl::Status LibraryListKernels(Call& call, gpurtcFunction* kernels,
                                unsigned count, gpurtcLibrary library) {
  ASSIGN_OR_RETURN(const auto all,
                   call.driver().libraries().Kernels(FromC(library)));
  List(all, kernels, count);
  return absl::OkStatus();
}

absl::Status LibraryGetModule(Call& call, gpurtcModule* module,
                              gpurtcLibrary library) {
  return ToC(call.driver().libraries().ModuleIn(call.context(), FromC(library)),
             module);
}

absl::Status LibraryGetGlobal(Call& call, void** address, size_t* size,
                              gpurtcLibrary library, const char* name) {
  gpurtcModule module = nullptr;
  RETURN_IF_ERROR(LibraryGetModule(call, &module, library));
  return ModuleGetGlobal(call, address, size, module, name);
}

absl::Status KernelGetLibrary(Call& call, gpurtcLibrary* library,
                              gpurtcFunction kernel) {
  return ToC(call.driver().libraries().LibraryOf(FromC(kernel)), library);
}

absl::Status KernelGetFunction(Call& call, gpurtcFunction* function,
                               gpurtcFunction kernel) {
  // The runtime's handle of a program's own kernel is already a function.
  if (call.driver().modules().functions().FindOrNull(FromC(kernel))) {
    *function = kernel;
    return absl::OkStatus();
  }
  return ToC(
      call.driver().libraries().FunctionIn(call.context(), FromC(kernel)),
      function);
}

absl::Status ImageDescribe(Call& /*call*/, const void* data, size_t size,
                           gpurtcKernelVisitor visit, void* state,
                           uint64_t* constant_size) {
  ASSIGN_OR_RETURN(const Image image, ReadFirstImage(data, size));
  for (const KernelInfo& kernel : image.kernels) {
    visit(state, kernel.name.c_str(), kernel.static_shared_size,
          kernel.local_size, kernel.ParameterSize());
  }
  *constant_size = driver::ConstantSize(image);
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
