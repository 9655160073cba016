#include "backends/cpu/engine/retarget.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "ir/matrix/groups.h"
#include "ir/shared_addresses.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::Attribute;
using llvm::CallInst;
using llvm::IRBuilderBase;
using llvm::Value;

absl::Status CheckRunnable(llvm::Module& module) {
  for (const llvm::GlobalObject& object : module.global_objects()) {
    if (object.getName() == "llvm.global_ctors") {
      return MakeError(
          ErrorKind::kNotSupported,
          "A device variable needs a constructor, which devices do not run.");
    }
    if (!object.isDeclaration() || object.use_empty() ||
        object.getAddressSpace() == kSharedAddressSpace ||
        OperationNamed(object.getName())) {
      continue;
    }
    const auto* function = llvm::dyn_cast<llvm::Function>(&object);
    if (function != nullptr && function->isIntrinsic() &&
        !function->isTargetIntrinsic())
      continue;
    return MakeError(ErrorKind::kInvalidImage,
                     "The image uses %s, which it does not define.",
                     object.getName().str());
  }
  for (llvm::Function& function : module) {
    for (const llvm::Instruction* instruction : InstructionsOf(function)) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(instruction);
      if (call != nullptr && call->isInlineAsm()) {
        return MakeError(ErrorKind::kNotSupported, "%s holds inline assembly.",
                         function.getName().str());
      }
    }
  }
  return absl::OkStatus();
}

void DropLinkerHints(llvm::Module& module) {
  for (const char* name : {"llvm.used", "llvm.compiler.used"}) {
    if (llvm::GlobalVariable* list = module.getNamedGlobal(name))
      list->eraseFromParent();
  }
  for (llvm::GlobalAlias& alias :
       llvm::make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  size_t unnamed = 0;
  for (llvm::GlobalObject& object : module.global_objects()) {
    object.removeDeadConstantUsers();
    if (object.isDeclaration()) continue;
    object.setName(DeviceSymbol(object.hasName() ? object.getName().str()
                                                 : std::to_string(unnamed++)));
    object.setComdat(nullptr);
    object.setSection("");
    object.setLinkage(llvm::GlobalValue::ExternalLinkage);
    object.setVisibility(llvm::GlobalValue::DefaultVisibility);
    object.setDSOLocal(false);
  }
}

void ResetAttributes(llvm::Function& function) {
  function.setCallingConv(llvm::CallingConv::C);
  for (const char* name : {"target-cpu", "target-features", "frame-pointer"})
    function.removeFnAttr(name);
  function.removeFnAttr(Attribute::OptimizeNone);
  function.removeFnAttr(Attribute::NoInline);
  // A null access must fault rather than be optimised away.
  function.addFnAttr(Attribute::NullPointerIsValid);
  // __restrict__ promises nothing about other threads, but LLVM would take it
  // to mean that a barrier changes nothing.
  for (llvm::Argument& argument : function.args())
    argument.removeAttr(Attribute::NoAlias);

  for (llvm::Instruction* instruction : InstructionsOf(function)) {
    if (auto* call = llvm::dyn_cast<CallInst>(instruction)) {
      call->setCallingConv(llvm::CallingConv::C);
      call->removeFnAttr(Attribute::NoInline);
    } else if (auto* fence = llvm::dyn_cast<llvm::FenceInst>(instruction)) {
      // A block runs on one host thread.
      if (function.getContext().getSyncScopeName(fence->getSyncScopeID()) ==
          "block") {
        fence->setSyncScopeID(llvm::SyncScope::SingleThread);
        continue;
      }
    }
    if (instruction->isAtomic())
      llvm::setAtomicSyncScopeID(instruction, llvm::SyncScope::System);
  }
}

Value* ShuffleSource(IRBuilderBase& builder, Operation operation,
                     const CallInst& call, uint32_t lanes) {
  Value* lane = ReadPosition(builder, Operation::kLaneId);
  Value* operand = builder.CreateAnd(call.getArgOperand(2), lanes - 1);
  Value* in_segment = builder.CreateAnd(
      builder.CreateSub(call.getArgOperand(3), builder.getInt32(1)), lanes - 1);
  Value* first = builder.CreateAnd(lane, builder.CreateNot(in_segment));
  if (operation == Operation::kShuffleIndex)
    return builder.CreateOr(first, builder.CreateAnd(operand, in_segment));
  if (operation == Operation::kShuffleUp) {
    Value* source = builder.CreateSub(lane, operand);
    return builder.CreateSelect(builder.CreateICmpSGE(source, first), source,
                                lane);
  }
  Value* source = operation == Operation::kShuffleDown
                      ? builder.CreateAdd(lane, operand)
                      : builder.CreateXor(lane, operand);
  return builder.CreateSelect(
      builder.CreateICmpULE(source, builder.CreateOr(first, in_segment)),
      source, lane);
}

void UnifyShuffles(llvm::Module& module, uint32_t lanes) {
  for (const Operation operation :
       {Operation::kShuffleIndex, Operation::kShuffleUp,
        Operation::kShuffleDown, Operation::kShuffleXor}) {
    ReplaceCalls(
        module, operation, [&](IRBuilderBase& builder, CallInst& call) {
          return CallOperation(builder, Operation::kShuffleIndex,
                               {call.getArgOperand(0), call.getArgOperand(1),
                                ShuffleSource(builder, operation, call, lanes),
                                builder.getInt32(lanes)});
        });
  }
}

// Barrier 0, for all threads, is the plain one.
void SimplifyNamedBarriers(llvm::Module& module) {
  for (CallInst* call : CallsTo(module, Operation::kNamedBarrier)) {
    const auto* threads =
        llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(1));
    const auto* id = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(0));
    if (threads == nullptr || !threads->isZero() || id == nullptr ||
        !id->isZero())
      continue;
    llvm::IRBuilder<> builder(call);
    if (call->use_empty()) {
      CallOperation(builder, Operation::kBarrier);
    } else {
      call->replaceAllUsesWith(CallOperation(builder, Operation::kBarrierCount,
                                             {call->getArgOperand(2)}));
    }
    call->eraseFromParent();
  }
}

// Counts in a shared variable, between plain barriers.
void ExpandBarrierCounts(llvm::Module& module) {
  llvm::GlobalVariable* counter = nullptr;
  ReplaceCalls(
      module, Operation::kBarrierCount,
      [&](IRBuilderBase& builder, CallInst& call) {
        llvm::Type* type = builder.getInt32Ty();
        if (counter == nullptr) {
          counter = new llvm::GlobalVariable(
              module, type, false, llvm::GlobalValue::ExternalLinkage,
              llvm::UndefValue::get(type), "cpu.barrier_count", nullptr,
              llvm::GlobalValue::NotThreadLocal, kSharedAddressSpace);
        }
        const auto barrier = [&] {
          CallOperation(builder, Operation::kBarrier);
        };
        barrier();
        // A wait loop makes no progress by counting.
        builder.CreateStore(builder.getInt32(0), counter)
            ->setNoSanitizeMetadata();
        barrier();
        builder
            .CreateAtomicRMW(
                llvm::AtomicRMWInst::Add, counter,
                builder.CreateZExt(
                    builder.CreateIsNotNull(call.getArgOperand(0)), type),
                {}, llvm::AtomicOrdering::Monotonic)
            ->setNoSanitizeMetadata();
        barrier();
        return builder.CreateLoad(type, counter);
      });
}

void NameThreadInAssertions(llvm::Module& module) {
  ReplaceCalls(module, Operation::kAssertFail,
               [](IRBuilderBase& builder, CallInst& call) {
                 std::vector<Value*> arguments(call.arg_begin(),
                                               call.arg_end());
                 for (const Operation axis : kThreadIds) {
                   arguments.push_back(ReadPosition(builder, axis));
                 }
                 CallInst* failure = CallSymbol(builder, kAssertFailSymbol,
                                                builder.getVoidTy(), arguments);
                 failure->setDoesNotReturn();
                 return failure;
               });
}

// Tells the optimiser what each operation does, whatever the image declared.
void DescribeOperations(llvm::Module& module, uint32_t lanes) {
  for (llvm::Function& function : module) {
    const std::optional<Operation> operation =
        OperationNamed(function.getName());
    if (!operation) continue;
    function.setAttributes({});
    function.setDSOLocal(false);
    function.setDoesNotThrow();
    for (CallInst* call : CallsTo(module, *operation)) call->setAttributes({});
    if (IsPosition(*operation)) {
      function.setDoesNotAccessMemory();
      function.setSpeculatable();
      function.setWillReturn();
      const uint32_t bound =
          *operation == Operation::kLaneId ? lanes : uint32_t{1} << 31;
      function.addRangeRetAttr({llvm::APInt(32, 0), llvm::APInt(32, bound)});
    } else if (IsWarpOperation(*operation) || IsBarrier(*operation)) {
      function.setConvergent();
    } else if (*operation == Operation::kAddressSpace) {
      function.setDoesNotAccessMemory();
      function.setWillReturn();
    } else if (*operation == Operation::kTrap) {
      function.setDoesNotReturn();
    }
  }
}

}  // namespace

absl::Status Retarget(llvm::Module& module, uint32_t lanes) {
  RETURN_IF_ERROR(CheckRunnable(module));
  DropLinkerHints(module);
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) ResetAttributes(function);
  }
  ForbidTablesOfSharedAddresses(module);
  ReplaceCalls(module, Operation::kWarpSize,
               [&](IRBuilderBase& builder, CallInst&) {
                 return builder.getInt32(lanes);
               });
  matrix::SplitProductsAmongWarps(module, lanes);
  UnifyShuffles(module, lanes);
  SimplifyNamedBarriers(module);
  ExpandBarrierCounts(module);
  NameThreadInAssertions(module);
  DescribeOperations(module, lanes);
  return absl::OkStatus();
}

std::string DeviceSymbol(const std::string& name) { return "device." + name; }

}  // namespace gpurtc::cpu
