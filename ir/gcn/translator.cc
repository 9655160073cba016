// A statement that names exec gets a copy of it, which starts as the lanes that
// run the statement. All of them then go through every instruction, and those
// whose bit is clear discard the vector results. So a branch is uniform, and
// exec must be restored by the end of the statement.
#include "ir/gcn/translator.h"

#include "ir/gcn/operation.h"
#include "ir/ptx/calls.h"

namespace gpurtc::gcn {
namespace {

using ptx::Error;

bool UsesExec(const Statement& statement) {
  const llvm::StringRef name = statement.name;
  return !statement.is_label &&
         (name.contains("exec") || name.starts_with("v_cmpx") ||
          llvm::any_of(statement.operands, [](const Operand& each) {
            return each.name.starts_with("exec");
          }));
}

bool IsSdwa(const Statement& statement) {
  return statement.name.ends_with("_sdwa") ||
         llvm::any_of(statement.modifiers,
                      [](const Modifier& each) {
                        return each.name.starts_with("dst_") ||
                               each.name.starts_with("src");
                      }) ||
         llvm::any_of(statement.operands,
                      std::mem_fn(&Operand::is_sign_extended));
}

absl::Status Unknown(llvm::StringRef mnemonic) {
  if (!llvm::is_contained({"v", "s", "ds", "buffer", "tbuffer", "global",
                           "flat", "scratch", "image", "matrix"},
                          mnemonic.split('_').first))
    return Error("this is not a GCN instruction");
  return MakeError(ErrorKind::kNotSupported,
                   "gpurtc does not support this instruction");
}

class Translator {
 public:
  Translator(int generation, ptx::RequirementChecker& requirements,
             Registers& registers)
      : generation_(generation),
        requirements_(requirements),
        registers_(registers),
        builder_(registers.builder()) {}

  absl::Status Run(std::span<const Statement> statements) {
    for (const Statement& each : statements) {
      if (each.is_label && !labels_.try_emplace(each.name, NewBlock()).second)
        return Error("line %d: the label '%s' is defined twice", each.line,
                     each.name);
    }
    obeys_exec_ = llvm::any_of(statements, UsesExec);
    const Register exec = obeys_exec_ ? registers_.Special("exec") : Register();
    if (obeys_exec_) {
      registers_.Write(
          exec, builder_.CreateTrunc(registers_.Emit("active lanes", {})[0],
                                     builder_.getIntNTy(exec.Bits())));
    }
    for (const Statement& each : statements) {
      if (each.is_label) {
        builder_.CreateBr(labels_[each.name]);
        builder_.SetInsertPoint(labels_[each.name]);
        continue;
      }
      RETURN_IF_ERROR(CheckRequirements(each));
      if (const absl::Status status = TranslateInstruction(each); !status.ok())
        return MakeError(KindOf(status), "line %d: '%s': %s", each.line,
                         each.name, status.message());
    }
    if (obeys_exec_)
      registers_.Emit("check exec", builder_.CreateZExt(registers_.Read(exec),
                                                        builder_.getInt64Ty()));
    return absl::OkStatus();
  }

 private:
  llvm::BasicBlock* NewBlock() {
    return llvm::BasicBlock::Create(builder_.getContext(), "",
                                    builder_.GetInsertBlock()->getParent());
  }

  // The table of features has modifiers as words after the mnemonic.
  absl::Status CheckRequirements(const Statement& statement) {
    ptx::Statement checked;
    checked.line = statement.line;
    const std::string mnemonic = WithoutEncoding(statement.name).str();
    checked.text = mnemonic;
    RETURN_IF_ERROR(requirements_.Check(checked));
    for (const Modifier& each : statement.modifiers) {
      checked.text = mnemonic + "." + each.name;
      RETURN_IF_ERROR(requirements_.Check(checked));
    }
    return absl::OkStatus();
  }

  absl::Status Branch(llvm::StringRef mnemonic, const Statement& statement) {
    if (!statement.operands.empty() || statement.modifiers.size() != 1)
      return MakeError(ErrorKind::kNotSupported,
                       "gpurtc supports only a label as its operand");
    llvm::BasicBlock* target = labels_.lookup(statement.modifiers[0].name);
    if (target == nullptr)
      return MakeError(ErrorKind::kNotSupported,
                       "there is no label '%s' in this asm statement",
                       statement.modifiers[0].name);
    llvm::Value* is_taken = builder_.getTrue();
    if (llvm::StringRef test = mnemonic; test.consume_front("s_cbranch_")) {
      const bool if_set = test.consume_back("nz") || test.consume_back("1");
      if ((!if_set && !test.consume_back("z") && !test.consume_back("0")) ||
          !llvm::is_contained({"scc", "vcc", "exec"}, test))
        return Unknown(mnemonic);
      const Register tested = registers_.Special(test);
      RETURN_IF_ERROR(registers_.CheckIsSet(tested, test));
      llvm::Value* bits = registers_.Read(tested);
      is_taken =
          if_set ? builder_.CreateIsNotNull(bits) : builder_.CreateIsNull(bits);
    }
    llvm::BasicBlock* next = NewBlock();
    builder_.CreateCondBr(is_taken, target, next);
    builder_.SetInsertPoint(next);
    return absl::OkStatus();
  }

  std::optional<Definition> FindVariant(llvm::StringRef mnemonic,
                                        size_t operands, Modifiers& modifiers) {
    ptx::InstructionSet& instructions = registers_.instructions();
    if (mnemonic.starts_with("buffer_") && modifiers.TakeFlag("lds"))
      return FindDefinition(instructions, mnemonic, " lds");
    if (mnemonic.contains("_atomic_") && modifiers.AsksForOldValue())
      return FindDefinition(instructions, mnemonic, " returning");
    std::optional<Definition> counted =
        FindDefinition(instructions, mnemonic, "/" + std::to_string(operands));
    return counted ? counted : FindDefinition(instructions, mnemonic);
  }

  absl::Status TranslateInstruction(const Statement& statement) {
    const llvm::StringRef mnemonic = WithoutEncoding(statement.name);
    if (mnemonic == "s_branch" || mnemonic.starts_with("s_cbranch_"))
      return Branch(mnemonic, statement);
    if (mnemonic == "s_endpgm") {
      ptx::Exit(builder_);
      builder_.SetInsertPoint(NewBlock());
      return absl::OkStatus();
    }
    const bool writes_exec = mnemonic.starts_with("v_cmpx_");
    Modifiers modifiers(statement.modifiers);
    const std::optional<Definition> definition = FindVariant(
        writes_exec ? "v_cmp_" + statement.name.substr(7, mnemonic.size() - 7)
                    : mnemonic.str(),
        statement.operands.size(), modifiers);
    if (!definition) return Unknown(mnemonic);
    if (statement.operands.empty() && statement.modifiers.empty() &&
        llvm::any_of(definition->parameters,
                     std::mem_fn(&Parameter::IsOperand)))
      return Error("its operands are missing");
    return Translate({.mnemonic = mnemonic,
                      .definition = *definition,
                      .operands = statement.operands,
                      .modifiers = modifiers,
                      .generation = generation_,
                      .is_sdwa = IsSdwa(statement),
                      .obeys_exec = obeys_exec_,
                      .writes_exec = writes_exec},
                     registers_);
  }

  const int generation_;
  ptx::RequirementChecker& requirements_;
  Registers& registers_;
  llvm::IRBuilder<>& builder_;
  llvm::StringMap<llvm::BasicBlock*> labels_;
  bool obeys_exec_ = false;
};

}  // namespace

absl::Status Translate(std::span<const Statement> statements, int generation,
                       ptx::RequirementChecker& requirements,
                       Registers& registers) {
  return Translator(generation, requirements, registers).Run(statements);
}

}  // namespace gpurtc::gcn
