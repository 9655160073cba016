#include "backends/cpu/engine/vector/scalar_loops.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

constexpr int64_t kPrefetchDistance = 1024;

// Where a thread loops over its own stretch of an array, later threads usually
// take the stretches that follow. A loop's mispredicted end stops the CPU from
// running ahead into them by itself.
void PrefetchForLaterThreads(llvm::LoadInst& load, const llvm::Loop& loop) {
  auto* address =
      llvm::dyn_cast<llvm::GetElementPtrInst>(load.getPointerOperand());
  if (address == nullptr || address->getNumIndices() != 1 ||
      !loop.isLoopInvariant(address->getPointerOperand()))
    return;
  auto* index = llvm::dyn_cast<llvm::PHINode>(address->getOperand(1));
  llvm::BasicBlock* before = loop.getLoopPreheader();
  if (index == nullptr || index->getParent() != loop.getHeader() ||
      before == nullptr)
    return;

  llvm::IRBuilder<> builder(before->getTerminator());
  llvm::Value* start = builder.CreateGEP(
      address->getSourceElementType(), address->getPointerOperand(),
      index->getIncomingValueForBlock(before));
  builder.CreateIntrinsic(
      llvm::Intrinsic::prefetch, {start->getType()},
      {builder.CreatePtrAdd(start, builder.getInt64(kPrefetchDistance)),
       /*write=*/builder.getInt32(0), /*locality=*/builder.getInt32(3),
       /*data=*/builder.getInt32(1)});
}

}  // namespace

absl::Status TightenScalarLoops(llvm::Function& function,
                                llvm::TargetMachine& machine) {
  llvm::Module& module = *function.getParent();
  RETURN_IF_ERROR(
      RunPasses(module, "function(loop-mssa(licm),loop(indvars))", &machine));
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  for (llvm::Instruction* instruction : InstructionsOf(function)) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(instruction);
    // The outermost loop is over the threads.
    if (load != nullptr && loops.getLoopDepth(load->getParent()) > 1)
      PrefetchForLaterThreads(*load, *loops.getLoopFor(load->getParent()));
  }
  return RunPasses(module, "function(slp-vectorizer)", &machine);
}

}  // namespace gpurtc::cpu
