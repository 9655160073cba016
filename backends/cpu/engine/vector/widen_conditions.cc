#include "backends/cpu/engine/vector/widen.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

namespace gpurtc::cpu {
namespace {

using llvm::ICmpInst;
using llvm::IRBuilderBase;
using llvm::Value;

// Compares consecutive integers with a bound, as in `i < n`, in scalar code.
// Returns null for any other comparison.
Value* CompareConsecutive(Packet& packet, ICmpInst& comparison) {
  IRBuilderBase& builder = packet.builder();
  const Shapes& shapes = packet.shapes();
  Value* index = comparison.getOperand(0);
  Value* bound = comparison.getOperand(1);
  ICmpInst::Predicate predicate = comparison.getPredicate();
  if (shapes.Of(index).IsUniform()) {
    std::swap(index, bound);
    predicate = ICmpInst::getSwappedPredicate(predicate);
  }
  const unsigned bits = index->getType()->getScalarSizeInBits();
  if (shapes.Of(index).stride != 1 || !shapes.Of(bound).IsUniform() ||
      bits < 8 || bits > 64)
    return nullptr;

  if (comparison.isEquality()) {
    Value* lane = builder.CreateSub(packet.Base(bound), packet.Base(index));
    Value* one =
        builder.CreateShl(llvm::ConstantInt::get(packet.LanesType(), 1),
                          builder.CreateZExtOrTrunc(lane, packet.LanesType()));
    Value* equal = builder.CreateSelect(
        builder.CreateICmpULT(
            lane, llvm::ConstantInt::get(lane->getType(), packet.width())),
        one, llvm::Constant::getNullValue(packet.LanesType()));
    return predicate == ICmpInst::ICMP_EQ ? equal : builder.CreateNot(equal);
  }

  bool is_signed = ICmpInst::isSigned(predicate);
  if (comparison.hasSameSign() && !shapes.CanExtend(index, is_signed))
    is_signed = !is_signed;
  if (!shapes.CanExtend(index, is_signed)) return nullptr;
  llvm::Type* wide = builder.getIntNTy(bits <= 32 ? 64 : 128);
  Value* below = builder.CreateSub(packet.ExtendedBase(bound, is_signed, wide),
                                   packet.ExtendedBase(index, is_signed, wide));
  if (ICmpInst::isLE(predicate) || ICmpInst::isGT(predicate))
    below = builder.CreateAdd(below, llvm::ConstantInt::get(wide, 1));
  Value* lanes = packet.FirstLanes(builder.CreateBinaryIntrinsic(
      llvm::Intrinsic::smax, below, llvm::Constant::getNullValue(wide)));
  return ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate)
             ? lanes
             : builder.CreateNot(lanes);
}

Value* FromVector(Packet& packet, Value* condition) {
  // Poison in one inactive lane would spread to the whole integer.
  return packet.builder().CreateBitCast(
      packet.builder().CreateFreeze(packet.Vector(condition)),
      packet.LanesType());
}

// Returns null if no part of the condition has a scalar form.
Value* FromScalars(Packet& packet, Value* condition, unsigned depth = 0) {
  namespace match = llvm::PatternMatch;
  constexpr unsigned kDeepest = 6;
  IRBuilderBase& builder = packet.builder();
  if (packet.shapes().Of(condition).IsUniform())
    return builder.CreateSExt(builder.CreateFreeze(packet.Base(condition)),
                              packet.LanesType());
  if (auto* comparison = llvm::dyn_cast<ICmpInst>(condition)) {
    Value* lanes = CompareConsecutive(packet, *comparison);
    return lanes != nullptr ? builder.CreateFreeze(lanes) : nullptr;
  }

  Value* a = nullptr;
  Value* b = nullptr;
  const bool is_and = match::match(
      condition, match::m_LogicalAnd(match::m_Value(a), match::m_Value(b)));
  if (depth == kDeepest ||
      (!is_and &&
       !match::match(condition,
                     match::m_LogicalOr(match::m_Value(a), match::m_Value(b)))))
    return nullptr;
  Value* a_lanes = FromScalars(packet, a, depth + 1);
  Value* b_lanes = FromScalars(packet, b, depth + 1);
  if (a_lanes == nullptr && b_lanes == nullptr) return nullptr;
  return builder.CreateBinOp(
      is_and ? llvm::Instruction::And : llvm::Instruction::Or,
      a_lanes != nullptr ? a_lanes : FromVector(packet, a),
      b_lanes != nullptr ? b_lanes : FromVector(packet, b));
}

}  // namespace

Value* LanesWhere(Packet& packet, Value* condition) {
  Value* lanes = FromScalars(packet, condition);
  return packet.builder().CreateAnd(
      lanes != nullptr ? lanes : FromVector(packet, condition),
      packet.active());
}

}  // namespace gpurtc::cpu
