#include "backends/cpu/check/hook_widener.h"

#include <bit>
#include <optional>

#include "backends/cpu/check/packet_abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/shared_memory.h"
#include "backends/cpu/engine/vector/progressions.h"
#include "backends/cpu/engine/vector/widen.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

namespace gpurtc::cpu::check {
namespace {

namespace pattern = llvm::PatternMatch;
using llvm::CallInst;
using llvm::IRBuilderBase;
using llvm::Value;

// Packet::Temporary's indices for the arrays that one call takes.
enum Array : uint8_t { kObjects, kAddresses, kValues };

std::optional<uint64_t> ConstantOperand(const CallInst& hook, unsigned index) {
  const auto* constant =
      llvm::dyn_cast<llvm::ConstantInt>(hook.getOperand(index));
  return constant != nullptr ? std::optional(constant->getZExtValue())
                             : std::nullopt;
}

Value* Spill(Packet& packet, Value* vector, Array array) {
  llvm::AllocaInst* memory = packet.Temporary(vector->getType(), array);
  packet.builder().CreateAlignedStore(vector, memory, memory->getAlign());
  return memory;
}

// A packet's addresses, in the cheapest Spread that can describe them.
class Addresses {
 public:
  Addresses(Packet& packet, Value* address)
      : packet_(packet), builder_(packet.builder()), address_(address) {
    if (const Shape shape = packet.shapes().Of(address); shape.is_linear) {
      spread_ = Spread::kLinear;
      base_ = AsInteger(packet.Base(address));
      scale_ = shape.stride;
    } else if (!FindIndex()) {
      spread_ = Spread::kListed;
      base_ = builder_.getInt64(0);
      scale_ = 0;
    }
  }

  // The base, the array and PacketForm.
  std::array<Value*, 3> Describe(uint16_t size, uint8_t flags) {
    Value* array =
        spread_ == Spread::kLinear
            ? llvm::ConstantPointerNull::get(builder_.getPtrTy())
            : Spill(packet_,
                    spread_ == Spread::kListed ? packet_.Vector(address_)
                                               : Indices(),
                    kAddresses);
    return {base_, array,
            builder_.getInt64(std::bit_cast<uint64_t>(PacketForm{
                static_cast<int32_t>(scale_), size, spread_, flags}))};
  }

  // Whether those of the active lanes are aligned, and less than `room` beyond
  // `begin`. It may fail to see that they are.
  Value* AreWithin(Value* begin, Value* room, uint64_t alignment_mask) {
    const auto ends_fit = [&](Value* base, int64_t scale, Value* low,
                              Value* high) -> Value* {
      if ((scale & alignment_mask) != 0) return builder_.getFalse();
      Value* offset = builder_.CreateSub(base, begin);
      const auto fits = [&](Value* index) {
        index = builder_.CreateSExtOrTrunc(index, builder_.getInt64Ty());
        return builder_.CreateICmpULT(
            builder_.CreateAdd(
                offset, builder_.CreateMul(index, builder_.getInt64(scale))),
            room);
      };
      return builder_.CreateAnd(
          {builder_.CreateIsNull(builder_.CreateAnd(base, alignment_mask)),
           fits(low), fits(high)});
    };
    if (const auto line = FindProgression(packet_, address_)) {
      const auto lane = [&](llvm::Intrinsic::ID count) {
        return builder_.CreateBinaryIntrinsic(count, packet_.active(),
                                              builder_.getTrue());
      };
      return builder_.CreateLogicalAnd(
          line->holds, ends_fit(AsInteger(line->base), line->stride,
                                lane(llvm::Intrinsic::cttz),
                                builder_.CreateXor(lane(llvm::Intrinsic::ctlz),
                                                   packet_.width() - 1)));
    }
    Value* active = packet_.ToBooleans(packet_.active());
    if (spread_ == Spread::kIndexed) {
      Value* indices = Indices();
      const auto filled = [&](int32_t value) {
        return builder_.CreateSelect(active, indices,
                                     packet_.Splat(builder_.getInt32(value)));
      };
      return ends_fit(base_, scale_,
                      builder_.CreateIntMinReduce(filled(INT32_MAX), true),
                      builder_.CreateIntMaxReduce(filled(INT32_MIN), true));
    }
    Value* all = builder_.CreatePtrToInt(
        packet_.Vector(address_), packet_.VectorType(builder_.getInt64Ty()));
    Value* strays = builder_.CreateOr(
        builder_.CreateICmpUGE(builder_.CreateSub(all, packet_.Splat(begin)),
                               packet_.Splat(room)),
        builder_.CreateIsNotNull(builder_.CreateAnd(all, alignment_mask)));
    return builder_.CreateNot(
        builder_.CreateOrReduce(builder_.CreateLogicalAnd(active, strays)));
  }

 private:
  Value* AsInteger(Value* pointer) {
    return builder_.CreatePtrToInt(pointer, builder_.getInt64Ty());
  }

  bool IsUniform(const Value* value) const {
    return packet_.shapes().Of(value).IsUniform();
  }

  // Finds whether all that varies is one index of at most 32 bits.
  bool FindIndex() {
    const llvm::DataLayout& layout = builder_.GetInsertBlock()->getDataLayout();
    llvm::SmallMapVector<Value*, llvm::APInt, 4> terms;
    llvm::APInt constant(64, 0);
    Value* root = address_;
    while (!IsUniform(root)) {
      auto* step = llvm::dyn_cast<llvm::GEPOperator>(root);
      if (step == nullptr || !step->collectOffset(layout, 64, terms, constant))
        return false;
      root = step->getPointerOperand();
    }
    base_ = builder_.CreateAdd(AsInteger(packet_.Base(root)),
                               builder_.getInt(constant));
    return llvm::all_of(terms,
                        [&](const auto& term) {
                          return AddTerm(term.first,
                                         term.second.getSExtValue());
                        }) &&
           index_ != nullptr;
  }

  bool AddTerm(Value* term, int64_t scale) {
    if (IsUniform(term)) {
      AddToBase(builder_.CreateSExt(packet_.Base(term), builder_.getInt64Ty()),
                scale);
      return true;
    }
    if (!llvm::isInt<32>(scale) || !term->getType()->isIntegerTy(64))
      return false;
    Value* a = nullptr;
    Value* b = nullptr;
    uint64_t factor = 0;
    if (pattern::match(
            term, pattern::m_AddLike(pattern::m_Value(a), pattern::m_Value(b))))
      return AddTerm(a, scale) && AddTerm(b, scale);
    if (pattern::match(term, pattern::m_Shl(pattern::m_Value(a),
                                            pattern::m_ConstantInt(factor))))
      return factor < 31 && AddTerm(a, scale * (int64_t{1} << factor));
    if (pattern::match(term, pattern::m_Mul(pattern::m_Value(a),
                                            pattern::m_ConstantInt(factor))))
      return factor <= INT32_MAX && AddTerm(a, scale * factor);
    if (index_ != nullptr ||
        !pattern::match(term, pattern::m_ZExtOrSExt(pattern::m_Value(a))) ||
        a->getType()->getIntegerBitWidth() > 32)
      return false;
    index_ = a;
    scale_ = scale;
    index_is_signed_ = llvm::isa<llvm::SExtInst>(term);
    if (!index_is_signed_) AddToBase(builder_.getInt64(kBias), scale);
    return true;
  }

  void AddToBase(Value* term, int64_t scale) {
    base_ = builder_.CreateAdd(
        base_, builder_.CreateMul(term, builder_.getInt64(scale)));
  }

  Value* Indices() {
    Value* indices = builder_.CreateIntCast(
        packet_.Vector(index_), packet_.VectorType(builder_.getInt32Ty()),
        index_is_signed_);
    return index_is_signed_ ? indices : builder_.CreateXor(indices, kBias);
  }

  // An unsigned index is passed as a signed one that is this much less.
  static constexpr uint64_t kBias = uint64_t{1} << 31;

  Packet& packet_;
  IRBuilderBase& builder_;
  Value* address_;
  Spread spread_ = Spread::kIndexed;
  Value* base_ = nullptr;
  int64_t scale_ = 0;
  Value* index_ = nullptr;
  bool index_is_signed_ = false;
};

// Calls one of the hooks that take lanes and addresses.
Value* CallForLanes(Packet& packet, const char* name, llvm::Type* result,
                    Value* notes, Value* objects,
                    const std::array<Value*, 3>& addresses,
                    std::initializer_list<Value*> more = {}) {
  IRBuilderBase& builder = packet.builder();
  std::vector<Value*> arguments = {
      packet.Base(notes),
      builder.CreateZExt(packet.active(), builder.getInt64Ty()), objects};
  llvm::append_range(arguments, addresses);
  llvm::append_range(arguments, more);
  return CallSymbol(builder, name, result, arguments);
}

// A hook that accesses memory, with a constant size and How.
class AccessHook {
 public:
  AccessHook(Packet& packet, CallInst& hook)
      : packet_(packet),
        builder_(packet.builder()),
        hook_(hook),
        object_(hook.getOperand(kObjectOperand)),
        size_(*ConstantOperand(hook, kSizeOperand)),
        is_race_free_(hook.hasFnAttr(kRaceFreeAttribute)),
        addresses_(packet, hook.getOperand(kAddressOperand)) {}

  Value* NeedsNoHook() {
    if (!packet_.shapes().Of(object_).IsUniform() ||
        (!is_race_free_ && IsSharedAddress(*hook_.getOperand(kAddressOperand))))
      return builder_.getFalse();
    Value* object = packet_.Base(object_);
    Value* extent = builder_.CreateSelect(builder_.CreateIsNull(object),
                                          EmptyExtent(), object);
    const auto field = [&](size_t offset) {
      return builder_.CreateLoad(
          builder_.getInt64Ty(),
          builder_.CreatePtrAdd(extent, builder_.getInt64(offset)));
    };
    Value* limit = field(offsetof(Extent, unrecorded_size));
    if (is_race_free_)
      limit = builder_.CreateBinaryIntrinsic(
          llvm::Intrinsic::umax, limit, field(offsetof(Extent, written_size)));
    return addresses_.AreWithin(
        field(offsetof(Extent, begin)),
        builder_.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, limit,
                                       builder_.getInt64(size_ - 1)),
        std::bit_cast<How>(*ConstantOperand(hook_, kHowOperand))
            .alignment_mask);
  }

  Value* Read() {
    Value* copies = hook_.getOperand(kLastOperand + 2);
    const auto call = [&] {
      return builder_.CreateIsNotNull(Call(
          kReadLanesHook, builder_.getInt8Ty(),
          *ConstantOperand(hook_, kLastOperand + 1) != 0 ? PacketForm::kIsCopy
                                                         : 0,
          {hook_.getOperand(kHowOperand), hook_.getOperand(kLastOperand),
           packet_.Base(copies)}));
    };
    if (!llvm::isa<llvm::ConstantPointerNull>(copies)) return call();
    return packet_.IfElse(
        NeedsNoHook(), [&] { return builder_.getTrue(); }, call);
  }

  void Write(Value* source, int64_t stride) {
    Call(kWriteLanesHook, builder_.getVoidTy(), 0,
         {hook_.getOperand(kHowOperand), source, builder_.getInt64(stride)});
  }

 private:
  Value* EmptyExtent() {
    constexpr char kName[] = "check.empty_extent";
    llvm::Module& module = *hook_.getModule();
    llvm::Type* type =
        llvm::ArrayType::get(builder_.getInt8Ty(), sizeof(Extent));
    return module.getOrInsertGlobal(kName, type, [&] {
      return new llvm::GlobalVariable(
          module, type, /*isConstant=*/true, llvm::GlobalValue::PrivateLinkage,
          llvm::Constant::getNullValue(type), kName);
    });
  }

  Value* Call(const char* name, llvm::Type* result, uint8_t flags,
              std::initializer_list<Value*> more) {
    const bool lists_objects = !packet_.shapes().Of(object_).IsUniform();
    if (lists_objects) flags |= PacketForm::kListsObjects;
    if (is_race_free_) flags |= PacketForm::kIsRaceFree;
    if (hook_.hasFnAttr(kWholeWarpsAttribute))
      flags |= PacketForm::kOrdersWholeWarps;
    return CallForLanes(packet_, name, result, hook_.getOperand(kNotesOperand),
                        lists_objects
                            ? Spill(packet_, packet_.Vector(object_), kObjects)
                            : packet_.Base(object_),
                        addresses_.Describe(size_, flags), more);
  }

  Packet& packet_;
  IRBuilderBase& builder_;
  CallInst& hook_;
  Value* object_;
  uint64_t size_;
  bool is_race_free_;
  Addresses addresses_;
};

bool WidenWrite(Packet& packet, CallInst& hook) {
  const uint64_t size = ConstantOperand(hook, kSizeOperand).value_or(0);
  if (size == 0 || size > kLargestInPacket ||
      !ConstantOperand(hook, kHowOperand))
    return false;
  Value* value = hook.getOperand(kLastOperand);
  if (IsCallTo(hook, kWriteHook)) {
    const Shape shape = packet.shapes().Of(value);
    // A null source stands for zeros, and only a hook can give one.
    if (!shape.is_linear || llvm::isa<llvm::ConstantPointerNull>(value))
      return false;
    AccessHook(packet, hook).Write(packet.Base(value), shape.stride);
    return true;
  }
  if (!std::has_single_bit(size)) return false;
  IRBuilderBase& builder = packet.builder();
  Value* values = builder.CreateTrunc(
      packet.Vector(value), packet.VectorType(builder.getIntNTy(size * 8)));
  AccessHook(packet, hook).Write(Spill(packet, values, kValues), size);
  return true;
}

Value* WidenFind(Packet& packet, CallInst& hook) {
  IRBuilderBase& builder = packet.builder();
  Value* notes = hook.getOperand(kNotesOperand);
  Value* pointer = hook.getOperand(1);
  if (packet.shapes().Of(&hook).IsUniform()) {
    Value* lane = builder.CreateZExt(
        builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, packet.active(),
                                      builder.getTrue()),
        builder.getInt64Ty());
    Value* own_notes = builder.CreatePtrAdd(
        packet.Base(notes),
        builder.CreateMul(lane,
                          builder.getInt64(packet.shapes().Of(notes).stride)));
    return CallSymbol(builder, kFindHook, builder.getPtrTy(),
                      {own_notes, packet.Base(pointer)});
  }
  llvm::Type* type = packet.VectorType(builder.getPtrTy());
  llvm::AllocaInst* objects = packet.Temporary(type, kObjects);
  CallForLanes(packet, kFindLanesHook, builder.getVoidTy(), notes, objects,
               Addresses(packet, pointer).Describe(0, 0));
  return builder.CreateAlignedLoad(type, objects, objects->getAlign());
}

}  // namespace

Value* HookWidener::WidenPrecheckedLoad(Packet& packet,
                                        llvm::LoadInst& load) const {
  IRBuilderBase& builder = packet.builder();
  const auto substitute = [&]() -> Value* {
    llvm::Type* type = load.getType();
    Value* values = CallSymbol(
        builder, kLoadLanesHook, builder.getPtrTy(),
        {notes_,
         llvm::mdconst::extract<llvm::ConstantInt>(
             load.getMetadata(kPrecheckedMetadata)->getOperand(0)),
         builder.getInt64(load.getDataLayout().getTypeStoreSize(type))});
    if (!packet.shapes().Of(&load).IsUniform())
      return builder.CreateAlignedLoad(packet.VectorType(type), values,
                                       llvm::Align());
    Value* lane = builder.CreateBinaryIntrinsic(
        llvm::Intrinsic::cttz, packet.active(), builder.getTrue());
    return builder.CreateLoad(type, builder.CreateGEP(type, values, lane));
  };
  return packet.IfElse(
      may_load_, [&] { return WidenAccess(packet, load); }, substitute);
}

bool HookWidener::Widen(Packet& packet, llvm::Instruction& instruction) {
  auto* hook = llvm::dyn_cast<CallInst>(&instruction);
  if (instruction.hasMetadata(kPrecheckedMetadata)) {
    packet.Define(
        &instruction,
        WidenPrecheckedLoad(packet, llvm::cast<llvm::LoadInst>(instruction)));
  } else if (IsCallTo(instruction, kPrecheckHook)) {
    notes_ = packet.Base(hook->getOperand(kNotesOperand));
    may_load_ = AccessHook(packet, *hook).Read();
  } else if (hook != nullptr && hook->hasFnAttr(kPrecheckedAttribute)) {
    // Lanes that may load have read nothing unwritten.
    Value* none =
        hook->use_empty()
            ? nullptr
            : llvm::Constant::getNullValue(packet.VectorType(hook->getType()));
    packet.Define(hook, packet.IfElse(
                            may_load_, [&] { return none; },
                            [&] { return packet.Replicate(*hook); }));
  } else if (IsCallTo(instruction, kNeedsNoHookHook)) {
    packet.Define(hook, AccessHook(packet, *hook).NeedsNoHook());
  } else if (IsCallTo(instruction, kFindHook)) {
    packet.Define(hook, WidenFind(packet, *hook));
  } else if (IsCallTo(instruction, kMeetHook)) {
    EmitOnce(packet, instruction);
  } else {
    return (IsCallTo(instruction, kStoreHook) ||
            IsCallTo(instruction, kWriteHook)) &&
           WidenWrite(packet, *hook);
  }
  return true;
}

}  // namespace gpurtc::cpu::check
