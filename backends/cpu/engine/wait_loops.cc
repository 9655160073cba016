#include "backends/cpu/engine/wait_loops.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/access_guards.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "ir/analysis/waiting.h"
#include "ir/optimize.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::IRBuilderBase;
using llvm::Value;

// Compares bits, so that a NaN equals itself. Aggregates always differ.
Value* Differs(IRBuilderBase& builder, Value* a, Value* b) {
  llvm::Type* type = a->getType();
  if (!type->isPointerTy()) {
    const unsigned bits = type->getPrimitiveSizeInBits();
    if (bits == 0) return builder.getTrue();
    type = builder.getIntNTy(bits);
  }
  return builder.CreateFreeze(builder.CreateICmpNE(
      builder.CreateBitCast(a, type), builder.CreateBitCast(b, type)));
}

void Note(IRBuilderBase& builder, Activity activity, Value* happened) {
  CallConvergent(builder, kActivitySymbol, builder.getVoidTy(),
                 {happened, builder.getInt32(activity)});
}

// Null if the instruction changes nothing that a thread could be waiting for.
// The builder stands after the instruction.
Value* ChangedMemory(IRBuilderBase& builder, Instruction& instruction) {
  if (instruction.hasMetadata(llvm::LLVMContext::MD_nosanitize)) return nullptr;
  if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    Value* value = store->getValueOperand();
    llvm::LoadInst* old = llvm::IRBuilder<>(store).CreateAlignedLoad(
        value->getType(), store->getPointerOperand(), store->getAlign());
    return Differs(builder, old, value);
  }
  if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
    // Leaving the result unused lets a packet's additions be combined into one.
    if (update->use_empty() &&
        update->getOperation() == llvm::AtomicRMWInst::Add)
      return builder.CreateIsNotNull(update->getValOperand());
    return Differs(builder, update,
                   llvm::buildAtomicRMWValue(update->getOperation(), builder,
                                             update, update->getValOperand()));
  }
  if (auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
    Value* succeeded = builder.CreateExtractValue(swap, 1);
    return builder.CreateAnd(
        succeeded,
        Differs(builder, swap->getCompareOperand(), swap->getNewValOperand()));
  }
  const std::optional<Operation> operation = OperationOf(instruction);
  const bool is_opaque = llvm::isa<llvm::MemIntrinsic>(instruction) ||
                         CallsProgramCode(instruction) ||
                         operation == Operation::kMalloc ||
                         operation == Operation::kFree;
  return is_opaque && instruction.mayWriteToMemory() ? builder.getTrue()
                                                     : nullptr;
}

void MarkProgress(const llvm::Loop& loop) {
  llvm::IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
  Note(builder, kProgress, builder.getTrue());
  for (llvm::BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : llvm::make_early_inc_range(*block)) {
      if (instruction.isTerminator()) break;
      builder.SetInsertPoint(instruction.getNextNode());
      if (Value* changed = ChangedMemory(builder, instruction))
        Note(builder, kProgress, changed);
    }
  }
}

void MarkBackEdges(const WaitLoop& wait, llvm::DominatorTree& dominators,
                   llvm::LoopInfo& loops) {
  llvm::SmallVector<llvm::BasicBlock*> latches;
  wait.loop->getLoopLatches(latches);
  for (llvm::BasicBlock* latch : latches) {
    if (latch->getSingleSuccessor() == nullptr)
      latch =
          llvm::SplitEdge(latch, wait.loop->getHeader(), &dominators, &loops);
    llvm::IRBuilder<> builder(latch->getTerminator());
    builder.SetCurrentDebugLocation(wait.poll->getDebugLoc());
    Value* changed = builder.getInt1(wait.reads_clock);
    for (llvm::PHINode* phi : wait.state) {
      changed = builder.CreateOr(
          changed, Differs(builder, phi, phi->getIncomingValueForBlock(latch)));
    }
    if (wait.is_collective) Note(builder, kCollectiveChange, changed);
    CallConvergent(builder, kPollSymbol, builder.getVoidTy(),
                   {builder.CreateNot(changed)});
  }
}

}  // namespace

void MarkWaitLoops(llvm::Function& function) {
  if (llvm::any_of(llvm::instructions(function), MaySeeConcurrentWrites))
    MakeReducible(function);
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  if (FindWaitLoops(function, loops).empty()) return;

  // This gives each a preheader, and may make two loops of one.
  for (llvm::Loop* loop : llvm::to_vector(loops)) {
    llvm::simplifyLoop(loop, &dominators, &loops, nullptr, nullptr, nullptr,
                       /*PreserveLCSSA=*/false);
  }
  const llvm::Loop* outermost = nullptr;
  llvm::SetVector<Instruction*> reads;
  for (const WaitLoop& wait : FindWaitLoops(function, loops)) {
    if (outermost == nullptr || !outermost->contains(wait.loop)) {
      outermost = wait.loop;
      MarkProgress(*outermost);
    }
    MarkBackEdges(wait, dominators, loops);
    reads.insert_range(wait.reads);
  }
  for (Instruction* read : reads) WatchPoll(*read);
}

}  // namespace gpurtc::cpu
