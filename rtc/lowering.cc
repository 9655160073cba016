#include "rtc/lowering.h"

#include <climits>
#include <string>
#include <vector>

#include "ir/device_math.h"
#include "ir/device_runtime.h"
#include "ir/gcn/inline_assembly.h"
#include "ir/module_tools.h"
#include "ir/operations.h"
#include "ir/optimize.h"
#include "ir/ptx/inline_assembly.h"
#include "ir/shared_addresses.h"
#include "ir/short_pointers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "rtc/build_record.h"
#include "rtc/early_calls.h"
#include "rtc/feature_tests.h"
#include "support/error.h"

namespace gpurtc {
namespace {

// A variable of the prelude, and the operation that reads each of its words.
struct BuiltinVariable {
  const char* name;
  Operation first;
  unsigned words;

  Operation Word(uint64_t index) const {
    return static_cast<Operation>(static_cast<unsigned>(first) + index);
  }
};

constexpr BuiltinVariable kBuiltinVariables[] = {
    {"gpurtc.thread_id", Operation::kThreadIdX, 3},
    {"gpurtc.block_id", Operation::kBlockIdX, 3},
    {"gpurtc.block_dim", Operation::kBlockDimX, 3},
    {"gpurtc.grid_dim", Operation::kGridDimX, 3},
    {"gpurtc.warp_size.variable", Operation::kWarpSize, 1},
};

llvm::FunctionCallee Declare(llvm::IRBuilder<>& builder, Operation operation,
                             llvm::Type* result) {
  return builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      NameOf(operation), result);
}

llvm::Value* ReadWord(llvm::IRBuilder<>& builder, Operation operation) {
  llvm::FunctionCallee callee =
      Declare(builder, operation, builder.getInt32Ty());
  auto* function = llvm::cast<llvm::Function>(callee.getCallee());
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
  return builder.CreateCall(callee);
}

// Replaces the loads of single words through `address`, which are nearly all
// uses.
void ReplaceLoads(llvm::Constant& address, const BuiltinVariable& builtin,
                  const llvm::DataLayout& layout) {
  llvm::APInt offset(64, 0);
  address.stripAndAccumulateConstantOffsets(layout, offset,
                                            /*AllowNonInbounds=*/true);
  const bool is_word = offset.urem(4) == 0 && offset.ult(4ull * builtin.words);
  for (llvm::User* user : llvm::to_vector(address.users())) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(user);
    if (load != nullptr && is_word && load->getType()->isIntegerTy(32)) {
      llvm::IRBuilder<> builder(load);
      load->replaceAllUsesWith(
          ReadWord(builder, builtin.Word(offset.getZExtValue() / 4)));
      load->eraseFromParent();
    } else if (llvm::isa<llvm::ConstantExpr>(user) &&
               user->getType()->isPointerTy()) {
      ReplaceLoads(*llvm::cast<llvm::Constant>(user), builtin, layout);
    }
  }
}

// A function that needs the variable's address gets a copy on its stack.
void ReplaceAddresses(llvm::GlobalVariable& variable,
                      const BuiltinVariable& builtin) {
  variable.removeDeadConstantUsers();
  llvm::convertUsersOfConstantsToInstructions({&variable});
  for (llvm::User* user : llvm::to_vector(variable.users())) {
    auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(user);
    if (cast == nullptr) continue;
    llvm::BasicBlock& entry = cast->getFunction()->getEntryBlock();
    llvm::IRBuilder<> builder(&entry, entry.begin());
    llvm::Value* copy = builder.CreateAlloca(
        llvm::ArrayType::get(builder.getInt32Ty(), builtin.words));
    builder.SetInsertPointPastAllocas(cast->getFunction());
    for (unsigned i = 0; i < builtin.words; ++i) {
      builder.CreateStore(
          ReadWord(builder, builtin.Word(i)),
          builder.CreateConstInBoundsGEP1_32(builder.getInt32Ty(), copy, i));
    }
    cast->replaceAllUsesWith(copy);
    cast->eraseFromParent();
  }
}

void LowerBuiltinVariables(llvm::Module& module) {
  for (const BuiltinVariable& builtin : kBuiltinVariables) {
    if (llvm::GlobalVariable* variable = module.getNamedGlobal(builtin.name)) {
      ReplaceLoads(*variable, builtin, module.getDataLayout());
      ReplaceAddresses(*variable, builtin);
    }
  }
}

// For what is built into Clang, so that the prelude cannot define it.
void LowerClangBuiltins(llvm::Module& module) {
  constexpr std::pair<const char*, Operation> kIntrinsics[] = {
      {"llvm.nvvm.barrier.cta.sync.aligned.all", Operation::kBarrier},
      {"llvm.trap", Operation::kTrap},
      {"llvm.debugtrap", Operation::kTrap}};
  for (const auto& [name, operation] : kIntrinsics) {
    llvm::Function* intrinsic = module.getFunction(name);
    if (intrinsic == nullptr) continue;
    for (llvm::CallInst* call : CallsOf(*intrinsic)) {
      // A barrier other than number 0 is not __syncthreads.
      const auto* number =
          call->arg_empty()
              ? nullptr
              : llvm::dyn_cast<llvm::Constant>(call->getArgOperand(0));
      if (!call->arg_empty() && (number == nullptr || !number->isNullValue()))
        continue;
      llvm::IRBuilder<> builder(call);
      llvm::FunctionCallee callee =
          Declare(builder, operation, builder.getVoidTy());
      llvm::cast<llvm::Function>(callee.getCallee())->setConvergent();
      builder.CreateCall(callee);
      call->eraseFromParent();
    }
  }
  llvm::Function* print = module.getFunction("vprintf");
  if (print != nullptr && print->isDeclaration())
    print->setName(NameOf(Operation::kPrintf));
}

// A declaration of another type stays, and is reported as undefined.
void LowerDeviceRuntime(llvm::Module& module) {
  llvm::Function* declared = module.getFunction(kSetConditional);
  if (declared == nullptr || !declared->isDeclaration()) return;
  llvm::Function* defined = DefineSetConditional(module);
  if (declared->getFunctionType() == defined->getFunctionType())
    declared->replaceAllUsesWith(defined);
}

// For a function that has a meaning only in a kernel. Inlines its callers up to
// the kernel, and there has `lower` replace each call. What recursion or a
// pointer leaves is reported as undefined.
void LowerInKernels(llvm::Function* callee, void (*lower)(llvm::CallInst&)) {
  constexpr int kMostNesting = 16;
  for (int depth = 0; callee != nullptr && depth < kMostNesting; ++depth) {
    llvm::SmallSetVector<llvm::Function*, 4> callers;
    for (llvm::CallInst* call : CallsOf(*callee)) {
      if (IsKernel(*call->getFunction())) {
        lower(*call);
        call->eraseFromParent();
      } else {
        callers.insert(call->getFunction());
      }
    }
    for (llvm::Function* caller : callers) {
      for (llvm::CallInst* call : CallsOf(*caller)) {
        llvm::InlineFunctionInfo info;
        if (call->getFunction() != caller) llvm::InlineFunction(*call, info);
      }
    }
  }
}

void LowerExit(llvm::CallInst& call) {
  llvm::BasicBlock* block = call.getParent();
  block->splitBasicBlock(&call);
  llvm::ReplaceInstWithInst(block->getTerminator(),
                            llvm::ReturnInst::Create(call.getContext()));
}

// The address and type of a parameter's storage. Clang copies a scalar to the
// stack.
std::pair<llvm::Value*, llvm::Type*> StorageOf(llvm::Argument& parameter) {
  if (parameter.hasByValAttr())
    return {&parameter, parameter.getParamByValType()};
  for (llvm::User* user : parameter.users()) {
    if (auto* copy = llvm::dyn_cast<llvm::StoreInst>(user))
      return {copy->getPointerOperand(), parameter.getType()};
  }
  return {};
}

// Tests whether an address lies in a __grid_constant__ parameter.
void LowerIsGridConstant(llvm::CallInst& call) {
  llvm::IRBuilder<> builder(&call);
  llvm::Value* is_inside = builder.getFalse();
  for (llvm::Argument& parameter : call.getFunction()->args()) {
    const auto [start, type] = StorageOf(parameter);
    if (start == nullptr || !parameter.hasAttribute("nvvm.grid_constant"))
      continue;
    llvm::Value* offset = builder.CreatePtrDiff(builder.getInt8Ty(),
                                                call.getArgOperand(0), start);
    const uint64_t size = call.getDataLayout().getTypeAllocSize(type);
    is_inside = builder.CreateOr(
        is_inside, builder.CreateICmpULT(offset, builder.getInt64(size)));
  }
  call.replaceAllUsesWith(builder.CreateZExt(is_inside, call.getType()));
}

// The "C" constraint, which the front end respells "X", pastes a constant
// string into the assembly. The operand stays, unused.
void PasteTextOperands(llvm::CallInst& call) {
  const auto& assembly = llvm::cast<llvm::InlineAsm>(*call.getCalledOperand());
  std::string text = assembly.getAsmString().str();
  llvm::SmallVector<llvm::StringRef> codes(
      llvm::split(assembly.getConstraintString(), ','));
  unsigned argument = 0;
  for (const auto& [index, constraint] :
       llvm::enumerate(assembly.ParseConstraints())) {
    if (!constraint.hasArg()) continue;
    const llvm::Value* operand = call.getArgOperand(argument++);
    const auto* variable =
        llvm::dyn_cast<llvm::GlobalVariable>(operand->stripPointerCasts());
    if (codes[index] != "X" || variable == nullptr ||
        !variable->hasInitializer())
      continue;
    const auto* characters =
        llvm::dyn_cast<llvm::ConstantDataArray>(variable->getInitializer());
    if (characters != nullptr ? !characters->isCString()
                              : !variable->getInitializer()->isNullValue())
      continue;
    const llvm::StringRef pasted =
        characters != nullptr ? characters->getAsCString() : "";
    const std::string name = "$" + std::to_string(index);
    for (size_t at = text.find(name); at != std::string::npos;
         at = text.find(name, at)) {
      const bool is_whole = !llvm::isDigit(text[at + name.size()]);
      if (is_whole) text.replace(at, name.size(), pasted);
      at += is_whole ? pasted.size() : name.size();
    }
    codes[index] = "l";
  }
  call.setCalledOperand(llvm::InlineAsm::get(assembly.getFunctionType(), text,
                                             llvm::join(codes, ","),
                                             assembly.hasSideEffects()));
}

// NVIDIA converts to at least 32 bits and then truncates. NaN gives 0 from
// float to 32 bits, as in LLVM, and otherwise the top bit alone.
void LowerConversion(llvm::IntrinsicInst& conversion) {
  llvm::Value* value = conversion.getArgOperand(0);
  llvm::Type* type = conversion.getType();
  const unsigned bits = type->getScalarSizeInBits();
  const bool nan_is_top_bit =
      bits == 64 ||
      (bits <= 32 && value->getType()->getScalarType()->isDoubleTy());
  if (bits >= 32 && !nan_is_top_bit) return;
  llvm::IRBuilder<> builder(&conversion);
  llvm::Type* wide = type->getWithNewBitWidth(std::max(bits, 32u));
  llvm::Value* result =
      builder.CreateIntrinsic(wide, conversion.getIntrinsicID(), {value});
  if (nan_is_top_bit) {
    llvm::Value* top_bit = llvm::ConstantInt::get(
        wide, llvm::APInt::getSignMask(wide->getScalarSizeInBits()));
    result = builder.CreateSelect(builder.CreateFCmpUNO(value, value), top_bit,
                                  result);
  }
  conversion.replaceAllUsesWith(builder.CreateTrunc(result, type));
  conversion.eraseFromParent();
}

// LLVM leaves a shift by the width or more undefined; no GPU does.
void DefineShift(llvm::Instruction& shift, bool clamps) {
  llvm::Type* type = shift.getType();
  const unsigned bits = type->getScalarSizeInBits();
  llvm::Value* amount = shift.getOperand(1);
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(amount);
  if ((known != nullptr && known->getValue().ult(bits)) ||
      !llvm::isPowerOf2_32(bits))
    return;
  llvm::IRBuilder<> builder(&shift);
  llvm::Value* most = llvm::ConstantInt::get(type, bits - 1);
  llvm::MDNode* const mark = llvm::MDNode::get(shift.getContext(), {});
  if (!clamps) {
    shift.setOperand(1, builder.CreateAnd(amount, most));
  } else if (shift.getOpcode() == llvm::Instruction::AShr) {
    shift.setOperand(
        1, builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, amount, most));
    shift.setMetadata(kClampedShiftMark, mark);
  } else {
    llvm::Value* in_range = builder.CreateICmpULE(amount, most);
    llvm::Instruction* const result = builder.Insert(
        llvm::SelectInst::Create(in_range, builder.Insert(shift.clone()),
                                 llvm::Constant::getNullValue(type)));
    result->setMetadata(kClampedShiftMark, mark);
    shift.replaceAllUsesWith(result);
    shift.eraseFromParent();
  }
}

void LowerFunction(const CompileJob& job, llvm::Function& function) {
  function.removeFnAttr("target-cpu");
  function.removeFnAttr("target-features");
  if (job.settings.restrict_parameters && IsKernel(function)) {
    for (llvm::Argument& parameter : function.args()) {
      if (parameter.getType()->isPointerTy())
        parameter.addAttr(llvm::Attribute::NoAlias);
    }
  }
  for (llvm::Instruction& instruction :
       llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (instruction.isShift()) {
      DefineShift(instruction, job.dialect.language.clamps_shifts);
    } else if (call != nullptr &&
               (call->getIntrinsicID() == llvm::Intrinsic::fptosi_sat ||
                call->getIntrinsicID() == llvm::Intrinsic::fptoui_sat)) {
      LowerConversion(*call);
    } else if (auto* plain = llvm::dyn_cast<llvm::CallInst>(&instruction);
               plain != nullptr && plain->isInlineAsm()) {
      PasteTextOperands(*plain);
    }
  }
}

// The prelude spells __managed__ and __maxnreg__ as annotations. No other one
// has a meaning.
void LowerAnnotations(llvm::Module& module) {
  llvm::GlobalVariable* list = module.getNamedGlobal("llvm.global.annotations");
  if (list == nullptr) return;
  const auto contents = [](llvm::Value* address) {
    return llvm::cast<llvm::GlobalVariable>(address->stripPointerCasts())
        ->getInitializer();
  };
  for (llvm::Value* each : list->getInitializer()->operand_values()) {
    const auto& entry = *llvm::cast<llvm::ConstantStruct>(each);
    llvm::Value* subject = entry.getOperand(0)->stripPointerCasts();
    llvm::StringRef name;
    if (!llvm::getConstantStringInfo(entry.getOperand(1), name)) continue;
    if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(subject);
        variable != nullptr && name == kManagedAttribute)
      variable->addAttribute(kManagedAttribute);
    auto* kernel = llvm::dyn_cast<llvm::Function>(subject);
    if (kernel == nullptr || entry.getOperand(4)->isNullValue() ||
        name != "gpurtc.maxnreg")
      continue;
    const auto* count = llvm::dyn_cast<llvm::ConstantInt>(
        contents(entry.getOperand(4))->getAggregateElement(0u));
    if (count != nullptr && count->getValue().isStrictlyPositive())
      kernel->addFnAttr("nvvm.maxnreg",
                        llvm::utostr(count->getLimitedValue(INT_MAX)));
  }
  list->eraseFromParent();
}

// Leaves visible only what the host, or with `relocatable` another image, may
// use.
void HideDefinitions(llvm::Module& module, bool relocatable) {
  for (const char* name : {"llvm.used", "llvm.compiler.used"}) {
    if (llvm::GlobalVariable* list = module.getNamedGlobal(name))
      list->eraseFromParent();
  }
  for (llvm::GlobalObject& object : module.global_objects()) {
    object.setComdat(nullptr);
    const bool is_private =
        llvm::isa<llvm::Function>(object)
            ? !IsKernel(object)
            : object.getAddressSpace() == kSharedAddressSpace ||
                  object.isDiscardableIfUnused();
    if (!relocatable && !object.isDeclaration() && !object.hasLocalLinkage() &&
        is_private)
      object.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  module.getComdatSymbolTable().clear();
}

absl::Status LowerAssembly(const CompileJob& job, llvm::Module& module,
                           std::string& assembler_error) {
  const Target& target = job.target;
  // Link-time code may be linked for a later architecture.
  ptx::RequirementChecker requirements(
      target.Name(), job.settings.link_time_ir ? std::vector<const Feature*>()
                                               : target.missing_features);
  if (job.dialect.assembly.language == AssemblySpelling::Language::kGcn) {
    const int generation = static_cast<int>(target.architecture.number / 100);
    RETURN_IF_ERROR(gcn::TranslateInlineAssembly(
        module, {generation, target.warp_size, requirements}));
    return LowerFeatureTests(target, module);
  }
  return ptx::TranslateInlineAssembly(
      module, {job.dialect.assembly, requirements,
               target.is_assembled ? nullptr : &assembler_error});
}

}  // namespace

absl::Status LowerModule(const CompileJob& job, llvm::Module& module,
                         std::string& assembler_error) {
  LowerAnnotations(module);
  HideDefinitions(module, job.settings.relocatable);
  DropUnused(module);
  if (llvm::any_of(module, [](const llvm::Function& function) {
        return function.isVarArg();
      }))
    ExpandVariadics(module);
  RETURN_IF_ERROR(InlineSharedAddresses(module));
  RETURN_IF_ERROR(LowerShortPointers(module));
  LowerBuiltinVariables(module);
  LowerClangBuiltins(module);
  LowerDeviceRuntime(module);
  LowerInKernels(module.getFunction("gpurtc.exit_thread"), LowerExit);
  LowerInKernels(module.getFunction("gpurtc.is_grid_constant"),
                 LowerIsGridConstant);
  for (llvm::Function& function : module) LowerFunction(job, function);
  RETURN_IF_ERROR(LowerFeatureTests(job.target, module));
  RETURN_IF_ERROR(LowerAssembly(job, module, assembler_error));
  RETURN_IF_ERROR(LinkDeviceMath(module, job.settings.float_mode));
  RETURN_IF_ERROR(MoveEarlyCalls(module));
  DropUnused(module);
  return absl::OkStatus();
}

}  // namespace gpurtc
