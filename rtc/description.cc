#include "rtc/description.h"

#include <algorithm>
#include <string>

#include "ir/kernel_memory.h"
#include "ir/module_tools.h"
#include "ir/optimize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "rtc/stack_frame.h"
#include "support/error.h"

namespace gpurtc {
namespace {

using Problems = std::vector<std::string>;

std::vector<ParameterInfo> ParametersOf(const llvm::Function& kernel) {
  const llvm::DataLayout& layout = kernel.getDataLayout();
  std::vector<ParameterInfo> parameters;
  uint64_t end = 0;
  for (const llvm::Argument& argument : kernel.args()) {
    llvm::Type* type = argument.hasByValAttr() ? argument.getParamByValType()
                                               : argument.getType();
    const llvm::Align natural = layout.getABITypeAlign(type);
    const uint64_t offset =
        llvm::alignTo(end, argument.hasByValAttr()
                               ? argument.getParamAlign().value_or(natural)
                               : natural);
    // Saturated, so that a huge parameter still exceeds the limit.
    end = std::min<uint64_t>(offset + layout.getTypeAllocSize(type), INT32_MAX);
    parameters.push_back({static_cast<uint32_t>(std::min(offset, end)),
                          static_cast<uint32_t>(end - std::min(offset, end))});
  }
  return parameters;
}

// From "nvvm.maxntid", which lists one to three sizes.
uint32_t LaunchBoundOf(const llvm::Function& kernel, uint32_t otherwise) {
  if (!kernel.hasFnAttribute("nvvm.maxntid")) return otherwise;
  uint32_t threads = 0;
  llvm::to_integer(
      kernel.getFnAttribute("nvvm.maxntid").getValueAsString().split(',').first,
      threads);
  return threads;
}

KernelInfo DescribeKernel(const CompileJob& job, const llvm::Function& kernel) {
  KernelInfo info;
  info.name = kernel.getName();
  info.parameters = ParametersOf(kernel);
  info.launch_bound = LaunchBoundOf(kernel, job.settings.launch_bound);
  MeasureMemory(kernel, info);
  return info;
}

// The vendors' wording, which tuning tools search the log for.
void CheckLimits(const Image& image, const Target& target, Problems& problems) {
  const DeviceProfile& device = *target.device;
  const auto check = [&](uint64_t size, uint64_t limit,
                         const std::string& what) {
    if (size > limit)
      problems.push_back(absl::StrFormat("%s (%#x bytes, %#x max on %s:%s)",
                                         what, size, limit, device.name,
                                         device.arch));
  };
  for (const KernelInfo& kernel : image.kernels) {
    const std::string entry =
        "Entry function '" + kernel.name + "' uses too much ";
    check(kernel.ParameterSize(), device.max_parameter_size,
          entry + "parameter space");
    if (!target.is_virtual)
      check(kernel.static_shared_size, device.shared_memory_per_block,
            entry + "shared data");
  }
  uint64_t constants = 0;
  for (const VariableInfo& variable : image.variables)
    constants += variable.is_constant ? variable.size : 0;
  if (!target.is_virtual)
    check(constants, device.constant_memory,
          "File uses too much global constant data");
}

// Where the vendor's compiler limits the stack, it does so as it makes machine
// code. The second half of the message is in its words.
void CheckStack(const KernelInfo& kernel, const llvm::Module& module,
                const Target& target, Problems& problems) {
  const DeviceProfile& device = *target.device;
  const uint64_t limit = device.max_stack_per_warp / target.warp_size;
  if (limit == 0 || kernel.local_size + kMostFrameOverhead <= limit) return;
  const uint64_t size = LeastStackSize(*module.getFunction(kernel.name));
  if (size <= limit) return;
  problems.push_back(absl::StrFormat(
      "Entry function '%1$s' uses too much local memory (%2$#x bytes, %3$#x "
      "max on %4$s:%5$s): stack frame size (%2$d) exceeds limit (%3$d)",
      kernel.name, size, limit, device.name, device.arch));
}

absl::StatusOr<Image> DescribeModule(
    const CompileJob& job, const llvm::Module& module,
    const std::vector<VariableInfo>& variables) {
  Image image;
  image.api = job.dialect.api;
  image.arch = job.target.Name();
  image.linkage = job.settings.link_time_ir  ? Linkage::kLinkTime
                  : job.settings.relocatable ? Linkage::kRelocatable
                                             : Linkage::kWholeProgram;
  image.variables = variables;
  image.undefined_symbols = UndefinedSymbolsOf(module);

  Problems problems;
  if (!module.getModuleInlineAsm().empty())
    problems.emplace_back("gpurtc does not support assembly outside functions");
  for (const llvm::Function& function : module) {
    if (function.isTargetIntrinsic() && !function.use_empty())
      problems.push_back("gpurtc does not support the intrinsic " +
                         function.getName().str());
    if (IsKernel(function))
      image.kernels.push_back(DescribeKernel(job, function));
  }
  if (!job.settings.relocatable && !job.target.is_virtual) {
    for (const std::string& name : image.undefined_symbols)
      problems.push_back(absl::StrFormat("undefined symbol '%s' (%s)",
                                         llvm::demangle(name), name));
    for (const KernelInfo& kernel : image.kernels)
      CheckStack(kernel, module, job.target, problems);
  }
  CheckLimits(image, job.target, problems);
  if (!problems.empty())
    return MakeError(ErrorKind::kCompilation, llvm::join(problems, "\n"));
  return image;
}

}  // namespace

absl::StatusOr<Image> MakeImage(const CompileJob& job,
                                const llvm::Module& module,
                                const std::vector<VariableInfo>& variables) {
  absl::StatusOr<Image> image = DescribeModule(job, module, variables);
  if (!image.ok() || !image->undefined_symbols.empty()) {
    // The fault may lie in code that cannot run.
    const std::unique_ptr<llvm::Module> pruned = llvm::CloneModule(module);
    RemoveDeadCode(*pruned);
    ASSIGN_OR_RETURN(Image lean, DescribeModule(job, *pruned, variables));
    if (!image.ok() ||
        lean.undefined_symbols.size() < image->undefined_symbols.size()) {
      lean.bitcode = WriteBitcode(*pruned);
      return lean;
    }
  }
  image->bitcode = WriteBitcode(module);
  return image;
}

}  // namespace gpurtc
