#include "backends/cpu/engine/vector/normalize.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/half_fusion.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/passes.h"
#include "backends/cpu/engine/pins.h"
#include "backends/cpu/engine/vector/inlining.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::BasicBlock;
using llvm::CallInst;
using llvm::Function;

// No pass here widens induction variables, which would double their vectors.
// Its inlining takes calls through pointers that have become known.
constexpr char kOptimize[] =
    "function(early-cse,simplifycfg,instcombine<no-verify-fixpoint>),"
    "always-inline,elim-avail-extern,globaldce,"
    "function(simplifycfg,loop-mssa(loop-rotate,licm<no-allowspeculation>),"
    "loop(loop-unroll-full))";
constexpr char kUseRegisters[] =
    "function(sroa,"
    "scalarizer<load-store>,early-cse<memssa>,correlated-propagation,"
    "instcombine<no-verify-fixpoint>,"
    "adce,simplifycfg,lower-constant-intrinsics,lower-switch)";

void SpecializeForBlock(llvm::Module& module,
                        const std::array<uint32_t, 3>& block) {
  constexpr Operation kSizes[] = {Operation::kBlockDimX, Operation::kBlockDimY,
                                  Operation::kBlockDimZ};

  for (size_t axis = 0; axis < block.size(); ++axis) {
    ReplaceCalls(module, kSizes[axis],
                 [&](llvm::IRBuilderBase& builder, CallInst&) {
                   return builder.getInt32(block[axis]);
                 });
    if (block[axis] == 1) {
      ReplaceCalls(module, kThreadIds[axis],
                   [](llvm::IRBuilderBase& builder, CallInst&) {
                     return builder.getInt32(0);
                   });
    }
    for (CallInst* call : CallsTo(module, kThreadIds[axis])) {
      call->addRangeRetAttr({llvm::APInt(32, 0), llvm::APInt(32, block[axis])});
    }
  }
}

absl::Status CheckNothingRemains(Function& kernel) {
  for (const llvm::Instruction* instruction : InstructionsOf(kernel)) {
    const auto* local = llvm::dyn_cast<llvm::AllocaInst>(instruction);
    if (local != nullptr && !local->isStaticAlloca())
      return MakeError(ErrorKind::kNotSupported, "it calls alloca");
    const auto* call = llvm::dyn_cast<CallInst>(instruction);
    if (call == nullptr) continue;
    const Function* callee = call->getCalledFunction();
    if (callee == nullptr)
      return MakeError(ErrorKind::kNotSupported,
                       "it calls a function through a pointer");
    if (CallsProgramCode(*call) &&
        !callee->hasFnAttribute(llvm::Attribute::NoInline)) {
      return MakeError(ErrorKind::kNotSupported, "%s cannot be inlined",
                       callee->getName().str());
    }
  }
  return absl::OkStatus();
}

// `dead_end` raises a fault and never returns. This gives the branch a copy of
// it that falls through to the other side. Lanes then reconverge at once, and
// the fault is raised before the other side runs.
void RejoinOtherSide(llvm::BranchInst& branch, BasicBlock& dead_end) {
  const unsigned side = branch.getSuccessor(0) == &dead_end ? 0 : 1;
  BasicBlock* from = branch.getParent();
  BasicBlock* join = llvm::SplitEdge(from, branch.getSuccessor(1 - side));
  llvm::FoldSingleEntryPHINodes(join);
  llvm::ValueToValueMapTy copies;
  BasicBlock* copy =
      llvm::CloneBasicBlock(&dead_end, copies, "", from->getParent());
  for (llvm::PHINode& phi : dead_end.phis()) {
    auto* phi_copy = llvm::cast<llvm::PHINode>(copies[&phi]);
    copies[&phi] = phi.getIncomingValueForBlock(from);
    phi_copy->eraseFromParent();
  }
  llvm::remapInstructionsInBlocks({copy}, copies);
  llvm::ReplaceInstWithInst(copy->getTerminator(),
                            llvm::BranchInst::Create(join));
  dead_end.removePredecessor(from, /*KeepOneInputPHIs=*/true);
  branch.setSuccessor(side, copy);
}

void RemoveDeadEnds(Function& kernel) {
  for (llvm::Instruction* end : InstructionsOf(kernel)) {
    if (!llvm::isa<llvm::UnreachableInst>(end)) continue;
    BasicBlock& block = *end->getParent();
    llvm::IRBuilder<> builder(end);
    CallOperation(builder, Operation::kTrap);
    builder.CreateRetVoid();
    end->eraseFromParent();
    for (BasicBlock* from : llvm::to_vector(llvm::predecessors(&block))) {
      auto& branch = llvm::cast<llvm::BranchInst>(*from->getTerminator());
      if (from->getUniqueSuccessor() == nullptr) RejoinOtherSide(branch, block);
    }
  }
  llvm::EliminateUnreachableBlocks(kernel);
}

}  // namespace

absl::Status Normalize(llvm::Module& module, const PacketPlan& plan) {
  Function& kernel = *module.getFunction(kEntrySymbol);
  RETURN_IF_ERROR(MarkForInlining(kernel));
  if (plan.block) SpecializeForBlock(module, *plan.block);
  RETURN_IF_ERROR(RunPasses(module, "always-inline,function(sroa)"));
  AddPins(module);
  RETURN_IF_ERROR(RunPasses(module, kOptimize));
  RETURN_IF_ERROR(RunPasses(module, kUseRegisters));
  // That may have made constants of the indices that kept a variable in memory.
  if (FixedStackSize(kernel) != 0)
    RETURN_IF_ERROR(RunPasses(module, kUseRegisters));
  RemovePins(module);
  FuseHalves(module);
  RETURN_IF_ERROR(CheckNothingRemains(kernel));
  RemoveDeadEnds(kernel);
  return absl::OkStatus();
}

}  // namespace gpurtc::cpu
