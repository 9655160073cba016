// A forward data-flow analysis. Each access is summarised by the memory objects
// that it may read, write or add to. An object is a shared variable, the
// allocation of an exclusive pointer argument, or all other global memory. The
// *pending* effects at a point are the union of those on any path since the
// last barrier, and an access that conflicts with them is an exchange. Indices
// are ignored, so the result may hold too many accesses, but never too few.

#include "backends/cpu/engine/exchanges.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/shared_memory.h"
#include "ir/analysis/waiting.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace gpurtc::cpu {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;
using llvm::Value;

// A set of memory objects. Several may share a bit, which only loses precision.
using Objects = uint64_t;
constexpr Objects kAnyObject = ~Objects{0};
// Device variables, and what arguments that are not exclusive point to.
constexpr Objects kOtherGlobalMemory = 1;

struct Effects {
  Objects read = 0;
  Objects written = 0;
  Objects added_to = 0;  // By atomics with unused results, which commute.

  Effects& operator|=(const Effects& other) {
    read |= other.read;
    written |= other.written;
    added_to |= other.added_to;
    return *this;
  }
  bool ConflictsWith(const Effects& other) const {
    return ((read & (other.written | other.added_to)) |
            (written & (other.read | other.written | other.added_to)) |
            (added_to & (other.read | other.written))) != 0;
  }
  bool operator==(const Effects&) const = default;
};

constexpr Effects kAnyEffect = {.read = kAnyObject, .written = kAnyObject};

class EffectFinder {
 public:
  explicit EffectFinder(ExclusivePointers exclusive) : exclusive_(exclusive) {}

  // The objects that `address` may point into, less those that are private to a
  // thread or that no thread writes.
  Objects PointedToBy(const Value* address) {
    llvm::SmallVector<const Value*> roots;
    llvm::getUnderlyingObjects(address, roots, nullptr, /*MaxLookup=*/0);
    Objects objects = 0;
    for (const Value* root : roots) objects |= OfRoot(*root);
    return objects;
  }

  Effects Of(Instruction& instruction) {
    // These conflict with everything: one lane often fences or polls on behalf
    // of its warp, and the order of printing is visible.
    if (MaySeeConcurrentWrites(instruction) ||
        (CallsProgramCode(instruction) && instruction.mayWriteToMemory()) ||
        OperationOf(instruction) == Operation::kPrintf)
      return kAnyEffect;
    if (const Value* address = AccessedAddress(instruction))
      return OfAccess(instruction, PointedToBy(address));
    if (const auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
      const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(fill);
      return {.read = copy != nullptr ? PointedToBy(copy->getRawSource()) : 0,
              .written = PointedToBy(fill->getRawDest())};
    }
    return {};
  }

 private:
  static Effects OfAccess(const Instruction& access, Objects objects) {
    using Update = llvm::AtomicRMWInst;
    if (llvm::isa<llvm::LoadInst>(access)) return {.read = objects};
    const auto* update = llvm::dyn_cast<Update>(&access);
    if (update != nullptr && update->use_empty() &&
        llvm::is_contained({Update::Add, Update::Sub, Update::FAdd},
                           update->getOperation()))
      return {.added_to = objects};
    return {.written = objects};
  }

  Objects OfRoot(const Value& root) {
    if (llvm::isa<llvm::AllocaInst>(root)) return 0;
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&root)) {
      if (IsConstantVariable(*variable)) return 0;
      return IsSharedAddress(root) ? BitFor(&root, 0) : kOtherGlobalMemory;
    }
    const auto* cast = llvm::dyn_cast<llvm::IntToPtrInst>(&root);
    const auto* load = llvm::dyn_cast<llvm::LoadInst>(
        cast != nullptr ? cast->getOperand(0) : &root);
    if (load == nullptr) return kAnyObject;
    int64_t offset = 0;
    const Value* base = llvm::GetPointerBaseWithConstantOffset(
        load->getPointerOperand(), offset, load->getDataLayout());
    if (base->getName() != kArgumentsSymbol) return kAnyObject;
    return IsExclusive(exclusive_, offset) ? BitFor(base, offset)
                                           : kOtherGlobalMemory;
  }

  Objects BitFor(const Value* variable, int64_t offset) {
    const size_t next = numbers_.size();
    return Objects{2}
           << numbers_.try_emplace({variable, offset}, next).first->second % 63;
  }

  ExclusivePointers exclusive_;
  llvm::DenseMap<std::pair<const Value*, int64_t>, size_t> numbers_;
};

bool IsBlockBarrier(const Instruction& instruction) {
  const std::optional<Operation> operation = OperationOf(instruction);
  return operation == Operation::kBarrier || operation == Operation::kGridSync;
}

// What a lane may have done since its last barrier, as each block starts.
llvm::DenseMap<const BasicBlock*, Effects> PendingEffects(
    llvm::Function& function, EffectFinder& finder) {
  struct Summary {
    BasicBlock* block;
    bool has_barrier = false;
    Effects after_last_barrier = {};
  };
  std::vector<Summary> summaries;
  for (BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
    Summary& summary = summaries.emplace_back(Summary{block});
    for (Instruction& instruction : *block) {
      if (IsBlockBarrier(instruction)) summary = {block, true};
      summary.after_last_barrier |= finder.Of(instruction);
    }
  }

  llvm::DenseMap<const BasicBlock*, Effects> pending;
  if (function.getName() != kEntrySymbol)
    pending[&function.getEntryBlock()] = kAnyEffect;
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Summary& summary : summaries) {
      Effects leaving = summary.after_last_barrier;
      if (!summary.has_barrier) leaving |= pending[summary.block];
      for (const BasicBlock* next : llvm::successors(summary.block)) {
        const Effects before = pending[next];
        changed |= (pending[next] |= leaving) != before;
      }
    }
  }
  return pending;
}

}  // namespace

std::vector<Instruction*> FindExchanges(llvm::Function& function,
                                        ExclusivePointers exclusive) {
  std::vector<Instruction*> exchanges;
  EffectFinder finder(exclusive);
  const auto pending_at_start = PendingEffects(function, finder);
  for (BasicBlock& block : function) {
    Effects pending = pending_at_start.lookup(&block);
    for (Instruction& instruction : block) {
      const Effects effects = finder.Of(instruction);
      const bool conflicts = effects.ConflictsWith(pending);
      if (conflicts) exchanges.push_back(&instruction);
      if (conflicts || IsBlockBarrier(instruction)) pending = {};
      pending |= effects;
    }
  }
  return exchanges;
}

bool SplitOverlappingCopies(llvm::Function& function,
                            ExclusivePointers exclusive) {
  // A longer copy is a loop on the device too.
  constexpr uint64_t kLongest = 256;
  bool spared = false;
  for (Instruction* instruction : InstructionsOf(function)) {
    auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(instruction);
    if (copy == nullptr) continue;
    const auto may_overlap = [&](ExclusivePointers assumed) {
      EffectFinder finder(assumed);
      return (finder.PointedToBy(copy->getRawSource()) &
              finder.PointedToBy(copy->getRawDest())) != 0;
    };
    const std::optional<llvm::APInt> size = copy->getLengthInBytes();
    if (!size || size->ugt(kLongest) || !may_overlap(0)) continue;
    if (!may_overlap(exclusive)) {
      spared = true;
      continue;
    }
    llvm::IRBuilder<> builder(copy);
    const llvm::Align alignment = copy->getSourceAlign().valueOrOne();
    auto* local = new llvm::AllocaInst(
        llvm::ArrayType::get(builder.getInt8Ty(), size->getZExtValue()), 0,
        nullptr, alignment, "", function.getEntryBlock().begin());
    local->setMetadata(kStagingMetadata,
                       llvm::MDNode::get(local->getContext(), {}));
    builder.CreateMemCpy(local, alignment, copy->getRawSource(), alignment,
                         copy->getLength(), copy->isVolatile());
    builder.CreateMemCpy(copy->getRawDest(), copy->getDestAlign(), local,
                         alignment, copy->getLength(), copy->isVolatile());
    copy->eraseFromParent();
  }
  return spared;
}

bool MayTouchCommonMemory(Instruction& instruction) {
  return EffectFinder(0).Of(instruction) != Effects();
}

}  // namespace gpurtc::cpu
