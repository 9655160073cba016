// A code generator lets variables share a stack slot if they are never needed
// at once, and calls that follow each other share their frames' space. Our IR
// has no lifetime markers, so a variable counts as needed from the first use of
// its address to the last, in the order of the source. The stack's size is the
// most that is needed at any instruction, with the frame of what that calls.
#include "rtc/stack_frame.h"

#include <algorithm>

#include "llvm/ADT/DenseMap.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace gpurtc {
namespace {

using Sizes = llvm::DenseMap<const llvm::Function*, uint64_t>;

llvm::SmallVector<const llvm::AllocaInst*> VariablesUsedBy(
    const llvm::Instruction& instruction) {
  llvm::SmallVector<const llvm::AllocaInst*> variables;
  if (!instruction.mayReadOrWriteMemory()) return variables;
  for (const llvm::Value* operand : instruction.operand_values()) {
    if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(
            llvm::getUnderlyingObject(operand)))
      variables.push_back(variable);
  }
  return variables;
}

uint64_t SizeOf(const llvm::AllocaInst& variable) {
  const auto size = variable.getAllocationSize(variable.getDataLayout());
  return size ? size->getFixedValue() : 0;
}

uint64_t FrameOf(const llvm::Function& function, Sizes& known) {
  // A function that is still being measured counts as 0.
  const auto [entry, is_new] = known.try_emplace(&function, 0);
  if (!is_new) return entry->second;

  struct Uses {
    unsigned total = 0;
    unsigned passed = 0;
  };
  llvm::DenseMap<const llvm::AllocaInst*, Uses> uses;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    for (const llvm::AllocaInst* variable : VariablesUsedBy(instruction))
      ++uses[variable].total;
  }
  uint64_t needed = 0;
  uint64_t most = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    uint64_t freed = 0;
    for (const llvm::AllocaInst* variable : VariablesUsedBy(instruction)) {
      auto& [total, passed] = uses[variable];
      if (passed++ == 0) needed += SizeOf(*variable);
      if (passed == total) freed += SizeOf(*variable);
    }
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::Function* callee =
        call != nullptr ? call->getCalledFunction() : nullptr;
    most = std::max(most,
                    needed + (callee != nullptr ? FrameOf(*callee, known) : 0));
    needed -= freed;
  }
  return known[&function] = most;
}

}  // namespace

uint64_t LeastStackSize(const llvm::Function& kernel) {
  Sizes known;
  return llvm::alignTo(FrameOf(kernel, known), kFrameAlignment) +
         kFrameAlignment;
}

}  // namespace gpurtc
