#include "backends/cpu/engine/access_guards.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/vector/matrices.h"
#include "backends/cpu/engine/vector/widen.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::IRBuilderBase;
using llvm::Type;
using llvm::Value;

bool IsUniform(const Packet& packet, const Value* value) {
  return packet.shapes().Of(value).IsUniform();
}

bool HasOnlyScalars(const Instruction& instruction) {
  const auto is_scalar = [](const Value* value) {
    return llvm::VectorType::isValidElementType(value->getType());
  };
  return is_scalar(&instruction) &&
         llvm::all_of(instruction.operands(), is_scalar);
}

// Folding as we go lets a shuffle see that its source lanes are constant.
Value* InsertFolded(Packet& packet, Instruction* instruction) {
  packet.builder().Insert(instruction);
  Value* constant =
      llvm::ConstantFoldInstruction(instruction, instruction->getDataLayout());
  if (constant == nullptr) return instruction;
  instruction->eraseFromParent();
  return constant;
}

Value* EmitBase(Packet& packet, Instruction& instruction) {
  Value* first =
      instruction.getNumOperands() > 0 ? instruction.getOperand(0) : nullptr;
  if (llvm::isa<llvm::ZExtInst, llvm::SExtInst>(instruction)) {
    const bool is_signed = llvm::isa<llvm::SExtInst>(instruction) ||
                           !packet.shapes().CanExtend(first, false);
    return packet.ExtendedBase(first, is_signed, instruction.getType());
  }
  if (instruction.getOpcode() == Instruction::Or &&
      !(IsUniform(packet, first) &&
        IsUniform(packet, instruction.getOperand(1)))) {
    return packet.builder().CreateAdd(packet.Base(first),
                                      packet.Base(instruction.getOperand(1)));
  }
  return EmitOnce(packet, instruction);
}

// CPUs have no vector integer division, but doubles hold 32 bits exactly and
// never trap on what inactive lanes hold.
Value* WidenDivision(Packet& packet, Instruction& division) {
  if (division.getType()->getIntegerBitWidth() > 32)
    return packet.Replicate(division);
  IRBuilderBase& builder = packet.builder();
  const bool is_signed = division.getOpcode() == Instruction::SDiv ||
                         division.getOpcode() == Instruction::SRem;
  const auto to_real = [&](Value* integers) {
    return builder.CreateCast(
        is_signed ? Instruction::SIToFP : Instruction::UIToFP, integers,
        packet.VectorType(builder.getDoubleTy()));
  };
  Value* dividend = packet.Vector(division.getOperand(0));
  Value* divisor = packet.Vector(division.getOperand(1));
  Value* real_dividend = to_real(dividend);
  Value* quotient = builder.CreateCast(
      is_signed ? Instruction::FPToSI : Instruction::FPToUI,
      builder.CreateFDiv(real_dividend, to_real(divisor)), dividend->getType());
  if (division.getOpcode() == Instruction::SDiv ||
      division.getOpcode() == Instruction::UDiv)
    return quotient;
  return builder.CreateSub(dividend, builder.CreateMul(quotient, divisor));
}

// LLVM would convert these one lane at a time.
Value* WidenSaturatingConversion(Packet& packet, llvm::IntrinsicInst& call) {
  IRBuilderBase& builder = packet.builder();
  const bool is_signed = call.getIntrinsicID() == llvm::Intrinsic::fptosi_sat;
  const int bits = call.getType()->getIntegerBitWidth();
  Type* type = packet.VectorType(call.getType());
  Value* real = packet.Vector(call.getArgOperand(0));
  Value* limit = llvm::ConstantFP::get(
      real->getType(), std::ldexp(1.0, is_signed ? bits - 1 : bits));
  Value* least = is_signed ? builder.CreateFNeg(limit)
                           : llvm::ConstantFP::getZero(real->getType());

  Value* clamped =
      builder.CreateSelect(builder.CreateFCmpOGT(real, least), real, least);
  Value* result = builder.CreateCast(
      is_signed ? Instruction::FPToSI : Instruction::FPToUI, clamped, type);
  const llvm::APInt most = is_signed ? llvm::APInt::getSignedMaxValue(bits)
                                     : llvm::APInt::getMaxValue(bits);
  result = builder.CreateSelect(builder.CreateFCmpOGE(real, limit),
                                llvm::ConstantInt::get(type, most), result);
  return is_signed
             ? builder.CreateSelect(builder.CreateFCmpORD(real, real), result,
                                    llvm::Constant::getNullValue(type))
             : result;
}

Value* WidenIntrinsic(Packet& packet, llvm::IntrinsicInst& call) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  if (llvm::isa<llvm::MemIntrinsic>(call) || id == llvm::Intrinsic::trap) {
    const bool same_for_all = llvm::all_of(
        call.args(),
        [&](const Value* argument) { return IsUniform(packet, argument); });
    return same_for_all ? EmitOnce(packet, call) : packet.Replicate(call);
  }
  if (llvm::any_of(call.args(),
                   [](const Value* argument) {
                     return argument->getType()->isVectorTy();
                   }) ||
      !llvm::isTriviallyScalarizable(id, nullptr)) {
    return packet.Replicate(call);
  }
  if ((id == llvm::Intrinsic::fptosi_sat ||
       id == llvm::Intrinsic::fptoui_sat) &&
      call.getArgOperand(0)->getType()->getScalarSizeInBits() >= 32 &&
      call.getType()->getIntegerBitWidth() <= 64) {
    return WidenSaturatingConversion(packet, call);
  }

  llvm::SmallVector<Value*> arguments;
  for (const llvm::Use& argument : call.args()) {
    const bool stays_scalar = llvm::isVectorIntrinsicWithScalarOpAtArg(
        id, argument.getOperandNo(), nullptr);
    if (stays_scalar && !IsUniform(packet, argument))
      return packet.Replicate(call);
    arguments.push_back(stays_scalar ? packet.Base(argument)
                                     : packet.Vector(argument));
  }
  return packet.builder().CreateIntrinsic(
      packet.VectorType(call.getType()), id, arguments,
      llvm::isa<llvm::FPMathOperator>(call) ? &call : nullptr);
}

// The same instruction on vectors. Addresses and selects take scalars too.
Value* WidenElementwise(Packet& packet, Instruction& instruction) {
  Instruction* copy = instruction.clone();
  copy->dropUnknownNonDebugMetadata();
  const bool is_address = llvm::isa<llvm::GetElementPtrInst>(instruction);
  for (llvm::Use& operand : copy->operands()) {
    const bool stays_scalar =
        (is_address || (llvm::isa<llvm::SelectInst>(instruction) &&
                        operand.getOperandNo() == 0)) &&
        IsUniform(packet, operand);
    operand = stays_scalar ? packet.Base(operand) : packet.Vector(operand);
  }
  copy->mutateType(packet.VectorType(instruction.getType()));
  return InsertFolded(packet, copy);
}

Value* WidenVarying(Packet& packet, Instruction& instruction) {
  IRBuilderBase& builder = packet.builder();
  if (auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
    return WidenIntrinsic(packet, *call);
  if (auto* extract = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction)) {
    return builder.CreateExtractValue(
        packet.Vector(extract->getAggregateOperand()), extract->getIndices());
  }
  if (llvm::isa<llvm::CallInst>(instruction) || !HasOnlyScalars(instruction))
    return packet.Replicate(instruction);
  if (instruction.isIntDivRem() &&
      !llvm::isa<llvm::ConstantInt>(instruction.getOperand(1)))
    return WidenDivision(packet, instruction);
  return WidenElementwise(packet, instruction);
}

Value* WidenGuard(Packet& packet, llvm::CallInst& guard) {
  IRBuilderBase& builder = packet.builder();
  Value* suspect = guard.getArgOperand(0);
  Value* address = guard.getArgOperand(1);
  Value* all_pass = IsUniform(packet, suspect)
                        ? builder.CreateNot(packet.Base(suspect))
                        : builder.CreateIsNull(LanesWhere(packet, suspect));
  const auto examine = [&]() -> Value* {
    if (!IsUniform(packet, address)) return packet.Replicate(guard);
    builder.CreateCall(
        guard.getCalledFunction(),
        {builder.getTrue(), packet.Base(address), guard.getArgOperand(2)});
    return nullptr;
  };
  return packet.IfElse(all_pass, [] { return nullptr; }, examine);
}

}  // namespace

Value* EmitOnce(Packet& packet, Instruction& instruction) {
  Instruction* copy = instruction.clone();
  copy->dropUnknownNonDebugMetadata();
  for (llvm::Use& operand : copy->operands()) {
    // What holds in the active lanes need not hold for the base.
    if (!IsUniform(packet, operand)) copy->dropPoisonGeneratingFlags();
    operand = packet.Base(operand);
  }
  if (IsConstantLoad(instruction))
    copy->setMetadata(llvm::LLVMContext::MD_invariant_load,
                      llvm::MDNode::get(copy->getContext(), {}));
  return InsertFolded(packet, copy);
}

Value* WidenInstruction(Packet& packet, Instruction& instruction) {
  if (const auto* hint = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
      hint != nullptr && hint->isAssumeLikeIntrinsic() && hint->use_empty()) {
    return nullptr;
  }
  const std::optional<Operation> operation = OperationOf(instruction);
  if (operation && IsWarpOperation(*operation))
    return WidenWarpOperation(packet, llvm::cast<llvm::CallInst>(instruction));
  if (IsMatrixStep(instruction))
    return WidenMatrixStep(packet, llvm::cast<llvm::CallInst>(instruction));
  if (IsCallTo(instruction, kGuardSymbol))
    return WidenGuard(packet, llvm::cast<llvm::CallInst>(instruction));
  if (AccessedAddress(instruction) != nullptr)
    return WidenAccess(packet, instruction);
  if (llvm::isa<llvm::FenceInst>(instruction) || operation == Operation::kTrap)
    return EmitOnce(packet, instruction);
  if (!instruction.getType()->isVoidTy() &&
      packet.shapes().Of(&instruction).is_linear)
    return EmitBase(packet, instruction);
  return WidenVarying(packet, instruction);
}

}  // namespace gpurtc::cpu
