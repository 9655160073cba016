#include "backends/cpu/check/access_hooks.h"

#include <bit>
#include <optional>

#include "backends/cpu/check/idioms.h"
#include "backends/cpu/check/offsets.h"
#include "backends/cpu/check/source_types.h"
#include "backends/cpu/engine/exchanges.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::Instruction;
using llvm::Value;

// No GPU moves more in one instruction.
constexpr uint64_t kStrictestAlignment = 16;
constexpr uint64_t kLargestInRegisters = 64;

// Whether a hook has returned this address, so that it is checked already.
bool IsFromHook(const Value& address) {
  const Value* base = llvm::getUnderlyingObject(&address, /*MaxLookup=*/0);
  if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(base))
    return llvm::any_of(phi->incoming_values(), [](const Value* value) {
      return IsCallTo(*value, kBadAccessHook);
    });
  return HookBuilder::IsHook(*base) && !IsCallTo(*base, kMallocHook);
}

bool IsStaging(const Value& address) {
  const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&address);
  return local != nullptr && local->hasMetadata(kStagingMetadata);
}

llvm::AtomicOrdering OrderOf(const Instruction& instruction) {
  return llvm::TypeSwitch<const Instruction*, llvm::AtomicOrdering>(
             &instruction)
      .Case<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst,
            llvm::FenceInst>(
          [](const auto* ordered) { return ordered->getOrdering(); })
      .Case([](const llvm::AtomicCmpXchgInst* exchange) {
        return exchange->getMergedOrdering();
      })
      .Default(llvm::AtomicOrdering::NotAtomic);
}

// HookNotes narrows the scope where the source did.
void CallFenceHook(llvm::IRBuilderBase& builder, const char* hook,
                   Scope scope = kDeviceScope) {
  HookBuilder::Call(builder, hook, builder.getVoidTy(),
                    {builder.getInt32(scope)});
}

// Hooks one instruction.
class AccessHooker {
 public:
  AccessHooker(Instruction& access, HookBuilder& hooks)
      : access_(access),
        hooks_(hooks),
        layout_(access.getDataLayout()),
        builder_(&access) {}

  void HookLoad(llvm::LoadInst& load, Use use, uint16_t flags) {
    llvm::Type& type = *load.getType();
    const Part part = {load.getPointerOperand(), SizeOf(type), load.getAlign(),
                       use, flags};
    load.setOperand(
        0, ForReading(part, type.isAggregateType()
                                ? std::optional(NeededBytes(type, layout_))
                                : std::nullopt));
    if (load.getPointerOperand() != part.address)
      load.setAlignment(llvm::Align());
  }

  void HookStore(llvm::StoreInst& store) {
    Value* value = store.getValueOperand();
    llvm::Type* type = value->getType();
    Part part = {store.getPointerOperand(), SizeOf(*type), store.getAlign(),
                 Use::kWrite};
    if (store.hasMetadata(llvm::LLVMContext::MD_nosanitize))
      part.flags = How::kIsEngines;
    if (Value* address = GuardInLine(part)) return store.setOperand(1, address);
    if (const uint64_t bits = layout_.getTypeSizeInBits(type);
        bits <= 64 && !type->isAggregateType() &&
        !(type->isVectorTy() && type->isPtrOrPtrVectorTy())) {
      CallHook(kStoreHook, builder_.getVoidTy(), part,
               builder_.CreateZExt(builder_.CreateBitOrPointerCast(
                                       value, builder_.getIntNTy(bits)),
                                   builder_.getInt64Ty()));
    } else {
      Value* temporary = Outgoing(*type);
      builder_.CreateStore(value, temporary);
      Write(part, temporary);
    }
    store.eraseFromParent();
  }

  void HookAtomic(uint16_t idiom_flags) {
    const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&access_);
    const auto* exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&access_);
    const bool is_load = llvm::isa<llvm::LoadInst>(access_);
    const bool is_store = llvm::isa<llvm::StoreInst>(access_);
    const bool is_used = IsUsed(access_);
    const bool overwrites =
        is_store ||
        (update != nullptr &&
         update->getOperation() == llvm::AtomicRMWInst::Xchg && !is_used);
    const uint16_t flags = (overwrites ? 0 : How::kReads) |
                           (is_used ? How::kObserves : 0) | idiom_flags;
    const bool writes =
        !is_load && (update == nullptr || !ChangesNothing(*update));
    llvm::Type& type = *AccessedType(access_);
    const Part part = {
        AccessedAddress(access_), SizeOf(type),
        llvm::Align(std::bit_ceil<uint64_t>(layout_.getTypeStoreSize(&type))),
        writes ? Use::kAtomicWrite : Use::kAtomicRead, flags};
    if (llvm::isReleaseOrStronger(OrderOf(access_)))
      CallFenceHook(builder_, kReleaseHook);
    access_.setOperand(is_store ? 1 : 0,
                       CallHook(kBeforeAtomicHook, builder_.getPtrTy(), part));
    builder_.SetInsertPoint(access_.getNextNode());
    Value* wrote = exchange != nullptr
                       ? builder_.CreateExtractValue(&access_, 1)
                       : builder_.getInt1(writes);
    HookBuilder::Call(builder_, kAfterAtomicHook, builder_.getVoidTy(),
                      {builder_.CreateZExt(wrote, builder_.getInt32Ty())});
    if (llvm::isAcquireOrStronger(OrderOf(access_)))
      CallFenceHook(builder_, kAcquireHook);
  }

  void HookCopy(llvm::MemTransferInst& copy) {
    Value* size = builder_.CreateZExt(copy.getLength(), builder_.getInt64Ty());
    llvm::Type* type = nullptr;
    if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(size)) {
      type = TypeAt(*copy.getRawSource(), known->getZExtValue(), layout_);
      if (type == nullptr)
        type = TypeAt(*copy.getRawDest(), known->getZExtValue(), layout_);
    }
    const Part to = {copy.getRawDest(), size, copy.getDestAlign().valueOrOne(),
                     Use::kWrite};
    const uint16_t flags =
        IsSplitPadding(*to.address) ? How::kMayBeUnwritten : 0;
    Value* source =
        ForReading({copy.getRawSource(), size,
                    copy.getSourceAlign().valueOrOne(), Use::kRead, flags},
                   type == nullptr || IsStaging(*to.address) ||
                           (IsWords(*type) && !IsLocal(*to.address))
                       ? 0
                       : NeededBytes(*type, layout_));
    if (Value* target = GuardInLine(to)) {
      if (source == copy.getRawSource() && target == to.address) return;
      builder_.CreateMemMove(target, {}, source, {}, size);
    } else if (type != nullptr && IsLocal(*source) &&
               layout_.getTypeAllocSize(type) <= kLargestInRegisters) {
      // Otherwise the hook would keep the variable in memory.
      Value* temporary = Outgoing(*type);
      builder_.CreateMemCpy(temporary, {}, source, {}, size);
      Write(to, temporary);
    } else {
      Write(to, source);
    }
    copy.eraseFromParent();
  }

  void HookFill(llvm::MemSetInst& fill) {
    const Part part = {
        fill.getRawDest(),
        builder_.CreateZExt(fill.getLength(), builder_.getInt64Ty()),
        fill.getDestAlign().valueOrOne(), Use::kWrite};
    if (Value* target = GuardInLine(part)) return fill.setDest(target);
    CallHook(kFillHook, builder_.getVoidTy(), part,
             builder_.CreateZExt(fill.getValue(), builder_.getInt64Ty()));
    fill.eraseFromParent();
  }

  // Passing a structure by value copies it.
  void HookArguments(llvm::CallInst& call) {
    for (llvm::Use& argument : call.args()) {
      if (llvm::Type* type = call.getParamByValType(argument.getOperandNo()))
        argument =
            ForReading({argument, SizeOf(*type), llvm::Align(), Use::kRead},
                       NeededBytes(*type, layout_));
    }
  }

 private:
  struct Part {
    Value* address;
    Value* size;
    llvm::Align alignment;
    Use use;
    uint16_t flags = 0;
  };

  // As when atomicAdd(p, 0) polls.
  static bool ChangesNothing(const llvm::AtomicRMWInst& update) {
    using Update = llvm::AtomicRMWInst;
    const auto* operand =
        llvm::dyn_cast<llvm::ConstantInt>(update.getValOperand());
    return operand != nullptr && operand->isZero() &&
           llvm::is_contained({Update::Add, Update::Sub, Update::Or,
                               Update::Xor, Update::UMax},
                              update.getOperation());
  }

  Value* SizeOf(llvm::Type& type) {
    return builder_.getInt64(layout_.getTypeStoreSize(&type));
  }

  static uint8_t AlignmentMask(const Part& part) {
    return std::min(part.alignment.value(), kStrictestAlignment) - 1;
  }

  Value* HowOf(const Part& part) {
    const uint16_t flags =
        part.flags | (access_.isVolatile() ? How::kVolatile : 0);
    return builder_.getInt64(std::bit_cast<uint64_t>(
        How{hooks_.SiteOf(access_), AlignmentMask(part), part.use, flags}));
  }

  llvm::CallInst* CallHook(const char* hook, llvm::Type* result,
                           const Part& part, Value* last = nullptr) {
    // AddProvenance supplies the object.
    std::vector<Value*> arguments = {
        llvm::ConstantPointerNull::get(builder_.getPtrTy()), part.address,
        part.size, HowOf(part)};
    if (last != nullptr) arguments.push_back(last);
    return HookBuilder::Call(builder_, hook, result, std::move(arguments));
  }

  Value* Outgoing(llvm::Type& type) {
    auto* temporary = new llvm::AllocaInst(
        &type, 0, "", access_.getFunction()->getEntryBlock().begin());
    temporary->setMetadata(kOutgoingMetadata,
                           llvm::MDNode::get(type.getContext(), {}));
    return temporary;
  }

  void Write(const Part& part, Value* source) {
    llvm::CallInst* call =
        CallHook(kWriteHook, builder_.getVoidTy(), part, source);
    call->addParamAttr(call->arg_size() - 1,
                       llvm::Attribute::getWithCaptureInfo(
                           call->getContext(), llvm::CaptureInfo::none()));
  }

  Value* ForReading(const Part& part, std::optional<uint64_t> needed_of_copy) {
    if (Value* address = GuardInLine(part)) return address;
    return needed_of_copy ? CallHook(kReadCopyHook, builder_.getPtrTy(), part,
                                     builder_.getInt64(*needed_of_copy))
                          : CallHook(kReadHook, builder_.getPtrTy(), part);
  }

  // Of an object that no other thread writes, and whose size is known here.
  std::optional<uint64_t> PrivateSize(const Value& object, Use use) const {
    if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&object))
      return local->getAllocationSize(layout_);
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&object);
    if (variable == nullptr || use != Use::kRead ||
        (!variable->isConstant() &&
         variable->getAddressSpace() != kConstantAddressSpace))
      return std::nullopt;
    return layout_.getTypeAllocSize(variable->getValueType());
  }

  // Such an object needs only its bounds checked. Returns the address to use,
  // or null if it takes a hook.
  Value* GuardInLine(const Part& part) {
    if (IsFromHook(*part.address)) return part.address;
    Value* object = OnlyBaseOf(*part.address);
    if (object == nullptr) return nullptr;
    const std::optional<uint64_t> object_size = PrivateSize(*object, part.use);
    const auto* size = llvm::dyn_cast<llvm::ConstantInt>(part.size);
    if (!object_size || size == nullptr || size->getZExtValue() > kScratchSize)
      return nullptr;

    Value* offset = EmitOffsetFromBase(*part.address, layout_);
    Value* is_bad =
        size->getZExtValue() > *object_size
            ? builder_.getTrue()
            : builder_.CreateOr(
                  builder_.CreateICmpUGT(
                      offset,
                      builder_.getInt64(*object_size - size->getZExtValue())),
                  builder_.CreateIsNotNull(
                      builder_.CreateAnd(offset, AlignmentMask(part))));
    if (is_bad == builder_.getFalse()) return part.address;

    Value* good =
        builder_.CreateAddrSpaceCast(part.address, builder_.getPtrTy());
    llvm::BasicBlock* head = access_.getParent();
    builder_.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
        is_bad, access_.getIterator(), /*Unreachable=*/false));
    llvm::CallInst* scratch = HookBuilder::Call(
        builder_, kBadAccessHook, builder_.getPtrTy(),
        {llvm::isa<llvm::AllocaInst>(object)
             ? llvm::ConstantPointerNull::get(builder_.getPtrTy())
             : object,
         builder_.getInt64(*object_size), offset, part.size, HowOf(part)});
    builder_.SetInsertPoint(&access_);
    llvm::PHINode* address = builder_.CreatePHI(builder_.getPtrTy(), 2);
    address->addIncoming(good, head);
    address->addIncoming(scratch, scratch->getParent());
    return address;
  }

  Instruction& access_;
  HookBuilder& hooks_;
  const llvm::DataLayout& layout_;
  llvm::IRBuilder<> builder_;
};

bool ComesFromPtx(const Instruction& instruction) {
  const llvm::DILocation* location = instruction.getDebugLoc();
  return location != nullptr &&
         location->getScope()->getSubprogram()->getUnit()->getProducer() ==
             kPtxProducer;
}

uint16_t FlagsOf(const llvm::LoadInst& load) {
  if (IsBitFieldUpdate(load)) return How::kMayBeUnwritten;
  if (!IsOnlyCopied(load)) return 0;
  if (ComesFromPtx(load)) return How::kPieceOfCopy;
  // A structure's member is no padding, unless the structure is itself words.
  const auto* step =
      llvm::dyn_cast<llvm::GEPOperator>(load.getPointerOperand());
  const bool is_member = step != nullptr && step->getNumIndices() > 1 &&
                         step->getSourceElementType()->isStructTy();
  return IsWords(is_member ? *step->getSourceElementType() : *load.getType())
             ? How::kWordOfCopy
             : 0;
}

// `idiom` is what was found of an access before its users were rewritten.
void HookMemory(Instruction& instruction, HookBuilder& hooks,
                std::pair<Use, uint16_t> idiom) {
  AccessHooker hooker(instruction, hooks);
  if (instruction.isAtomic()) {
    hooker.HookAtomic(idiom.second);
  } else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    hooker.HookLoad(*load, idiom.first, idiom.second);
  } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    hooker.HookStore(*store);
  } else if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&instruction)) {
    hooker.HookCopy(*copy);
  } else if (auto* fill = llvm::dyn_cast<llvm::MemSetInst>(&instruction)) {
    hooker.HookFill(*fill);
  } else if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
    hooker.HookArguments(*call);
  }
}

// An object's bounds say nothing of the arrays within it.
void HookSubscripts(Instruction& access, HookBuilder& hooks) {
  auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&access);
  for (Value* address :
       {copy != nullptr ? copy->getRawDest() : AccessedAddress(access),
        copy != nullptr ? copy->getRawSource() : nullptr}) {
    const std::optional<Subscript> subscript =
        address != nullptr ? MemberSubscript(*address) : std::nullopt;
    if (!subscript) continue;
    llvm::IRBuilder<> builder(&access);
    Value* index = builder.CreateSExt(subscript->index, builder.getInt64Ty());
    Value* length = builder.getInt64(subscript->length);
    Value* is_outside = builder.CreateICmpUGE(index, length);
    if (is_outside != builder.getFalse())
      hooks.ReportIf(is_outside, access, kIndexHook, {index, length});
  }
}

void HookFence(llvm::FenceInst& fence) {
  llvm::IRBuilder<> builder(&fence);
  const bool releases = llvm::isReleaseOrStronger(fence.getOrdering());
  const Scope scope = fence.getSyncScopeID() == llvm::SyncScope::SingleThread
                          ? kBlockScope
                          : kDeviceScope;
  // Empty inline assembly becomes such a fence, to restrain the compiler.
  if (scope == kBlockScope && !releases) return;
  if (llvm::isAcquireOrStronger(fence.getOrdering()))
    CallFenceHook(builder, kAcquireHook, scope);
  if (releases) CallFenceHook(builder, kReleaseHook, scope);
}

void HookPrintf(Instruction& call, HookBuilder& hooks) {
  llvm::IRBuilder<> builder(&call);
  Value* site = builder.getInt32(hooks.SiteOf(call));
  for (const unsigned index : {0, 1}) {
    call.setOperand(
        index,
        HookBuilder::Call(builder, index == 0 ? kFormatHook : kPrintedHook,
                          builder.getPtrTy(), {call.getOperand(index), site}));
  }
}

void HookHeap(Instruction& call, HookBuilder& hooks) {
  llvm::IRBuilder<> builder(&call);
  if (OperationOf(call) == Operation::kMalloc) {
    call.replaceAllUsesWith(HookBuilder::Call(
        builder, kMallocHook, builder.getPtrTy(), {call.getOperand(0)}));
  } else {
    HookBuilder::Call(
        builder, kFreeHook, builder.getVoidTy(),
        {call.getOperand(0), builder.getInt32(hooks.SiteOf(call))});
  }
  call.eraseFromParent();
}

}  // namespace

void HookAggregates(llvm::Function& function, HookBuilder& hooks) {
  for (Instruction* instruction : InstructionsOf(function)) {
    // LLVM would take an address outside its object to be meaningless.
    if (auto* element = llvm::dyn_cast<llvm::GetElementPtrInst>(instruction))
      element->setNoWrapFlags(llvm::GEPNoWrapFlags::none());
    TrustCasts(*instruction, hooks.lines());
    HookSubscripts(*instruction, hooks);
    const Value* address = llvm::getLoadStorePointerOperand(instruction);
    if (llvm::isa<llvm::MemIntrinsic>(instruction) ||
        (address != nullptr && !instruction->isAtomic() && IsLocal(*address)))
      HookMemory(*instruction, hooks, {Use::kRead, 0});
  }
}

void HookAccesses(llvm::Function& function,
                  std::span<Instruction* const> instructions,
                  HookBuilder& hooks) {
  std::vector<Instruction*> atomics;
  llvm::copy_if(instructions, std::back_inserter(atomics),
                llvm::IsaPred<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>);
  const llvm::DominatorTree dominators(function);
  llvm::DenseMap<const Instruction*, std::pair<Use, uint16_t>> idioms;
  // With no fence at all, what a lock guards races anyway.
  const bool has_fences =
      llvm::any_of(instructions, [](const Instruction* instruction) {
        return llvm::isStrongerThanMonotonic(OrderOf(*instruction));
      });
  for (const Instruction* instruction : instructions) {
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(instruction);
        load != nullptr && !load->isAtomic()) {
      const bool is_preread = !hooks.kinds().is_strict() &&
                              IsPrereadForAtomic(*load, atomics, dominators);
      idioms[load] = {is_preread ? Use::kAtomicRead : Use::kRead,
                      FlagsOf(*load)};
    } else if (has_fences && MayTakeLock(*instruction)) {
      idioms[instruction] = {Use::kAtomicWrite, How::kMayLock};
    }
  }
  for (Instruction* instruction : instructions) {
    const std::optional<Operation> operation = OperationOf(*instruction);
    if (auto* fence = llvm::dyn_cast<llvm::FenceInst>(instruction)) {
      HookFence(*fence);
    } else if (operation == Operation::kPrintf) {
      HookPrintf(*instruction, hooks);
    } else if (operation == Operation::kMalloc ||
               operation == Operation::kFree) {
      HookHeap(*instruction, hooks);
    } else {
      HookMemory(*instruction, hooks, idioms.lookup(instruction));
    }
  }
}

}  // namespace gpurtc::cpu::check
