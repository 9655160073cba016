// Whether a loop can end unaided is decided by slicing. From the branches that
// leave the loop, data and control dependences are followed backwards within
// it. If that slice reads nothing that memory or another thread supplies, no
// other thread can affect when the loop ends.

#include "ir/analysis/waiting.h"

#include <optional>

#include "ir/analysis/calls.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace gpurtc {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;

// For each block, the branches that decide whether it runs.
using ControlDependences =
    llvm::DenseMap<const BasicBlock*, llvm::SmallVector<const Instruction*, 2>>;

ControlDependences FindControlDependences(llvm::Function& function) {
  const llvm::PostDominatorTree tree(function);
  ControlDependences dependences;
  for (const BasicBlock& block : function) {
    const auto* join = tree.getNode(&block)->getIDom();
    for (const BasicBlock* side : llvm::successors(&block)) {
      for (const auto* node = tree.getNode(side);
           node != nullptr && node != join; node = node->getIDom())
        dependences[node->getBlock()].push_back(block.getTerminator());
    }
  }
  return dependences;
}

// Some of a loop's instructions, and all others in it that they depend on.
class Slice {
 public:
  Slice(const llvm::Loop& loop, const ControlDependences& dependences)
      : loop_(loop), dependences_(dependences) {}

  void Add(const Instruction& root) {
    size_t next = members_.size();
    members_.insert(&root);
    for (; next < members_.size(); ++next) AddInputs(*members_[next]);
  }

  const llvm::SetVector<const Instruction*>& members() const {
    return members_;
  }

 private:
  void AddInput(const llvm::Value* value) {
    const auto* instruction = llvm::dyn_cast<Instruction>(value);
    if (instruction != nullptr && loop_.contains(instruction))
      members_.insert(instruction);
  }

  void AddInputs(const Instruction& instruction) {
    for (const llvm::Value* operand : instruction.operand_values())
      AddInput(operand);
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
      for (const BasicBlock* from : phi->blocks())
        AddInput(from->getTerminator());
    }
    const auto branches = dependences_.find(instruction.getParent());
    if (branches == dependences_.end()) return;
    for (const Instruction* branch : branches->second) AddInput(branch);
  }

  const llvm::Loop& loop_;
  const ControlDependences& dependences_;
  llvm::SetVector<const Instruction*> members_;
};

// Whether its result may come from memory that changes, or from other threads.
bool ReadsOutsideState(const Instruction* instruction) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(instruction)) {
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(
        llvm::getUnderlyingObject(load->getPointerOperand()));
    return variable == nullptr || !variable->isConstant();
  }
  return instruction->mayReadFromMemory() &&
         OperationOf(*instruction) != Operation::kClock;
}

// Whether it has an effect that other threads can observe.
bool AffectsOthers(const Instruction& instruction) {
  const std::optional<Operation> operation = OperationOf(instruction);
  return instruction.mayHaveSideEffects() &&
         !llvm::isa<llvm::LoadInst, llvm::FenceInst>(instruction) &&
         operation != Operation::kSleep && operation != Operation::kClock;
}

bool MaySeeConcurrentWritesIn(const llvm::Loop* loop) {
  return llvm::any_of(loop->blocks(), [](const BasicBlock* block) {
    return llvm::any_of(*block, MaySeeConcurrentWrites);
  });
}

const Instruction* LikelyPoll(const Slice& exits, const llvm::Loop& loop) {
  const Instruction* poll = nullptr;
  for (const Instruction* member : exits.members()) {
    if (MaySeeConcurrentWrites(*member)) return member;
    if (poll == nullptr && ReadsOutsideState(member)) poll = member;
  }
  return poll == nullptr && loop.hasNoExitBlocks()
             ? loop.getHeader()->getTerminator()
             : poll;
}

std::optional<WaitLoop> Analyze(llvm::Loop& loop,
                                const ControlDependences& dependences) {
  Slice slice(loop, dependences);
  for (const BasicBlock* block : loop.blocks()) {
    if (loop.isLoopExiting(block)) slice.Add(*block->getTerminator());
  }
  WaitLoop wait = {
      .loop = &loop, .poll = LikelyPoll(slice, loop), .reads = {}, .state = {}};
  if (wait.poll == nullptr) return std::nullopt;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      if (MaySeeConcurrentWrites(instruction) ||
          (slice.members().contains(&instruction) &&
           ReadsOutsideState(&instruction)))
        wait.reads.push_back(&instruction);
    }
  }

  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      if (AffectsOthers(instruction)) slice.Add(instruction);
    }
  }
  for (llvm::PHINode& phi : loop.getHeader()->phis()) {
    if (slice.members().contains(&phi)) wait.state.push_back(&phi);
  }
  wait.reads_clock = llvm::any_of(slice.members(), [](const auto* member) {
    return OperationOf(*member) == Operation::kClock;
  });
  wait.is_collective = llvm::any_of(slice.members(), [](const auto* member) {
    return IsWaitingOperation(*member);
  });
  return wait;
}

}  // namespace

bool IsWaitingOperation(const Instruction& instruction) {
  const std::optional<Operation> operation = OperationOf(instruction);
  return operation && operation != Operation::kActiveMask &&
         (IsBarrier(*operation) || IsWarpOperation(*operation));
}

bool MaySeeConcurrentWrites(const Instruction& instruction) {
  if (llvm::isa<llvm::FenceInst>(instruction)) return true;
  if (CallsProgramCode(instruction)) return instruction.mayReadFromMemory();
  if (const std::optional<Operation> operation = OperationOf(instruction))
    return operation == Operation::kSleep || operation == Operation::kWarpSync;
  if (llvm::isa<llvm::CallInst>(instruction)) return instruction.isVolatile();
  return (instruction.isVolatile() || instruction.isAtomic()) &&
         !instruction.use_empty();
}

std::vector<WaitLoop> FindWaitLoops(llvm::Function& function,
                                    const llvm::LoopInfo& loops) {
  std::vector<WaitLoop> waits;
  std::optional<ControlDependences> dependences;
  for (llvm::Loop* loop : loops.getLoopsInPreorder()) {
    if (!MaySeeConcurrentWritesIn(loop) && !loop->hasNoExitBlocks()) continue;
    if (!dependences) dependences = FindControlDependences(function);
    if (std::optional<WaitLoop> wait = Analyze(*loop, *dependences))
      waits.push_back(*std::move(wait));
  }
  return waits;
}

bool MayPoll(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  return !FindWaitLoops(function, llvm::LoopInfo(dominators)).empty() ||
         llvm::any_of(llvm::instructions(function), CallsProgramCode) ||
         (HasIrreducibleCycles(function) &&
          llvm::any_of(llvm::instructions(function), MaySeeConcurrentWrites));
}

bool HasIrreducibleCycles(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  llvm::ReversePostOrderTraversal<const llvm::Function*> order(&function);
  return llvm::containsIrreducibleCFG<const BasicBlock*>(
      order, llvm::LoopInfo(dominators));
}

}  // namespace gpurtc
