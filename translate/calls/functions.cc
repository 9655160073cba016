// Kernels: their attributes and occupancy.
#include <cstring>
#include <span>

#include "mappings/dialect.h"
#include "mappings/sdks.h"
#include "support/refusal.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using FunctionPointer = std::shared_ptr<driver::Function>;

absl::StatusOr<FunctionPointer> FindFunction(Call& call,
                                             gpurtcFunction function) {
  if (call.quirks().implicit_context) RETURN_IF_ERROR(call.RequireContext());
  ASSIGN_OR_RETURN(
      FunctionPointer found,
      driver::FindFunction(call.driver(), call.KernelName(function),
                           call.driver().thread().current()));
  RETURN_IF_ERROR(found->context().Check());
  return found;
}

std::optional<int> NumberIn(const Dialect& dialect, const Image& image) {
  for (const TargetArchitecture& architecture : dialect.architectures) {
    if (image.arch.starts_with(architecture.name)) return architecture.number;
  }
  return std::nullopt;
}

// The 90 of sm_90. Any of the API's SDKs may have built the image.
absl::StatusOr<int> ArchitectureNumber(const Image& image) {
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(image.api));
  if (const auto number = NumberIn(*dialect, image)) return *number;
  ASSIGN_OR_RETURN(const std::vector<Sdk> sdks, ListSdks());
  for (const Sdk& sdk : sdks) {
    if (sdk.api != image.api) continue;
    ASSIGN_OR_RETURN(dialect, LoadDialect(sdk.name));
    if (const auto number = NumberIn(*dialect, image)) return *number;
  }
  return 0;
}

absl::StatusOr<int> Attribute(Call& call, const driver::Function& function,
                              int attribute) {
  switch (attribute) {
    case GPURTC_FUNCTION_MAX_THREADS_PER_BLOCK:
      return function.LargestBlock();
    case GPURTC_FUNCTION_STATIC_SHARED_SIZE:
      return function.resources().static_shared_size;
    case GPURTC_FUNCTION_CONSTANT_SIZE:
      return driver::ConstantSize(function.image());
    case GPURTC_FUNCTION_LOCAL_SIZE:
      return function.info().local_size;
    case GPURTC_FUNCTION_REGISTERS:
      return function.resources().registers_per_thread;
    case GPURTC_FUNCTION_MAX_DYNAMIC_SHARED_SIZE:
      return function.max_dynamic_shared_size();
    case GPURTC_FUNCTION_PTX_VERSION:
      return ArchitectureNumber(function.image());
    case GPURTC_FUNCTION_BINARY_VERSION: {
      int major = 0;
      int minor = 0;
      RETURN_IF_ERROR(DeviceComputeCapability(call, &major, &minor,
                                              function.context().ordinal()));
      return major * 10 + minor;
    }
    case GPURTC_FUNCTION_CARVEOUT:
      return function.shared_carveout();
    default:
      if (attribute == GPURTC_FUNCTION_CACHE_MODE ||
          (attribute >= GPURTC_FUNCTION_CLUSTER_SIZE_MUST_BE_SET &&
           attribute <= GPURTC_FUNCTION_CLUSTER_SCHEDULING_POLICY)) {
        return 0;
      }
      return MakeError(ErrorKind::kInvalidValue,
                       "Function attribute %d is unknown.", attribute);
  }
}

absl::Status CheckOccupancyQuery(bool has_valid_size, unsigned flags) {
  if (has_valid_size && flags <= GPURTC_OCCUPANCY_DISABLE_CACHING_OVERRIDE)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "The block size or the flags are out of range.");
}

}  // namespace

absl::Status FuncGetAttribute(Call& call, int* value,
                              gpurtcFunctionAttribute attribute,
                              gpurtcFunction function) {
  ASSIGN_OR_RETURN(const FunctionPointer found, FindFunction(call, function));
  ASSIGN_OR_RETURN(*value, Attribute(call, *found, attribute));
  return absl::OkStatus();
}

absl::Status FuncSetAttribute(Call& call, gpurtcFunction function,
                              gpurtcFunctionAttribute attribute, int value) {
  ASSIGN_OR_RETURN(const FunctionPointer found, FindFunction(call, function));
  switch (static_cast<int>(attribute)) {
    case GPURTC_FUNCTION_MAX_DYNAMIC_SHARED_SIZE:
      return found->SetMaxDynamicSharedSize(value);
    case GPURTC_FUNCTION_CARVEOUT:
      return found->SetSharedCarveout(value);
    case GPURTC_FUNCTION_REQUIRED_CLUSTER_WIDTH:
    case GPURTC_FUNCTION_REQUIRED_CLUSTER_HEIGHT:
    case GPURTC_FUNCTION_REQUIRED_CLUSTER_DEPTH:
    case GPURTC_FUNCTION_NON_PORTABLE_CLUSTER_SIZE:
    case GPURTC_FUNCTION_CLUSTER_SCHEDULING_POLICY:
      if (value == 0) return absl::OkStatus();
      return RefuseValue(call, "the attributes of thread block clusters");
    default:
      return MakeError(ErrorKind::kInvalidValue,
                       "Function attribute %d cannot be set.", attribute);
  }
}

// In this layout, each field's constant is the number of its attribute.
absl::Status FuncGetAttributes(Call& call, void* attributes,
                               const gpurtcLayout* layout,
                               gpurtcFunction function) {
  ASSIGN_OR_RETURN(const FunctionPointer found, FindFunction(call, function));
  std::memset(attributes, 0, layout->size);
  for (const auto& field : std::span(layout->fields, layout->field_count)) {
    ASSIGN_OR_RETURN(const int64_t value,
                     Attribute(call, *found, field.constant));
    std::memcpy(static_cast<char*>(attributes) + field.offset, &value,
                field.size);
  }
  return absl::OkStatus();
}

absl::Status KernelGetAttribute(Call& call, int* value,
                                gpurtcFunctionAttribute attribute,
                                gpurtcFunction kernel, gpurtcDevice device) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  return FuncGetAttribute(call, value, attribute, kernel);
}

absl::Status KernelSetAttribute(Call& call, gpurtcFunctionAttribute attribute,
                                int value, gpurtcFunction kernel,
                                gpurtcDevice device) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  return FuncSetAttribute(call, kernel, attribute, value);
}

absl::Status KernelSetCacheConfig(Call& call, gpurtcFunction kernel,
                                  int preference, gpurtcDevice device) {
  RETURN_IF_ERROR(call.CheckDevice(device));
  return FuncSetCacheConfig(call, kernel, preference);
}

// A function is loaded with its module.
absl::Status FuncLoad(Call& call, gpurtcFunction function, int* is_loaded) {
  RETURN_IF_ERROR(FindFunction(call, function).status());
  *is_loaded = 1;
  return absl::OkStatus();
}

absl::Status FuncSetBankSize(Call& call, gpurtcFunction function, int size) {
  RETURN_IF_ERROR(FindFunction(call, function).status());
  return CtxSetBankSize(call, size);
}

absl::Status FuncGetName(Call& call, const char** name,
                         gpurtcFunction function) {
  ASSIGN_OR_RETURN(const FunctionPointer found, FindFunction(call, function));
  *name = found->info().name.c_str();
  return absl::OkStatus();
}

absl::Status FuncGetModule(Call& call, gpurtcModule* module,
                           gpurtcFunction function) {
  ASSIGN_OR_RETURN(const FunctionPointer found, FindFunction(call, function));
  ToC(found->module(), module);
  return absl::OkStatus();
}

absl::Status FuncGetParamInfo(Call& call, gpurtcFunction function, size_t index,
                              size_t* offset, size_t* size) {
  ASSIGN_OR_RETURN(const FunctionPointer found, FindFunction(call, function));
  const KernelInfo& kernel = found->info();
  if (index >= kernel.parameters.size()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "%s has no parameter %d; it takes %d.", kernel.name, index,
                     kernel.parameters.size());
  }
  *offset = kernel.parameters[index].offset;
  StoreIfWanted(size, kernel.parameters[index].size);
  return absl::OkStatus();
}

// Unlike a kernel's other getters, this needs a current context.
absl::Status KernelGetParamInfo(Call& call, gpurtcFunction kernel, size_t index,
                                size_t* offset, size_t* size) {
  return FuncGetParamInfo(call, kernel, index, offset, size);
}

absl::Status FuncSetCacheConfig(Call& call, gpurtcFunction function,
                                int preference) {
  RETURN_IF_ERROR(FindFunction(call, function).status());
  return DecodeCachePreference(preference).status();
}

// Only the launch calls that we refuse would read the shape.
absl::Status FuncSetBlockShape(Call& call, gpurtcFunction function, int x,
                               int y, int z) {
  RETURN_IF_ERROR(FindFunction(call, function).status());
  if (x > 0 && y > 0 && z > 0) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "A block of %d by %d by %d is empty.", x, y, z);
}

absl::Status OccupancyBlocks(Call& call, int* blocks, gpurtcFunction function,
                             int threads, size_t shared_size, unsigned flags) {
  ASSIGN_OR_RETURN(const FunctionPointer found, FindFunction(call, function));
  RETURN_IF_ERROR(CheckOccupancyQuery(threads > 0, flags));
  *blocks = found->ResidentBlocks(threads, shared_size);
  return absl::OkStatus();
}

absl::Status OccupancySharedSize(Call& call, size_t* size,
                                 gpurtcFunction function, int blocks,
                                 int threads) {
  ASSIGN_OR_RETURN(const FunctionPointer found, FindFunction(call, function));
  ASSIGN_OR_RETURN(*size, found->SpareSharedSize(blocks, threads));
  return absl::OkStatus();
}

absl::Status OccupancyBlockSize(Call& call, int* blocks, int* threads,
                                gpurtcFunction function,
                                gpurtcSharedSizeCallback shared_size_for,
                                size_t shared_size, int max_threads,
                                unsigned flags) {
  ASSIGN_OR_RETURN(const FunctionPointer found, FindFunction(call, function));
  RETURN_IF_ERROR(CheckOccupancyQuery(max_threads >= 0, flags));
  const driver::BlockSuggestion best = found->SuggestBlock(
      max_threads > 0 ? max_threads : UINT32_MAX, [&](uint32_t size) {
        return shared_size_for != nullptr ? shared_size_for(size) : shared_size;
      });
  *blocks = best.blocks;
  *threads = best.threads_per_block;
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
