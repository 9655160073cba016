#include "backends/cpu/check/wait_loops.h"

#include <optional>
#include <vector>

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::Instruction;
using Slice = llvm::SmallSetVector<const Instruction*, 16>;

// Whether it may change the thread's own state where no hook would see.
bool HidesState(const Instruction& instruction) {
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    return !store->isAtomic() &&
           !HookBuilder::IsHook(*store->getPointerOperand()) &&
           llvm::isa<llvm::AllocaInst, llvm::PHINode>(
               llvm::getUnderlyingObject(store->getPointerOperand(), 0));
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr && call->mayWriteToMemory() && !OperationOf(*call) &&
         !IsCallTo(*call, kWaitForGridSymbol) && !IsCallTo(*call, kIndexHook);
}

class LoopAnalysis {
 public:
  LoopAnalysis(const llvm::Loop& loop, const llvm::DominatorTree& dominators)
      : loop_(loop), dominators_(dominators) {}

  // The read that it polls, or else its branch, if it is a wait.
  const Instruction* Poll() const {
    Slice decisive;
    for (const llvm::BasicBlock* block : loop_.blocks()) {
      if (llvm::any_of(*block, HidesState)) return nullptr;
      if (!loop_.isLoopExiting(block)) continue;
      decisive.insert(block->getTerminator());
      if (!RunsEachTime(*block)) AddBranches(decisive);
    }
    const bool is_endless = decisive.empty();
    // What it writes could be its own way out.
    for (const llvm::BasicBlock* block : loop_.blocks()) {
      for (const Instruction& instruction : *block) {
        if (!is_endless &&
            AccessedAddress(const_cast<Instruction&>(instruction)) != nullptr &&
            !llvm::isa<llvm::LoadInst>(instruction)) {
          for (const llvm::Value* operand : instruction.operand_values())
            Add(decisive, operand);
        }
      }
    }
    Close(decisive);

    const Instruction* poll =
        is_endless ? loop_.getHeader()->getTerminator() : nullptr;
    for (const Instruction* instruction : decisive) {
      if (OperationOf(*instruction) == Operation::kClock ||
          IsCounter(*instruction))
        return nullptr;
      if (poll == nullptr &&
          (instruction->isAtomic() || llvm::isa<llvm::LoadInst>(instruction)))
        poll = instruction;
    }
    return poll;
  }

 private:
  bool RunsEachTime(const llvm::BasicBlock& block) const {
    return llvm::all_of(llvm::predecessors(loop_.getHeader()),
                        [&](const llvm::BasicBlock* latch) {
                          return !loop_.contains(latch) ||
                                 dominators_.dominates(&block, latch);
                        });
  }

  bool IsCounter(const Instruction& instruction) const {
    if (!llvm::isa<llvm::PHINode>(instruction) ||
        instruction.getParent() != loop_.getHeader())
      return false;
    Slice inputs;
    AddInputs(inputs, instruction);
    Close(inputs);
    return inputs.contains(&instruction);
  }

  void Add(Slice& slice, const llvm::Value* value) const {
    const auto* instruction = llvm::dyn_cast<Instruction>(value);
    if (instruction != nullptr && loop_.contains(instruction))
      slice.insert(instruction);
  }

  void AddBranches(Slice& slice) const {
    for (const llvm::BasicBlock* block : loop_.blocks())
      slice.insert(block->getTerminator());
  }

  void AddInputs(Slice& slice, const Instruction& instruction) const {
    // What an atomic returns is what was in memory.
    if (instruction.isAtomic()) return Add(slice, instruction.getOperand(0));
    for (const llvm::Value* operand : instruction.operand_values())
      Add(slice, operand);
    if (llvm::isa<llvm::PHINode>(instruction) &&
        (instruction.getParent() != loop_.getHeader() ||
         loop_.getLoopLatch() == nullptr))
      AddBranches(slice);
  }

  void Close(Slice& slice) const {
    // NOLINTNEXTLINE(modernize-loop-convert): it grows as we go.
    for (size_t i = 0; i < slice.size(); ++i) AddInputs(slice, *slice[i]);
  }

  const llvm::Loop& loop_;
  const llvm::DominatorTree& dominators_;
};

}  // namespace

void HookWaitLoops(llvm::Function& function, HookBuilder& hooks) {
  struct BackEdge {
    llvm::BasicBlock* latch;
    llvm::BasicBlock* header;
    uint32_t site;
  };
  std::vector<BackEdge> edges;
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
    const Instruction* poll = LoopAnalysis(*loop, dominators).Poll();
    if (poll == nullptr) continue;
    const uint32_t site = hooks.SiteOf(*poll);
    llvm::SmallVector<llvm::BasicBlock*> latches;
    loop->getLoopLatches(latches);
    for (llvm::BasicBlock* latch : latches)
      edges.push_back({latch, loop->getHeader(), site});
  }
  for (const auto& [latch, header, site] : edges) {
    Instruction& end = *(latch->getSingleSuccessor() != nullptr
                             ? latch
                             : llvm::SplitEdge(latch, header))
                            ->getTerminator();
    HookBuilder::MarkSite(end, site);
    llvm::IRBuilder<> builder(&end);
    HookBuilder::Call(builder, kSpinHook, builder.getVoidTy());
    CallSymbol(builder, kYieldSymbol, builder.getVoidTy());
  }
}

}  // namespace gpurtc::cpu::check
