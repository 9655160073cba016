#include "rtc/early_calls.h"

#include "ir/module_tools.h"
#include "ir/optimize.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc {
namespace {

using llvm::Instruction;

bool IsEarly(const llvm::Function& function) {
  return function.getName().starts_with("gpurtc.early.");
}

// Casts and the like move too, since they leave a value in its register.
void MoveUp(Instruction& instruction, const llvm::DominatorTree& dominators,
            int depth) {
  constexpr int kMostDepth = 6;
  Instruction* latest = nullptr;
  for (llvm::Value* operand : instruction.operand_values()) {
    auto* source = llvm::dyn_cast<Instruction>(operand);
    if (source == nullptr) continue;
    if (depth < kMostDepth && !source->mayReadOrWriteMemory() &&
        llvm::isSafeToSpeculativelyExecute(source))
      MoveUp(*source, dominators, depth + 1);
    if (latest == nullptr || !dominators.dominates(source, latest))
      latest = source;
  }
  llvm::BasicBlock& block = latest != nullptr
                                ? *latest->getParent()
                                : instruction.getFunction()->getEntryBlock();
  if (&block == instruction.getParent()) return;
  instruction.dropPoisonGeneratingFlags();
  instruction.moveBefore(block.getTerminator()->getIterator());
}

}  // namespace

absl::Status MoveEarlyCalls(llvm::Module& module) {
  if (llvm::none_of(module, IsEarly)) return absl::OkStatus();
  RemoveDeadCode(module);
  // A call must not move into a loop, which lanes leave at different times.
  RETURN_IF_ERROR(RunPasses(module, "function(lcssa)"));
  for (llvm::Function& function : module) {
    if (!IsEarly(function)) continue;
    for (llvm::CallInst* call : CallsOf(function))
      MoveUp(*call, llvm::DominatorTree(*call->getFunction()), 0);
    function.removeFnAttr(llvm::Attribute::NoInline);
    function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
  return absl::OkStatus();
}

}  // namespace gpurtc
