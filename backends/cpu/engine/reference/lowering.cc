#include "backends/cpu/engine/reference/lowering.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/block_order.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/passes.h"
#include "backends/cpu/engine/shared_memory.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::CallInst;
using llvm::Instruction;
using llvm::IRBuilderBase;
using llvm::Value;

// Which lanes are active depends on the whole call path, so make it one place.
void InlineActiveMaskReaders(llvm::Module& module) {
  llvm::SetVector<llvm::Function*> readers;
  for (CallInst* call : CallsTo(module, Operation::kActiveMask))
    readers.insert(call->getFunction());
  for (size_t i = 0; i < readers.size(); ++i) {
    readers[i]->addFnAttr(llvm::Attribute::AlwaysInline);
    for (llvm::User* user : readers[i]->users()) {
      if (auto* call = llvm::dyn_cast<CallInst>(user))
        readers.insert(call->getFunction());
    }
  }
}

// Numbers the places where lanes wait to reconverge. One at the end of each
// enclosing loop stops lanes from starting an iteration ahead of the others.
void NumberConvergencePoints(llvm::Function& function, uint32_t& next) {
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  llvm::SmallPtrSet<const llvm::Loop*, 4> converging;
  const auto converge_before = [&](Instruction* instruction) {
    llvm::IRBuilder<> builder(instruction);
    return CallSymbol(builder, kConvergeSymbol, builder.getInt64Ty(),
                      {builder.getInt32(next++)});
  };
  for (llvm::BasicBlock* block : ReconvergingOrder(function)) {
    const llvm::Loop* loop = loops.getLoopFor(block);
    for (Instruction& instruction : llvm::make_early_inc_range(*block)) {
      if (OperationOf(instruction) != Operation::kActiveMask) continue;
      instruction.replaceAllUsesWith(converge_before(&instruction));
      instruction.eraseFromParent();
      for (const llvm::Loop* outer = loop; outer != nullptr;
           outer = outer->getParentLoop())
        converging.insert(outer);
    }
    if (converging.contains(loop) && loop->isLoopLatch(block))
      converge_before(block->getTerminator());
  }
}

Value* Meet(IRBuilderBase& builder, Operation operation, const CallInst& call) {
  const auto argument = [&](unsigned index) {
    return index < call.arg_size()
               ? builder.CreateZExt(call.getArgOperand(index),
                                    builder.getInt64Ty())
               : builder.getInt64(0);
  };
  Value* result =
      CallSymbol(builder, kMeetSymbol, builder.getInt64Ty(),
                 {builder.getInt32(static_cast<uint32_t>(operation)),
                  argument(0), argument(1), argument(2)});
  return call.getType()->isVoidTy()
             ? result
             : builder.CreateTrunc(result, call.getType());
}

void LowerInstruction(Instruction& instruction) {
  llvm::IRBuilder<> builder(&instruction);
  const std::optional<Operation> operation = OperationOf(instruction);
  Value* replacement = nullptr;
  if (operation && IsPosition(*operation)) {
    replacement =
        LoadStateField(builder, CurrentThreadState(builder),
                       StateOffsetOf(*operation), builder.getInt32Ty());
  } else if (operation && IsWarpOperation(*operation)) {
    replacement = Meet(builder, *operation, llvm::cast<CallInst>(instruction));
  }
  if (replacement == nullptr) return;
  if (!instruction.use_empty()) instruction.replaceAllUsesWith(replacement);
  instruction.eraseFromParent();
}

// A guard page per fiber would use up the process's mappings.
void CheckStackBefore(Instruction& instruction) {
  llvm::IRBuilder<> builder(&instruction);
  Value* limit =
      LoadStateField(builder, CurrentThreadState(builder),
                     offsetof(ThreadState, stack_limit), builder.getPtrTy());
  Value* overflowed = builder.CreateICmpULT(builder.CreateStackSave(), limit);
  builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
      overflowed, instruction.getIterator(), /*Unreachable=*/true));
  CallSymbol(builder, kStackOverflowSymbol, builder.getVoidTy());
}

// A debugger stops at the first instruction with a line, and expects to find
// the arguments stored by then.
Instruction& EndOfPrologue(llvm::Function& function) {
  llvm::BasicBlock& entry = function.getEntryBlock();
  const auto located = llvm::find_if(entry, [](const Instruction& instruction) {
    return instruction.getDebugLoc().get() != nullptr;
  });
  return located != entry.end() ? *located
                                : *entry.getFirstNonPHIOrDbgOrAlloca();
}

void GuardStack(llvm::Function& function) {
  std::vector<Instruction*> checks;
  for (Instruction* instruction : InstructionsOf(function)) {
    auto* local = llvm::dyn_cast<llvm::AllocaInst>(instruction);
    if (local == nullptr) continue;
    if (local->isStaticAlloca()) {
      local->moveBeforePreserving(function.getEntryBlock().begin());
    } else {
      checks.push_back(local->getNextNode());
    }
  }
  if (function.getName() != kEntrySymbol)
    CheckStackBefore(EndOfPrologue(function));
  for (Instruction* instruction : checks) CheckStackBefore(*instruction);
}

}  // namespace

// A fiber never changes host thread, so its state is a constant.
Value* CurrentThreadState(IRBuilderBase& builder) {
  CallInst* state = CallSymbol(builder, kThreadStateSymbol, builder.getPtrTy());
  state->setDoesNotAccessMemory();
  state->addFnAttr(llvm::Attribute::WillReturn);
  return state;
}

absl::Status OptimizeForFibers(llvm::Module& module,
                               llvm::TargetMachine& machine) {
  InlineActiveMaskReaders(module);
  return RunPasses(module, "default<O1>,function(loop-simplify)", &machine);
}

void AddYields(llvm::Function& function) {
  for (Instruction* instruction : InstructionsOf(function)) {
    if (instruction->isVolatile() || llvm::isa<llvm::FenceInst>(instruction) ||
        OperationOf(*instruction) == Operation::kSleep ||
        (instruction->isAtomic() && !instruction->use_empty())) {
      llvm::IRBuilder<> builder(instruction);
      CallSymbol(builder, kYieldSymbol, builder.getVoidTy());
    }
  }
}

uint64_t BindToFibers(llvm::Module& module) {
  BindBlockMemory(module, CurrentThreadState);
  uint64_t local_size = 0;
  uint32_t convergence_points = 0;
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    // What the optimiser inferred does not cover the calls added here.
    function.removeFnAttr(llvm::Attribute::Memory);
    NumberConvergencePoints(function, convergence_points);
    for (Instruction* instruction : InstructionsOf(function))
      LowerInstruction(*instruction);
    GuardStack(function);
    local_size += FixedStackSize(function);
  }
  return local_size;
}

absl::StatusOr<uint64_t> LowerForFibers(llvm::Module& module,
                                        llvm::TargetMachine& machine) {
  RETURN_IF_ERROR(OptimizeForFibers(module, machine));
  llvm::for_each(module, AddYields);
  const uint64_t local_size = BindToFibers(module);
  RETURN_IF_ERROR(
      RunPasses(module, "function(early-cse,simplifycfg)", &machine));
  return local_size;
}

absl::StatusOr<uint64_t> LowerForStepping(llvm::Module& module) {
  InlineActiveMaskReaders(module);
  // The entry has no lines of its own to hold the kernel's.
  if (llvm::Function* entry = module.getFunction(kEntrySymbol)) {
    for (Instruction* instruction : InstructionsOf(*entry)) {
      if (auto* call = llvm::dyn_cast<CallInst>(instruction))
        call->setIsNoInline();
    }
  }
  RETURN_IF_ERROR(
      RunPasses(module, "always-inline,globaldce,function(loop-simplify)"));
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    function.removeFnAttr(llvm::Attribute::AlwaysInline);
    function.addFnAttr(llvm::Attribute::NoInline);
    function.addFnAttr(llvm::Attribute::OptimizeNone);
    function.addFnAttr("frame-pointer", "all");
    AddYields(function);
  }
  return BindToFibers(module);
}

}  // namespace gpurtc::cpu
