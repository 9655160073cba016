#include "backends/cpu/engine/extract.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/gpu_semantics.h"
#include "backends/cpu/engine/passes.h"
#include "backends/cpu/engine/retarget.h"
#include "backends/cpu/engine/variables.h"
#include "ir/module_tools.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::Function;
using llvm::GlobalValue;

constexpr uint64_t kArgumentAlignment = 256;

llvm::SetVector<const llvm::Constant*> ReachedConstants(
    const std::vector<const Function*>& roots) {
  llvm::SetVector<const llvm::Constant*> reached(roots.begin(), roots.end());
  const auto reach_operands = [&](const llvm::User& user) {
    for (const llvm::Value* operand : user.operands()) {
      if (llvm::isa<llvm::Constant>(operand) &&
          !llvm::isa<llvm::ConstantData>(operand))
        reached.insert(llvm::cast<llvm::Constant>(operand));
    }
  };
  // NOLINTNEXTLINE(modernize-loop-convert): it grows as we go.
  for (size_t i = 0; i < reached.size(); ++i) {
    reach_operands(*reached[i]);
    if (const auto* function = llvm::dyn_cast<Function>(reached[i]))
      llvm::for_each(llvm::instructions(*function), reach_operands);
  }
  return reached;
}

// Copies the definitions that `roots` reach. Addressed functions get
// `addressed_linkage`, and the others become private to the copy.
absl::StatusOr<std::unique_ptr<llvm::Module>> CopyReachable(
    const llvm::Module& module, const std::vector<const Function*>& roots,
    GlobalValue::LinkageTypes addressed_linkage, Purpose purpose) {
  const auto reached = ReachedConstants(roots);
  llvm::ValueToValueMapTy copies;
  std::unique_ptr<llvm::Module> copy = llvm::CloneModule(
      module, copies,
      [&](const GlobalValue* value) { return reached.contains(value); });
  Variables::Import(*copy);
  if (purpose != Purpose::kChecking) DropNotes(*copy);
  // Values in registers need fewer checks than values on the stack.
  if (purpose == Purpose::kRunning)
    RETURN_IF_ERROR(RunPasses(*copy, "function(sroa)"));
  for (const Function& original : module) {
    auto& function = llvm::cast<Function>(*copies[&original]);
    if (function.isDeclaration()) continue;

    function.setLinkage(original.hasAddressTaken()
                            ? addressed_linkage
                            : GlobalValue::InternalLinkage);
  }
  return copy;
}

void AddEntry(Function& kernel, const KernelInfo& info) {
  llvm::Module& module = *kernel.getParent();
  llvm::IRBuilder<> builder(module.getContext());
  auto* buffer = new llvm::GlobalVariable(
      module, llvm::ArrayType::get(builder.getInt8Ty(), info.ParameterSize()),
      true, GlobalValue::ExternalLinkage, nullptr, kArgumentsSymbol);
  buffer->setAlignment(llvm::Align(kArgumentAlignment));

  Function* entry =
      Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                       GlobalValue::ExternalLinkage, kEntrySymbol, module);
  entry->addFnAttrs(llvm::AttrBuilder(module.getContext(),
                                      kernel.getAttributes().getFnAttrs())
                        .removeAttribute(llvm::Attribute::Memory));
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(module.getContext(), "", entry));
  std::vector<llvm::Value*> arguments;
  for (const llvm::Argument& parameter : kernel.args()) {
    const uint32_t offset = info.parameters[parameter.getArgNo()].offset;
    llvm::Value* address =
        builder.CreateInBoundsPtrAdd(buffer, builder.getInt64(offset));
    arguments.push_back(
        parameter.hasByValAttr()
            ? builder.CreateAddrSpaceCast(address, parameter.getType())
            : builder.CreateAlignedLoad(
                  parameter.getType(), address,
                  llvm::commonAlignment(llvm::Align(kArgumentAlignment),
                                        offset)));
  }
  builder.CreateCall(&kernel, arguments)
      ->setAttributes(
          kernel.getAttributes().removeFnAttributes(module.getContext()));
  builder.CreateRetVoid();
}

absl::StatusOr<const Function*> FindKernel(const llvm::Module& module,
                                           const KernelInfo& kernel) {
  const Function* function = module.getFunction(DeviceSymbol(kernel.name));
  if (function != nullptr && function->arg_size() == kernel.parameters.size())
    return function;
  return MakeError(ErrorKind::kInvalidImage,
                   "The image's code and manifest disagree about %s.",
                   kernel.name);
}

}  // namespace

absl::StatusOr<std::unique_ptr<llvm::Module>> ExtractAddressedFunctions(
    const llvm::Module& module, Purpose purpose) {
  std::vector<const Function*> addressed;
  for (const Function& function : module) {
    if (!function.isDeclaration() && function.hasAddressTaken())
      addressed.push_back(&function);
  }
  if (addressed.empty()) return nullptr;
  ASSIGN_OR_RETURN(
      std::unique_ptr<llvm::Module> copy,
      CopyReachable(module, addressed, GlobalValue::ExternalLinkage, purpose));
  ApplyGpuSemantics(*copy, purpose != Purpose::kChecking);
  return copy;
}

absl::StatusOr<std::unique_ptr<llvm::Module>> ExtractKernel(
    const llvm::Module& module, const KernelInfo& kernel, Purpose purpose) {
  ASSIGN_OR_RETURN(const Function* function, FindKernel(module, kernel));
  const llvm::StringRef symbol = function->getName();
  ASSIGN_OR_RETURN(
      std::unique_ptr<llvm::Module> copy,
      CopyReachable(module, {function}, GlobalValue::AvailableExternallyLinkage,
                    purpose));
  PreferFlushingInHardware(*copy->getFunction(symbol));
  ApplyGpuSemantics(*copy, purpose != Purpose::kChecking);
  copy->setModuleIdentifier(kernel.name);
  AddEntry(*copy->getFunction(symbol), kernel);
  return copy;
}

}  // namespace gpurtc::cpu
