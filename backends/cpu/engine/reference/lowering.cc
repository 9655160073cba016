#include "backends/cpu/engine/reference/lowering.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/access_guards.h"
#include "backends/cpu/engine/exchanges.h"
#include "backends/cpu/engine/half_fusion.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/passes.h"
#include "backends/cpu/engine/pins.h"
#include "backends/cpu/engine/reference/call_guards.h"
#include "backends/cpu/engine/reference/calls.h"
#include "backends/cpu/engine/reference/points.h"
#include "backends/cpu/engine/shared_memory.h"
#include "backends/cpu/engine/wait_loops.h"
#include "ir/source_lines.h"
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

void LowerPositions(llvm::Function& function) {
  for (Instruction* instruction : InstructionsOf(function)) {
    const std::optional<Operation> operation = OperationOf(*instruction);
    if (!operation || !IsPosition(*operation)) continue;
    llvm::IRBuilder<> builder(instruction);
    instruction->replaceAllUsesWith(
        LoadStateField(builder, CurrentThreadState(builder),
                       StateOffsetOf(*operation), builder.getInt32Ty()));
    instruction->eraseFromParent();
  }
}

// Tests for stack overflow in code, since a guard page for each fiber would use
// up the process's mappings.
void CheckStackBefore(Instruction& instruction) {
  llvm::IRBuilder<> builder(&instruction);
  Value* limit = LoadStateField(builder, CurrentThreadState(builder),
                                offsetof(DeviceThreadState, stack_limit),
                                builder.getPtrTy());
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

absl::Status AddPoints(llvm::Module& module, std::vector<SourcePlace>& places) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    SplitOverlappingCopies(function, 0);
    MarkExchanges(function);
    MarkWaitLoops(function);
  }
  return NumberPoints(module, places);
}

// Not for checked code, whose own guards carry on after a bad access.
void AddGuards(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    GuardAccesses(function, /*trusts_arguments=*/false);
    BranchAroundGuards(function);
  }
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
  AddPins(module);
  RETURN_IF_ERROR(RunPasses(module, "default<O1>", &machine));
  RemovePins(module);
  FuseHalves(module);
  return absl::OkStatus();
}

uint64_t BindToFibers(llvm::Module& module) {
  BindBlockMemory(module, CurrentThreadState);
  GuardIndirectCalls(module);
  uint64_t local_size = 0;
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    // What the optimiser inferred does not cover the scheduler's calls.
    function.removeFnAttr(llvm::Attribute::Memory);
    LowerPositions(function);
    GuardStack(function);
    local_size += FixedStackSize(function) + kReturnAddressSize;
  }
  return local_size;
}

absl::StatusOr<uint64_t> LowerForFibers(llvm::Module& module,
                                        llvm::TargetMachine& machine,
                                        std::vector<SourcePlace>& places) {
  RETURN_IF_ERROR(OptimizeForFibers(module, machine));
  // Vendors' compilers do this, so such recursion takes no stack.
  RETURN_IF_ERROR(RunPasses(module, "function(tailcallelim)", &machine));
  RETURN_IF_ERROR(AddPoints(module, places));
  DropSourceLines(module);
  AddGuards(module);
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) ChargeForFrame(function);
  }
  const uint64_t local_size = BindToFibers(module);
  RETURN_IF_ERROR(
      RunPasses(module, "function(early-cse,simplifycfg)", &machine));
  return local_size;
}

absl::StatusOr<uint64_t> LowerForStepping(llvm::Module& module,
                                          std::vector<SourcePlace>& places) {
  // The entry function has no line table, so inlining the kernel into it would
  // lose the kernel's lines.
  if (llvm::Function* entry = module.getFunction(kEntrySymbol)) {
    for (Instruction* instruction : InstructionsOf(*entry)) {
      if (auto* call = llvm::dyn_cast<CallInst>(instruction))
        call->setIsNoInline();
    }
  }
  RETURN_IF_ERROR(RunPasses(module, "always-inline,globaldce"));
  RETURN_IF_ERROR(AddPoints(module, places));
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    function.removeFnAttr(llvm::Attribute::AlwaysInline);
    function.addFnAttr(llvm::Attribute::NoInline);
    function.addFnAttr(llvm::Attribute::OptimizeNone);
    function.addFnAttr("frame-pointer", "all");
  }
  AddGuards(module);
  return BindToFibers(module);
}

}  // namespace gpurtc::cpu
