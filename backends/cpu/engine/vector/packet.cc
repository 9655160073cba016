#include "backends/cpu/engine/vector/packet.h"

#include <functional>

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"

namespace gpurtc::cpu {
namespace {

using llvm::BasicBlock;
using llvm::IRBuilderBase;
using llvm::Type;
using llvm::Value;

constexpr uint64_t kVectorAlignment = 64;

// The members of a struct, array or short vector; none for a scalar.
llvm::SmallVector<Type*> MembersOf(Type* type) {
  if (type->isStructTy()) return llvm::to_vector(type->subtypes());
  if (type->isArrayTy())
    return llvm::SmallVector<Type*>(type->getArrayNumElements(),
                                    type->getArrayElementType());
  if (auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
    return llvm::SmallVector<Type*>(vector->getNumElements(),
                                    vector->getElementType());
  }
  return {};
}

bool IsScalar(const Type* type) {
  return !type->isAggregateType() && !type->isVectorTy();
}

Value* Member(IRBuilderBase& builder, Value* whole, unsigned index) {
  return whole->getType()->isVectorTy()
             ? builder.CreateExtractElement(whole, index)
             : builder.CreateExtractValue(whole, index);
}

Value* Assemble(IRBuilderBase& builder, Type* type,
                absl::FunctionRef<Value*(unsigned index, Type* member)> make) {
  Value* whole = llvm::PoisonValue::get(type);
  for (const auto [index, member] : llvm::enumerate(MembersOf(type))) {
    Value* value = make(index, member);
    whole = type->isVectorTy()
                ? builder.CreateInsertElement(whole, value, index)
                : builder.CreateInsertValue(whole, value, index);
  }
  return whole;
}

// One value of each lane, in memory so that a loop can index it.
class LaneArray {
 public:
  LaneArray(Packet& packet, Type* type, size_t& temporaries)
      : builder_(packet.builder()),
        type_(type),
        vector_type_(packet.VectorType(type)) {
    for (Type* member : MembersOf(type))
      members_.emplace_back(packet, member, temporaries);
    if (!IsScalar(type)) return;
    // Vectors of odd-sized integers are bit-packed in memory.
    stored_type_ = type->isIntegerTy()
                       ? builder_.getIntNTy(std::max<uint64_t>(
                             8, llvm::PowerOf2Ceil(type->getIntegerBitWidth())))
                       : type;
    memory_ = packet.Temporary(packet.VectorType(stored_type_), temporaries++);
  }

  void StoreAll(Value* vector) const {
    for (const auto [i, member] : llvm::enumerate(members_))
      member.StoreAll(Member(builder_, vector, i));
    if (memory_ != nullptr)
      builder_.CreateAlignedStore(
          builder_.CreateZExt(vector, memory_->getAllocatedType()), memory_,
          memory_->getAlign());
  }

  Value* LoadAll() const {
    if (memory_ == nullptr)
      return Assemble(builder_, vector_type_,
                      [&](unsigned i, Type*) { return members_[i].LoadAll(); });
    return builder_.CreateTrunc(
        builder_.CreateAlignedLoad(memory_->getAllocatedType(), memory_,
                                   memory_->getAlign()),
        vector_type_);
  }

  void Store(Value* lane, Value* value) const {
    for (const auto [i, member] : llvm::enumerate(members_))
      member.Store(lane, Member(builder_, value, i));
    if (memory_ != nullptr)
      builder_.CreateStore(builder_.CreateZExt(value, stored_type_),
                           builder_.CreateGEP(stored_type_, memory_, lane));
  }

  Value* Load(Value* lane) const {
    if (memory_ == nullptr)
      return Assemble(builder_, type_, [&](unsigned i, Type*) {
        return members_[i].Load(lane);
      });
    return builder_.CreateTrunc(
        builder_.CreateLoad(stored_type_,
                            builder_.CreateGEP(stored_type_, memory_, lane)),
        type_);
  }

 private:
  IRBuilderBase& builder_;
  Type* type_;
  Type* vector_type_;
  Type* stored_type_ = nullptr;
  llvm::AllocaInst* memory_ = nullptr;
  std::vector<LaneArray> members_;
};

// Emits a loop over a set of lanes that is not empty.
void LoopOverLanes(Packet& packet, Value* lanes,
                   absl::FunctionRef<void(Value* lane)> body) {
  IRBuilderBase& builder = packet.builder();
  lanes = builder.CreateZExt(lanes, builder.getInt64Ty());
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* loop = packet.NewBlock();
  builder.CreateBr(loop);
  builder.SetInsertPoint(loop);
  llvm::PHINode* left = builder.CreatePHI(lanes->getType(), 2);
  body(builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, left,
                                     builder.getTrue()));
  Value* rest =
      builder.CreateAnd(left, builder.CreateSub(left, builder.getInt64(1)));
  left->addIncoming(lanes, before);
  left->addIncoming(rest, builder.GetInsertBlock());
  BasicBlock* after = packet.NewBlock();
  builder.CreateCondBr(builder.CreateIsNull(rest), after, loop);
  builder.SetInsertPoint(after);
}

}  // namespace

bool Packet::AllActive() const {
  const auto* constant = llvm::dyn_cast<llvm::Constant>(active_);
  return constant != nullptr && constant->isAllOnesValue();
}

absl::flat_hash_set<const Value*> Packet::VaryingValues() const {
  absl::flat_hash_set<const Value*> varying;
  for (const auto& [scalar, emitted] : values_) {
    if (!shapes_.Of(scalar).is_linear) varying.insert(emitted);
  }
  return varying;
}

Value* Packet::Base(Value* scalar) const {
  return llvm::isa<llvm::Constant>(scalar) ? scalar : values_.at(scalar);
}

Value* Packet::Vector(Value* scalar) {
  const Shape shape = shapes_.Of(scalar);
  if (!shape.is_linear) return values_.at(scalar);
  if (shape.IsUniform()) return Splat(Base(scalar));
  if (scalar->getType()->isPointerTy())
    return builder_.CreatePtrAdd(Base(scalar),
                                 Steps(builder_.getInt32Ty(), shape.stride));
  return builder_.CreateAdd(Splat(Base(scalar)),
                            Steps(scalar->getType(), shape.stride));
}

Value* Packet::LinearLane(Value* scalar, Value* lane) {
  const int64_t stride = shapes_.Of(scalar).stride;
  if (stride == 0) return Base(scalar);
  Value* offset =
      builder_.CreateMul(builder_.CreateZExt(lane, builder_.getInt64Ty()),
                         builder_.getInt64(stride));
  if (scalar->getType()->isPointerTy())
    return builder_.CreatePtrAdd(Base(scalar), offset);
  return builder_.CreateAdd(Base(scalar),
                            builder_.CreateTrunc(offset, scalar->getType()));
}

// The base belongs to lane 0, which may be inactive and have wrapped, so the
// arithmetic is redone in the wider type.
Value* Packet::ExtendedBase(Value* scalar, bool is_signed, Type* type) {
  if (shapes_.Of(scalar).IsUniform() || shapes_.IsConfined(scalar))
    return builder_.CreateIntCast(Base(scalar), type, is_signed);
  auto* step = llvm::cast<llvm::BinaryOperator>(scalar);
  Value* left = ExtendedBase(step->getOperand(0), is_signed, type);
  Value* right = ExtendedBase(step->getOperand(1), is_signed, type);
  return builder_.CreateBinOp(step->getOpcode() == llvm::Instruction::Or
                                  ? llvm::Instruction::Add
                                  : step->getOpcode(),
                              left, right);
}

Type* Packet::LanesType() const { return builder_.getIntNTy(width_); }

Type* Packet::VectorType(Type* scalar) const {
  if (IsScalar(scalar)) return llvm::FixedVectorType::get(scalar, width_);
  llvm::SmallVector<Type*> members = MembersOf(scalar);
  for (Type*& member : members) member = VectorType(member);
  return llvm::StructType::get(builder_.getContext(), members);
}

Value* Packet::Splat(Value* value) {
  if (IsScalar(value->getType()))
    return builder_.CreateVectorSplat(width_, value);
  return Assemble(
      builder_, VectorType(value->getType()),
      [&](unsigned i, Type*) { return Splat(Member(builder_, value, i)); });
}

Value* Packet::Steps(Type* element, int64_t stride) const {
  llvm::SmallVector<llvm::Constant*, 64> steps;
  for (int64_t lane = 0; lane < width_; ++lane) {
    steps.push_back(
        builder_.getInt(llvm::APInt(64, lane * stride)
                            .sextOrTrunc(element->getIntegerBitWidth())));
  }
  return llvm::ConstantVector::get(steps);
}

// Without mask registers, LLVM would expand a bitcast one bit at a time.
Value* Packet::ToBooleans(Value* lanes) {
  constexpr uint32_t kWordBits = 32;
  llvm::SmallVector<int, 64> words;
  llvm::SmallVector<uint32_t, 64> bits;
  for (uint32_t lane = 0; lane < width_; ++lane) {
    words.push_back(lane / kWordBits);
    bits.push_back(uint32_t{1} << lane % kWordBits);
  }
  Value* packed = llvm::PoisonValue::get(
      llvm::FixedVectorType::get(builder_.getInt32Ty(), 2));
  for (int word = 0; word <= words.back(); ++word) {
    Value* part = builder_.CreateZExtOrTrunc(
        builder_.CreateLShr(lanes, word * kWordBits), builder_.getInt32Ty());
    packed = builder_.CreateInsertElement(packed, part, word);
  }
  Value* own_bits = llvm::ConstantDataVector::get(builder_.getContext(), bits);
  return builder_.CreateICmpEQ(
      builder_.CreateAnd(builder_.CreateShuffleVector(packed, words), own_bits),
      own_bits);
}

Value* Packet::FirstLanes(Value* count) {
  Value* all = llvm::Constant::getAllOnesValue(LanesType());
  Value* some = builder_.CreateNot(
      builder_.CreateShl(all, builder_.CreateZExtOrTrunc(count, LanesType())));
  return builder_.CreateSelect(
      builder_.CreateICmpULT(count,
                             llvm::ConstantInt::get(count->getType(), width_)),
      some, all);
}

Value* Packet::Select(Value* condition, Value* if_true, Value* if_false) {
  if (if_true->getType()->isVectorTy())
    return builder_.CreateSelect(condition, if_true, if_false);
  return Assemble(builder_, if_true->getType(), [&](unsigned i, Type*) {
    return Select(condition, Member(builder_, if_true, i),
                  Member(builder_, if_false, i));
  });
}

Value* Packet::IfElse(Value* condition, Emit likely, Emit unlikely) {
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition))
    return known->isOne() ? likely() : unlikely();
  BasicBlock* sides[] = {NewBlock(), NewBlock()};
  BasicBlock* join = NewBlock();
  builder_.CreateCondBr(
      condition, sides[0], sides[1],
      llvm::MDBuilder(builder_.getContext()).createBranchWeights(15, 1));
  Value* values[2];
  for (int side = 0; side < 2; ++side) {
    builder_.SetInsertPoint(sides[side]);
    values[side] = side == 0 ? likely() : unlikely();
    sides[side] = builder_.CreateBr(join)->getParent();
  }
  builder_.SetInsertPoint(join);
  // Either side may leave out a result that nothing uses.
  if (values[0] == nullptr || values[1] == nullptr ||
      values[0]->getType()->isVoidTy())
    return nullptr;
  llvm::PHINode* result = builder_.CreatePHI(values[0]->getType(), 2);
  for (int side = 0; side < 2; ++side)
    result->addIncoming(values[side], sides[side]);
  return result;
}

Value* Packet::Replicate(llvm::Instruction& instruction,
                         void (*adjust)(llvm::Instruction&)) {
  // An address is cheaper to rebuild from its 32-bit index than to spill.
  const auto is_rebuilt = [&](Value* value) {
    return !shapes_.Of(value).is_linear &&
           llvm::isa<llvm::GetElementPtrInst, llvm::ZExtInst, llvm::SExtInst>(
               value);
  };
  size_t temporaries = 0;
  std::map<Value*, LaneArray> spilled;
  const std::function<void(llvm::User&)> spill_operands =
      [&](llvm::User& user) {
        for (Value* operand : user.operands()) {
          if (is_rebuilt(operand)) {
            spill_operands(*llvm::cast<llvm::User>(operand));
          } else if (!shapes_.Of(operand).is_linear &&
                     !spilled.contains(operand)) {
            spilled.try_emplace(operand, *this, operand->getType(), temporaries)
                .first->second.StoreAll(Vector(operand));
          }
        }
      };
  const std::function<llvm::Instruction*(llvm::Instruction&, Value*)> copy_for =
      [&](llvm::Instruction& original, Value* lane) {
        llvm::Instruction* copy = original.clone();
        copy->dropUnknownNonDebugMetadata();
        for (llvm::Use& operand : copy->operands()) {
          operand =
              is_rebuilt(operand)
                  ? copy_for(*llvm::cast<llvm::Instruction>(operand), lane)
              : spilled.contains(operand) ? spilled.at(operand).Load(lane)
                                          : LinearLane(operand, lane);
        }
        return builder_.Insert(copy);
      };

  spill_operands(instruction);
  std::optional<LaneArray> results;
  if (!instruction.use_empty())
    results.emplace(*this, instruction.getType(), temporaries);
  llvm::Instruction* copy = nullptr;
  LoopOverLanes(*this, active_, [&](Value* lane) {
    copy = copy_for(instruction, lane);
    if (results) results->Store(lane, copy);
  });
  if (adjust != nullptr) adjust(*copy);
  if (!results) return nullptr;
  // In a packet of one lane, nothing varies.
  return width_ == 1 ? results->Load(builder_.getInt64(0)) : results->LoadAll();
}

BasicBlock* Packet::NewBlock() const {
  return BasicBlock::Create(builder_.getContext(), "",
                            builder_.GetInsertBlock()->getParent());
}

llvm::AllocaInst* Packet::Allocate(Type* type) {
  BasicBlock& entry = builder_.GetInsertBlock()->getParent()->getEntryBlock();
  llvm::AllocaInst* memory =
      llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
  memory->setAlignment(
      std::min(memory->getAlign(), llvm::Align(kVectorAlignment)));
  return memory;
}

llvm::AllocaInst* Packet::Temporary(Type* type, size_t index) {
  llvm::AllocaInst*& memory = temporaries_[{type, index}];
  if (memory == nullptr) memory = Allocate(type);
  return memory;
}

}  // namespace gpurtc::cpu
