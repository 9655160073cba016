#include "backends/cpu/check/provenance.h"

#include <bit>

#include "backends/cpu/check/hook_builder.h"
#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::Instruction;
using llvm::Value;

// So that the end of one variable is not the start of another.
constexpr uint64_t kLocalGap = 16;

class Provenance {
 public:
  explicit Provenance(llvm::Function& function)
      : function_(function), builder_(function.getContext()) {
    llvm::BasicBlock& entry = function.getEntryBlock();
    for (Instruction& instruction : llvm::make_early_inc_range(entry)) {
      const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      if (local != nullptr && local->isStaticAlloca() &&
          local != &entry.front())
        instruction.moveBefore(entry.begin());
    }
    builder_.SetInsertPoint(&*entry.getFirstNonPHIOrDbgOrAlloca());
    depth_ = HookBuilder::Call(builder_, kEnterHook, builder_.getInt32Ty());
  }

  void Run() {
    for (llvm::Argument& argument : function_.args()) {
      if (argument.hasByValAttr()) ObjectOf(&argument);
    }
    const std::vector<Instruction*> instructions = InstructionsOf(function_);
    for (Instruction* instruction : instructions) {
      if (llvm::isa<llvm::AllocaInst>(instruction) &&
          llvm::PointerMayBeCaptured(instruction, /*ReturnCaptures=*/true))
        ObjectOf(instruction);
    }
    for (Instruction* instruction : instructions) {
      if (TakesObject(*instruction))
        instruction->setOperand(1, ObjectOf(instruction->getOperand(2)));
    }
    if (!declares_) return (void)depth_->eraseFromParent();
    for (Instruction* instruction : instructions) {
      if (!llvm::isa<llvm::ReturnInst>(instruction)) continue;
      builder_.SetInsertPoint(instruction);
      HookBuilder::Call(builder_, kLeaveHook, builder_.getVoidTy(), {depth_});
    }
  }

 private:
  Value* ObjectOf(Value* pointer) {
    while (llvm::isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator>(pointer))
      pointer = llvm::cast<llvm::User>(pointer)->getOperand(0);
    if (Value* known = objects_.lookup(pointer)) return known;
    Value* object = Derive(pointer);
    return objects_[pointer] = object;
  }

  Value* Derive(Value* pointer) {
    if (llvm::isa<llvm::ConstantPointerNull, llvm::UndefValue>(pointer))
      return llvm::ConstantPointerNull::get(builder_.getPtrTy());
    if (auto* phi = llvm::dyn_cast<llvm::PHINode>(pointer)) {
      auto* object = llvm::PHINode::Create(builder_.getPtrTy(),
                                           phi->getNumIncomingValues(), "",
                                           phi->getIterator());
      objects_[phi] = object;
      for (const auto [value, block] :
           llvm::zip(phi->incoming_values(), phi->blocks()))
        object->addIncoming(ObjectOf(value), block);
      return object;
    }
    if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(pointer)) {
      Value* if_true = ObjectOf(choice->getTrueValue());
      Value* if_false = ObjectOf(choice->getFalseValue());
      builder_.SetInsertPoint(choice);
      return builder_.CreateSelect(choice->getCondition(), if_true, if_false);
    }
    auto* definition = llvm::dyn_cast<Instruction>(pointer);
    auto* local = llvm::dyn_cast<llvm::AllocaInst>(pointer);
    const bool is_fixed =
        definition == nullptr || (local != nullptr && local->isStaticAlloca());
    builder_.SetInsertPoint(is_fixed ? depth_->getNextNode()
                                     : definition->getNextNode());
    const llvm::DataLayout& layout = function_.getDataLayout();
    if (local != nullptr) {
      Value* size = builder_.CreateMul(
          builder_.CreateZExt(local->getArraySize(), builder_.getInt64Ty()),
          builder_.getInt64(
              layout.getTypeAllocSize(local->getAllocatedType())));
      if (!local->isArrayAllocation()) {
        local->setAllocatedType(llvm::ArrayType::get(
            builder_.getInt8Ty(),
            *local->getAllocationSize(layout) + kLocalGap));
      }
      return Declare(local, size);
    }
    if (auto* argument = llvm::dyn_cast<llvm::Argument>(pointer);
        argument != nullptr && argument->hasByValAttr())
      return Declare(
          argument,
          builder_.getInt64(argument->getPassPointeeByValueCopySize(layout)));
    return HookBuilder::Call(builder_, kFindHook, builder_.getPtrTy(),
                             {pointer});
  }

  Value* Declare(Value* address, Value* size) {
    declares_ = true;
    return HookBuilder::Call(builder_, kDeclareHook, builder_.getPtrTy(),
                             {address, size});
  }

  llvm::Function& function_;
  llvm::IRBuilder<> builder_;
  Instruction* depth_;
  bool declares_ = false;
  llvm::DenseMap<Value*, Value*> objects_;
};

ArgumentOffsets FindArguments(llvm::Module& module,
                              absl::FunctionRef<bool(const Value&)> counts) {
  llvm::SmallVector<const Value*> objects;
  for (llvm::Function& function : module) {
    for (const Instruction* instruction : InstructionsOf(function)) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(instruction);
      if (call != nullptr && call->isIndirectCall()) return std::nullopt;
      if (counts(*instruction))
        llvm::getUnderlyingObjects(instruction->getOperand(1), objects, nullptr,
                                   /*MaxLookup=*/0);
    }
  }
  std::vector<uint32_t> offsets;
  for (const Value* object : objects) {
    if (llvm::isa<llvm::ConstantPointerNull>(object) ||
        IsCallTo(*object, kDeclareHook))
      continue;
    if (!IsCallTo(*object, kFindHook)) return std::nullopt;
    const Value* pointer =
        llvm::cast<llvm::User>(object)->getOperand(1)->stripPointerCasts();
    if (llvm::isa<llvm::GlobalVariable>(pointer) ||
        IsCallTo(*pointer, kMallocHook))
      continue;
    const std::optional<uint32_t> offset = ArgumentOffset(pointer);
    if (!offset) return std::nullopt;
    if (!llvm::is_contained(offsets, *offset)) offsets.push_back(*offset);
  }
  return offsets;
}

}  // namespace

void AddProvenance(llvm::Function& function) { Provenance(function).Run(); }

bool MayWrite(const Value& value) {
  return IsWriteHook(value) || IsCallTo(value, kBeforeAtomicHook);
}

bool TakesObject(const Value& value) {
  return MayWrite(value) || IsReadHook(value);
}

std::optional<uint32_t> ArgumentOffset(const Value* pointer) {
  // PTX passes pointers as integers.
  while (llvm::isa<llvm::IntToPtrInst, llvm::PtrToIntInst>(pointer))
    pointer = llvm::cast<llvm::User>(pointer)->getOperand(0);
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(pointer);
  if (load == nullptr ||
      load->getDataLayout().getTypeStoreSize(load->getType()) != sizeof(void*))
    return std::nullopt;
  int64_t offset = 0;
  const Value* base = llvm::GetPointerBaseWithConstantOffset(
      load->getPointerOperand(), offset, load->getDataLayout());
  return base->getName() == kArgumentsSymbol ? std::optional<uint32_t>(offset)
                                             : std::nullopt;
}

bool MayHandOff(llvm::Function& function) {
  return llvm::any_of(InstructionsOf(function), [](const Instruction* each) {
    return IsCallTo(*each, kAcquireHook) || IsCallTo(*each, kReleaseHook) ||
           IsCallTo(*each, kPassedHook);
  });
}

ArgumentUses FindArgumentUses(llvm::Module& module) {
  const bool hands_off = llvm::any_of(module, MayHandOff);
  const auto needs_order = [&](const Value& value) {
    if (!IsCallTo(value, kBeforeAtomicHook)) return TakesObject(value);
    const auto& how = llvm::cast<llvm::ConstantInt>(
        *llvm::cast<Instruction>(value).getOperand(kHowOperand));
    return hands_off || (std::bit_cast<How>(how.getZExtValue()).flags &
                         How::kBlockScoped) != 0;
  };
  return {.written = FindArguments(module, MayWrite),
          .ordered = FindArguments(module, needs_order)};
}

}  // namespace gpurtc::cpu::check
