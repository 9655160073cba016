#include "ir/module_tools.h"

#include <utility>

#include "ir/operation_signatures.h"
#include "ir/operations.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/Local.h"
#include "support/error.h"

namespace gpurtc {
namespace {

void RecordError(const llvm::DiagnosticInfo* diagnostic, void* errors) {
  if (diagnostic->getSeverity() != llvm::DS_Error) return;
  llvm::raw_string_ostream stream(*static_cast<std::string*>(errors));
  llvm::DiagnosticPrinterRawOStream printer(stream);
  diagnostic->print(printer);
  stream << '\n';
}

}  // namespace

std::unique_ptr<llvm::LLVMContext> MakeContext(std::string& errors) {
  auto context = std::make_unique<llvm::LLVMContext>();
  context->setDiagnosticHandlerCallBack(RecordError, &errors,
                                        /*RespectFilters=*/true);
  context->setDiscardValueNames(true);
  return context;
}

std::string WriteBitcode(const llvm::Module& module) {
  llvm::SmallVector<char, 0> buffer;
  {
    // With no symbol table, whose presence depends on the registered targets.
    llvm::BitcodeWriter writer(buffer);
    writer.writeModule(module);
    writer.writeStrtab();
  }
  return {buffer.data(), buffer.size()};
}

absl::StatusOr<std::unique_ptr<llvm::Module>> ReadBitcode(
    std::string_view bitcode, llvm::LLVMContext& context) {
  auto module = llvm::parseBitcodeFile({bitcode, "image"}, context);
  if (!module) {
    return MakeError(ErrorKind::kInvalidImage,
                     "The image's bitcode is malformed: %s.",
                     llvm::toString(module.takeError()));
  }
  RETURN_IF_ERROR(CheckOperationSignatures(**module));
  return std::move(*module);
}

bool IsKernel(const llvm::GlobalValue& value) {
  const auto* function = llvm::dyn_cast<llvm::Function>(&value);
  return function != nullptr && !function->isDeclaration() &&
         function->getCallingConv() == llvm::CallingConv::PTX_Kernel;
}

std::vector<llvm::CallInst*> CallsOf(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls;
  for (const llvm::Use& use : function.uses()) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
    if (call != nullptr && call->isCallee(&use)) calls.push_back(call);
  }
  return calls;
}

std::vector<const llvm::GlobalValue*> Reachable(
    std::vector<const llvm::GlobalValue*> roots) {
  llvm::SmallPtrSet<const llvm::Constant*, 32> seen(roots.begin(), roots.end());
  std::vector<const llvm::Constant*> pending(roots.begin(), roots.end());
  const auto visit_operands = [&](const llvm::User& user) {
    for (const llvm::Value* operand : user.operands()) {
      const auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(operand);
      if (constant == nullptr || llvm::isa<llvm::ConstantData>(constant) ||
          !seen.insert(constant).second)
        continue;
      pending.push_back(constant);
      if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(constant))
        roots.push_back(global);
    }
  };
  while (!pending.empty()) {
    const llvm::Constant* next = pending.back();
    pending.pop_back();
    visit_operands(*next);
    if (const auto* function = llvm::dyn_cast<llvm::Function>(next)) {
      for (const llvm::Instruction& instruction : llvm::instructions(function))
        visit_operands(instruction);
    }
  }
  return roots;
}

std::vector<std::string> UndefinedSymbolsOf(const llvm::Module& module) {
  std::vector<std::string> names;
  for (const llvm::GlobalValue& value : module.global_values()) {
    const bool is_supplied = value.getName().starts_with("llvm.") ||
                             OperationNamed(value.getName()) ||
                             value.getAddressSpace() == kSharedAddressSpace;
    if (value.isDeclaration() && !is_supplied)
      names.emplace_back(value.getName());
  }
  return names;
}

void DropNotes(llvm::Module& module) {
  llvm::SmallVector<llvm::WeakTrackingVH> operands;
  for (llvm::Function& function : module) {
    const std::optional<Operation> operation =
        OperationNamed(function.getName());
    if (!operation || !IsNote(*operation)) continue;
    for (llvm::CallInst* call : CallsOf(function)) {
      for (llvm::Value* operand : call->args()) operands.emplace_back(operand);
      call->eraseFromParent();
    }
  }
  llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(operands);
}

void DropUnused(llvm::Module& module) {
  std::vector<const llvm::GlobalValue*> roots;
  for (const llvm::GlobalValue& value : module.global_values()) {
    if (!value.isDeclaration() && !value.isDiscardableIfUnused())
      roots.push_back(&value);
  }
  const std::vector<const llvm::GlobalValue*> reached =
      Reachable(std::move(roots));
  const llvm::SmallPtrSet<const llvm::GlobalValue*, 32> used(reached.begin(),
                                                             reached.end());
  std::vector<llvm::GlobalValue*> unused;
  for (llvm::GlobalValue& value : module.global_values()) {
    if (!used.contains(&value)) unused.push_back(&value);
  }
  for (llvm::GlobalValue* value : unused) {
    value->replaceAllUsesWith(llvm::PoisonValue::get(value->getType()));
    value->eraseFromParent();
  }
}

absl::Status LinkNeeded(llvm::Module& module, std::string_view library,
                        absl::FunctionRef<void(llvm::Function&)> on_linked) {
  auto source =
      llvm::getLazyBitcodeModule({library, "library"}, module.getContext());
  if (!source)
    return MakeError(ErrorKind::kInternal, llvm::toString(source.takeError()));
  const auto adopt = [&](llvm::Module&, const llvm::StringSet<>& linked) {
    for (llvm::Function& function : module) {
      if (function.isDeclaration() || !linked.contains(function.getName()))
        continue;
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
      function.setComdat(nullptr);
      on_linked(function);
    }
  };
  if (llvm::Linker::linkModules(module, std::move(*source),
                                llvm::Linker::LinkOnlyNeeded, adopt)) {
    return MakeError(ErrorKind::kCompilation,
                     "A declaration conflicts with the device library.");
  }
  return absl::OkStatus();
}

}  // namespace gpurtc
