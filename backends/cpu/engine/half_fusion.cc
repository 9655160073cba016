#include "backends/cpu/engine/half_fusion.h"

#include <functional>
#include <vector>

#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::Value;

// The product, perhaps negated, that is this operand of `sum`; or null. It may
// be in another block, since the engines' guards split the source's blocks.
Instruction* ProductIn(Instruction& sum, unsigned operand, bool& is_negated) {
  namespace pattern = llvm::PatternMatch;
  Value* term = sum.getOperand(operand);
  is_negated = pattern::match(term, pattern::m_FNeg(pattern::m_Value(term)));
  auto* product = llvm::dyn_cast<Instruction>(term);
  return product != nullptr && product->getOpcode() == Instruction::FMul &&
                 product->hasAllowContract()
             ? product
             : nullptr;
}

// The sum of two floats, or if that is inexact its odd neighbour, which makes a
// second rounding harmless.
Value* AddToOdd(llvm::IRBuilder<>& builder, Value* a, Value* b) {
  Value* sum = builder.CreateFAdd(a, b);
  Value* part = builder.CreateFSub(sum, a);
  Value* lost_of_a = builder.CreateFSub(a, builder.CreateFSub(sum, part));
  Value* error = builder.CreateFAdd(lost_of_a, builder.CreateFSub(b, part));
  llvm::Type* word = sum->getType()->getWithNewType(builder.getInt32Ty());
  Value* bits = builder.CreateBitCast(sum, word);
  Value* is_too_large = builder.CreateLShr(
      builder.CreateXor(bits, builder.CreateBitCast(error, word)), 31);
  Value* odd = builder.CreateOr(builder.CreateSub(bits, is_too_large), 1);
  Value* is_inexact = builder.CreateFCmpONE(
      error, llvm::Constant::getNullValue(error->getType()));
  return builder.CreateBitCast(builder.CreateSelect(is_inexact, odd, bits),
                               sum->getType());
}

// Of two products, LLVM fuses the first, unless it has more uses.
void Fuse(Instruction& sum) {
  bool is_negated[2] = {};
  Instruction* const products[] = {ProductIn(sum, 0, is_negated[0]),
                                   ProductIn(sum, 1, is_negated[1])};
  const bool takes_second =
      products[0] == nullptr ||
      (products[1] != nullptr &&
       products[0]->getNumUses() > products[1]->getNumUses());
  const unsigned fused = takes_second ? 1 : 0;
  if (products[fused] == nullptr) return;

  llvm::IRBuilder<> builder(&sum);
  const auto widen = [&](Value* half) {
    return builder.CreateFPExt(
        half, sum.getType()->getWithNewType(builder.getFloatTy()));
  };
  Value* terms[2] = {};
  Value* factor = widen(products[fused]->getOperand(0));
  if (is_negated[fused]) factor = builder.CreateFNeg(factor);
  // A float holds it exactly.
  terms[fused] =
      builder.CreateFMul(factor, widen(products[fused]->getOperand(1)));
  terms[1 - fused] = widen(sum.getOperand(1 - fused));
  if (sum.getOpcode() == Instruction::FSub)
    terms[1] = builder.CreateFNeg(terms[1]);
  sum.replaceAllUsesWith(builder.CreateFPTrunc(
      AddToOdd(builder, terms[0], terms[1]), sum.getType()));
  llvm::RecursivelyDeleteTriviallyDeadInstructions(&sum);
}

bool MayFuse(const Instruction* instruction) {
  return (instruction->getOpcode() == Instruction::FAdd ||
          instruction->getOpcode() == Instruction::FSub) &&
         instruction->getType()->getScalarType()->isHalfTy() &&
         instruction->hasAllowContract();
}

}  // namespace

void FuseHalves(llvm::Module& module) {
  for (llvm::Function& function : module) {
    std::vector<Instruction*> sums = InstructionsOf(function);
    std::erase_if(sums, std::not_fn(MayFuse));
    for (Instruction* sum : sums) Fuse(*sum);
  }
}

}  // namespace gpurtc::cpu
