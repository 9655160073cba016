#include "ir/ptx/translator.h"

#include "ir/module_tools.h"
#include "ir/ptx/calls.h"
#include "ir/ptx/line_table.h"
#include "ir/ptx/moves.h"
#include "llvm/IR/Module.h"

namespace gpurtc::ptx {
namespace {

absl::Status AtLine(int line, const absl::Status& status) {
  if (status.ok()) return status;
  return MakeError(KindOf(status), "line %d: %s", line, status.message());
}

}  // namespace

absl::Status Translator::FindLabels(std::span<const Statement> statements) {
  labels_.assign(1, {});
  std::vector<size_t> open = {0};
  for (const Statement& statement : statements) {
    const bool is_list = statement.kind == Statement::Kind::kBranchTargets;
    if (statement.kind == Statement::Kind::kOpenScope) {
      open.push_back(labels_.size());
      labels_.emplace_back();
    } else if (statement.kind == Statement::Kind::kCloseScope &&
               open.size() > 1) {
      open.pop_back();
    } else if (statement.kind == Statement::Kind::kLabel || is_list) {
      const Label label = is_list ? Label{.targets = &statement}
                                  : Label{.block = frame_.NewBlock()};
      if (!labels_[open.back()].try_emplace(statement.text, label).second)
        return Error("line %d: the label '%s' is defined twice", statement.line,
                     statement.text);
    }
  }
  open_scopes_ = {0};
  scopes_seen_ = 0;
  return absl::OkStatus();
}

const Translator::Label* Translator::FindLabel(const Atom& name) const {
  for (const size_t scope : llvm::reverse(open_scopes_)) {
    if (const auto found = labels_[scope].find(name.name);
        found != labels_[scope].end())
      return &found->second;
  }
  return nullptr;
}

absl::StatusOr<llvm::BasicBlock*> Translator::BlockNamed(
    const Operand& label) const {
  const Label* found = FindLabel(label.atoms[0]);
  if (found != nullptr && found->block != nullptr) return found->block;
  return Error("there is no label '%s' in this %s", label.atoms[0].name,
               end_ != nullptr ? "scope" : "assembly statement");
}

absl::Status Translator::AddInputs(const Opcode& opcode,
                                   const Instruction& instruction,
                                   std::span<const Operand> operands,
                                   Values& inputs) {
  const llvm::ArrayRef<llvm::Type*> types =
      instruction.function->getFunctionType()->params();
  size_t addresses = 0;
  for (const Operand& operand : operands) {
    const bool is_address = operand.kind == Operand::Kind::kAddress;
    for (const Atom& atom : frame_.ElementsOf(operand)) {
      if (inputs.size() == types.size())
        return Error("gpurtc does not support so many operands");
      llvm::Type* type = types[inputs.size()];
      if (is_address && !type->isPointerTy())
        return Error("an address is out of place");
      ASSIGN_OR_RETURN(
          inputs.emplace_back(),
          is_address ? frame_.Address(operand, opcode.SpaceAt(addresses++))
                     : frame_.Read(atom, type));
    }
  }
  if (inputs.size() + 1 == types.size() && instruction.last_is_optional)
    inputs.push_back(llvm::Constant::getAllOnesValue(types.back()));
  return inputs.size() == types.size() ? absl::OkStatus()
                                       : Error("there are too few operands");
}

absl::Status Translator::Apply(const Opcode& opcode,
                               std::span<const Operand> operands) {
  ASSIGN_OR_RETURN(const Instruction instruction,
                   frame_.instructions().Find(opcode, operands.size()));
  llvm::IRBuilder<>& builder = frame_.builder();
  const llvm::ArrayRef<llvm::Type*> types =
      instruction.function->getReturnType()->subtypes().drop_back(
          instruction.writes_carry);
  Atoms destinations;
  if (!types.empty()) {
    if (operands.empty() || operands[0].kind == Operand::Kind::kAddress)
      return Error("the first operand must be a register");
    destinations = frame_.ElementsOf(operands[0]);
    // The predicate of a pair may be left out.
    const bool omits_predicate = destinations.size() == 1 &&
                                 types.size() == 2 && types[1]->isIntegerTy(8);
    if (destinations.size() != types.size() && !omits_predicate)
      return Error("there must be %d results", types.size());
    operands = operands.subspan(1);
  }

  if (carry_ == nullptr && instruction.reads_carry && end_ == nullptr)
    return Error("no earlier instruction in the function sets the carry flag");
  if (carry_ == nullptr &&
      (instruction.reads_carry || instruction.writes_carry))
    carry_ = frame_.Bind("carry flag", builder.getInt1Ty());
  Values inputs;
  if (instruction.reads_carry)
    inputs.push_back(builder.CreateLoad(builder.getInt1Ty(), carry_));
  RETURN_IF_ERROR(AddInputs(opcode, instruction, operands, inputs));

  const Values results =
      frame_.instructions().Emit(builder, instruction, inputs);
  if (instruction.writes_carry)
    builder.CreateStore(Resize(builder, results.back(), builder.getInt1Ty()),
                        carry_);
  const Extension extension =
      instruction.extends ? ExtensionOf(opcode.TypeAt(0)) : Extension::kRefused;
  for (size_t i = 0; i < destinations.size(); ++i)
    RETURN_IF_ERROR(frame_.Write(destinations[i], results[i], extension));
  return absl::OkStatus();
}

absl::Status Translator::BranchByIndex(std::span<const Operand> operands) {
  const Label* list =
      operands.size() == 2 ? FindLabel(operands[1].atoms[0]) : nullptr;
  if (list == nullptr || list->targets == nullptr ||
      list->targets->operands.empty())
    return Error("the operands must be an index and a list of .branchtargets");
  llvm::IRBuilder<>& builder = frame_.builder();
  ASSIGN_OR_RETURN(llvm::Value * index,
                   frame_.Read(operands[0].atoms[0], builder.getInt32Ty()));
  std::vector<llvm::BasicBlock*> targets;
  for (const Operand& label : list->targets->operands) {
    ASSIGN_OR_RETURN(targets.emplace_back(), BlockNamed(label));
  }
  llvm::SwitchInst* branch = builder.CreateSwitch(index, targets.back());
  for (uint32_t i = 0; i + 1 < targets.size(); ++i)
    branch->addCase(builder.getInt32(i), targets[i]);
  return absl::OkStatus();
}

absl::Status Translator::Leave(const Opcode& opcode,
                               std::span<const Operand> operands) {
  llvm::IRBuilder<>& builder = frame_.builder();
  if (opcode.base == "brx" ? !opcode.HasOnly({"idx"}) : !opcode.words.empty())
    return opcode.Unsupported();
  if (opcode.base == "brx") {
    RETURN_IF_ERROR(BranchByIndex(operands));
  } else if (operands.size() != (opcode.base == "bra" ? 1 : 0)) {
    return Error("the number of operands is wrong");
  } else if (opcode.base == "bra") {
    ASSIGN_OR_RETURN(llvm::BasicBlock * target, BlockNamed(operands[0]));
    builder.CreateBr(target);
  } else if (opcode.base == "trap") {
    frame_.instructions().Emit(builder, "trap");
    builder.CreateUnreachable();
  } else if (opcode.base == "exit" || IsKernel(frame_.function())) {
    Exit(builder);
  } else if (end_ != nullptr) {
    builder.CreateBr(end_);
  } else {
    return opcode.Unsupported();
  }
  builder.SetInsertPoint(frame_.NewBlock());
  return absl::OkStatus();
}

absl::Status Translator::Dispatch(const Opcode& opcode,
                                  std::span<const Operand> operands) {
  if (opcode.has_cache_policy && !operands.empty())
    operands = operands.first(operands.size() - 1);
  if (Lowering* move = FindMove(opcode)) return move(frame_, opcode, operands);
  if (llvm::is_contained({"bra", "brx", "ret", "exit", "trap"}, opcode.base))
    return Leave(opcode, operands);
  if (opcode.text == "call" || opcode.text == "call.uni")
    return TranslateCall(frame_, operands);
  return Apply(opcode, operands);
}

absl::Status Translator::Fail(const Statement& statement,
                              const absl::Status& error) {
  // An unsupported instruction's error already names it.
  absl::Status named = error == Opcode(statement.text).Unsupported()
                           ? error
                           : Error("%s: %s", statement.text, error.message());
  if (end_ == nullptr) return named;
  const std::string name = kUntranslatedPrefix.str() +
                           std::string(AtLine(statement.line, named).message());
  frame_.builder().CreateCall(
      frame_.function().getParent()->getOrInsertFunction(
          name, frame_.builder().getVoidTy()));
  return absl::OkStatus();
}

absl::Status Translator::TranslateInstruction(const Statement& statement) {
  const absl::Status status =
      Dispatch(Opcode(statement.text), statement.operands);
  return status.ok() ? status : Fail(statement, status);
}

absl::Status Translator::TranslateGuarded(const Statement& statement) {
  llvm::IRBuilder<>& builder = frame_.builder();
  const absl::StatusOr<llvm::Value*> condition =
      frame_.Read(*statement.guard, builder.getInt1Ty());
  if (!condition.ok()) return Fail(statement, condition.status());
  llvm::BasicBlock* taken = frame_.NewBlock();
  llvm::BasicBlock* next = frame_.NewBlock();
  builder.CreateCondBr(*condition, taken, next);
  builder.SetInsertPoint(taken);
  RETURN_IF_ERROR(TranslateInstruction(statement));
  builder.CreateBr(next);
  builder.SetInsertPoint(next);
  return absl::OkStatus();
}

absl::Status Translator::TranslateStatement(const Statement& statement) {
  if (lines_ != nullptr) {
    frame_.builder().SetCurrentDebugLocation(
        lines_->LocationOf(statement, frame_.function()));
  }
  switch (statement.kind) {
    case Statement::Kind::kOpenScope:
      frame_.OpenScope();
      open_scopes_.push_back(++scopes_seen_);
      break;
    case Statement::Kind::kCloseScope:
      if (open_scopes_.size() > 1) open_scopes_.pop_back();
      return frame_.CloseScope();
    case Statement::Kind::kLabel: {
      llvm::BasicBlock* block =
          labels_[open_scopes_.back()].at(statement.text).block;
      frame_.builder().CreateBr(block);
      frame_.builder().SetInsertPoint(block);
      break;
    }
    case Statement::Kind::kBranchTargets:
      break;
    case Statement::Kind::kDeclarations:
      for (const Declaration& declaration : statement.declarations)
        RETURN_IF_ERROR(frame_.Declare(declaration));
      break;
    case Statement::Kind::kInstruction:
      return statement.guard ? TranslateGuarded(statement)
                             : TranslateInstruction(statement);
  }
  return absl::OkStatus();
}

absl::Status Translator::Translate(std::span<const Statement> statements) {
  RETURN_IF_ERROR(FindLabels(statements));
  for (const Statement& statement : statements)
    RETURN_IF_ERROR(AtLine(statement.line, TranslateStatement(statement)));
  return absl::OkStatus();
}

absl::Status Translator::ReceiveParameters(const Function& function) {
  llvm::IRBuilder<>& builder = frame_.builder();
  for (auto [parameter, argument] :
       llvm::zip(function.parameters, frame_.function().args())) {
    RETURN_IF_ERROR(frame_.Declare(
        parameter, argument.hasByValAttr() ? &argument : nullptr));
    const Symbol& symbol = *frame_.Find(parameter.name);
    if (!argument.hasByValAttr())
      builder.CreateStore(Resize(builder, &argument, symbol.type),
                          symbol.value);
  }
  for (const Declaration& result : function.results)
    RETURN_IF_ERROR(frame_.Declare(result));
  return absl::OkStatus();
}

void Translator::ReturnResults(const Function& function) {
  llvm::IRBuilder<>& builder = frame_.builder();
  Values results;
  for (const Declaration& result : function.results) {
    const Symbol& symbol = *frame_.Find(result.name);
    results.push_back(Resize(builder,
                             builder.CreateLoad(symbol.type, symbol.value),
                             StorageOf(result, builder.getContext())));
  }
  builder.CreateRet(results.empty()       ? nullptr
                    : results.size() == 1 ? results[0]
                                          : MakeResults(builder, results));
}

absl::Status Translator::TranslateFunction(const Function& function) {
  RETURN_IF_ERROR(AtLine(function.line, ReceiveParameters(function)));
  end_ = frame_.NewBlock();
  frame_.OpenScope();
  RETURN_IF_ERROR(Translate(*function.body));
  RETURN_IF_ERROR(frame_.CloseScope());
  frame_.builder().CreateBr(end_);
  frame_.builder().SetInsertPoint(end_);
  ReturnResults(function);
  frame_.Finish();
  return absl::OkStatus();
}

}  // namespace gpurtc::ptx
