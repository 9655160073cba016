#include "backends/gpu/module.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "absl/container/fixed_array.h"
#include "backends/gpu/lowering.h"
#include "support/error.h"

namespace gpurtc::gpu {
namespace {

enum FunctionAttribute : uint8_t {
  kMaxThreadsPerBlock = 0,
  kStaticSharedSize = 1,
  kRegisters = 4,
  kMaxDynamicSharedSize = 8,
};

}  // namespace

absl::StatusOr<std::shared_ptr<Module>> GpuModule::Load(
    std::shared_ptr<Card> card, Image image, const DeviceProfile& profile,
    const std::string& target) {
  // An empty image is how a caller asks whether an architecture loads.
  if (image.kernels.empty() && image.variables.empty())
    return std::make_shared<GpuModule>(card, std::move(image), profile);
  ASSIGN_OR_RETURN(const std::string ptx, PtxFor(image, target));
  auto module = std::make_shared<GpuModule>(card, std::move(image), profile);
  RETURN_IF_ERROR(module->Assemble(ptx));
  for (const KernelInfo& kernel : module->image_.kernels)
    RETURN_IF_ERROR(
        card->Try("load a kernel", [&] { return module->FindKernel(kernel); }));
  for (const VariableInfo& variable : module->image_.variables) {
    void*& address = module->variables_.emplace_back();
    if (variable.size == 0) continue;
    RETURN_IF_ERROR(card->Try("find a variable", [&] {
      return card->driver().ModuleGetGlobal(&address, nullptr, module->module_,
                                            variable.name.c_str());
    }));
  }
  return module;
}

GpuModule::~GpuModule() {
  if (module_ != nullptr)
    card_->Release([unload = card_->driver().ModuleUnload, module = module_] {
      return unload(module);
    });
}

absl::Status GpuModule::Assemble(const std::string& ptx) {
  constexpr int kErrorLog = 5;
  constexpr int kErrorLogSize = 6;
  std::array<char, 2048> log = {};
  int options[] = {kErrorLog, kErrorLogSize};
  void* values[] = {log.data(), reinterpret_cast<void*>(log.size() - 1)};
  absl::Status status = card_->Try("load the image", [&] {
    return card_->driver().ModuleLoadDataEx(
        &module_, ptx.c_str(), std::size(options), options, values);
  });
  return status.ok()
             ? status
             : MakeError(KindOf(status), "%s %s", status.message(), log.data());
}

Result GpuModule::FindKernel(const KernelInfo& info) {
  const NvidiaDriver& driver = card_->driver();
  Kernel& kernel = kernels_.emplace_back();
  Result result =
      driver.ModuleGetFunction(&kernel.function, module_, info.name.c_str());
  const auto ask = [&](FunctionAttribute attribute) -> uint32_t {
    int value = 0;
    if (result == kSuccess)
      result = driver.FuncGetAttribute(&value, attribute, kernel.function);
    return value;
  };
  kernel.resources = {.max_threads_per_block = ask(kMaxThreadsPerBlock),
                      .registers_per_thread = ask(kRegisters),
                      .static_shared_size = ask(kStaticSharedSize)};
  // A compiler option can set a launch bound that the PTX does not declare.
  if (info.launch_bound != 0)
    kernel.resources.max_threads_per_block =
        std::min(kernel.resources.max_threads_per_block, info.launch_bound);
  kernel.dynamic_shared_limit = ask(kMaxDynamicSharedSize);
  return result;
}

// Our own driver has already checked that the program opted in.
Result GpuModule::AllowDynamicShared(Kernel& kernel, uint32_t size) {
  if (size <= kernel.dynamic_shared_limit) return kSuccess;
  const MutexLock lock(limit_mutex_);
  size = std::max<uint32_t>(size, kernel.dynamic_shared_limit);
  const Result result = card_->driver().FuncSetAttribute(
      kernel.function, kMaxDynamicSharedSize, size);
  if (result == kSuccess) kernel.dynamic_shared_limit = size;
  return result;
}

Result GpuModule::Launch(size_t kernel, const LaunchShape& shape,
                         std::span<const std::byte> arguments, Handle stream) {
  if (const Result result =
          AllowDynamicShared(kernels_[kernel], shape.dynamic_shared_size);
      result != kSuccess)
    return result;
  const std::vector<ParameterInfo>& parameters =
      image_.kernels[kernel].parameters;
  absl::FixedArray<void*, 32> values(parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i)
    values[i] = const_cast<std::byte*>(arguments.data()) + parameters[i].offset;
  const auto launch = [&](auto function, auto... extra) {
    return function(kernels_[kernel].function, shape.grid[0], shape.grid[1],
                    shape.grid[2], shape.block[0], shape.block[1],
                    shape.block[2], shape.dynamic_shared_size, stream,
                    values.data(), extra...);
  };
  const NvidiaDriver& driver = card_->driver();
  return shape.cooperative ? launch(driver.LaunchCooperativeKernel)
                           : launch(driver.LaunchKernel, nullptr);
}

}  // namespace gpurtc::gpu
