#include "ir/module_tools.h"
#include "ir/operations.h"
#include "llvm/IR/Module.h"
#include "rtc/frontend/symbols.h"

namespace gpurtc {
namespace {

// Instances of templates may recur in other relocatable images.
void Export(const CompileJob& job, llvm::GlobalObject& value) {
  value.setLinkage(job.settings.relocatable && value.isWeakForLinker()
                       ? llvm::GlobalValue::WeakODRLinkage
                       : llvm::GlobalValue::ExternalLinkage);
}

// In relocatable code, Clang gives a static variable a longer name once it sees
// the host use it, and leaves the device's earlier uses with the old name.
void MendStaticNames(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    const auto [old_name, identity] = variable.getName().rsplit("__static__");
    llvm::GlobalVariable* old =
        identity.empty() ? nullptr : module.getNamedGlobal(old_name);
    if (old != nullptr && old->isDeclaration())
      old->replaceAllUsesWith(&variable);
  }
}

}  // namespace

// Clang marks the variables that the host can reach as initialised by it.
Symbols ExportRegisteredSymbols(const CompileJob& job, llvm::Module& module) {
  MendStaticNames(module);
  // Only empty constructors, and those of __shared__ objects, get this far.
  if (auto* constructors = module.getNamedGlobal("llvm.global_ctors"))
    constructors->eraseFromParent();
  for (llvm::Function& function : module) {
    if (IsKernel(function)) Export(job, function);
  }
  Symbols symbols;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration() || !variable.isExternallyInitialized() ||
        variable.hasLocalLinkage())
      continue;
    Export(job, variable);
    variable.setConstant(false);
    symbols.variables.push_back(
        {variable.getName().str(),
         module.getDataLayout().getTypeAllocSize(variable.getValueType()),
         variable.getAddressSpace() == kConstantAddressSpace});
  }
  return symbols;
}

}  // namespace gpurtc
