#include "ir/ptx/reconcile_calls.h"

#include <vector>

#include "ir/module_tools.h"
#include "ir/operations.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"
#include "support/error.h"

namespace gpurtc::ptx {
namespace {

// Stores `value` where it can be read back as `type`.
llvm::Value* Spill(llvm::IRBuilder<>& builder, llvm::Value* value,
                   llvm::Type* type) {
  constexpr uint64_t kAlignment = 16;
  llvm::BasicBlock& entry =
      builder.GetInsertBlock()->getParent()->getEntryBlock();
  const llvm::DataLayout& layout = entry.getDataLayout();
  const uint64_t size = std::max<uint64_t>(
      layout.getTypeAllocSize(value->getType()), layout.getTypeAllocSize(type));
  llvm::AllocaInst* slot =
      llvm::IRBuilder<>(&entry, entry.begin())
          .CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), size));
  slot->setAlignment(
      std::max(llvm::Align(kAlignment), layout.getABITypeAlign(type)));
  builder.CreateStore(value, slot);
  return slot;
}

// PTX widens a small integer to 32 bits, with its sign if `is_signed`.
llvm::Value* Convert(llvm::IRBuilder<>& builder, llvm::Value* value,
                     llvm::Type* type, bool is_signed) {
  if (value->getType()->isIntegerTy() && type->isIntegerTy())
    return builder.CreateIntCast(value, type, is_signed);
  if (value->getType() == type) return value;
  if (llvm::CastInst::isBitOrNoopPointerCastable(
          value->getType(), type, builder.GetInsertBlock()->getDataLayout()))
    return builder.CreateBitOrPointerCast(value, type);
  return builder.CreateLoad(type, Spill(builder, value, type));
}

llvm::Value* ConvertArgument(llvm::IRBuilder<>& builder,
                             const llvm::CallInst& call,
                             const llvm::Argument& parameter) {
  const unsigned index = parameter.getArgNo();
  llvm::Value* argument = call.getArgOperand(index);
  // CallInst's own queries also look at the callee.
  const bool is_copy =
      call.getAttributes().hasParamAttr(index, llvm::Attribute::ByVal);
  if (is_copy && !parameter.hasByValAttr())
    return builder.CreateAlignedLoad(parameter.getType(), argument,
                                     call.getParamAlign(index).valueOrOne());
  if (!is_copy && parameter.hasByValAttr())
    return Spill(builder, argument, parameter.getParamByValType());
  return Convert(builder, argument, parameter.getType(),
                 call.paramHasAttr(index, llvm::Attribute::SExt));
}

absl::Status Reconcile(llvm::CallInst& call, llvm::Function& callee) {
  const bool wants_result = !call.use_empty();
  if (call.arg_size() < callee.arg_size() ||
      (wants_result && callee.getReturnType()->isVoidTy()))
    return MakeError(ErrorKind::kLink,
                     "A call of '%s' does not match its definition.",
                     callee.getName().str());
  llvm::IRBuilder<> builder(&call);
  llvm::SmallVector<llvm::Value*> arguments;
  for (const llvm::Argument& parameter : callee.args())
    arguments.push_back(ConvertArgument(builder, call, parameter));
  llvm::CallInst* exact = builder.CreateCall(&callee, arguments);
  exact->setAttributes(
      callee.getAttributes().removeFnAttributes(callee.getContext()));
  if (wants_result)
    call.replaceAllUsesWith(
        Convert(builder, exact, call.getType(),
                callee.hasRetAttribute(llvm::Attribute::SExt)));
  call.eraseFromParent();
  return absl::OkStatus();
}

// Whether `call` may reach `callee`, and would pass it other types than it has.
bool MayCrossLanguages(const llvm::CallInst& call,
                       const llvm::Function& callee) {
  return call.getAttributes().hasFnAttr(kPtxSignature) !=
             callee.hasFnAttribute(kPtxSignature) &&
         call.getFunctionType() != callee.getFunctionType() &&
         call.arg_size() == callee.arg_size() &&
         call.getType()->isVoidTy() == callee.getReturnType()->isVoidTy();
}

absl::Status ReconcileIndirectCalls(llvm::Module& module) {
  std::vector<llvm::Function*> addressed;
  std::vector<llvm::CallInst*> calls;
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    if (!IsKernel(function) && function.hasAddressTaken())
      addressed.push_back(&function);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call != nullptr && call->isIndirectCall()) calls.push_back(call);
    }
  }
  for (llvm::CallInst* call : calls) {
    for (llvm::Function* callee : addressed) {
      if (!MayCrossLanguages(*call, *callee)) continue;
      llvm::CallBase& if_equal = llvm::versionCallSite(*call, callee, nullptr);
      RETURN_IF_ERROR(Reconcile(llvm::cast<llvm::CallInst>(if_equal), *callee));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReconcileCalls(llvm::Module& module) {
  for (llvm::Function& callee : module) {
    for (llvm::CallInst* call : CallsOf(callee)) {
      if (call->getFunctionType() != callee.getFunctionType())
        RETURN_IF_ERROR(Reconcile(*call, callee));
    }
  }
  return ReconcileIndirectCalls(module);
}

}  // namespace gpurtc::ptx
