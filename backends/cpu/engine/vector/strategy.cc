#include "backends/cpu/engine/vector/strategy.h"

#include "backends/cpu/engine/exchanges.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/vector/convergence.h"
#include "backends/cpu/engine/vector/instrumentation.h"
#include "backends/cpu/engine/vector/profit.h"
#include "backends/cpu/engine/wait_loops.h"
#include "ir/analysis/waiting.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::Function;
using llvm::Instruction;
using Instructions = std::vector<Instruction*>;

struct Waits {
  explicit Waits(Function& kernel) {
    for (Instruction& instruction : llvm::instructions(kernel)) {
      const std::optional<Operation> operation = OperationOf(instruction);
      if (operation == Operation::kBarrier) {
        barriers.push_back(&instruction);
      } else if (IsWaitingOperation(instruction)) {
        (IsWarpOperation(*operation) ? meetings : others)
            .push_back(&instruction);
        has_named_barriers |= IsNamedBarrier(*operation);
        some_are_observed |= llvm::cast<llvm::CallInst>(instruction)
                                 .hasFnAttr(kObservedAttribute);
      } else if (IsCallTo(instruction, kPollSymbol)) {
        others.push_back(&instruction);
      }
    }
  }

  Instructions barriers;  // Plain ones.
  Instructions meetings;  // Warp operations.
  Instructions others;    // Straight code has no way to wait at these.
  bool has_named_barriers = false;
  bool some_are_observed = false;
};

bool AllAreIn(const Instructions& instructions,
              const Convergence::Blocks& blocks) {
  return llvm::all_of(instructions, [&](const Instruction* instruction) {
    return blocks.contains(instruction->getParent());
  });
}

// Whether all the threads that have not returned come to each barrier.
absl::StatusOr<bool> BarriersConverge(Function& kernel,
                                      const Variant& variant) {
  const Instructions barriers = Waits(kernel).barriers;
  if (barriers.empty()) return true;
  ASSIGN_OR_RETURN(
      const Convergence block,
      FindConvergence(kernel, variant.whole_warps, Scope::kRaceFreeBlock));
  if (AllAreIn(barriers, block.others_are_done)) return true;
  if (!AllAreIn(barriers, block.others_meet_no_barrier)) return false;
  // In straight code the threads that skip a barrier run on meanwhile, which
  // lanes in lock step must not do.
  if (!variant.warps.lock_step) return true;
  ASSIGN_OR_RETURN(
      const Convergence warp,
      FindConvergence(kernel, variant.whole_warps, Scope::kPacket));
  return AllAreIn(barriers, warp.others_are_done);
}

// Lanes that leave a wait loop at different times may read different values
// from one address. Kept as uniform, those would stop them from merging again.
void MarkLoadsUntilBarriers(Instruction& poll) {
  llvm::SmallSetVector<llvm::BasicBlock*, 16> apart;
  apart.insert_range(llvm::successors(poll.getParent()));
  for (size_t i = 0; i < apart.size(); ++i) {
    for (Instruction& instruction : *apart[i]) {
      if (OperationOf(instruction) == Operation::kBarrier) break;
      if (llvm::isa<llvm::LoadInst>(instruction) &&
          MayTouchCommonMemory(instruction))
        instruction.setMetadata(kVaryingMetadata,
                                llvm::MDNode::get(poll.getContext(), {}));
      if (instruction.isTerminator())
        apart.insert_range(llvm::successors(&instruction));
    }
  }
}

// Null if straight code will do.
absl::StatusOr<std::optional<PacketPlan>> ResumablePlan(
    Function& kernel, const Variant& variant) {
  const Waits waits(kernel);
  bool is_needed = !waits.others.empty() || waits.some_are_observed;
  if (!is_needed) {
    ASSIGN_OR_RETURN(const bool converge, BarriersConverge(kernel, variant));
    is_needed = !converge;
  }
  PacketPlan plan = variant.whole_warps;
  if (!variant.warps.lock_step && (is_needed || !waits.meetings.empty())) {
    ASSIGN_OR_RETURN(const Convergence warp,
                     FindConvergence(kernel, plan, Scope::kPacket));
    const Convergence::Blocks& together = warp.others_are_done;
    is_needed |= !AllAreIn(waits.meetings, together);
    for (Instruction* wait : waits.others) {
      if (IsCallTo(*wait, kPollSymbol) && !together.contains(wait->getParent()))
        MarkLoadsUntilBarriers(*wait);
    }
    // Named barriers count threads 32 at a time.
    plan.lanes_may_part = !AllAreIn(waits.meetings, together) ||
                          !AllAreIn(waits.barriers, together) ||
                          !AllAreIn(waits.others, together) ||
                          (waits.has_named_barriers && plan.width > 32) ||
                          // Lanes with different masks meet separately.
                          waits.some_are_observed;
  }
  return is_needed ? std::optional(plan) : std::nullopt;
}

bool AsksAboutItsWarp(const Instruction& instruction) {
  const std::optional<Operation> operation = OperationOf(instruction);
  return operation &&
         (operation == Operation::kLaneId || IsWarpOperation(*operation));
}

// A barrier before each exchange keeps a block's threads in step, and so each
// warp's lanes, whatever the packets are. It can go only where all threads
// arrive, so it may be hoisted, and then serve several exchanges or none.
// Returns whether all were separated, and otherwise leaves the kernel as it
// was.
absl::StatusOr<bool> SeparateWithBarriers(Function& kernel,
                                          const Instructions& exchanges,
                                          const Variant& variant) {
  ASSIGN_OR_RETURN(const Convergence block,
                   FindConvergence(kernel, variant.whole_warps, Scope::kBlock));
  const llvm::DominatorTree dominators(kernel);
  llvm::SetVector<Instruction*> places;
  for (Instruction* place : exchanges) {
    // The walk ends at the entry, where all threads are.
    while (!block.others_are_done.contains(place->getParent()))
      place = dominators[place->getParent()]
                  ->getIDom()
                  ->getBlock()
                  ->getTerminator();
    places.insert(place);
  }
  Instructions added;
  for (Instruction* place : places) {
    llvm::IRBuilder<> builder(place);
    added.push_back(CallOperation(builder, Operation::kBarrier));
  }
  if (FindExchanges(kernel, variant.exclusive).empty()) {
    ASSIGN_OR_RETURN(const bool converge, BarriersConverge(kernel, variant));
    if (converge) return true;
  }
  for (Instruction* barrier : added) barrier->eraseFromParent();
  return false;
}

}  // namespace

absl::StatusOr<Strategy> ChooseStrategyForWarps(Function& kernel,
                                                const Variant& variant) {
  MarkWaitLoops(kernel);
  ASSIGN_OR_RETURN(const std::optional<PacketPlan> resumable,
                   ResumablePlan(kernel, variant));
  return Strategy{.plan = resumable.value_or(variant.whole_warps),
                  .is_resumable = resumable.has_value()};
}

absl::StatusOr<Strategy> ChooseStrategy(Function& kernel,
                                        const Variant& variant,
                                        llvm::TargetMachine& machine) {
  ASSIGN_OR_RETURN(const Strategy whole_warps,
                   ChooseStrategyForWarps(kernel, variant));
  if (whole_warps.is_resumable ||
      llvm::any_of(llvm::instructions(kernel), AsksAboutItsWarp))
    return whole_warps;

  const Strategy any_packets = {
      .plan = Narrowed(
          variant.any_packets,
          std::max(WidestUsefulPacket(kernel, machine), kLeastVectorWidth)),
      .needs_exclusive_pointers =
          variant.exclusive != 0 && !FindExchanges(kernel, 0).empty()};
  const Instructions exchanges = FindExchanges(kernel, variant.exclusive);
  if (exchanges.empty()) return any_packets;
  // Barriers cost less than warps that cross rows or overflow the registers.
  if (variant.whole_warps.by_rows && any_packets.plan == variant.any_packets)
    return whole_warps;
  ASSIGN_OR_RETURN(const bool separated,
                   SeparateWithBarriers(kernel, exchanges, variant));
  return separated ? any_packets : whole_warps;
}

}  // namespace gpurtc::cpu
