#include "ir/nvvm_lowering.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_format.h"
#include "ir/module_tools.h"
#include "ir/operations.h"
#include "ir/source_lines.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "support/embedded_files.h"

extern "C" const gpurtc::EmbeddedFile gpurtc_nvvm_operations[];

namespace gpurtc {
namespace {

// Clang puts every const array in constant memory, which holds only 64 KiB.
void MoveTablesToGlobalMemory(llvm::Module& module, const Image& image) {
  for (llvm::GlobalVariable& table :
       llvm::make_early_inc_range(module.globals())) {
    const bool is_declared_constant =
        std::ranges::any_of(image.variables, [&](const VariableInfo& variable) {
          return variable.is_constant && variable.name == table.getName();
        });
    table.removeDeadConstantUsers();
    if (table.getAddressSpace() != kConstantAddressSpace ||
        is_declared_constant || table.isDeclaration() ||
        !llvm::all_of(table.users(),
                      llvm::IsaPred<llvm::AddrSpaceCastOperator>)) {
      continue;
    }
    auto* moved = new llvm::GlobalVariable(
        module, table.getValueType(), table.isConstant(), table.getLinkage(),
        table.getInitializer(), "", &table, llvm::GlobalValue::NotThreadLocal,
        kGlobalAddressSpace);
    moved->copyAttributesFrom(&table);
    moved->takeName(&table);
    for (llvm::User* cast : llvm::to_vector(table.users())) {
      cast->replaceAllUsesWith(
          llvm::ConstantExpr::getAddrSpaceCast(moved, cast->getType()));
    }
    table.replaceAllUsesWith(llvm::PoisonValue::get(table.getType()));
    table.eraseFromParent();
  }
}

// NVPTX has flags for exact and for rough division, but none for div.full.
void SelectFullRangeDivision(llvm::Function& function) {
  const bool flushes = function.hasFnAttribute("denormal-fp-math-f32");
  for (llvm::Instruction& division :
       llvm::make_early_inc_range(llvm::instructions(function))) {
    if (division.getOpcode() != llvm::Instruction::FDiv ||
        !division.getType()->isFloatTy() || !division.hasAllowReciprocal() ||
        division.hasApproxFunc())
      continue;
    const llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID(
        flushes ? "llvm.nvvm.div.full.ftz" : "llvm.nvvm.div.full");
    division.replaceAllUsesWith(llvm::IRBuilder<>(&division).CreateIntrinsic(
        division.getType(), id,
        {division.getOperand(0), division.getOperand(1)}));
    division.eraseFromParent();
  }
}

// The operation that stands for a conversion to or from 128 bits, if it is one.
std::string WideConversionFor(const llvm::Instruction& conversion) {
  if (llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst>(conversion) &&
      conversion.getOperand(0)->getType()->isIntegerTy(128) &&
      (conversion.getType()->isFloatTy() ||
       conversion.getType()->isDoubleTy())) {
    return absl::StrFormat("gpurtc.%c128_to_f%d",
                           llvm::isa<llvm::SIToFPInst>(conversion) ? 's' : 'u',
                           conversion.getType()->getScalarSizeInBits());
  }
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&conversion);
  if (call == nullptr || !call->getType()->isIntegerTy(128)) return "";
  if (call->getIntrinsicID() == llvm::Intrinsic::fptosi_sat)
    return "gpurtc.f64_to_s128";
  return call->getIntrinsicID() == llvm::Intrinsic::fptoui_sat
             ? "gpurtc.f64_to_u128"
             : "";
}

void CallWideConversions(llvm::Function& function) {
  for (llvm::Instruction& conversion :
       llvm::make_early_inc_range(llvm::instructions(function))) {
    const std::string name = WideConversionFor(conversion);
    if (name.empty()) continue;
    llvm::IRBuilder<> builder(&conversion);
    llvm::Value* value = conversion.getOperand(0);
    if (value->getType()->isFloatingPointTy())
      value = builder.CreateFPExt(value, builder.getDoubleTy());
    conversion.replaceAllUsesWith(
        builder.CreateCall(function.getParent()->getOrInsertFunction(
                               name, conversion.getType(), value->getType()),
                           value));
    conversion.eraseFromParent();
  }
}

// NVPTX has atomics on 16 bytes only from sm_90, but every GPU moves them at
// once.
void MakeWideAccessesPlain(llvm::Function& function) {
  for (llvm::Instruction& access : llvm::instructions(function)) {
    if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access) ||
        !access.isVolatile() ||
        !llvm::getLoadStoreType(&access)->isIntegerTy(128))
      continue;
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&access)) {
      load->setAtomic(llvm::AtomicOrdering::NotAtomic);
    } else {
      llvm::cast<llvm::StoreInst>(access).setAtomic(
          llvm::AtomicOrdering::NotAtomic);
    }
  }
}

// The hardware faults if a barrier that counts votes meets a plain arrival.
void StopCountingAtPlainBarriers(llvm::Module& module) {
  llvm::Function* counting =
      module.getFunction(NameOf(Operation::kNamedBarrier));
  if (counting == nullptr) return;
  for (llvm::CallInst* call : CallsOf(*counting)) {
    const auto* vote = llvm::dyn_cast<llvm::Constant>(call->getArgOperand(2));
    if (vote != nullptr && vote->isNullValue() && call->use_empty())
      call->setCalledFunction(module.getOrInsertFunction(
          "gpurtc.native.barrier.named", counting->getFunctionType(),
          counting->getAttributes()));
  }
}

void AnnotateManagedVariables(llvm::Module& module) {
  llvm::LLVMContext& context = module.getContext();
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!variable.hasAttribute(kManagedAttribute)) continue;
    module.getOrInsertNamedMetadata("nvvm.annotations")
        ->addOperand(llvm::MDNode::get(
            context, {llvm::ConstantAsMetadata::get(&variable),
                      llvm::MDString::get(context, "managed"),
                      llvm::ConstantAsMetadata::get(
                          llvm::IRBuilder<>(context).getInt32(1))}));
  }
}

}  // namespace

absl::Status LowerToNvvm(llvm::Module& module, const Image& image) {
  DropNotes(module);
  KeepLineDirectives(module);
  MoveTablesToGlobalMemory(module, image);
  AnnotateManagedVariables(module);
  StopCountingAtPlainBarriers(module);
  for (llvm::Function& function : module) {
    SelectFullRangeDivision(function);
    CallWideConversions(function);
    MakeWideAccessesPlain(function);
  }
  return LinkNeeded(module, gpurtc_nvvm_operations->contents(),
                    [](llvm::Function& operation) {
                      operation.removeFnAttr("target-cpu");
                      operation.removeFnAttr("target-features");
                    });
}

}  // namespace gpurtc
