#include "backends/cpu/check/idioms.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::Instruction;
using llvm::Value;

constexpr char kPaddingMetadata[] = "check.padding";

// Nothing has merged equal expressions yet.
bool AreEqual(const Value* a, const Value* b, int depth = 8) {
  a = a->stripPointerCasts();
  b = b->stripPointerCasts();
  if (a == b) return true;
  const auto* first = llvm::dyn_cast<Instruction>(a);
  const auto* second = llvm::dyn_cast<Instruction>(b);
  return depth > 0 && first != nullptr && second != nullptr &&
         first->isSameOperationAs(second) && !first->mayHaveSideEffects() &&
         !llvm::isa<llvm::PHINode, llvm::AllocaInst>(first) &&
         std::ranges::equal(first->operand_values(), second->operand_values(),
                            [&](const Value* x, const Value* y) {
                              return AreEqual(x, y, depth - 1);
                            });
}

// An address as a base, plus bytes, plus multiples of indexes.
struct Sum {
  const Value* base;
  llvm::APInt bytes{64, 0};
  llvm::SmallMapVector<Value*, llvm::APInt, 4> indexes{};
};

Sum SumOf(const Value* address, const llvm::DataLayout& layout) {
  Sum sum = {address->stripPointerCasts()};
  while (const auto* element = llvm::dyn_cast<llvm::GEPOperator>(sum.base)) {
    if (!element->collectOffset(layout, 64, sum.indexes, sum.bytes))
      return {address};
    sum.base = element->getPointerOperand()->stripPointerCasts();
  }
  return sum;
}

// Clang spells &array[i] and array + i differently.
bool AreOneAddress(const Value* a, const Value* b,
                   const llvm::DataLayout& layout) {
  const Sum first = SumOf(a, layout);
  const Sum second = SumOf(b, layout);
  return AreEqual(first.base, second.base) && first.bytes == second.bytes &&
         std::ranges::equal(
             first.indexes, second.indexes, [](const auto& x, const auto& y) {
               return x.second == y.second && AreEqual(x.first, y.first);
             });
}

bool IsOnlyCompared(const Value& value, int depth = 3) {
  return llvm::all_of(value.users(), [&](const llvm::User* user) {
    return llvm::isa<llvm::CmpInst>(user) ||
           (depth > 0 &&
            llvm::isa<llvm::CastInst, llvm::BinaryOperator>(user) &&
            IsOnlyCompared(*user, depth - 1));
  });
}

// Whether doing it twice is the same as doing it once.
bool IsRepeatable(const llvm::AtomicRMWInst& update) {
  using Update = llvm::AtomicRMWInst;
  return llvm::is_contained(
      {Update::Xchg, Update::And, Update::Or, Update::Min, Update::Max,
       Update::UMin, Update::UMax, Update::FMin, Update::FMax},
      update.getOperation());
}

}  // namespace

bool IsPrereadForAtomic(const llvm::LoadInst& load,
                        std::span<Instruction* const> atomics,
                        const llvm::DominatorTree& dominators) {
  return llvm::any_of(atomics, [&](const Instruction* atomic) {
    const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(atomic);
    return (update == nullptr ||
            (IsRepeatable(*update) && IsOnlyCompared(load))) &&
           AreOneAddress(load.getPointerOperand(), atomic->getOperand(0),
                         load.getDataLayout()) &&
           dominators.dominates(&load, atomic);
  });
}

bool MayTakeLock(const Instruction& instruction) {
  const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction);
  const bool swaps = llvm::isa<llvm::AtomicCmpXchgInst>(instruction) ||
                     (update != nullptr &&
                      update->getOperation() == llvm::AtomicRMWInst::Xchg);
  return swaps &&
         llvm::any_of(llvm::drop_begin(instruction.operand_values()),
                      llvm::IsaPred<llvm::Constant>) &&
         IsUsed(instruction);
}

bool IsBitFieldUpdate(const llvm::LoadInst& load) {
  namespace pattern = llvm::PatternMatch;
  const Value* value = &load;
  for (int step = 0; step < 3 && value->hasOneUse(); ++step)
    value = *value->user_begin();
  const auto* store = llvm::dyn_cast<llvm::StoreInst>(value);
  return store != nullptr &&
         store->getPointerOperand() == load.getPointerOperand() &&
         pattern::match(store->getValueOperand(),
                        pattern::m_Or(pattern::m_And(pattern::m_Specific(&load),
                                                     pattern::m_Constant()),
                                      pattern::m_Value()));
}

bool IsOnlyCopied(const llvm::LoadInst& load) {
  return !load.use_empty() &&
         llvm::all_of(load.uses(), [](const llvm::Use& use) {
           return llvm::isa<llvm::StoreInst>(use.getUser()) &&
                  use.getOperandNo() == 0;
         });
}

void TagSplitPadding(llvm::Function& function) {
  constexpr uint64_t kLongestPadding = 15;
  for (Instruction& instruction : llvm::instructions(function)) {
    const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    const auto* array =
        local != nullptr
            ? llvm::dyn_cast<llvm::ArrayType>(local->getAllocatedType())
            : nullptr;
    // The program's own arrays are reached through an element's address.
    if (array != nullptr && array->getElementType()->isIntegerTy(8) &&
        array->getNumElements() <= kLongestPadding &&
        llvm::all_of(
            local->users(),
            llvm::IsaPred<llvm::MemIntrinsic, llvm::LifetimeIntrinsic>))
      instruction.setMetadata(kPaddingMetadata,
                              llvm::MDNode::get(function.getContext(), {}));
  }
}

bool IsSplitPadding(const Value& address) {
  const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&address);
  return local != nullptr && local->hasMetadata(kPaddingMetadata);
}

bool IsUsed(const Value& value) {
  llvm::SmallSetVector<const llvm::User*, 8> users(value.user_begin(),
                                                   value.user_end());
  // NOLINTNEXTLINE(modernize-loop-convert): it grows as we go.
  for (size_t i = 0; i < users.size(); ++i) {
    const auto& user = llvm::cast<Instruction>(*users[i]);
    if (user.isTerminator() || user.mayReadOrWriteMemory()) return true;
    users.insert(user.user_begin(), user.user_end());
  }
  return false;
}

}  // namespace gpurtc::cpu::check
