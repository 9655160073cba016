#include "backends/cpu/engine/reference/points.h"

#include "backends/cpu/engine/exchanges.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/passes.h"
#include "backends/cpu/engine/reference/calls.h"
#include "backends/cpu/engine/wait_loops.h"
#include "ir/analysis/waiting.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;
using Blocks = std::vector<llvm::BasicBlock*>;

// Inserts a read of the active mask, whose only effect is to make lanes
// reconverge.
CallInst* ReconvergeBefore(Instruction& instruction) {
  llvm::IRBuilder<> builder(&instruction);
  return CallOperation(builder, Operation::kActiveMask);
}

class Numberer {
 public:
  Numberer(llvm::Module& module, std::vector<SourcePlace>& places)
      : builder_(module.getContext()), lines_(module), places_(places) {}

  void Number(llvm::Function& function) {
    llvm::CycleInfo cycles;
    cycles.compute(function);
    const llvm::ReversePostOrderTraversal order(&function);
    NumberBlocks({order.begin(), order.end()}, nullptr, cycles);
  }

 private:
  // Numbers the `blocks` of `cycle` in order, but each inner cycle whole, so
  // that its exits come after it. Returns whether they hold a point.
  bool NumberBlocks(const Blocks& blocks, const llvm::Cycle* cycle,
                    const llvm::CycleInfo& cycles) {
    bool has_points = false;
    llvm::SmallPtrSet<const llvm::Cycle*, 4> numbered;
    for (llvm::BasicBlock* block : blocks) {
      const llvm::Cycle* inner = cycles.getCycle(block);
      if (inner == cycle) {
        has_points = NumberBlock(*block, cycle, has_points);
        continue;
      }
      while (inner->getParentCycle() != cycle) inner = inner->getParentCycle();
      if (!numbered.insert(inner).second) continue;
      Blocks members;
      llvm::copy_if(
          blocks, std::back_inserter(members),
          [&](llvm::BasicBlock* each) { return inner->contains(each); });
      has_points |= NumberBlocks(members, inner, cycles);
    }
    return has_points;
  }

  // Returns whether `cycle` holds a point so far.
  bool NumberBlock(llvm::BasicBlock& block, const llvm::Cycle* cycle,
                   bool has_points) {
    bool polls = false;
    for (Instruction& instruction : llvm::make_early_inc_range(block)) {
      polls |= IsCallTo(instruction, kPollSymbol);
      if (auto* call = llvm::dyn_cast<CallInst>(&instruction))
        has_points |= Lower(*call);
    }
    // Lanes must not start an iteration ahead of the others.
    if (has_points && !polls && cycle != nullptr &&
        llvm::is_contained(llvm::successors(&block), cycle->getHeader()))
      Lower(*ReconvergeBefore(*block.getTerminator()));
    return has_points;
  }

  // Returns whether the call is a point.
  bool Lower(CallInst& call) {
    builder_.SetInsertPoint(&call);
    if (IsWaitingOperation(call) ||
        OperationOf(call) == Operation::kActiveMask) {
      Suspend(call);
    } else if (IsCallTo(call, kPollSymbol)) {
      Notify(kSuspendInLoopSymbol, {NewPoint(call), Flag(call)});
      call.eraseFromParent();
    } else if (CallsProgramCode(call) && call.mayReadOrWriteMemory()) {
      Notify(kEnterCallSymbol, {NewPoint(call)});
      builder_.SetInsertPoint(call.getNextNode());
      Notify(kLeaveCallSymbol, {});
    } else {
      if (IsCallTo(call, kActivitySymbol)) {
        Notify(kNoteActivitySymbol,
               {builder_.CreateMul(Flag(call), call.getArgOperand(1))});
        call.eraseFromParent();
      }
      return false;
    }
    return true;
  }

  void Suspend(CallInst& call) {
    std::vector<Value*> arguments = {
        NewPoint(call),
        builder_.getInt32(static_cast<uint32_t>(*OperationOf(call)))};
    for (unsigned i = 0; i < kMostWaitArguments; ++i) {
      arguments.push_back(i < call.arg_size()
                              ? builder_.CreateZExt(call.getArgOperand(i),
                                                    builder_.getInt64Ty())
                              : builder_.getInt64(0));
    }
    Value* result =
        CallSymbol(builder_, kSuspendSymbol, builder_.getInt64Ty(), arguments);
    if (!call.use_empty())
      call.replaceAllUsesWith(builder_.CreateTrunc(result, call.getType()));
    call.eraseFromParent();
  }

  Value* NewPoint(const CallInst& call) {
    places_.push_back(PlaceOf(call, lines_));
    return builder_.getInt32(places_.size() - 1);
  }

  Value* Flag(const CallInst& call) {
    return builder_.CreateZExt(call.getArgOperand(0), builder_.getInt32Ty());
  }

  void Notify(const char* symbol, const std::vector<Value*>& arguments) {
    CallSymbol(builder_, symbol, builder_.getVoidTy(), arguments);
  }

  llvm::IRBuilder<> builder_;
  SourceLines lines_;
  std::vector<SourcePlace>& places_;
};

}  // namespace

void MarkExchanges(llvm::Function& function) {
  for (Instruction* exchange : FindExchanges(function, 0))
    ReconvergeBefore(*exchange);
}

absl::Status NumberPoints(llvm::Module& module,
                          std::vector<SourcePlace>& places) {
  RETURN_IF_ERROR(RunPasses(module, "function(loop-simplify)"));
  Numberer numberer(module, places);
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) numberer.Number(function);
  }
  return absl::OkStatus();
}

bool MayWaitForOtherBlocks(const llvm::Module& module) {
  return module.getFunction(kSuspendInLoopSymbol) != nullptr ||
         module.getFunction(NameOf(Operation::kGridSync)) != nullptr;
}

}  // namespace gpurtc::cpu
