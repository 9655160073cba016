// Kernels: their attributes, occupancy and launches.
#include <optional>
#include <span>
#include <vector>

#include "mappings/dialect.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using FunctionPointer = std::shared_ptr<driver::Function>;
using ContextPointer = std::shared_ptr<driver::Context>;

// The attributes that only the vendors' APIs name.
enum VendorFunctionAttribute {
  kPtxVersion = 5,
  kBinaryVersion = 6,
  kCacheMode = 7,
  kSharedCarveout = 9,
  kFirstClusterAttribute = 10,
  kLastClusterAttribute = 15,
};

// A library's kernel stands for its function in `context`.
absl::StatusOr<FunctionPointer> FindFunction(Call& call,
                                             gpurtcFunction function,
                                             const ContextPointer& context) {
  driver::Driver& driver = call.driver();
  const auto& functions = driver.modules().functions();
  driver::Handle handle = FromC(function);
  if (FunctionPointer found = functions.FindOrNull(handle)) return found;
  if (driver.libraries().IsKernel(handle)) {
    // A kernel can be asked about before any context is current.
    ASSIGN_OR_RETURN(const ContextPointer home,
                     context != nullptr ? context : driver.ActivatePrimary(0));
    RETURN_IF_ERROR(home->Check());
    ASSIGN_OR_RETURN(handle, driver.libraries().FunctionIn(home, handle));
  }
  return functions.Find(handle);
}

absl::StatusOr<FunctionPointer> FindFunction(Call& call,
                                             gpurtcFunction function) {
  ASSIGN_OR_RETURN(
      FunctionPointer found,
      FindFunction(call, function, call.driver().thread().current()));
  RETURN_IF_ERROR(found->context().Check());
  return found;
}

uint64_t ConstantSize(const Image& image) {
  uint64_t size = 0;
  for (const VariableInfo& variable : image.variables) {
    if (variable.is_constant) size += variable.size;
  }
  return size;
}

// The 90 of sm_90.
absl::StatusOr<int> ArchitectureNumber(const Image& image) {
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(image.api));
  for (const TargetArchitecture& architecture : dialect->architectures) {
    if (image.arch.starts_with(architecture.name)) return architecture.number;
  }
  return 0;
}

absl::StatusOr<int> Attribute(Call& call, const driver::Function& function,
                              int attribute) {
  switch (attribute) {
    case GPURTC_FUNCTION_MAX_THREADS_PER_BLOCK:
      return function.resources().max_threads_per_block;
    case GPURTC_FUNCTION_STATIC_SHARED_SIZE:
      return function.resources().static_shared_size;
    case GPURTC_FUNCTION_CONSTANT_SIZE:
      return ConstantSize(function.image());
    case GPURTC_FUNCTION_LOCAL_SIZE:
      return function.info().local_size;
    case GPURTC_FUNCTION_REGISTERS:
      return function.resources().registers_per_thread;
    case GPURTC_FUNCTION_MAX_DYNAMIC_SHARED_SIZE:
      return function.max_dynamic_shared_size();
    case kPtxVersion:
      return ArchitectureNumber(function.image());
    case kBinaryVersion: {
      int major = 0;
      int minor = 0;
      RETURN_IF_ERROR(DeviceComputeCapability(call, &major, &minor,
                                              function.context().ordinal()));
      return major * 10 + minor;
    }
    case kSharedCarveout:
      return function.shared_carveout();
    default:
      if (attribute == kCacheMode || (attribute >= kFirstClusterAttribute &&
                                      attribute <= kLastClusterAttribute)) {
        return 0;
      }
      return MakeError(ErrorKind::kInvalidValue,
                       "Function attribute %d is unknown.", attribute);
  }
}

// Reads the pairs of keys and values before `end`. Empty if there is no buffer.
absl::StatusOr<std::optional<std::span<const std::byte>>> PackedArguments(
    void** extra, const void* end) {
  enum Key { kBuffer = 1, kBufferSize = 2 };
  const void* buffer = nullptr;
  const size_t* size = nullptr;
  for (; extra != nullptr && extra[0] != end; extra += 2) {
    switch (FromC(extra[0])) {
      case kBuffer:
        buffer = extra[1];
        break;
      case kBufferSize:
        size = static_cast<const size_t*>(extra[1]);
        break;
      default:
        return MakeError(ErrorKind::kInvalidValue,
                         "Key %p in 'extra' is unknown.", extra[0]);
    }
  }
  if (buffer == nullptr || size == nullptr) return std::nullopt;
  return std::span(static_cast<const std::byte*>(buffer), *size);
}

absl::Status LaunchPacked(const Call& call, const driver::Function& function,
                          const driver::Stream& stream,
                          const LaunchShape& shape,
                          std::span<const std::byte> packed) {
  const KernelInfo& kernel = function.info();
  if (call.quirks().exact_argument_buffer &&
      packed.size() > kernel.ParameterSize()) {
    return MakeError(ErrorKind::kLaunchOutOfResources,
                     "The argument buffer has %d bytes; %s takes %d, with no "
                     "padding after the last.",
                     packed.size(), kernel.name, kernel.ParameterSize());
  }
  if (packed.empty() || packed.size() >= kernel.ParameterSize()) {
    return function.LaunchPacked(stream, shape, packed);
  }
  // Real drivers launch with whatever the missing bytes happen to be.
  WarnOnce(absl::StrFormat(
      "The argument buffer has %d bytes, but %s takes %d; the rest are zero.",
      packed.size(), kernel.name, kernel.ParameterSize()));
  std::vector<std::byte> whole(packed.begin(), packed.end());
  whole.resize(kernel.ParameterSize());
  return function.LaunchPacked(stream, shape, whole);
}

absl::Status CheckLaunchAttribute(const gpurtcLaunchAttribute& attribute) {
  enum Id { kIgnored = 0, kCooperative = 2, kOverlap = 6, kPriority = 8 };
  // A device is free to run kernels in order, whatever the last two say.
  if (attribute.id == kIgnored || attribute.id == kOverlap ||
      attribute.id == kPriority ||
      (attribute.id == kCooperative && attribute.value.number == 0)) {
    return absl::OkStatus();
  }
  return MakeError(ErrorKind::kNotSupported,
                   "Launch attribute %d is not supported.", attribute.id);
}

absl::Status CheckOccupancyQuery(bool has_valid_size, unsigned flags) {
  if (has_valid_size && flags <= 1) return absl::OkStatus();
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
    case kSharedCarveout:
      return found->SetSharedCarveout(value);
    default:
      return MakeError(ErrorKind::kInvalidValue,
                       "Function attribute %d cannot be set.", attribute);
  }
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

absl::Status FuncSetCacheConfig(Call& call, gpurtcFunction function,
                                int preference) {
  RETURN_IF_ERROR(FindFunction(call, function).status());
  return driver::CheckCachePreference(preference);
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

absl::Status Launch(Call& call, gpurtcFunction function, unsigned grid_x,
                    unsigned grid_y, unsigned grid_z, unsigned block_x,
                    unsigned block_y, unsigned block_z, unsigned shared_size,
                    gpurtcStream stream, void** arguments, void** extra,
                    void* extra_end) {
  ASSIGN_OR_RETURN(const driver::Stream target, call.FindStream(stream));
  ASSIGN_OR_RETURN(const FunctionPointer found,
                   FindFunction(call, function, target.context()));
  const LaunchShape shape = {.grid = {grid_x, grid_y, grid_z},
                             .block = {block_x, block_y, block_z},
                             .dynamic_shared_size = shared_size};
  ASSIGN_OR_RETURN(const auto packed, PackedArguments(extra, extra_end));
  if (!packed.has_value()) return found->Launch(target, shape, arguments);

  if (arguments != nullptr) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The arguments are given both singly and packed.");
  }
  return LaunchPacked(call, *found, target, shape, *packed);
}

absl::Status LaunchConfigured(Call& call, const gpurtcLaunchConfig* config,
                              gpurtcFunction function, gpurtcStream stream,
                              void** arguments, void** extra) {
  if (config->attribute_count > 0 && config->attributes == nullptr) {
    return NullArgument("attrs");
  }
  for (const auto& attribute :
       std::span(config->attributes, config->attribute_count)) {
    RETURN_IF_ERROR(CheckLaunchAttribute(attribute));
  }
  return Launch(call, function, config->grid[0], config->grid[1],
                config->grid[2], config->block[0], config->block[1],
                config->block[2], config->shared_size, stream, arguments, extra,
                nullptr);
}

}  // namespace gpurtc::calls
