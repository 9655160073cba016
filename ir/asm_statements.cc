#include "ir/asm_statements.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "ir/optimize.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc {
namespace {

// The bits of operand `index`, if it is an immediate.
std::optional<llvm::APInt> ImmediateOf(const llvm::CallBase& call,
                                       size_t index) {
  unsigned argument = 0;
  for (const auto& [i, constraint] :
       llvm::enumerate(AssemblyOf(call).ParseConstraints())) {
    if (!constraint.hasArg()) continue;
    const llvm::Value* value = call.getArgOperand(argument++);
    if (i != index || !IsImmediate(constraint)) continue;
    if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(value))
      return integer->getValue();
    // PTX keeps a float in a register.
    if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(value);
        real != nullptr && llvm::isUpper(constraint.Codes[0][0]))
      return real->getValue().bitcastToAPInt();
  }
  return std::nullopt;
}

// Takes "$0", or "${0:c}", which is how Clang writes "%c0".
bool TakeOperand(llvm::StringRef& text, size_t& index) {
  llvm::StringRef rest = text;
  const bool has_braces = rest.consume_front("${");
  if ((!has_braces && !rest.consume_front("$")) ||
      rest.consumeInteger(10, index) ||
      (has_braces && !rest.consume_front(":c}") && !rest.consume_front("}")))
    return false;
  text = rest;
  return true;
}

absl::Status Replace(
    llvm::CallBase& assembly, llvm::IRBuilder<>& builder,
    absl::FunctionRef<absl::Status(llvm::CallInst&)> translate) {
  auto* call = llvm::dyn_cast<llvm::CallInst>(&assembly);
  if (call == nullptr)
    return MakeError(ErrorKind::kCompilation,
                     "gpurtc does not support asm goto");
  llvm::BasicBlock* before = call->getParent();
  llvm::BasicBlock* after = before->splitBasicBlock(call);
  before->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(before);
  builder.SetCurrentDebugLocation(call->getDebugLoc());
  RETURN_IF_ERROR(translate(*call));
  builder.CreateBr(after);
  call->eraseFromParent();
  return absl::OkStatus();
}

}  // namespace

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

bool IsImmediate(const llvm::InlineAsm::ConstraintInfo& constraint) {
  // The capitals are AMD's.
  return llvm::any_of(constraint.Codes, [](llvm::StringRef code) {
    return llvm::is_contained({"n", "i", "I", "J", "A", "B", "C", "DA", "DB"},
                              code);
  });
}

llvm::ArrayRef<llvm::Type*> ResultTypes(llvm::Type* const& type) {
  if (type->isVoidTy()) return {};
  return type->isStructTy() ? type->subtypes() : llvm::ArrayRef(type);
}

std::string OperandName(size_t index) { return "%" + std::to_string(index); }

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
    } else if (size_t index = 0; TakeOperand(rest, index)) {
      const std::optional<llvm::APInt> immediate = ImmediateOf(call, index);
      text += immediate
                  ? llvm::toString(*immediate, 10, immediate->getBitWidth() > 1)
                  : OperandName(index);
    } else {
      text += rest.take_front();
      rest = rest.substr(1);
    }
  }
  return text;
}

void KeepMemoryClobber(const llvm::CallBase& call, llvm::IRBuilder<>& builder) {
  if (AssemblyOf(call).getConstraintString().contains("~{memory}"))
    builder.CreateFence(llvm::AtomicOrdering::Acquire,
                        llvm::SyncScope::SingleThread);
}

bool ExposeAssembly(llvm::Module& module) {
  if (llvm::none_of(module, HasAssembly)) return false;
  for (llvm::Function& function : module) {
    if (HasAssembly(function) &&
        !function.hasFnAttribute(llvm::Attribute::NoInline))
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
  RemoveDeadCode(module);
  return llvm::any_of(module, HasAssembly);
}

absl::Status ReplaceAssembly(
    llvm::Function& function, llvm::IRBuilder<>& builder,
    absl::FunctionRef<absl::Status(llvm::CallInst&)> translate) {
  std::vector<llvm::CallBase*> calls;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
    for (llvm::Instruction& instruction : *block) {
      if (IsAssembly(instruction))
        calls.push_back(llvm::cast<llvm::CallBase>(&instruction));
    }
  }
  for (llvm::CallBase* call : calls) {
    const absl::Status status = Replace(*call, builder, translate);
    if (status.ok()) continue;
    std::string text = llvm::StringRef(SourceTextOf(*call)).trim().str();
    std::ranges::replace_if(text, llvm::isSpace, ' ');
    return MakeError(KindOf(status) == ErrorKind::kNotSupported
                         ? ErrorKind::kNotSupported
                         : ErrorKind::kCompilation,
                     "in the inline assembly \"%s\" of '%s': %s", text,
                     llvm::demangle(function.getName()), status.message());
  }
  return absl::OkStatus();
}

}  // namespace gpurtc
