#include "backends/cpu/check/note_hooks.h"

#include <vector>

#include "backends/cpu/check/hook_builder.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;

// Nothing has folded constants yet. Null if it is not one.
llvm::Constant* Fold(Value* value) {
  auto* instruction = llvm::dyn_cast<Instruction>(value);
  if (instruction == nullptr) return llvm::dyn_cast<llvm::Constant>(value);
  if (llvm::isa<llvm::PHINode, CallInst, llvm::AllocaInst>(instruction))
    return nullptr;
  llvm::SmallVector<llvm::Constant*> operands;
  for (Value* operand : instruction->operand_values()) {
    if (operands.emplace_back(Fold(operand)) == nullptr) return nullptr;
  }
  return llvm::ConstantFoldInstOperands(instruction, operands,
                                        instruction->getDataLayout());
}

NotedRegion RegionStartedBy(Instruction& instruction) {
  if (OperationOf(instruction) != Operation::kNoteRegion)
    return NotedRegion::kNone;
  const auto* region = llvm::dyn_cast_or_null<llvm::ConstantInt>(
      Fold(instruction.getOperand(0)));
  return region != nullptr ? static_cast<NotedRegion>(region->getZExtValue())
                           : NotedRegion::kNone;
}

// The calls from `start` up to the next note of a region. Each comes after
// those that dominate it.
std::vector<CallInst*> CallsInRegion(Instruction& start) {
  std::vector<CallInst*> calls;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 8> seen;
  std::vector<Instruction*> pending = {start.getNextNode()};
  while (!pending.empty()) {
    Instruction* at = pending.back();
    pending.pop_back();
    for (; !at->isTerminator() && OperationOf(*at) != Operation::kNoteRegion;
         at = at->getNextNode()) {
      if (auto* call = llvm::dyn_cast<CallInst>(at)) calls.push_back(call);
    }
    if (!at->isTerminator()) continue;
    for (llvm::BasicBlock* next : llvm::successors(at)) {
      if (seen.insert(next).second) pending.push_back(&next->front());
    }
  }
  return calls;
}

void NarrowScope(CallInst& call) {
  if (IsCallTo(call, kBeforeAtomicHook)) {
    AddFlag(call, How::kBlockScoped);
  } else if (IsCallTo(call, kAcquireHook) || IsCallTo(call, kReleaseHook)) {
    call.setArgOperand(1, llvm::IRBuilder<>(&call).getInt32(kBlockScope));
  }
}

void HookCopyAccess(CallInst& access, NotedRegion region) {
  llvm::IRBuilder<> builder(access.getNextNode());
  std::vector<Value*> arguments(access.arg_begin() + kObjectOperand,
                                access.arg_begin() + kLastOperand);
  arguments.push_back(builder.getInt32(static_cast<uint32_t>(region)));
  HookBuilder::Call(builder, kInFlightHook, builder.getVoidTy(),
                    std::move(arguments));
}

const char* HookFor(Operation note) {
  switch (note) {
    case Operation::kNoteCommit:
      return kCommitHook;
    case Operation::kNoteWait:
      return kWaitHook;
    case Operation::kNoteTie:
      return kTieHook;
    case Operation::kNotePassed:
      return kPassedHook;
    default:
      return nullptr;
  }
}

}  // namespace

void WeakenMatrixSyncs(llvm::Function& function) {
  llvm::MapVector<CallInst*, bool> is_first;
  for (Instruction* instruction : InstructionsOf(function)) {
    if (RegionStartedBy(*instruction) != NotedRegion::kMatrixAccess) continue;
    bool has_met = false;
    for (CallInst* call : CallsInRegion(*instruction)) {
      if (OperationOf(*call) == Operation::kWarpSync)
        is_first[call] = !std::exchange(has_met, true);
    }
  }
  for (const auto& [sync, meets] : is_first) {
    llvm::IRBuilder<> builder(sync);
    if (meets)
      CallConvergent(builder, NameOf(Operation::kBallot), builder.getInt64Ty(),
                     {sync->getArgOperand(0), builder.getInt32(0)});
    sync->eraseFromParent();
  }
}

void HookNotes(llvm::Function& function) {
  const std::vector<Instruction*> instructions = InstructionsOf(function);
  for (Instruction* instruction : instructions) {
    const NotedRegion region = RegionStartedBy(*instruction);
    if (region == NotedRegion::kNone) continue;
    for (CallInst* call : CallsInRegion(*instruction)) {
      if (region == NotedRegion::kBlockScope) {
        NarrowScope(*call);
      } else if (region >= NotedRegion::kCopy &&
                 (IsReadHook(*call) || IsWriteHook(*call))) {
        HookCopyAccess(*call, region);
      }
    }
  }
  for (Instruction* instruction : instructions) {
    const std::optional<Operation> operation = OperationOf(*instruction);
    if (!operation || !IsNote(*operation)) continue;
    auto& note = llvm::cast<CallInst>(*instruction);
    llvm::IRBuilder<> builder(&note);
    if (const char* hook = HookFor(*operation))
      HookBuilder::Call(builder, hook, builder.getVoidTy(),
                        {note.arg_begin(), note.arg_end()});
    note.eraseFromParent();
  }
}

}  // namespace gpurtc::cpu::check
