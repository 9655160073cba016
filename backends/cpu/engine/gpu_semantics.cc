#include "backends/cpu/engine/gpu_semantics.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace gpurtc::cpu {
namespace {

using llvm::Constant;
using llvm::Instruction;
using llvm::Value;

constexpr char kHardwareFlushFlag[] = "cpu.flushes_subnormals";

// Makes the users of `instruction` see `wrap(instruction)` instead.
void WrapResult(Instruction& instruction,
                absl::FunctionRef<Value*(llvm::IRBuilderBase&)> wrap) {
  const llvm::SmallVector<llvm::Use*> uses(
      llvm::make_pointer_range(instruction.uses()));
  llvm::IRBuilder<> builder(instruction.getNextNode());
  Value* wrapped = wrap(builder);
  for (llvm::Use* use : uses) use->set(wrapped);
}

// Dividing by zero gives all ones, and the one overflowing division wraps.
void DefineDivision(Instruction& division) {
  Value* divisor = division.getOperand(1);
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(divisor);
  if (known != nullptr && !known->isZero() && !known->isMinusOne()) return;

  llvm::IRBuilder<> builder(&division);
  llvm::Type* type = division.getType();
  Constant* all_ones = Constant::getAllOnesValue(type);
  Value* by_zero = builder.CreateIsNull(divisor);
  Value* traps = by_zero;
  if (division.getOpcode() == Instruction::SDiv ||
      division.getOpcode() == Instruction::SRem) {
    Constant* lowest = llvm::ConstantInt::get(
        type, llvm::APInt::getSignedMinValue(type->getScalarSizeInBits()));
    Value* is_lowest = builder.CreateICmpEQ(division.getOperand(0), lowest);
    traps = builder.CreateOr(
        traps,
        builder.CreateAnd(is_lowest, builder.CreateICmpEQ(divisor, all_ones)));
  }
  division.setOperand(
      1, builder.CreateSelect(traps, llvm::ConstantInt::get(type, 1), divisor));
  WrapResult(division, [&](llvm::IRBuilderBase& after) {
    return after.CreateSelect(by_zero, all_ones, &division);
  });
}

void CheckAlignment(Instruction& access) {
  const uint64_t size =
      access.getDataLayout().getTypeStoreSize(AccessedType(access));
  if (size == 1 || !llvm::isPowerOf2_64(size)) return;
  // A member of a packed struct is reached byte by byte.
  if (!access.isAtomic() && llvm::getLoadStoreAlignment(&access) < size) return;

  llvm::IRBuilder<> builder(&access);
  Value* address =
      builder.CreatePtrToInt(AccessedAddress(access), builder.getInt64Ty());
  Value* misaligned =
      builder.CreateIsNotNull(builder.CreateAnd(address, size - 1));
  builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
      misaligned, access.getIterator(), /*Unreachable=*/true,
      llvm::MDBuilder(access.getContext()).createUnlikelyBranchWeights()));
  CallSymbol(builder, kMisalignedSymbol, builder.getVoidTy())
      ->setDoesNotReturn();
}

bool IsSingle(const Value& value) {
  return value.getType()->getScalarType()->isFloatTy();
}

// Whether it computes a float, as opposed to moving one or changing only its
// sign.
bool IsFloatArithmetic(const Value& value) {
  if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&value)) {
    const llvm::Intrinsic::ID id = call->getIntrinsicID();
    return id != llvm::Intrinsic::fabs && id != llvm::Intrinsic::copysign &&
           id != llvm::Intrinsic::is_fpclass &&
           id != llvm::Intrinsic::arithmetic_fence;
  }
  return llvm::isa<llvm::BinaryOperator, llvm::FCmpInst, llvm::FPExtInst,
                   llvm::FPTruncInst>(value);
}

// The product inside a fused multiply-add is never rounded, nor flushed.
bool WillBeFused(const Instruction& product) {
  if (product.getOpcode() != Instruction::FMul || !product.hasAllowContract() ||
      !product.hasOneUse())
    return false;
  const Instruction& user = *product.user_back();
  return (user.getOpcode() == Instruction::FAdd ||
          user.getOpcode() == Instruction::FSub) &&
         user.hasAllowContract();
}

Value* Flush(llvm::IRBuilderBase& builder, Value* value) {
  Value* bits = builder.CreateBitCast(
      value, value->getType()->getWithNewType(builder.getInt32Ty()));
  Value* subnormal = builder.CreateIsNull(builder.CreateAnd(bits, 0x7f800000));
  return builder.CreateBitCast(
      builder.CreateSelect(subnormal, builder.CreateAnd(bits, 0x80000000),
                           bits),
      value->getType());
}

void FlushSubnormals(llvm::Function& function) {
  std::vector<Instruction*> arithmetic = InstructionsOf(function);
  std::erase_if(arithmetic, [](const Instruction* instruction) {
    return !IsFloatArithmetic(*instruction);
  });
  for (Instruction* instruction : arithmetic) {
    llvm::IRBuilder<> builder(instruction);
    for (llvm::Use& operand : instruction->operands()) {
      if (IsSingle(*operand) && !IsFloatArithmetic(*operand))
        operand = Flush(builder, operand);
    }
  }
  for (Instruction* instruction : arithmetic) {
    if (!IsSingle(*instruction) || WillBeFused(*instruction)) continue;
    WrapResult(*instruction, [&](llvm::IRBuilderBase& after) {
      return Flush(after, instruction);
    });
  }
}

bool FlushesSingles(const llvm::Function& function) {
  return function.getDenormalMode(llvm::APFloat::IEEEsingle()).outputsAreZero();
}

// A call through a pointer could reach anything.
bool MayComputeDoubles(const Instruction* instruction) {
  const auto is_double = [](const Value* value) {
    return value->getType()->getScalarType()->isDoubleTy();
  };
  const auto* call = llvm::dyn_cast<llvm::CallInst>(instruction);
  return is_double(instruction) ||
         llvm::any_of(instruction->operands(), is_double) ||
         (call != nullptr && call->isIndirectCall());
}

void ApplyTo(llvm::Function& function, bool checks_alignment) {
  if (FlushesSingles(function) && !FlushesInHardware(*function.getParent())) {
    FlushSubnormals(function);
    function.removeFnAttr("denormal-fp-math-f32");
  }
  for (Instruction* instruction : InstructionsOf(function)) {
    if (instruction->isIntDivRem()) {
      DefineDivision(*instruction);
    } else if (checks_alignment && IsVolatileOrAtomicAccess(*instruction)) {
      CheckAlignment(*instruction);
    }
  }
}

}  // namespace

void ApplyGpuSemantics(llvm::Module& module, bool checks_alignment) {
  for (llvm::Function& function : module) ApplyTo(function, checks_alignment);
}

void PreferFlushingInHardware(llvm::Function& kernel) {
  llvm::Module& module = *kernel.getParent();
  if (module.getTargetTriple().getArch() != llvm::Triple::x86_64 ||
      !FlushesSingles(kernel))
    return;
  for (llvm::Function& function : module) {
    if (llvm::any_of(InstructionsOf(function), MayComputeDoubles)) return;
  }
  module.addModuleFlag(llvm::Module::Error, kHardwareFlushFlag, 1);
}

bool FlushesInHardware(const llvm::Module& module) {
  return module.getModuleFlag(kHardwareFlushFlag) != nullptr;
}

}  // namespace gpurtc::cpu
