#include "backends/cpu/engine/ir_helpers.h"

#include "backends/cpu/engine/abi.h"
#include "ir/operation_signatures.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace gpurtc::cpu {

size_t StateOffsetOf(Operation operation) {
  if (operation == Operation::kLaneId)
    return offsetof(DeviceThreadState, lane_id);
  if (operation == Operation::kIsCooperative)
    return offsetof(DeviceThreadState, is_cooperative);
  if (operation == Operation::kDynamicSharedSize) {
    return offsetof(DeviceThreadState, dynamic_shared_size);
  }
  constexpr size_t kTriples[] = {offsetof(DeviceThreadState, thread_id),
                                 offsetof(DeviceThreadState, block_id),
                                 offsetof(DeviceThreadState, block_dim),
                                 offsetof(DeviceThreadState, grid_dim)};
  const size_t index = static_cast<size_t>(operation) -
                       static_cast<size_t>(Operation::kThreadIdX);
  return kTriples[index / 3] + index % 3 * sizeof(uint32_t);
}

std::vector<llvm::CallInst*> CallsTo(llvm::Module& module,
                                     Operation operation) {
  std::vector<llvm::CallInst*> calls;
  if (llvm::Function* function = module.getFunction(NameOf(operation))) {
    for (llvm::User* user : function->users()) {
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(user))
        calls.push_back(call);
    }
  }
  return calls;
}

void ReplaceCalls(
    llvm::Module& module, Operation operation,
    absl::FunctionRef<llvm::Value*(llvm::IRBuilderBase&, llvm::CallInst&)>
        replacement) {
  for (llvm::CallInst* call : CallsTo(module, operation)) {
    llvm::IRBuilder<> builder(call);
    llvm::Value* value = replacement(builder, *call);
    if (!call->use_empty()) call->replaceAllUsesWith(value);
    call->eraseFromParent();
  }
}

llvm::CallInst* CallSymbol(llvm::IRBuilderBase& builder,
                           std::string_view symbol, llvm::Type* result,
                           const std::vector<llvm::Value*>& arguments) {
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Value* argument : arguments)
    types.push_back(argument->getType());
  llvm::FunctionCallee callee =
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          symbol, llvm::FunctionType::get(result, types, false));
  auto* function = llvm::cast<llvm::Function>(callee.getCallee());
  function->setDoesNotThrow();
  function->addFnAttr(kRuntimeAttribute);
  return builder.CreateCall(callee, arguments);
}

llvm::CallInst* CallConvergent(llvm::IRBuilderBase& builder,
                               std::string_view symbol, llvm::Type* result,
                               const std::vector<llvm::Value*>& arguments) {
  llvm::CallInst* call = CallSymbol(builder, symbol, result, arguments);
  call->getCalledFunction()->setConvergent();
  return call;
}

llvm::CallInst* CallOperation(llvm::IRBuilderBase& builder, Operation operation,
                              const std::vector<llvm::Value*>& arguments) {
  llvm::Function* function =
      DeclareOperation(*builder.GetInsertBlock()->getModule(), operation);
  function->setDoesNotThrow();
  function->addFnAttr(kRuntimeAttribute);
  if (IsBarrier(operation) || IsWarpOperation(operation))
    function->setConvergent();
  return builder.CreateCall(function, arguments);
}

llvm::Value* ReadConstantOfThread(llvm::IRBuilderBase& builder,
                                  std::string_view symbol, llvm::Type* type) {
  llvm::CallInst* call = CallSymbol(builder, symbol, type);
  call->getCalledFunction()->setDoesNotAccessMemory();
  call->getCalledFunction()->setWillReturn();
  return call;
}

llvm::Value* ReadPosition(llvm::IRBuilderBase& builder, Operation operation) {
  llvm::CallInst* call = CallOperation(builder, operation);
  llvm::Function* function = call->getCalledFunction();
  function->setDoesNotAccessMemory();
  function->setSpeculatable();
  function->setWillReturn();
  return call;
}

llvm::Value* LoadStateField(llvm::IRBuilderBase& builder, llvm::Value* state,
                            size_t offset, llvm::Type* type) {
  llvm::LoadInst* load = builder.CreateLoad(
      type, builder.CreatePtrAdd(state, builder.getInt64(offset)));
  load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                    llvm::MDNode::get(builder.getContext(), {}));
  return load;
}

llvm::Value* AccessedAddress(llvm::Instruction& instruction) {
  if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction))
    return instruction.getOperand(0);
  return llvm::getLoadStorePointerOperand(&instruction);
}

llvm::Type* AccessedType(const llvm::Instruction& instruction) {
  if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction))
    return instruction.getOperand(1)->getType();
  return llvm::getLoadStoreType(&instruction);
}

bool IsVolatileOrAtomicAccess(const llvm::Instruction& instruction) {
  return !llvm::isa<llvm::CallInst, llvm::FenceInst>(instruction) &&
         (instruction.isVolatile() || instruction.isAtomic());
}

bool IsConstantVariable(const llvm::GlobalVariable& variable) {
  return variable.isConstant() ||
         variable.getAddressSpace() == kConstantAddressSpace;
}

bool IsConstantLoad(const llvm::Instruction& instruction) {
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
  if (load == nullptr || !load->isSimple()) return false;
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(
      llvm::getUnderlyingObject(load->getPointerOperand()));
  return variable != nullptr && IsConstantVariable(*variable);
}

uint64_t FixedStackSize(const llvm::Function& function) {
  uint64_t size = 0;
  for (const llvm::Instruction& instruction : function.getEntryBlock()) {
    if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      size += local->getAllocationSize(function.getDataLayout())
                  .value_or(llvm::TypeSize::getZero()) +
              local->getAlign().value();
    }
  }
  return size;
}

SourcePlace PlaceOf(const llvm::Instruction& instruction, SourceLines& lines) {
  std::vector<SourcePlace> path = lines.CallPath(instruction.getDebugLoc());
  return path.empty() ? SourcePlace() : std::move(path.front());
}

std::vector<llvm::Instruction*> InstructionsOf(llvm::Function& function) {
  std::vector<llvm::Instruction*> instructions;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    instructions.push_back(&instruction);
  return instructions;
}

}  // namespace gpurtc::cpu
