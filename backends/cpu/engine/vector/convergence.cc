#include "backends/cpu/engine/vector/convergence.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::BasicBlock;
using BlockSet = llvm::df_iterator_default_set<const BasicBlock*>;

// The blocks from which an instruction that `matches` can be reached.
BlockSet BlocksReaching(const llvm::Function& function,
                        bool (*matches)(const llvm::Instruction&)) {
  BlockSet reaching;
  for (const BasicBlock& block : function) {
    if (llvm::none_of(block, matches)) continue;
    // The walk itself fills the set.
    llvm::for_each(llvm::inverse_depth_first_ext(&block, reaching),
                   [](const BasicBlock*) {});
  }
  return reaching;
}

bool DoesSomething(const llvm::Instruction& instruction) {
  return instruction.mayHaveSideEffects() &&
         !instruction.isLifetimeStartOrEnd();
}

bool IsAnyBarrier(const llvm::Instruction& instruction) {
  const std::optional<Operation> operation = OperationOf(instruction);
  return operation && IsBarrier(*operation);
}

}  // namespace

absl::StatusOr<Convergence> FindConvergence(llvm::Function& kernel,
                                            const PacketPlan& plan,
                                            Scope scope) {
  llvm::ValueToValueMapTy copies;
  llvm::Function& copy = *llvm::CloneFunction(&kernel, copies);
  ASSIGN_OR_RETURN(const Regions whole, AsOneRegion(copy));
  const Shapes shapes(whole, plan, scope);
  const Schedule& schedule = shapes.ScheduleOf(0);
  const BlockSet busy = BlocksReaching(copy, DoesSomething);
  const BlockSet before_barrier = BlocksReaching(copy, IsAnyBarrier);

  Convergence convergence;
  for (const BasicBlock& original : kernel) {
    const auto* block =
        llvm::cast_or_null<BasicBlock>(copies.lookup(&original));
    if (block == nullptr) continue;
    const auto none_waits_in = [&](const BlockSet& blocks) {
      return llvm::none_of(schedule.WaitingDuring(block), [&](size_t index) {
        return blocks.contains(schedule.blocks()[index]);
      });
    };
    if (schedule.WaitingDuring(block).empty())
      convergence.no_others.insert(&original);
    if (none_waits_in(busy)) convergence.others_are_done.insert(&original);
    if (none_waits_in(before_barrier))
      convergence.others_meet_no_barrier.insert(&original);
  }
  copy.eraseFromParent();
  return convergence;
}

}  // namespace gpurtc::cpu
