#include "ir/device_math.h"

#include <algorithm>
#include <string>
#include <vector>

#include "ir/module_tools.h"
#include "ir/operations.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "support/embedded_files.h"

extern "C" const gpurtc::EmbeddedFile gpurtc_device_library[];

namespace gpurtc {
namespace {

// Intrinsics from __builtin_sinf and its like, which a backend would turn into
// calls to the host's maths library.
constexpr llvm::Intrinsic::ID kLibraryIntrinsics[] = {
    llvm::Intrinsic::acos,  llvm::Intrinsic::asin,  llvm::Intrinsic::atan,
    llvm::Intrinsic::atan2, llvm::Intrinsic::cos,   llvm::Intrinsic::cosh,
    llvm::Intrinsic::exp,   llvm::Intrinsic::exp10, llvm::Intrinsic::exp2,
    llvm::Intrinsic::ldexp, llvm::Intrinsic::log,   llvm::Intrinsic::log10,
    llvm::Intrinsic::log2,  llvm::Intrinsic::pow,   llvm::Intrinsic::sin,
    llvm::Intrinsic::sinh,  llvm::Intrinsic::tan,   llvm::Intrinsic::tanh};

constexpr llvm::StringLiteral kFunctionsWithFastForms[] = {
    "cosf", "exp10f",  "expf", "log10f", "log2f", "logf",
    "powf", "sincosf", "sinf", "tanf",   "tanhf"};

// The C name of the operation that `instruction` needs a library for, if any.
std::string LibraryNameOf(const llvm::Instruction& instruction) {
  const llvm::Type* type = instruction.getType();
  if (!type->isFloatTy() && !type->isDoubleTy()) return "";
  const std::string suffix = type->isFloatTy() ? "f" : "";
  if (instruction.getOpcode() == llvm::Instruction::FRem)
    return "fmod" + suffix;
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  if (call == nullptr ||
      !llvm::is_contained(kLibraryIntrinsics, call->getIntrinsicID()))
    return "";
  return llvm::Intrinsic::getBaseName(call->getIntrinsicID())
             .split('.')
             .second.str() +
         suffix;
}

void ReplaceWithCall(llvm::Instruction& instruction, const std::string& name) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const llvm::SmallVector<llvm::Value*> arguments(
      call != nullptr ? call->args() : std::as_const(instruction).operands());
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Value* argument : arguments)
    types.push_back(argument->getType());
  const llvm::FunctionCallee callee =
      instruction.getModule()->getOrInsertFunction(
          name, llvm::FunctionType::get(instruction.getType(), types, false));
  instruction.replaceAllUsesWith(
      llvm::IRBuilder<>(&instruction).CreateCall(callee, arguments));
  instruction.eraseFromParent();
}

void RelaxPrecision(llvm::Instruction& instruction, const FloatMode& mode) {
  if (!instruction.getType()->isFloatTy()) return;
  if (instruction.getOpcode() == llvm::Instruction::FDiv &&
      !mode.precise_division) {
    instruction.setHasAllowReciprocal(true);
    instruction.setHasApproxFunc(mode.fast_functions);
  }
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  if (call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::sqrt &&
      !mode.precise_sqrt) {
    instruction.setHasApproxFunc(true);
  }
}

void ApplyMode(llvm::Function& function, const FloatMode& mode) {
  if (mode.flush_denormals)
    function.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
  for (llvm::Instruction& instruction :
       llvm::make_early_inc_range(llvm::instructions(function))) {
    RelaxPrecision(instruction, mode);
    if (const std::string name = LibraryNameOf(instruction); !name.empty())
      ReplaceWithCall(instruction, name);
  }
}

void UseFastFunctions(llvm::Module& module) {
  for (const llvm::StringRef name : kFunctionsWithFastForms) {
    llvm::Function* plain = module.getFunction(name);
    if (plain == nullptr || !plain->isDeclaration()) continue;
    plain->replaceAllUsesWith(
        module.getOrInsertFunction("__" + name.str(), plain->getFunctionType())
            .getCallee());
  }
}

void FlushUse(llvm::Use& use, llvm::IRBuilder<>& builder) {
  llvm::Value* value = use.get();
  if (!value->getType()->isFloatTy()) return;
  llvm::Value* bits = builder.CreateBitCast(value, builder.getInt32Ty());
  llvm::Value* is_normal =
      builder.CreateIsNotNull(builder.CreateAnd(bits, 0x7f800000));
  use.set(builder.CreateBitCast(
      builder.CreateSelect(is_normal, bits,
                           builder.CreateAnd(bits, 0x80000000)),
      value->getType()));
}

// Flushes subnormals in a library call's arguments and result.
void FlushAround(llvm::CallInst& call) {
  llvm::IRBuilder<> builder(&call);
  for (llvm::Use& argument : call.args()) FlushUse(argument, builder);
  builder.SetInsertPoint(call.getNextNode());
  const llvm::SmallVector<llvm::Use*> results(
      llvm::make_pointer_range(call.uses()));
  for (llvm::Use* result : results) FlushUse(*result, builder);
}

bool MayBeInLibrary(const llvm::Function& function) {
  return function.isDeclaration() && !function.isIntrinsic() &&
         !OperationNamed(function.getName());
}

}  // namespace

absl::Status LinkDeviceMath(llvm::Module& module, const FloatMode& mode) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) ApplyMode(function, mode);
  }
  if (mode.fast_functions) UseFastFunctions(module);
  if (std::ranges::none_of(module, MayBeInLibrary)) return absl::OkStatus();

  return LinkNeeded(
      module, gpurtc_device_library->contents(), [&](llvm::Function& function) {
        for (llvm::CallInst* call : CallsOf(function)) {
          call->removeFnAttr(llvm::Attribute::Convergent);
          // The fmaf_ieee family is documented to ignore the mode.
          if (call->getFunction()->hasFnAttribute("denormal-fp-math-f32") &&
              !function.getName().contains("_ieee"))
            FlushAround(*call);
        }
        // Under its C name, LLVM would take it for the host's function.
        function.setName("__gpurtc_" + function.getName().str());
      });
}

}  // namespace gpurtc
