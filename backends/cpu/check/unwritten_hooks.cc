#include "backends/cpu/check/unwritten_hooks.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "backends/cpu/check/idioms.h"
#include "backends/cpu/check/origins.h"
#include "backends/cpu/check/source_types.h"
#include "backends/cpu/check/unwritten_flow.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;

// Larger variables count as written: marking one would take longer than using
// it.
constexpr uint64_t kLargestMarked = 4096;
constexpr uint64_t kAllBytes = ~uint64_t{0};

// Whether all of `local` is written in `block`, and not read there before.
bool IsInitializedIn(const llvm::AllocaInst& local, uint64_t size,
                     const llvm::BasicBlock& block) {
  const Instruction* first = nullptr;
  for (const llvm::User* user : local.users()) {
    const auto* access = llvm::cast<Instruction>(user);
    if (access->getParent() == &block && !access->isLifetimeStartOrEnd() &&
        (first == nullptr || access->comesBefore(first)))
      first = access;
  }
  if (const auto* store = llvm::dyn_cast_or_null<llvm::StoreInst>(first))
    return store->getPointerOperand() == &local &&
           store->getValueOperand()->getType() == local.getAllocatedType();
  const auto* fill = llvm::dyn_cast_or_null<llvm::MemIntrinsic>(first);
  return fill != nullptr && fill->getRawDest() == &local &&
         FixedSizeOf(*fill) == size;
}

void Mark(llvm::AllocaInst& local, uint64_t size, Instruction& after) {
  if (IsInitializedIn(local, size, *after.getParent())) return;
  llvm::IRBuilder<> builder(after.getNextNode());
  // Line tables place no declaration, so take its first use. That is listed
  // last.
  for (const llvm::User* user : local.users()) {
    if (const llvm::DebugLoc& place =
            llvm::cast<Instruction>(user)->getDebugLoc();
        place && place.getLine() != 0)
      builder.SetCurrentDebugLocation(place);
  }
  const bool is_scalar = local.getAllocatedType()->isSingleValueType() &&
                         !local.isArrayAllocation();
  Instruction* mark =
      builder.Insert(new llvm::FreezeInst(llvm::PoisonValue::get(
          is_scalar ? local.getAllocatedType() : builder.getInt8Ty())));
  mark->setMetadata(kUnwrittenMetadata,
                    llvm::MDNode::get(builder.getContext(), {}));
  if (is_scalar) {
    builder.CreateAlignedStore(mark, &local, local.getAlign());
  } else {
    builder.CreateMemSet(&local, mark, size, local.getAlign());
  }
}

// Whether what a read hook gives goes straight to a write hook.
bool IsWrittenAsItIs(const Value& read) {
  return llvm::any_of(read.users(), [](const llvm::User* user) {
    return IsWriteHook(*user) ||
           (llvm::isa<llvm::LoadInst, llvm::ZExtInst, llvm::BitCastInst>(
                user) &&
            IsWrittenAsItIs(*user));
  });
}

// Whether an integer is a float or a result of arithmetic, and so has no
// padding.
bool IsNumber(const Value& value) {
  const auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(&value);
  return llvm::isa<llvm::BitCastInst>(value) ||
         (operation != nullptr && !operation->isShift() &&
          !operation->isBitwiseLogicOp());
}

class UnwrittenHooker {
 public:
  UnwrittenHooker(llvm::Function& function, HookBuilder& hooks)
      : function_(function),
        hooks_(hooks),
        layout_(function.getDataLayout()),
        flow_(function),
        builder_(function.getContext()),
        origins_(builder_, layout_) {}

  void Run() {
    std::vector<Instruction*> instructions;
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function_))
      llvm::append_range(instructions, llvm::make_pointer_range(*block));
    follows_shuffles_ = llvm::any_of(instructions, [&](Instruction* each) {
      return OperationOf(*each) == Operation::kShuffleIndex &&
             flow_.Reaches(*each);
    });
    NumberMarks();
    for (CallInst* read : flow_.reads()) AskForOrigins(*read);
    for (Instruction* instruction : instructions) {
      builder_.SetInsertPoint(instruction);
      Visit(*instruction);
    }
    for (Instruction* instruction : instructions) {
      auto* phi = llvm::dyn_cast<llvm::PHINode>(instruction);
      if (phi != nullptr && flow_.Reaches(*phi)) CompletePhi(*phi);
    }
    for (const auto& [address, shadow] : shadows_) {
      for (llvm::Use& operand : llvm::cast<llvm::User>(shadow)->operands())
        operand = shadows_.lookup_or(operand, operand.get());
    }
    // Only now may blocks be split.
    for (Test& test : tests_) {
      Instruction* place =
          test.hook == kStoreOriginsHook ? test.use->getNextNode() : test.use;
      builder_.SetInsertPoint(place);
      builder_.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
          builder_.CreateFreeze(builder_.CreateIsNotNull(test.arguments[0])),
          place->getIterator(), /*Unreachable=*/false));
      test.arguments.push_back(builder_.getInt32(hooks_.SiteOf(*test.use)));
      HookBuilder::Call(builder_, test.hook, builder_.getVoidTy(),
                        std::move(test.arguments));
    }
    RemoveMarks();
  }

 private:
  // A call to make beside `use`, unless its first argument is 0.
  struct Test {
    Instruction* use;
    const char* hook;
    std::vector<Value*> arguments;
  };

  void NumberMarks() {
    uint32_t origin = kFirstLocalOrigin;
    for (Instruction* mark : flow_.marks()) {
      if (mark->use_empty()) continue;
      if (origin < kUnknownLocalOrigin) {
        const uint32_t site = hooks_.SiteOf(*mark);
        if (origin == kFirstLocalOrigin) declarations_ = site;
      }
      builder_.SetInsertPoint(mark);
      origins_.Set(*mark, origins_.Mix(origins_.None(*mark->getType()),
                                       {{0, builder_.getInt8(origin)}}));
      origin += origin < kUnknownLocalOrigin;
    }
  }

  void RemoveMarks() {
    for (Instruction* mark : flow_.marks()) {
      for (llvm::User* user : llvm::make_early_inc_range(mark->users())) {
        if (auto* fill = llvm::dyn_cast<llvm::MemSetInst>(user))
          fill->eraseFromParent();
      }
      llvm::replaceAndRecursivelySimplify(
          mark, llvm::Constant::getNullValue(mark->getType()));
    }
  }

  void AskForOrigins(CallInst& read) {
    AddFlag(read, How::kIsFollowed);
    if (!IsWrittenAsItIs(read)) AddFlag(read, How::kIsFollowedWhole);
    builder_.SetInsertPoint(read.getNextNode());
    Origins& words = read_origins_[&read] = origins_.Words(FixedSizeOf(read));
    for (OriginPart& word : words) {
      word.bytes = builder_.CreateTrunc(
          HookBuilder::Call(
              builder_, kUnwrittenHook, builder_.getInt64Ty(),
              {builder_.getInt32(word.offset / sizeof(uint64_t))}),
          word.bytes->getType());
    }
  }

  // Each followed variable has a shadow variable, which holds the origins of
  // its bytes. Null for any other address.
  Value* ShadowOf(Value& address) { return shadows_.lookup(&address); }

  void AddShadow(Instruction& address) {
    Instruction* shadow = address.clone();
    shadow->dropUnknownNonDebugMetadata();
    shadow->insertBefore(address.getIterator());
    shadows_[&address] = shadow;
    // A variable that was not marked may still be read before it is written.
    if (auto* local = llvm::dyn_cast<llvm::AllocaInst>(shadow)) {
      builder_.CreateMemSet(local, builder_.getInt8(0),
                            *local->getAllocationSize(layout_),
                            local->getAlign());
    }
  }

  Value* PartOf(Value* address, const OriginPart& part) {
    return part.offset == 0
               ? address
               : builder_.CreatePtrAdd(address, builder_.getInt64(part.offset));
  }

  // The origins of the bytes at `address`, in the parts of `shape`.
  Origins Load(Value& address, llvm::Align alignment, Origins shape) {
    if (Value* shadow = ShadowOf(address)) {
      for (OriginPart& part : shape)
        part.bytes = builder_.CreateAlignedLoad(
            part.bytes->getType(), PartOf(shadow, part),
            llvm::commonAlignment(alignment, part.offset));
    } else if (Instruction* read = flow_.HolderOf(address)) {
      int64_t offset = 0;
      llvm::GetPointerBaseWithConstantOffset(&address, offset, layout_);
      shape = origins_.Slice(read_origins_[read], offset, std::move(shape));
    }
    return origins_.Mix(std::move(shape), origins_.Of(address));
  }

  // For an access that no hook sees, which is to a local variable.
  void Store(Instruction& store, Value& address, llvm::Align alignment,
             const Origins& origins) {
    if (Value* shadow = ShadowOf(address)) {
      for (const OriginPart& part : origins)
        builder_.CreateAlignedStore(
            part.bytes, PartOf(shadow, part),
            llvm::commonAlignment(alignment, part.offset));
      return;
    }
    const bool is_printed = llvm::any_of(
        llvm::getUnderlyingObject(&address, /*MaxLookup=*/0)->users(),
        [](const Value* user) { return IsCallTo(*user, kPrintedHook); });
    AddTest(store, is_printed ? kUseHook : kEscapeHook, origins);
  }

  void AddTest(Instruction& place, const char* hook, const Origins& origins) {
    Value* bytes = origins_.Fold(origins, *builder_.getInt64Ty());
    if (bytes != builder_.getInt64(0))
      tests_.push_back(
          {&place, hook, {bytes, builder_.getInt32(declarations_)}});
  }

  // `needed` has a bit for each byte that may not be padding. With none, only
  // a value that is unwritten throughout counts.
  void AddWriteTests(CallInst& write, const Origins& words, uint64_t needed) {
    Value* whole = builder_.getInt64(0xff);
    for (const OriginPart& word : needed == 0 ? words : Origins()) {
      whole = builder_.CreateSelect(builder_.CreateIsNull(builder_.CreateTrunc(
                                        word.bytes, builder_.getInt8Ty())),
                                    builder_.getInt64(0), whole);
    }
    for (const OriginPart& word : words) {
      if (llvm::isa<llvm::ConstantInt>(word.bytes) &&
          llvm::cast<llvm::ConstantInt>(word.bytes)->isZero())
        continue;
      const uint64_t bits = word.offset < 64 ? needed >> word.offset : 0;
      tests_.push_back(
          {&write,
           kStoreOriginsHook,
           {builder_.CreateZExt(word.bytes, builder_.getInt64Ty()),
            builder_.getInt32(declarations_),
            PartOf(write.getArgOperand(kAddressOperand), word),
            needed == 0 ? whole : builder_.getInt64(bits & 0xff)}});
    }
  }

  // Of what a kWriteHook copies.
  uint64_t NeededBytesOf(CallInst& write) const {
    Value& source = *write.getArgOperand(kLastOperand);
    if (IsCallTo(source, kReadCopyHook)) {
      // It gives origins only if more than padding is unwritten.
      return kAllBytes;
    }
    const uint64_t size = FixedSizeOf(write);
    llvm::Type* type = TypeAt(source, size, layout_);
    if (type == nullptr)
      type = TypeAt(*write.getArgOperand(kAddressOperand), size, layout_);
    return type == nullptr || IsWords(*type) ? 0 : NeededBytes(*type, layout_);
  }

  void VisitWrite(CallInst& write) {
    AddTest(write, kUseHook,
            origins_.Of(*write.getArgOperand(kAddressOperand)));
    AddTest(write, kUseHook, origins_.Of(*write.getArgOperand(kSizeOperand)));
    Value& last = *write.getArgOperand(kLastOperand);
    if (IsCallTo(write, kFillHook)) {
      AddTest(write, kUseHook, origins_.Of(last));
    } else if (IsCallTo(write, kStoreHook)) {
      // An integer may be a structure, whose padding follows its first byte.
      Value* value = &last;
      if (llvm::isa<llvm::ZExtInst>(value))
        value = llvm::cast<llvm::User>(value)->getOperand(0);
      AddWriteTests(write, origins_.Of(last), IsNumber(*value) ? kAllBytes : 1);
    } else if (FixedSizeOf(write) != 0 &&
               (flow_.HolderOf(last) != nullptr || flow_.Reaches(last))) {
      AddWriteTests(
          write, Load(last, llvm::Align(), origins_.Words(FixedSizeOf(write))),
          NeededBytesOf(write));
    }
  }

  void VisitCopy(llvm::MemTransferInst& copy) {
    Value& source = *copy.getRawSource();
    Value* to = ShadowOf(*copy.getRawDest());
    if (to != nullptr && ShadowOf(source) != nullptr) {
      builder_.CreateMemMove(to, copy.getDestAlign(), ShadowOf(source),
                             copy.getSourceAlign(), copy.getLength());
    } else if (to != nullptr || flow_.HolderOf(source) != nullptr) {
      Store(copy, *copy.getRawDest(), copy.getDestAlign().valueOrOne(),
            Load(source, copy.getSourceAlign().valueOrOne(),
                 origins_.Words(FixedSizeOf(copy))));
    }
  }

  // The origins go by a shuffle of their own. Lanes may meet from different
  // calls, so if one call is doubled, all are.
  void VisitShuffle(CallInst& shuffle) {
    Instruction* shadow = shuffle.clone();
    shadow->setOperand(1, origins_.Of(*shuffle.getOperand(1))[0].bytes);
    shadow->insertAfter(shuffle.getIterator());
    builder_.SetInsertPoint(shadow->getNextNode());
    if (flow_.Reaches(shuffle))
      origins_.Set(shuffle, origins_.Mix({{0, shadow}},
                                         origins_.Of(*shuffle.getOperand(2))));
  }

  Origins WithDeciders(Origins origins, Instruction& instruction,
                       llvm::BasicBlock& block) {
    for (Value* condition : flow_.DecidersOf(instruction, block))
      origins = origins_.Mix(std::move(origins), origins_.Of(*condition));
    return origins;
  }

  void CompletePhi(llvm::PHINode& phi) {
    const Origins parts = origins_.Of(phi);
    // A block that comes twice must bring the same value.
    llvm::DenseMap<llvm::BasicBlock*, Origins> incoming;
    for (const auto [value, block] :
         llvm::zip(phi.incoming_values(), phi.blocks())) {
      builder_.SetInsertPoint(block->getTerminator());
      if (!incoming.contains(block))
        incoming[block] = WithDeciders(origins_.Of(*value), phi, *block);
      for (const auto [part, source] : llvm::zip(parts, incoming[block]))
        llvm::cast<llvm::PHINode>(part.bytes)->addIncoming(source.bytes, block);
    }
  }

  Origins Derive(Instruction& instruction) {
    Origins none = origins_.None(*instruction.getType());
    if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
      for (OriginPart& part : none)
        part.bytes = builder_.CreatePHI(part.bytes->getType(),
                                        phi->getNumIncomingValues());
      return none;
    }
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
      return Load(*load->getPointerOperand(), load->getAlign(),
                  std::move(none));
    return IsReadHook(instruction)
               ? origins_.Of(*instruction.getOperand(kAddressOperand))
               : origins_.Compute(instruction);
  }

  void Visit(Instruction& instruction) {
    if (instruction.hasMetadata(kUnwrittenMetadata)) return;
    if (llvm::isa_and_nonnull<llvm::AllocaInst>(flow_.HolderOf(instruction))) {
      AddShadow(instruction);
    }
    auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (OperationOf(instruction) == Operation::kShuffleIndex) {
      if (follows_shuffles_) VisitShuffle(llvm::cast<CallInst>(instruction));
    } else if (flow_.Reaches(instruction)) {
      origins_.Set(instruction, Derive(instruction));
    } else if (store != nullptr && !store->isAtomic()) {
      Value& address = *store->getPointerOperand();
      Store(*store, address, store->getAlign(),
            WithDeciders(origins_.Mix(origins_.Of(*store->getValueOperand()),
                                      origins_.Of(address)),
                         *store, *store->getParent()));
    } else if (auto* copy =
                   llvm::dyn_cast<llvm::MemTransferInst>(&instruction)) {
      VisitCopy(*copy);
    } else if (auto* fill = llvm::dyn_cast<llvm::MemSetInst>(&instruction)) {
      if (Value* shadow = ShadowOf(*fill->getRawDest()))
        builder_.CreateMemSet(shadow, origins_.Of(*fill->getValue())[0].bytes,
                              fill->getLength(), fill->getDestAlign());
    } else if (IsWriteHook(instruction)) {
      VisitWrite(llvm::cast<CallInst>(instruction));
    } else {
      VisitOther(instruction);
    }
  }

  void VisitOther(Instruction& instruction) {
    if (flow_.OnlyChooses(instruction) ||
        (HookBuilder::IsHook(instruction) &&
         !IsCallTo(instruction, kBeforeAtomicHook) &&
         !IsCallTo(instruction, kMallocHook) &&
         !IsCallTo(instruction, kFreeHook)))
      return;
    const bool leaves = llvm::isa<llvm::ReturnInst>(instruction) ||
                        CallsProgramCode(instruction);
    // An atomic's hook must stay next to it.
    Instruction* place = &instruction;
    if (instruction.isAtomic() && AccessedAddress(instruction) != nullptr)
      place = llvm::cast<Instruction>(AccessedAddress(instruction));
    for (Value* operand : instruction.operand_values()) {
      if (!flow_.Reaches(*operand)) continue;
      builder_.SetInsertPoint(place);
      Origins origins = origins_.Of(*operand);
      // An integer may be a structure here too.
      if (instruction.isAtomic() && operand->getType()->isIntegerTy())
        origins = origins_.Slice(origins, 0, origins_.Words(1));
      AddTest(*place, leaves ? kEscapeHook : kUseHook, origins);
    }
  }

  llvm::Function& function_;
  HookBuilder& hooks_;
  const llvm::DataLayout& layout_;
  const UnwrittenFlow flow_;
  llvm::IRBuilder<> builder_;
  OriginBuilder origins_;
  uint32_t declarations_ = 0;  // The site of the first mark. The rest follow.
  bool follows_shuffles_ = false;
  llvm::DenseMap<Value*, Origins> read_origins_;
  llvm::DenseMap<Value*, Value*> shadows_;
  std::vector<Test> tests_;
};

}  // namespace

void MarkUnwrittenLocals(llvm::Function& function) {
  for (Instruction* instruction : InstructionsOf(function)) {
    auto* local = llvm::dyn_cast<llvm::AllocaInst>(instruction);
    if (local == nullptr || !local->isStaticAlloca()) continue;
    const uint64_t size = *local->getAllocationSize(function.getDataLayout());
    if (size == 0 || size > kLargestMarked || IsSplitPadding(*local)) continue;
    llvm::SmallVector<Instruction*, 1> starts;
    for (llvm::User* user : local->users()) {
      auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(user);
      if (call != nullptr &&
          call->getIntrinsicID() == llvm::Intrinsic::lifetime_start)
        starts.push_back(call);
    }
    if (starts.empty()) starts.push_back(local);
    for (Instruction* start : starts) Mark(*local, size, *start);
  }
}

void HookUnwrittenValues(llvm::Function& function, HookBuilder& hooks) {
  llvm::removeUnreachableBlocks(function);
  UnwrittenHooker(function, hooks).Run();
}

}  // namespace gpurtc::cpu::check
