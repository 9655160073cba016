#include "backends/cpu/check/module_checker.h"

#include <utility>

#include "backends/cpu/check/block_checker.h"
#include "backends/cpu/check/instrument.h"
#include "backends/cpu/check/memory.h"
#include "backends/cpu/check/packet_hooks.h"
#include "backends/cpu/engine/retarget.h"
#include "backends/cpu/engine/vector/vectorize.h"
#include "ir/operations.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "support/error.h"
#include "support/source_names.h"

namespace gpurtc::cpu::check {
namespace {

// Without its scope. Empty for a string or another unnamed constant.
std::string VariableName(llvm::StringRef symbol) {
  symbol.consume_front(DeviceSymbol(""));
  if (symbol.starts_with("__const.")) return symbol.rsplit('.').second.str();
  const std::string name =
      llvm::demangle(symbol.split('.').first.split("__static__").first);
  return name.substr(name.rfind(':') + 1);
}

}  // namespace

ModuleChecker::ModuleChecker(Request request, WarpModel warps,
                             const llvm::Module& module,
                             std::vector<SharedVariable> shared_variables,
                             SymbolTable& symbols)
    : request_(std::move(request)),
      warps_(warps),
      shared_variables_(std::move(shared_variables)) {
  AddHookSymbols(symbols);
  for (SharedVariable& variable : shared_variables_)
    variable.name = VariableName(variable.name);
  for (const llvm::GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration()) continue;
    const bool is_constant =
        variable.isConstant() ||
        variable.getAddressSpace() == kConstantAddressSpace;
    variables_.push_back(Memory::Get().Add(
        is_constant ? Space::kConstant : Space::kVariable,
        symbols.at(variable.getName().str()),
        module.getDataLayout().getTypeAllocSize(variable.getValueType()),
        VariableName(variable.getName())));
  }
}

absl::StatusOr<uint64_t> ModuleChecker::Lower(
    llvm::Module& module, llvm::TargetMachine& machine,
    std::vector<SourcePlace>& places) {
  ASSIGN_OR_RETURN(last_uses_,
                   AddHooks(module, warps_.lanes, request_.kinds, sites_));
  return LowerHooksForFibers(module, machine, request_.kinds, sites_, places);
}

absl::StatusOr<MachineCode> ModuleChecker::Vectorize(
    llvm::Module& module, const Variant& variant,
    llvm::TargetMachine& machine) {
  ASSIGN_OR_RETURN(last_uses_,
                   AddHooks(module, warps_.lanes, request_.kinds, sites_));
  RETURN_IF_ERROR(CheckSizeForPackets(module));
  return VectorizeInstrumented(
      module, variant, machine,
      *MakePacketHooks(module, request_.kinds, sites_, ThreadRecordSize()));
}

std::unique_ptr<KernelCode> ModuleChecker::Check(
    const std::string& kernel, std::unique_ptr<KernelCode> code) const {
  return MakeCheckedKernel(
      std::move(code), {SourceName(kernel), request_.profile, request_.kinds,
                        warps_.lanes, sites_, shared_variables_, last_uses_});
}

}  // namespace gpurtc::cpu::check
