#include "backends/cpu/check/hook_groups.h"

#include "backends/cpu/check/hook_widener.h"
#include "backends/cpu/check/provenance.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ValueMapper.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;

// In the order in which they run.
using Group = llvm::SmallSetVector<Instruction*, 8>;

// Calls a new function that does what `group` does, and gives `center`'s
// result.
CallInst* CallCopyOf(llvm::IRBuilderBase& caller, const Group& group,
                     Instruction& center) {
  llvm::SmallSetVector<Value*, 8> inputs;
  for (Instruction* member : group) {
    for (Value* operand : member->operand_values()) {
      auto* source = llvm::dyn_cast<Instruction>(operand);
      // Constants may refer to the block's memory, which only the kernel knows.
      if (source != nullptr
              ? !group.contains(source)
              : !llvm::isa<llvm::ConstantData, llvm::Function>(operand))
        inputs.insert(operand);
    }
  }
  llvm::Function* function = llvm::Function::Create(
      llvm::FunctionType::get(
          center.getType(),
          llvm::map_to_vector(inputs,
                              [](Value* input) { return input->getType(); }),
          false),
      llvm::Function::InternalLinkage, "check.group", center.getModule());
  function->setDoesNotThrow();
  function->addFnAttr(llvm::Attribute::NullPointerIsValid);
  llvm::ValueToValueMapTy copies;
  for (auto [input, parameter] : llvm::zip(inputs, function->args()))
    copies[input] = &parameter;
  llvm::IRBuilder<> builder(
      llvm::BasicBlock::Create(center.getContext(), "", function));
  for (Instruction* member : group) {
    Instruction* copy = builder.Insert(member->clone());
    copy->setDebugLoc({});
    for (llvm::Use& operand : copy->operands()) {
      if (Value* own = copies.lookup(operand)) operand = own;
    }
    copies[member] = copy;
  }
  builder.CreateRet(center.getType()->isVoidTy() ? nullptr : &*copies[&center]);
  return caller.CreateCall(function, inputs.getArrayRef());
}

void Replace(const Group& group, Instruction& center, Value* result) {
  center.replaceAllUsesWith(result);
  for (Instruction* member : llvm::reverse(group)) {
    if (member->use_empty()) member->eraseFromParent();
  }
}

// Adds `last` and what leads to it from the group.
bool AddWithSteps(Instruction& last, Group& group) {
  bool follows = false;
  for (Value* operand : last.operand_values()) {
    auto* source = llvm::dyn_cast<Instruction>(operand);
    follows |= source != nullptr &&
               (group.contains(source) ||
                (llvm::isa<llvm::ExtractValueInst, llvm::CastInst>(source) &&
                 AddWithSteps(*source, group)));
  }
  if (follows) group.insert(&last);
  return follows;
}

absl::Status GroupAtomic(CallInst& before, bool kernel_hands_off) {
  Instruction* atomic = nullptr;
  for (llvm::User* user : before.users()) {
    if (llvm::cast<Instruction>(user)->isAtomic())
      atomic = llvm::cast<Instruction>(user);
  }
  Instruction* after = atomic;
  while (after != nullptr && !IsCallTo(*after, kAfterAtomicHook))
    after = after->getNextNode();
  if (after == nullptr)
    return MakeError(ErrorKind::kNotSupported,
                     "an atomic has been parted from its checks");
  // A wait loop reads the old value, to tell whether a store changes it. That
  // read could fault, and the hooks can tell as much.
  bool reports_change = false;
  for (llvm::User* user : llvm::make_early_inc_range(before.users())) {
    if (user == atomic || !llvm::isa<llvm::LoadInst>(user)) continue;
    user->replaceAllUsesWith(atomic->getOperand(0));
    llvm::cast<Instruction>(user)->eraseFromParent();
    reports_change = true;
  }
  before.replaceUsesWithIf(
      before.getOperand(kAddressOperand),
      [&](llvm::Use& use) { return use.getUser() != atomic; });
  Group group;
  group.insert(&before);
  group.insert(atomic);
  AddWithSteps(*after, group);
  group.insert(after);

  llvm::IRBuilder<> builder(atomic);
  const auto is_constant = [&](unsigned operand) {
    return llvm::isa<llvm::ConstantInt>(before.getOperand(operand));
  };
  if (kernel_hands_off || reports_change || !is_constant(kSizeOperand) ||
      !is_constant(kHowOperand)) {
    Replace(group, *atomic, CallCopyOf(builder, group, *atomic));
    return absl::OkStatus();
  }

  CallInst* needs_no_hook =
      CallSymbol(builder, kNeedsNoHookHook, builder.getInt1Ty(),
                 {before.arg_begin(), before.arg_begin() + kLastOperand});
  needs_no_hook->addFnAttr(
      llvm::Attribute::get(before.getContext(), kLookUpAttribute));
  if (before.hasFnAttr(kRaceFreeAttribute))
    needs_no_hook->addFnAttr(before.getFnAttr(kRaceFreeAttribute));
  Instruction* if_no_hook = nullptr;
  Instruction* otherwise = nullptr;
  llvm::SplitBlockAndInsertIfThenElse(needs_no_hook, atomic->getIterator(),
                                      &if_no_hook, &otherwise);
  builder.SetInsertPoint(if_no_hook);
  Instruction* direct = builder.Insert(atomic->clone());
  direct->replaceUsesOfWith(&before, before.getOperand(kAddressOperand));
  builder.SetInsertPoint(otherwise);
  CallInst* checked = CallCopyOf(builder, group, *atomic);
  if (atomic->use_empty()) {
    Replace(group, *atomic, checked);
    return absl::OkStatus();
  }
  builder.SetInsertPoint(atomic);
  llvm::PHINode* result = builder.CreatePHI(atomic->getType(), 2);
  result->addIncoming(direct, direct->getParent());
  result->addIncoming(checked, checked->getParent());
  Replace(group, *atomic, result);
  return absl::OkStatus();
}

absl::Status GroupPrintf(Instruction& call) {
  if (!IsCallTo(*call.getOperand(0), kFormatHook) ||
      !IsCallTo(*call.getOperand(1), kPrintedHook))
    return MakeError(ErrorKind::kNotSupported,
                     "a printf has been parted from its checks");
  Group group;
  group.insert(llvm::cast<Instruction>(call.getOperand(0)));
  group.insert(llvm::cast<Instruction>(call.getOperand(1)));
  group.insert(&call);
  llvm::IRBuilder<> builder(&call);
  Replace(group, call, CallCopyOf(builder, group, call));
  return absl::OkStatus();
}

}  // namespace

absl::Status GroupHooks(llvm::Function& kernel) {
  const bool hands_off = MayHandOff(kernel);
  std::vector<Instruction*> leaders = InstructionsOf(kernel);
  llvm::erase_if(leaders, [](const Instruction* instruction) {
    return !IsCallTo(*instruction, kBeforeAtomicHook) &&
           OperationOf(*instruction) != Operation::kPrintf;
  });
  for (Instruction* leader : leaders) {
    RETURN_IF_ERROR(
        OperationOf(*leader)
            ? GroupPrintf(*leader)
            : GroupAtomic(llvm::cast<CallInst>(*leader), hands_off));
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::cpu::check
