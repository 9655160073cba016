// The estimate is the most data that a thread must keep at once, plus a few
// registers for addresses and temporaries. It is meant to err on the low side.
// A real compiler recomputes what comes from indexes and arguments, so only
// values that come from memory or from a loop count. It also moves loads down
// to their uses, so values count only where they cannot be moved past: at the
// end of a basic block, and at a store or a barrier.
#include "rtc/review/registers.h"

#include <algorithm>

#include "ir/optimize.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SparseBitVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace gpurtc {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;

constexpr uint32_t kOverhead = 8;

class Pressure {
 public:
  explicit Pressure(const llvm::Function& kernel) {
    for (const BasicBlock* block :
         llvm::ReversePostOrderTraversal<const llvm::Function*>(&kernel)) {
      blocks_.push_back(block);
      for (const Instruction& instruction : *block) Weigh(instruction);
    }
  }

  // A backward liveness analysis, repeated until nothing changes.
  uint32_t Peak() {
    for (bool changed = true; changed;) {
      changed = false;
      for (const BasicBlock* block : llvm::reverse(blocks_)) {
        const Values live = LiveAtStart(*block);
        changed |= live_at_start_[block] |= live;
      }
    }
    return peak_;
  }

 private:
  using Values = llvm::SparseBitVector<>;

  void Weigh(const Instruction& instruction) {
    llvm::Type* const type = instruction.getType();
    if (!type->isSized() || type->isIntegerTy(1)) return;
    const auto is_kept = [&](const llvm::Value* operand) {
      return indexes_.contains(operand);
    };
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
      // A field of an argument is read where it is needed.
      const auto* const argument = llvm::dyn_cast<llvm::Argument>(
          load->getPointerOperand()->stripInBoundsConstantOffsets());
      if (argument != nullptr && argument->hasByValAttr()) return;
    } else if (!llvm::isa<llvm::PHINode>(instruction) &&
               llvm::none_of(instruction.operand_values(), is_kept)) {
      return;
    }
    // A constant offset folds into the access, so its base stands for it.
    if (IsCheap(instruction)) {
      const auto base = indexes_.find(instruction.getOperand(0));
      if (base != indexes_.end()) {
        const unsigned index = base->second;
        indexes_[&instruction] = index;
        aliases_.insert(&instruction);
        return;
      }
    }
    indexes_[&instruction] = weights_.size();
    weights_.push_back(llvm::divideCeil(
        instruction.getDataLayout().getTypeSizeInBits(type), 32));
  }

  // One integer operation on a single value.
  static bool IsCheap(const Instruction& instruction) {
    return !instruction.getType()->isFPOrFPVectorTy() &&
           llvm::isa<llvm::GetElementPtrInst, llvm::CastInst,
                     llvm::BinaryOperator>(instruction) &&
           llvm::all_of(llvm::drop_begin(instruction.operand_values()),
                        llvm::IsaPred<llvm::Constant>);
  }

  void Use(const llvm::Value* value, Values& live) const {
    if (const auto index = indexes_.find(value); index != indexes_.end())
      live.set(index->second);
  }

  void Measure(const Values& live) {
    uint32_t registers = 0;
    for (const unsigned index : live) registers += weights_[index];
    peak_ = std::max(peak_, registers);
  }

  Values LiveAtStart(const BasicBlock& block) {
    Values live;
    for (const BasicBlock* next : llvm::successors(&block)) {
      Values edge = live_at_start_.lookup(next);
      for (const llvm::PHINode& phi : next->phis())
        Use(phi.getIncomingValueForBlock(&block), edge);
      Measure(edge);
      live |= edge;
    }
    for (const Instruction& instruction : llvm::reverse(block)) {
      const auto index = indexes_.find(&instruction);
      if (index != indexes_.end() && !aliases_.contains(&instruction))
        live.reset(index->second);
      if (llvm::isa<llvm::PHINode>(instruction)) continue;
      if (instruction.mayWriteToMemory()) Measure(live);
      for (const llvm::Value* operand : instruction.operand_values())
        Use(operand, live);
    }
    return live;
  }

  std::vector<const BasicBlock*> blocks_;
  llvm::DenseMap<const llvm::Value*, unsigned> indexes_;  // Into `weights_`.
  llvm::DenseSet<const llvm::Value*> aliases_;  // They share another's index.
  std::vector<uint32_t> weights_;
  llvm::DenseMap<const BasicBlock*, Values> live_at_start_;
  uint32_t peak_ = 0;
};

// What its arrays would take, if unrolled loops let them all into registers.
uint64_t ArrayRegisters(const llvm::Function& kernel) {
  uint64_t bytes = 0;
  for (const Instruction& instruction : llvm::instructions(kernel)) {
    if (const auto* array = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      bytes += array->getAllocationSize(kernel.getDataLayout())
                   .value_or(llvm::TypeSize::getZero());
    }
  }
  return bytes / 4;
}

}  // namespace

uint32_t EstimateRegisters(llvm::Function& kernel, uint32_t enough) {
  if (Pressure(kernel).Peak() + ArrayRegisters(kernel) + kOverhead <= enough)
    return 0;
  UnrollAndSimplify(*kernel.getParent());
  return std::min(Pressure(kernel).Peak() + kOverhead, kMostRegisters);
}

}  // namespace gpurtc
