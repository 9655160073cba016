#include "rtc/review/wide_shifts.h"

#include "ir/operations.h"
#include "ir/source_lines.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "rtc/build_record.h"

namespace gpurtc {
namespace {

using llvm::Instruction;
using llvm::Value;

struct ClampedShift {
  Instruction* result;
  Instruction* shift;
  Value* amount;
  // The bitwise operation that is the result's only use, if there is one. In a
  // rotation, "x << n | x >> (32 - n)", clamping and wrapping agree after it.
  Instruction* combination = nullptr;
};

// Knows the two forms in which rtc/lowering.cc clamps a shift. One that was
// hoisted out of its guard has lost its mark, and so is not taken.
std::optional<ClampedShift> AsClampedShift(Instruction& instruction) {
  namespace pattern = llvm::PatternMatch;
  if (!instruction.hasMetadata(kClampedShiftMark) ||
      !instruction.getType()->isIntegerTy())
    return std::nullopt;
  const unsigned most = instruction.getType()->getIntegerBitWidth() - 1;
  ClampedShift found = {&instruction, &instruction, nullptr};
  const bool is_clamped =
      pattern::match(
          &instruction,
          pattern::m_AShr(pattern::m_Value(),
                          pattern::m_UMin(pattern::m_Value(found.amount),
                                          pattern::m_SpecificInt(most)))) ||
      (pattern::match(
           &instruction,
           pattern::m_Select(
               pattern::m_SpecificICmp(llvm::CmpInst::ICMP_ULE,
                                       pattern::m_Value(found.amount),
                                       pattern::m_SpecificInt(most)),
               pattern::m_Instruction(found.shift), pattern::m_Zero())) &&
       found.shift->isLogicalShift() &&
       found.shift->getOperand(1) == found.amount);
  const llvm::DILocation* const place = instruction.getDebugLoc().get();
  if (!is_clamped || place == nullptr || place->getLine() == 0 ||
      ProgramFileOf(*place->getScope()).empty() ||
      llvm::computeKnownBits(found.amount, instruction.getDataLayout())
          .getMaxValue()
          .ule(most))
    return std::nullopt;
  if (instruction.hasOneUse() && instruction.user_back()->isBitwiseLogicOp())
    found.combination = instruction.user_back();
  return found;
}

void Watch(const ClampedShift& clamped, llvm::GlobalVariable& flags,
           size_t index) {
  Instruction* const user = clamped.combination;
  Instruction* const result = user != nullptr ? user : clamped.result;
  llvm::IRBuilder<> builder(result->getNextNode());
  builder.SetCurrentDebugLocation(clamped.result->getDebugLoc());
  const auto opcode = [](const Instruction* instruction) {
    return llvm::cast<llvm::BinaryOperator>(instruction)->getOpcode();
  };
  Value* wrapped = builder.CreateBinOp(
      opcode(clamped.shift), clamped.shift->getOperand(0),
      builder.CreateAnd(clamped.amount,
                        result->getType()->getIntegerBitWidth() - 1));
  if (result == user) {
    wrapped = builder.CreateBinOp(
        opcode(user), wrapped,
        user->getOperand(user->getOperand(0) == clamped.result ? 1 : 0));
  }
  Value* const differs =
      builder.CreateFreeze(builder.CreateICmpNE(wrapped, result));
  builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
      differs, builder.GetInsertPoint(), /*Unreachable=*/false));
  builder.CreateStore(
      builder.getInt8(1),
      builder.CreateConstInBoundsGEP1_64(
          builder.getInt8Ty(),
          builder.CreateAddrSpaceCast(&flags, builder.getPtrTy()), index));
}

}  // namespace

std::vector<const llvm::DILocation*> WatchWideShifts(llvm::Module& module) {
  std::vector<ClampedShift> shifts;
  for (llvm::Function& function : module) {
    for (Instruction& instruction : llvm::instructions(function)) {
      if (const auto shift = AsClampedShift(instruction))
        shifts.push_back(*shift);
    }
  }
  std::vector<const llvm::DILocation*> places;
  if (shifts.empty()) return places;
  llvm::Type* const type = llvm::ArrayType::get(
      llvm::Type::getInt8Ty(module.getContext()), shifts.size());
  // The module owns it.
  auto* const flags = new llvm::GlobalVariable(
      module, type, /*isConstant=*/false, llvm::GlobalValue::ExternalLinkage,
      llvm::Constant::getNullValue(type), kWideShiftFlags, nullptr,
      llvm::GlobalValue::NotThreadLocal, kGlobalAddressSpace,
      /*isExternallyInitialized=*/true);
  for (const ClampedShift& shift : shifts) {
    Watch(shift, *flags, places.size());
    places.push_back(shift.result->getDebugLoc().get());
  }
  return places;
}

}  // namespace gpurtc
