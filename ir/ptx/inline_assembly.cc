#include "ir/ptx/inline_assembly.h"

#include <algorithm>
#include <string>
#include <vector>

#include "ir/module_tools.h"
#include "ir/operations.h"
#include "ir/optimize.h"
#include "ir/ptx/calls.h"
#include "ir/ptx/reconcile_calls.h"
#include "ir/ptx/translator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc::ptx {
namespace {

bool IsAssembly(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call != nullptr && call->isInlineAsm();
}

bool HasAssembly(const llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function), IsAssembly);
}

const llvm::InlineAsm& AssemblyOf(const llvm::CallBase& call) {
  return *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
}

std::string OperandName(size_t index) { return "%" + std::to_string(index); }

bool IsImmediate(const llvm::InlineAsm::ConstraintInfo& constraint) {
  return llvm::is_contained(constraint.Codes, "n") ||
         llvm::is_contained(constraint.Codes, "i");
}

// The value of operand `index`, if it is an integer that must be constant.
const llvm::ConstantInt* ImmediateOf(const llvm::CallBase& call, size_t index) {
  unsigned argument = 0;
  for (const auto& [i, constraint] :
       llvm::enumerate(AssemblyOf(call).ParseConstraints())) {
    if (!constraint.hasArg()) continue;
    if (i == index && IsImmediate(constraint))
      return llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(argument));
    ++argument;
  }
  return nullptr;
}

// Undoes LLVM's escapes, so that operand N is again the name %N. An immediate
// is written out, since it may be part of an expression or an opcode.
std::string SourceTextOf(const llvm::CallBase& call) {
  std::string text;
  llvm::StringRef rest = AssemblyOf(call).getAsmString();
  while (!rest.empty()) {
    if (rest.consume_front("$$")) {
      text += '$';
    } else if (rest.consume_front("%%")) {
      text += '%';  // Clang leaves this in a statement with no operands.
    } else if (rest.consume_front("${:uid}")) {
      text += '0';  // Labels belong to one statement anyway.
    } else if (size_t index = 0;
               rest.consume_front("$") && !rest.consumeInteger(10, index)) {
      const llvm::ConstantInt* immediate = ImmediateOf(call, index);
      text += immediate != nullptr
                  ? llvm::toString(immediate->getValue(), 10,
                                   immediate->getBitWidth() > 1)
                  : OperandName(index);
    } else {
      text += rest.take_front();
      rest = rest.substr(1);
    }
  }
  return text;
}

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

llvm::ArrayRef<llvm::Type*> ResultTypes(llvm::Type* const& type) {
  if (type->isVoidTy()) return {};
  return type->isStructTy() ? type->subtypes() : llvm::ArrayRef(type);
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

bool ClobbersMemory(const llvm::CallInst& call) {
  return llvm::cast<llvm::InlineAsm>(call.getCalledOperand())
      ->getConstraintString()
      .contains("~{memory}");
}

absl::Status Replace(llvm::CallBase& assembly, const AssemblyLanguage& language,
                     Frame& frame, Translator& translator) {
  auto* call = llvm::dyn_cast<llvm::CallInst>(&assembly);
  if (call == nullptr)
    return MakeError(ErrorKind::kCompilation,
                     "gpurtc does not support asm goto");
  ASSIGN_OR_RETURN(const std::vector<Statement> statements,
                   ParseAssembly(SourceTextOf(*call), language));

  llvm::IRBuilder<>& builder = frame.builder();
  llvm::BasicBlock* before = call->getParent();
  llvm::BasicBlock* after = before->splitBasicBlock(call);
  before->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(before);
  builder.SetCurrentDebugLocation(call->getDebugLoc());
  RETURN_IF_ERROR(BindOperands(*call, frame));
  // Its only purpose is to make the compiler read memory again.
  if (statements.empty() && ClobbersMemory(*call))
    builder.CreateFence(llvm::AtomicOrdering::Acquire,
                        llvm::SyncScope::SingleThread);
  RETURN_IF_ERROR(translator.Translate(statements));
  if (!call->use_empty())
    call->replaceAllUsesWith(CollectResults(call->getType(), frame));
  builder.CreateBr(after);
  call->eraseFromParent();
  return absl::OkStatus();
}

absl::Status TranslateFunction(llvm::Function& function,
                               InstructionSet& instructions,
                               const SymbolTable& symbols,
                               const AssemblyLanguage& language) {
  // In this order, declarations and carries come before their uses.
  std::vector<llvm::CallBase*> calls;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
    for (llvm::Instruction& instruction : *block) {
      if (IsAssembly(instruction))
        calls.push_back(llvm::cast<llvm::CallBase>(&instruction));
    }
  }
  Frame frame(function, instructions, symbols);
  Translator translator(frame);
  for (llvm::CallBase* call : calls) {
    const absl::Status status = Replace(*call, language, frame, translator);
    if (status.ok()) continue;
    std::string text = llvm::StringRef(SourceTextOf(*call)).trim().str();
    std::ranges::replace_if(text, llvm::isSpace, ' ');
    return MakeError(KindOf(status) == ErrorKind::kNotSupported
                         ? ErrorKind::kNotSupported
                         : ErrorKind::kCompilation,
                     "in the inline assembly \"%s\" of '%s': %s", text,
                     llvm::demangle(function.getName()), status.message());
  }
  frame.Finish();
  return absl::OkStatus();
}

}  // namespace

absl::Status TranslateInlineAssembly(llvm::Module& module,
                                     const AssemblyLanguage& language) {
  if (llvm::none_of(module, HasAssembly)) return absl::OkStatus();
  // A carry or a register may pass from one small function's assembly to
  // another's.
  for (llvm::Function& function : module) {
    if (HasAssembly(function) &&
        !function.hasFnAttribute(llvm::Attribute::NoInline))
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
  RemoveDeadCode(module);
  if (llvm::none_of(module, HasAssembly)) return absl::OkStatus();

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
