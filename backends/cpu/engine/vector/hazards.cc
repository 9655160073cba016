#include "backends/cpu/engine/vector/hazards.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;
using llvm::Value;
using BlockSet = llvm::SmallSetVector<const BasicBlock*, 16>;

// Like Loop::isLoopInvariant, but also for what was merely not hoisted.
bool SameEveryIteration(const Value* value, const llvm::Loop& loop) {
  llvm::SmallSetVector<const Value*, 16> sources;
  sources.insert(value);
  for (size_t i = 0; i < sources.size(); ++i) {
    if (loop.isLoopInvariant(sources[i])) continue;
    const auto* source = llvm::cast<Instruction>(sources[i]);
    if (llvm::isa<llvm::PHINode>(source) &&
        source->getParent() == loop.getHeader())
      return false;
    sources.insert_range(source->operand_values());
  }
  return true;
}

// Whether repeating the access is a way to watch for another thread's write.
// Taking tickets and retrying a compare-and-swap get on without help.
bool Polls(Instruction& access, const llvm::Loop& loop, bool loop_has_fence) {
  Value* address = AccessedAddress(access);
  if (address == nullptr || access.use_empty() ||
      !SameEveryIteration(address, loop))
    return false;
  if (auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&access))
    return SameEveryIteration(swap->getCompareOperand(), loop);
  if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&access)) {
    const auto* step =
        llvm::dyn_cast<llvm::ConstantInt>(update->getValOperand());
    const bool counts = update->getOperation() == llvm::AtomicRMWInst::Add ||
                        update->getOperation() == llvm::AtomicRMWInst::UIncWrap;
    return !counts ||
           (step != nullptr && !step->getValue().isStrictlyPositive());
  }
  return IsVolatileOrAtomicAccess(access) ||
         (loop_has_fence && !IsConstantLoad(access));
}

bool DecidesABranch(Instruction& value, const llvm::Loop& loop) {
  llvm::SmallSetVector<Instruction*, 16> affected;
  affected.insert(&value);
  for (size_t i = 0; i < affected.size(); ++i) {
    if (affected[i]->isTerminator()) return true;
    for (llvm::User* user : affected[i]->users()) {
      if (loop.contains(llvm::cast<Instruction>(user)))
        affected.insert(llvm::cast<Instruction>(user));
    }
  }
  return false;
}

bool MayWait(const llvm::Loop& loop) {
  std::vector<Instruction*> body;
  for (BasicBlock* block : loop.blocks())
    llvm::append_range(body, llvm::make_pointer_range(*block));
  const bool has_fence = llvm::any_of(body, [](const Instruction* instruction) {
    return llvm::isa<llvm::FenceInst>(instruction) ||
           OperationOf(*instruction) == Operation::kSleep;
  });
  return llvm::any_of(body, [&](Instruction* access) {
    return Polls(*access, loop, has_fence) && DecidesABranch(*access, loop);
  });
}

// What `from` reaches, itself included, before any loop repeats.
BlockSet ReachedForwards(const BasicBlock* from, const Schedule& schedule) {
  BlockSet reached;
  reached.insert(from);
  for (size_t i = 0; i < reached.size(); ++i) {
    for (const BasicBlock* next : llvm::successors(reached[i])) {
      if (schedule.IndexOf(next) > schedule.IndexOf(reached[i]))
        reached.insert(next);
    }
  }
  return reached;
}

bool ComesFromAVote(const Value* mask, unsigned depth = 0) {
  constexpr unsigned kDeepest = 8;
  const auto* instruction = llvm::dyn_cast<Instruction>(mask);
  if (instruction == nullptr || depth == kDeepest) return false;
  if (const std::optional<Operation> operation = OperationOf(*instruction))
    return IsWarpOperation(*operation);
  return llvm::any_of(instruction->operands(), [&](const Value* operand) {
    return ComesFromAVote(operand, depth + 1);
  });
}

// Lanes meet in operations of one kind with one mask, wherever those stand.
// Masks from different votes are taken to name different lanes.
bool MayPair(const Instruction& a, const Instruction& b) {
  if (OperationOf(a) != OperationOf(b)) return false;
  const Value* first = a.getOperand(0);
  const Value* second = b.getOperand(0);
  if (first == second) return true;
  if (llvm::isa<llvm::Constant>(first) && llvm::isa<llvm::Constant>(second))
    return false;
  return !ComesFromAVote(first) && !ComesFromAVote(second);
}

bool MeetsAcrossBranches(llvm::Function& function, const Schedule& schedule,
                         const llvm::LoopInfo& loops) {
  std::vector<Instruction*> meetings = InstructionsOf(function);
  std::erase_if(meetings, [](const Instruction* instruction) {
    const std::optional<Operation> operation = OperationOf(*instruction);
    return !operation || !IsWarpOperation(*operation) ||
           operation == Operation::kActiveMask;
  });
  for (const Instruction* meeting : meetings) {
    const BasicBlock* block = meeting->getParent();
    if (schedule.WaitingDuring(block).empty()) continue;
    const BlockSet ahead = ReachedForwards(block, schedule);
    const auto* mask = llvm::dyn_cast<llvm::Constant>(meeting->getOperand(0));
    for (const size_t index : schedule.WaitingDuring(block)) {
      const BasicBlock* elsewhere = schedule.blocks()[index];
      // The other lanes could get here in a later iteration.
      const llvm::Loop* loop = loops.getLoopFor(block);
      if (loop != nullptr && loop->contains(elsewhere) && mask != nullptr &&
          mask->isAllOnesValue())
        return true;
      const BlockSet theirs = ReachedForwards(elsewhere, schedule);
      if (llvm::any_of(meetings, [&](const Instruction* other) {
            return theirs.contains(other->getParent()) &&
                   !ahead.contains(other->getParent()) &&
                   MayPair(*meeting, *other);
          })) {
        return true;
      }
    }
  }
  return false;
}

// Whether threads may choose between two barriers that stand in for each other,
// rather than between going through one barrier and on to the next.
bool HasAlternativeBarriers(const Regions& regions, size_t region,
                            const Schedule& schedule) {
  const std::vector<Arrival> arrivals = ArrivalsIn(regions.list[region]);
  for (const Arrival& a : arrivals) {
    for (const Arrival& b : arrivals) {
      if (regions.list[a.Next()].leads_to[b.Next()] ||
          regions.list[b.Next()].leads_to[a.Next()])
        continue;
      for (const size_t index : schedule.WaitingDuring(a.call->getParent())) {
        if (llvm::is_contained(llvm::depth_first(schedule.blocks()[index]),
                               b.call->getParent()))
          return true;
      }
    }
  }
  return false;
}

}  // namespace

absl::Status CheckLockStepIsSafe(const Regions& regions, const PacketPlan& plan,
                                 const Shapes& shapes) {
  const Shapes block_shapes(regions, plan, Scope::kRaceFreeBlock);
  for (size_t region = 0; region < regions.list.size(); ++region) {
    llvm::Function& function = *regions.list[region].function;
    const llvm::DominatorTree dominators(function);
    const llvm::LoopInfo loops(dominators);
    if (llvm::any_of(loops.getLoopsInPreorder(),
                     [](const llvm::Loop* loop) { return MayWait(*loop); })) {
      return MakeError(ErrorKind::kNotSupported,
                       "a loop may wait for another thread");
    }
    if (MeetsAcrossBranches(function, shapes.ScheduleOf(region), loops)) {
      return MakeError(ErrorKind::kNotSupported,
                       "warp operations may meet from different branches");
    }
    if (HasAlternativeBarriers(regions, region,
                               block_shapes.ScheduleOf(region))) {
      return MakeError(ErrorKind::kNotSupported,
                       "threads may wait at different barriers");
    }
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::cpu
