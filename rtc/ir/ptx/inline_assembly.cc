#include "rtc/ir/ptx/inline_assembly.h"

#include <algorithm>
#include <string>
#include <vector>

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "rtc/ir/embedded_files.h"
#include "rtc/ir/module_tools.h"
#include "rtc/ir/optimize.h"
#include "rtc/ir/ptx/parser.h"
#include "rtc/ir/ptx/translator.h"
#include "support/error.h"

extern "C" const gpurtc::EmbeddedFile gpurtc_ptx_instructions[];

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

// Undoes LLVM's escapes, so that operand N is again the name %N.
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
    } else {
      text += rest.front() == '$' ? '%' : rest.front();
      rest = rest.drop_front();
    }
  }
  return text;
}

absl::Status Respell(const AssemblySpelling& spelling, Statement& statement) {
  if (!spelling.is_ptx)
    return MakeError(ErrorKind::kCompilation,
                     "gpurtc does not support this vendor's assembly language");
  if (statement.kind != Statement::Kind::kInstruction) return absl::OkStatus();
  llvm::StringRef text = statement.text;
  if (!text.consume_front(spelling.prefix)) {
    return MakeError(ErrorKind::kCompilation,
                     "line %d: the instruction '%s' lacks the prefix '%s'",
                     statement.line, statement.text, spelling.prefix);
  }
  std::vector<std::string> parts;
  for (const llvm::StringRef part : llvm::split(text, '.')) {
    const auto renamed = spelling.modifiers.find(part.str());
    parts.push_back(renamed == spelling.modifiers.end() ? part.str()
                                                        : renamed->second);
  }
  statement.text = llvm::join(parts, ".");
  return absl::OkStatus();
}

// The size of the register that a constraint asks for, or 0 for an immediate.
absl::StatusOr<unsigned> RegisterBits(
    const llvm::InlineAsm::ConstraintInfo& constraint) {
  const std::string code = constraint.Codes.empty() ? "" : constraint.Codes[0];
  const int bits = llvm::StringSwitch<int>(code)
                       .Cases({"n", "i"}, 0)
                       .Case("c", 8)
                       .Case("h", 16)
                       .Cases({"r", "f"}, 32)
                       .Cases({"l", "d"}, 64)
                       .Default(-1);
  if (bits < 0 || constraint.isIndirect ||
      (bits == 0 && constraint.Type == llvm::InlineAsm::isOutput)) {
    return MakeError(ErrorKind::kCompilation,
                     "gpurtc does not support the constraint '%s'", code);
  }
  return bits;
}

std::string OperandName(size_t index) { return "%" + std::to_string(index); }

llvm::ArrayRef<llvm::Type*> ResultTypes(llvm::Type* const& type) {
  if (type->isVoidTy()) return {};
  return type->isStructTy() ? type->subtypes() : llvm::ArrayRef(type);
}

absl::Status BindOperands(llvm::CallInst& call, Translator& translator) {
  const llvm::InlineAsm::ConstraintInfoVector constraints =
      AssemblyOf(call).ParseConstraints();
  llvm::Type* const type = call.getType();
  const llvm::ArrayRef<llvm::Type*> results = ResultTypes(type);
  translator.Unbind();
  unsigned argument = 0;
  for (size_t i = 0; i < constraints.size(); ++i) {
    if (constraints[i].Type == llvm::InlineAsm::isClobber) continue;
    // An input that is tied to an output is that output's first value.
    size_t operand = i;
    if (!constraints[i].Codes.empty())
      llvm::to_integer(constraints[i].Codes[0], operand, 10);
    ASSIGN_OR_RETURN(unsigned bits, RegisterBits(constraints.at(operand)));
    llvm::Value* value =
        constraints[i].hasArg() ? call.getArgOperand(argument++) : nullptr;
    llvm::Type* held = value != nullptr ? value->getType() : results[i];
    if (bits != 0)
      bits = std::max<unsigned>(bits,
                                call.getDataLayout().getTypeSizeInBits(held));
    translator.Bind(OperandName(operand), bits, value);
  }
  return absl::OkStatus();
}

llvm::Value* CollectResults(llvm::Type* type, Translator& translator) {
  if (!type->isStructTy()) return translator.Result(OperandName(0), type);
  llvm::Value* all = llvm::PoisonValue::get(type);
  for (unsigned i = 0; i < type->getStructNumElements(); ++i) {
    all = translator.builder().CreateInsertValue(
        all, translator.Result(OperandName(i), type->getStructElementType(i)),
        i);
  }
  return all;
}

absl::Status Replace(llvm::CallBase& assembly, const AssemblySpelling& spelling,
                     Translator& translator) {
  auto* call = llvm::dyn_cast<llvm::CallInst>(&assembly);
  if (call == nullptr)
    return MakeError(ErrorKind::kCompilation,
                     "gpurtc does not support asm goto");
  ASSIGN_OR_RETURN(std::vector<Statement> statements,
                   Parse(SourceTextOf(*call)));
  for (Statement& statement : statements)
    RETURN_IF_ERROR(Respell(spelling, statement));

  llvm::IRBuilder<>& builder = translator.builder();
  llvm::BasicBlock* before = call->getParent();
  llvm::BasicBlock* after = before->splitBasicBlock(call);
  before->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(before);
  builder.SetCurrentDebugLocation(call->getDebugLoc());
  RETURN_IF_ERROR(BindOperands(*call, translator));
  RETURN_IF_ERROR(translator.Translate(statements));
  if (!call->use_empty())
    call->replaceAllUsesWith(CollectResults(call->getType(), translator));
  builder.CreateBr(after);
  call->eraseFromParent();
  return absl::OkStatus();
}

absl::Status TranslateFunction(llvm::Function& function,
                               const llvm::Module& library,
                               const AssemblySpelling& spelling) {
  // In this order, declarations and carries come before their uses.
  std::vector<llvm::CallBase*> calls;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
    for (llvm::Instruction& instruction : *block) {
      if (IsAssembly(instruction))
        calls.push_back(llvm::cast<llvm::CallBase>(&instruction));
    }
  }
  Translator translator(function, library);
  for (llvm::CallBase* call : calls) {
    const absl::Status status = Replace(*call, spelling, translator);
    if (status.ok()) continue;
    std::string text = llvm::StringRef(SourceTextOf(*call)).trim().str();
    std::ranges::replace_if(text, llvm::isSpace, ' ');
    return MakeError(ErrorKind::kCompilation,
                     "in the inline assembly \"%s\" of '%s': %s", text,
                     llvm::demangle(function.getName()), status.message());
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status TranslateInlineAssembly(llvm::Module& module,
                                     const AssemblySpelling& spelling) {
  if (llvm::none_of(module, HasAssembly)) return absl::OkStatus();
  // A carry or a register may pass from one small function's assembly to
  // another's.
  for (llvm::Function& function : module) {
    if (HasAssembly(function) &&
        !function.hasFnAttribute(llvm::Attribute::NoInline))
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
  RemoveDeadCode(module);

  const std::string_view instructions = gpurtc_ptx_instructions->contents();
  const std::unique_ptr<llvm::Module> library =
      llvm::cantFail(llvm::getLazyBitcodeModule({instructions, "instructions"},
                                                module.getContext()));
  for (llvm::Function& function : module) {
    if (HasAssembly(function))
      RETURN_IF_ERROR(TranslateFunction(function, *library, spelling));
  }
  RETURN_IF_ERROR(LinkNeeded(
      module, instructions,
      [](llvm::Function& instruction) { instruction.setSection(""); }));
  RemoveDeadCode(module);  // Folds the modifiers.
  return absl::OkStatus();
}

}  // namespace gpurtc::ptx
