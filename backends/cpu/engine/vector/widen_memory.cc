#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/shared_memory.h"
#include "backends/cpu/engine/vector/progressions.h"
#include "backends/cpu/engine/vector/runs.h"
#include "backends/cpu/engine/vector/widen.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::IRBuilderBase;
using llvm::Type;
using llvm::Value;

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
    // A wide load beats a gather while enough of its elements are used.
    constexpr int64_t kWidestGap = 4;
    const std::optional<Progression> line = FindProgression(packet_, address_);
    if (Value* rows = line ? nullptr : InRuns()) return rows;
    if (!line && IsOftenConsecutive(address_, packet_.shapes())) {
      const Progression guess = GuessProgression(packet_, address_, size_);
      return packet_.IfElse(
          guess.holds, [&] { return Consecutive(guess.base); },
          [&] { return Scattered(); });
    }
    const int64_t step =
        line && line->stride % size_ == 0 ? line->stride / size_ : 0;
    const auto one_by_one = [&] { return packet_.Replicate(access_); };
    if (step == 1)
      return packet_.IfElse(
          line->holds, [&] { return Consecutive(line->base); }, one_by_one);
    if (step != -1 && (stored_ != nullptr || step < 2 || step > kWidestGap))
      return Scattered();
    return packet_.IfElse(
        builder_.CreateAnd(AllAreActive(), line->holds),
        [&] { return Whole(line->base, step); }, one_by_one);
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

  Value* AllAreActive() {
    return builder_.CreateICmpEQ(
        packet_.active(), llvm::Constant::getAllOnesValue(packet_.LanesType()));
  }

  // No other host thread sees shared memory and it is padded, so there the
  // inactive lanes' elements can be read and written back.
  Value* Consecutive(Value* base) {
    const bool is_shared = IsSharedAddress(*address_);
    if (is_shared && stored_ == nullptr) return Whole(base, 1);
    return packet_.IfElse(
        AllAreActive(), [&] { return Whole(base, 1); },
        [&] {
          if (!is_shared)
            return HasMaskedForms() ? Masked(base) : packet_.Replicate(access_);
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

  // Null unless it loads runs.
  Value* InRuns() {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(&access_);
    const std::optional<Runs> runs = load != nullptr && !load->isVolatile()
                                         ? FindRuns(packet_, *load)
                                         : std::nullopt;
    if (!runs) return nullptr;
    return packet_.IfElse(
        AllAreActive(), [&] { return LoadRuns(packet_, *load, *runs); },
        [&] { return Scattered(); });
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
  const auto one_by_one = [&] {
    return packet.Replicate(atomic, is_shared ? MakeNonAtomic : nullptr);
  };
  if (can_combine && update->getOperation() == llvm::AtomicRMWInst::FAdd &&
      (update->getType()->isFloatTy() || update->getType()->isDoubleTy())) {
    // Often one lane adds its warp's total, and need not wait for a sum of
    // zeros.
    IRBuilderBase& builder = packet.builder();
    Value* others = builder.CreateAnd(
        packet.active(),
        builder.CreateSub(packet.active(),
                          llvm::ConstantInt::get(packet.LanesType(), 1)));
    return packet.IfElse(builder.CreateIsNull(others), one_by_one, [&] {
      AddFloatsToOneAddress(packet, *update, is_shared);
      return nullptr;
    });
  }
  const std::optional<Operation> reduction =
      can_combine ? ReductionFor(*update) : std::nullopt;
  if (!reduction) return one_by_one();
  Value* total =
      ReduceLanes(packet, *reduction, update->getValOperand(), packet.active());
  Instruction* combined = packet.builder().CreateAtomicRMW(
      update->getOperation(), packet.Base(address), total, update->getAlign(),
      update->getOrdering());
  if (is_shared) MakeNonAtomic(*combined);
  return nullptr;
}

}  // namespace

bool PacksIntoVectors(Type* type) {
  const unsigned bits = type->getScalarSizeInBits();
  return type->isPointerTy() ||
         (llvm::VectorType::isValidElementType(type) && bits >= 8 &&
          bits <= 64 && llvm::isPowerOf2_32(bits));
}

Value* WidenAccess(Packet& packet, Instruction& access) {
  if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access))
    return WidenAtomicUpdate(packet, access);
  const auto is_uniform = [&](const Value* value) {
    return packet.shapes().Of(value).IsUniform();
  };
  if (llvm::all_of(access.operands(), is_uniform)) {
    Value* once = EmitOnce(packet, access);
    return is_uniform(&access) ? once : packet.Splat(once);
  }
  if (access.isAtomic() || !PacksIntoVectors(AccessedType(access)))
    return packet.Replicate(access);
  return AccessWidener(packet, access).Emit();
}

}  // namespace gpurtc::cpu
