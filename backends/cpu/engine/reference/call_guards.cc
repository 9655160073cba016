#include "backends/cpu/engine/reference/call_guards.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/reference/calls.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::Value;

constexpr uint64_t kSignature = 0x6e75'665f'7570'6721;

void GuardCall(llvm::CallInst& call) {
  llvm::IRBuilder<> builder(&call);
  Value* before = builder.CreatePtrAdd(call.getCalledOperand(),
                                       builder.getInt64(-sizeof kSignature));
  Value* is_foreign = builder.CreateICmpNE(
      builder.CreateAlignedLoad(builder.getInt64Ty(), before, llvm::Align(1)),
      builder.getInt64(kSignature));
  builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
      is_foreign, call.getIterator(), /*Unreachable=*/true));
  CallSymbol(builder, kForeignCallSymbol, builder.getVoidTy());
}

void Charge(llvm::IRBuilderBase& builder, Value* bytes) {
  CallSymbol(builder, kChargeStackSymbol, builder.getVoidTy(), {bytes});
}

}  // namespace

void GuardIndirectCalls(llvm::Module& module) {
  llvm::IRBuilder<> builder(module.getContext());
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    if (function.getName() != kEntrySymbol && !function.hasLocalLinkage())
      function.setPrefixData(builder.getInt64(kSignature));
    for (Instruction* instruction : InstructionsOf(function)) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(instruction);
      if (call != nullptr && call->isIndirectCall()) GuardCall(*call);
    }
  }
}

void ChargeForFrame(llvm::Function& function) {
  const llvm::DataLayout& layout = function.getDataLayout();
  const std::vector<Instruction*> instructions = InstructionsOf(function);
  uint64_t frame = kReturnAddressSize;
  for (Instruction* instruction : instructions) {
    auto* local = llvm::dyn_cast<llvm::AllocaInst>(instruction);
    if (local == nullptr) continue;
    const uint64_t element = layout.getTypeAllocSize(local->getAllocatedType());
    if (local->isStaticAlloca()) {
      frame +=
          element *
          llvm::cast<llvm::ConstantInt>(local->getArraySize())->getZExtValue();
      continue;
    }
    // A dynamic alloca must fit under the limit. Its release is not tracked.
    llvm::IRBuilder<> builder(local);
    Value* size = builder.CreateMul(
        builder.CreateZExtOrTrunc(local->getArraySize(), builder.getInt64Ty()),
        builder.getInt64(element));
    Charge(builder, size);
    Charge(builder, builder.CreateNeg(size));
  }
  // Only a function that calls can be on the stack twice.
  if (function.getName() == kEntrySymbol ||
      llvm::none_of(instructions, [](const Instruction* instruction) {
        return CallsProgramCode(*instruction);
      }))
    return;
  llvm::IRBuilder<> builder(
      &*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Charge(builder, builder.getInt64(frame));
  for (Instruction* instruction : instructions) {
    if (!llvm::isa<llvm::ReturnInst>(instruction)) continue;
    builder.SetInsertPoint(instruction);
    Charge(builder, builder.getInt64(-frame));
  }
}

}  // namespace gpurtc::cpu
