#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/shared_memory.h"
#include "backends/cpu/engine/vector/widen.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::IRBuilderBase;
using llvm::Type;
using llvm::Value;

// A value that is base + stride * lane whenever `holds` is true at run time.
struct Progression {
  Value* base;
  int64_t stride;
  Value* holds;
};

// Sees through the extension of a 32-bit index that could wrap inside a packet
// but almost never does.
class ProgressionFinder {
 public:
  explicit ProgressionFinder(Packet& packet)
      : packet_(packet), builder_(packet.builder()) {}

  std::optional<Progression> Find(Value* value, unsigned depth = 0) {
    constexpr unsigned kDeepest = 6;
    const Shape shape = packet_.shapes().Of(value);
    if (shape.is_linear)
      return Progression{packet_.Base(value), shape.stride, builder_.getTrue()};
    auto* step = llvm::dyn_cast<Instruction>(value);
    if (step == nullptr || depth == kDeepest) return std::nullopt;
    if (llvm::isa<llvm::ZExtInst, llvm::SExtInst>(step))
      return OfExtension(*step);
    if (auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(step))
      return OfAddress(*address, depth);
    if (step->getOpcode() != Instruction::Add) return std::nullopt;
    const auto a = Find(step->getOperand(0), depth + 1);
    const auto b = a ? Find(step->getOperand(1), depth + 1) : std::nullopt;
    if (!b) return std::nullopt;
    return Progression{builder_.CreateAdd(a->base, b->base),
                       a->stride + b->stride,
                       builder_.CreateAnd(a->holds, b->holds)};
  }

 private:
  std::optional<Progression> OfExtension(Instruction& extension) {
    Value* narrow = extension.getOperand(0);
    const int64_t stride = packet_.shapes().Of(narrow).stride;
    if (stride <= 0 || !narrow->getType()->isIntegerTy(32)) return std::nullopt;
    const bool is_signed = llvm::isa<llvm::SExtInst>(extension);
    Value* base = packet_.Base(narrow);
    Value* most = builder_.getInt32((is_signed ? INT32_MAX : UINT32_MAX) -
                                    stride * (packet_.width() - 1));
    return Progression{
        builder_.CreateIntCast(base, extension.getType(), is_signed), stride,
        is_signed ? builder_.CreateICmpSLE(base, most)
                  : builder_.CreateICmpULE(base, most)};
  }

  std::optional<Progression> OfAddress(llvm::GetElementPtrInst& address,
                                       unsigned depth) {
    std::optional<Progression> result =
        Find(address.getPointerOperand(), depth + 1);
    if (!result) return std::nullopt;
    llvm::SmallVector<Value*> indices;
    for (auto index = llvm::gep_type_begin(address);
         index != llvm::gep_type_end(address); ++index) {
      const std::optional<Progression> part =
          Find(index.getOperand(), depth + 1);
      if (!part ||
          (part->stride != 0 && !part->base->getType()->isIntegerTy(64)))
        return std::nullopt;
      if (part->stride != 0)
        result->stride += part->stride * index.getSequentialElementStride(
                                             address.getDataLayout());
      result->holds = builder_.CreateAnd(result->holds, part->holds);
      indices.push_back(part->base);
    }
    result->base = builder_.CreateGEP(address.getSourceElementType(),
                                      result->base, indices);
    return result;
  }

  Packet& packet_;
  IRBuilderBase& builder_;
};

// Emits a plain or volatile load or store whose address is not uniform.
class AccessWidener {
 public:
  AccessWidener(Packet& packet, Instruction& access)
      : packet_(packet),
        builder_(packet.builder()),
        access_(access),
        address_(AccessedAddress(access)),
        stored_(llvm::isa<llvm::StoreInst>(access) ? access.getOperand(0)
                                                   : nullptr),
        size_(access.getDataLayout().getTypeStoreSize(AccessedType(access))),
        type_(packet.VectorType(AccessedType(access))),
        alignment_(llvm::commonAlignment(llvm::getLoadStoreAlignment(&access),
                                         size_)) {}

  Value* Emit() {
    // A wide load pays while most of it is not thrown away.
    constexpr int64_t kWidestGap = 4;
    const std::optional<Progression> line =
        ProgressionFinder(packet_).Find(address_);
    const int64_t step =
        line && line->stride % size_ == 0 ? line->stride / size_ : 0;
    if (step == 1 && IsSharedAddress(*address_)) {
      return packet_.IfElse(
          line->holds, [&] { return InSharedMemory(line->base); },
          [&] { return packet_.Replicate(access_); });
    }
    if (step != 1 && step != -1 &&
        (stored_ != nullptr || step < 2 || step > kWidestGap))
      return Scattered();

    Value* all_active = builder_.CreateICmpEQ(
        packet_.active(), llvm::Constant::getAllOnesValue(packet_.LanesType()));
    const bool can_mask =
        step == 1 && llvm::isa<llvm::Constant>(line->holds) && HasMaskedForms();
    return packet_.IfElse(
        builder_.CreateAnd(all_active, line->holds),
        [&] { return Whole(line->base, step); },
        [&] {
          return can_mask ? Masked(line->base) : packet_.Replicate(access_);
        });
  }

 private:
  // For other sizes LLVM would emit a branch per lane.
  bool HasMaskedForms() const { return size_ == 4 || size_ == 8; }

  Value* Load(Type* type, Value* address) {
    return builder_.CreateAlignedLoad(type, address, alignment_,
                                      access_.isVolatile());
  }

  Value* Store(Value* vector, Value* address) {
    return builder_.CreateAlignedStore(vector, address, alignment_,
                                       access_.isVolatile());
  }

  // Every lane is active, and `step` elements from the one before.
  Value* Whole(Value* base, int64_t step) {
    const int64_t last = packet_.width() - 1;
    if (step == 1)
      return stored_ != nullptr ? Store(packet_.Vector(stored_), base)
                                : Load(type_, base);
    if (step == -1) {
      base = builder_.CreatePtrAdd(base, builder_.getInt64(-last * size_));
      return stored_ != nullptr
                 ? Store(builder_.CreateVectorReverse(packet_.Vector(stored_)),
                         base)
                 : builder_.CreateVectorReverse(Load(type_, base));
    }
    // Two loads, so that nothing past the last lane's element is read.
    const int64_t half = packet_.width() / 2 * step;
    Type* half_type = llvm::FixedVectorType::get(type_->getScalarType(), half);
    Value* low = Load(half_type, base);
    Value* high = Load(half_type,
                       builder_.CreatePtrAdd(
                           base, builder_.getInt64((half - step + 1) * size_)));
    llvm::SmallVector<int, 64> picks;
    for (int64_t lane = 0; lane <= last; ++lane)
      picks.push_back(lane * step + (lane * step < half ? 0 : step - 1));
    return builder_.CreateShuffleVector(low, high, picks);
  }

  // No other host thread sees this memory and it is padded, so the inactive
  // lanes' elements can be read and written back.
  Value* InSharedMemory(Value* base) {
    if (stored_ == nullptr || packet_.AllActive()) return Whole(base, 1);
    return packet_.IfElse(
        builder_.CreateICmpEQ(packet_.active(), llvm::Constant::getAllOnesValue(
                                                    packet_.LanesType())),
        [&] { return Whole(base, 1); },
        [&] {
          return Store(
              builder_.CreateSelect(packet_.ToBooleans(packet_.active()),
                                    packet_.Vector(stored_), Load(type_, base)),
              base);
        });
  }

  Value* Masked(Value* base) {
    Value* mask = packet_.ToBooleans(packet_.active());
    if (stored_ != nullptr)
      return builder_.CreateMaskedStore(packet_.Vector(stored_), base,
                                        alignment_, mask);
    return builder_.CreateMaskedLoad(type_, base, alignment_, mask);
  }

  Value* Scattered() {
    if (stored_ != nullptr || !HasMaskedForms() || access_.isVolatile())
      return packet_.Replicate(access_);
    return builder_.CreateMaskedGather(type_, packet_.Vector(address_),
                                       alignment_,
                                       packet_.ToBooleans(packet_.active()));
  }

  Packet& packet_;
  IRBuilderBase& builder_;
  Instruction& access_;
  Value* address_;
  Value* stored_;  // Null for a load.
  int64_t size_;
  Type* type_;
  llvm::Align alignment_;
};

// A block runs on one host thread, so its shared memory needs no locking.
void MakeNonAtomic(Instruction& atomic) {
  if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&atomic)) {
    llvm::lowerAtomicRMWInst(update);
  } else {
    llvm::lowerAtomicCmpXchgInst(llvm::cast<llvm::AtomicCmpXchgInst>(&atomic));
  }
}

std::optional<Operation> ReductionFor(const llvm::AtomicRMWInst& update) {
  switch (update.getOperation()) {
    case llvm::AtomicRMWInst::Add:
    case llvm::AtomicRMWInst::Sub:
      return Operation::kReduceAdd;
    case llvm::AtomicRMWInst::And:
      return Operation::kReduceAnd;
    case llvm::AtomicRMWInst::Or:
      return Operation::kReduceOr;
    case llvm::AtomicRMWInst::Xor:
      return Operation::kReduceXor;
    case llvm::AtomicRMWInst::Min:
      return Operation::kReduceSignedMin;
    case llvm::AtomicRMWInst::Max:
      return Operation::kReduceSignedMax;
    case llvm::AtomicRMWInst::UMin:
      return Operation::kReduceUnsignedMin;
    case llvm::AtomicRMWInst::UMax:
      return Operation::kReduceUnsignedMax;
    default:
      return std::nullopt;
  }
}

// Adds the lanes' values in order, as separate atomics would, in one exchange.
void AddFloatsToOneAddress(Packet& packet, llvm::AtomicRMWInst& update,
                           bool is_shared) {
  IRBuilderBase& builder = packet.builder();
  Type* type = update.getType();
  Value* address = packet.Base(update.getPointerOperand());
  Value* terms = builder.CreateSelect(
      packet.ToBooleans(packet.active()), packet.Vector(update.getValOperand()),
      packet.Splat(llvm::ConstantFP::getNegativeZero(type)));
  llvm::BasicBlock* retry = packet.NewBlock();
  builder.CreateBr(retry);
  builder.SetInsertPoint(retry);
  llvm::LoadInst* old =
      builder.CreateAlignedLoad(type, address, update.getAlign());
  Value* sum = builder.CreateFAddReduce(old, terms);
  if (is_shared) {
    builder.CreateAlignedStore(sum, address, update.getAlign());
    return;
  }
  old->setAtomic(llvm::AtomicOrdering::Monotonic);
  Type* bits = builder.getIntNTy(type->getScalarSizeInBits());
  Value* exchange = builder.CreateAtomicCmpXchg(
      address, builder.CreateBitCast(old, bits),
      builder.CreateBitCast(sum, bits), update.getAlign(), update.getOrdering(),
      llvm::AtomicOrdering::Monotonic);
  llvm::BasicBlock* done = packet.NewBlock();
  builder.CreateCondBr(builder.CreateExtractValue(exchange, 1), done, retry);
  builder.SetInsertPoint(done);
}

Value* WidenAtomicUpdate(Packet& packet, Instruction& atomic) {
  Value* address = AccessedAddress(atomic);
  const bool is_shared = IsSharedAddress(*address);
  auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&atomic);
  const bool can_combine = update != nullptr && update->use_empty() &&
                           packet.shapes().Of(address).IsUniform() &&
                           packet.width() > 1;
  if (can_combine && update->getOperation() == llvm::AtomicRMWInst::FAdd &&
      (update->getType()->isFloatTy() || update->getType()->isDoubleTy())) {
    AddFloatsToOneAddress(packet, *update, is_shared);
    return nullptr;
  }
  const std::optional<Operation> reduction =
      can_combine ? ReductionFor(*update) : std::nullopt;
  if (!reduction)
    return packet.Replicate(atomic, is_shared ? MakeNonAtomic : nullptr);
  Value* total =
      ReduceLanes(packet, *reduction, update->getValOperand(), packet.active());
  Instruction* combined = packet.builder().CreateAtomicRMW(
      update->getOperation(), packet.Base(address), total, update->getAlign(),
      update->getOrdering());
  if (is_shared) MakeNonAtomic(*combined);
  return nullptr;
}

// Whether a vector of them is laid out like an array of them.
bool PacksIntoVectors(Type* type) {
  const unsigned bits = type->getScalarSizeInBits();
  return type->isPointerTy() ||
         (llvm::VectorType::isValidElementType(type) && bits >= 8 &&
          bits <= 64 && llvm::isPowerOf2_32(bits));
}

}  // namespace

Value* WidenAccess(Packet& packet, Instruction& access) {
  if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access))
    return WidenAtomicUpdate(packet, access);
  const auto is_uniform = [&](const Value* value) {
    return packet.shapes().Of(value).IsUniform();
  };
  if (llvm::all_of(access.operands(), is_uniform))
    return EmitOnce(packet, access);
  if (access.isAtomic() || !PacksIntoVectors(AccessedType(access)))
    return packet.Replicate(access);
  return AccessWidener(packet, access).Emit();
}

}  // namespace gpurtc::cpu
