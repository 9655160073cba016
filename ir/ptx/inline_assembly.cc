#include "ir/ptx/inline_assembly.h"

#include <algorithm>
#include <string>
#include <vector>

#include "ir/asm_statements.h"
#include "ir/module_tools.h"
#include "ir/operations.h"
#include "ir/ptx/calls.h"
#include "ir/ptx/reconcile_calls.h"
#include "ir/ptx/translator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc::ptx {
namespace {

// The size of the register that a constraint asks for.
absl::StatusOr<unsigned> RegisterBits(
    const llvm::InlineAsm::ConstraintInfo& constraint) {
  const std::string code = constraint.Codes.empty() ? "" : constraint.Codes[0];
  const int bits = llvm::StringSwitch<int>(code)
                       .Case("c", 8)
                       .Case("h", 16)
                       .Cases({"r", "f"}, 32)
                       .Cases({"l", "d", "n", "i"}, 64)
                       .Case("q", 128)
                       .Default(-1);
  if (bits < 0 || constraint.isIndirect ||
      (IsImmediate(constraint) &&
       constraint.Type == llvm::InlineAsm::isOutput)) {
    return MakeError(ErrorKind::kCompilation,
                     "gpurtc does not support the constraint '%s'", code);
  }
  return bits;
}

absl::Status BindOperands(llvm::CallInst& call, Frame& frame) {
  const llvm::InlineAsm::ConstraintInfoVector constraints =
      AssemblyOf(call).ParseConstraints();
  llvm::Type* const type = call.getType();
  const llvm::ArrayRef<llvm::Type*> results = ResultTypes(type);
  llvm::IRBuilder<>& builder = frame.builder();
  unsigned argument = 0;
  for (size_t i = 0; i < constraints.size(); ++i) {
    if (constraints[i].Type == llvm::InlineAsm::isClobber) continue;
    // An input that is tied to an output is that output's first value.
    size_t operand = i;
    if (!constraints[i].Codes.empty())
      llvm::to_integer(constraints[i].Codes[0], operand, 10);
    ASSIGN_OR_RETURN(const unsigned bits,
                     RegisterBits(constraints.at(operand)));
    llvm::Value* value =
        constraints[i].hasArg() ? call.getArgOperand(argument++) : nullptr;
    llvm::Type* held = value != nullptr ? value->getType() : results[i];
    llvm::AllocaInst* slot =
        frame.Bind(OperandName(operand),
                   builder.getIntNTy(std::max<unsigned>(
                       bits, call.getDataLayout().getTypeSizeInBits(held))));
    if (value != nullptr)
      builder.CreateStore(Resize(builder, value, slot->getAllocatedType()),
                          slot);
  }
  return absl::OkStatus();
}

llvm::Value* CollectResults(llvm::Type* type, Frame& frame) {
  llvm::IRBuilder<>& builder = frame.builder();
  Values results;
  for (llvm::Type* each : ResultTypes(type)) {
    const Symbol& symbol = *frame.Find(OperandName(results.size()));
    results.push_back(
        Resize(builder, builder.CreateLoad(symbol.type, symbol.value), each));
  }
  return type->isStructTy() ? MakeResults(builder, results) : results[0];
}

// Assembly may name the program's functions and variables.
SymbolTable SymbolsOf(llvm::Module& module) {
  SymbolTable symbols;
  for (llvm::GlobalObject& object : module.global_objects()) {
    const bool is_shared = object.getAddressSpace() == kSharedAddressSpace;
    symbols[object.getName()] = {
        .value = GenericAddressOf(object),
        .space = is_shared ? Space::kShared : Space::kGeneric};
  }
  return symbols;
}

absl::Status TranslateFunction(llvm::Function& function,
                               InstructionSet& instructions,
                               const SymbolTable& symbols,
                               const AssemblyLanguage& language) {
  Frame frame(function, instructions, symbols);
  Translator translator(frame);
  const auto translate = [&](llvm::CallInst& call) -> absl::Status {
    ASSIGN_OR_RETURN(const std::vector<Statement> statements,
                     ParseAssembly(SourceTextOf(call), language));
    RETURN_IF_ERROR(BindOperands(call, frame));
    // The clobber is then its only purpose.
    if (statements.empty()) KeepMemoryClobber(call, frame.builder());
    RETURN_IF_ERROR(translator.Translate(statements));
    if (!call.use_empty())
      call.replaceAllUsesWith(CollectResults(call.getType(), frame));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReplaceAssembly(function, frame.builder(), translate));
  frame.Finish();
  return absl::OkStatus();
}

}  // namespace

absl::Status TranslateInlineAssembly(llvm::Module& module,
                                     const AssemblyLanguage& language) {
  if (!ExposeAssembly(module)) return absl::OkStatus();
  InstructionSet instructions(module);
  const SymbolTable symbols = SymbolsOf(module);
  for (llvm::Function& function : module) {
    if (HasAssembly(function))
      RETURN_IF_ERROR(
          TranslateFunction(function, instructions, symbols, language));
  }
  RETURN_IF_ERROR(std::move(instructions).Link());
  RETURN_IF_ERROR(ReconcileCalls(module));
  ResolveExits(module);
  return absl::OkStatus();
}

}  // namespace gpurtc::ptx
