#include "rtc/review/kernel_patterns.h"

#include "ir/analysis/calls.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

namespace gpurtc {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;

// The values that are computed from a thread's index.
llvm::SetVector<const llvm::Value*> ThreadValues(const llvm::Function& kernel) {
  llvm::SetVector<const llvm::Value*> values;
  for (const Instruction& instruction : llvm::instructions(kernel)) {
    const std::optional<Operation> operation = OperationOf(instruction);
    if (operation && (*operation <= Operation::kThreadIdZ ||
                      operation == Operation::kLaneId))
      values.insert(&instruction);
  }
  for (size_t i = 0; i < values.size(); ++i) {
    for (const llvm::User* user : values[i]->users()) {
      // A counting barrier gives every thread the same result.
      if (OperationOf(*user) != Operation::kBarrierCount) values.insert(user);
    }
  }
  return values;
}

// For each block that can reach an instruction that `is_goal`, one of them.
llvm::DenseMap<const BasicBlock*, const Instruction*> BlocksReaching(
    const llvm::Function& kernel,
    llvm::function_ref<bool(const Instruction&)> is_goal) {
  llvm::DenseMap<const BasicBlock*, const Instruction*> goals;
  llvm::df_iterator_default_set<const BasicBlock*> visited;
  for (const Instruction& instruction : llvm::instructions(kernel)) {
    if (!is_goal(instruction)) continue;
    for (const BasicBlock* block :
         llvm::inverse_depth_first_ext(instruction.getParent(), visited))
      goals[block] = &instruction;
  }
  return goals;
}

std::optional<uint32_t> ArgumentOffsetOf(const llvm::Value& pointer,
                                         const KernelInfo& info) {
  const llvm::Value* base = &pointer;
  int64_t offset = 0;
  const auto* const load = llvm::dyn_cast<llvm::LoadInst>(base);
  if (load != nullptr) {
    base = llvm::GetPointerBaseWithConstantOffset(
        load->getPointerOperand(), offset, load->getDataLayout());
  }
  const auto* const argument = llvm::dyn_cast<llvm::Argument>(base);
  if (argument == nullptr || argument->hasByValAttr() != (load != nullptr) ||
      argument->getArgNo() >= info.parameters.size())
    return std::nullopt;
  return info.parameters[argument->getArgNo()].offset + offset;
}

}  // namespace

bool IsBlockBarrier(const Instruction& instruction) {
  const std::optional<Operation> operation = OperationOf(instruction);
  return operation == Operation::kBarrier ||
         operation == Operation::kBarrierCount;
}

bool IsInt128Division(const Instruction& instruction) {
  namespace pattern = llvm::PatternMatch;
  return instruction.isIntDivRem() && instruction.getType()->isIntegerTy(128) &&
         !pattern::match(instruction.getOperand(1), pattern::m_Power2());
}

bool IsInt128Shift(const Instruction& instruction) {
  return instruction.isShift() && instruction.getType()->isIntegerTy(128) &&
         !llvm::isa<llvm::Constant>(instruction.getOperand(1));
}

std::vector<EarlyReturn> FindEarlyReturns(const llvm::Function& kernel) {
  const auto barriers = BlocksReaching(kernel, IsBlockBarrier);
  const auto returns = BlocksReaching(kernel, llvm::IsaPred<llvm::ReturnInst>);
  const auto thread_values = ThreadValues(kernel);
  std::vector<EarlyReturn> found;
  for (const BasicBlock& block : kernel) {
    if (!thread_values.contains(block.getTerminator())) continue;
    const Instruction* barrier = nullptr;
    bool may_return = false;
    for (const BasicBlock* next : llvm::successors(&block)) {
      if (const Instruction* reached = barriers.lookup(next)) {
        barrier = reached;
      } else {
        may_return |= returns.contains(next);
      }
    }
    if (barrier != nullptr && may_return)
      found.push_back({block.getTerminator(), barrier});
  }
  return found;
}

std::vector<std::pair<const Instruction*, uint32_t>> FindFloatAtomics(
    const llvm::Function& kernel, const KernelInfo& info) {
  std::vector<std::pair<const Instruction*, uint32_t>> found;
  for (const Instruction& instruction : llvm::instructions(kernel)) {
    const auto* const atomic =
        llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction);
    if (atomic == nullptr || !atomic->isFloatingPointOperation()) continue;
    llvm::SmallVector<const llvm::Value*> objects;
    llvm::getUnderlyingObjects(atomic->getPointerOperand(), objects, nullptr,
                               /*MaxLookup=*/0);
    for (const llvm::Value* object : objects) {
      if (const auto offset = ArgumentOffsetOf(*object, info))
        found.emplace_back(atomic, *offset);
    }
  }
  return found;
}

}  // namespace gpurtc
