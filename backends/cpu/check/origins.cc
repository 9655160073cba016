#include "backends/cpu/check/origins.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

namespace gpurtc::cpu::check {
namespace {

namespace pattern = llvm::PatternMatch;
using llvm::APInt;
using llvm::Instruction;
using llvm::Value;

bool IsZero(Value* value) { return pattern::match(value, pattern::m_Zero()); }

unsigned BitsOf(const Value* bytes) {
  return bytes->getType()->getIntegerBitWidth();
}

void AddParts(llvm::Type& type, uint64_t offset, const llvm::DataLayout& layout,
              Origins& parts) {
  if (auto* structure = llvm::dyn_cast<llvm::StructType>(&type)) {
    for (const auto [index, member] : llvm::enumerate(structure->elements()))
      AddParts(
          *member,
          offset + layout.getStructLayout(structure)->getElementOffset(index),
          layout, parts);
  } else if (type.isArrayTy() || type.isVectorTy()) {
    llvm::Type* element = type.getContainedType(0);
    const uint64_t count =
        type.isArrayTy()
            ? type.getArrayNumElements()
            : llvm::cast<llvm::FixedVectorType>(type).getNumElements();
    for (uint64_t i = 0; i < count; ++i)
      AddParts(*element, offset + i * layout.getTypeAllocSize(element), layout,
               parts);
  } else if (type.isSized()) {
    parts.push_back(
        {offset, llvm::ConstantInt::get(
                     type.getContext(),
                     APInt(layout.getTypeStoreSizeInBits(&type), 0))});
  }
}

uint64_t OffsetOf(llvm::Type* type, llvm::ArrayRef<unsigned> indexes,
                  const llvm::DataLayout& layout) {
  llvm::IRBuilder<> builder(type->getContext());
  llvm::SmallVector<Value*> steps = {builder.getInt32(0)};
  for (const unsigned index : indexes) steps.push_back(builder.getInt32(index));
  return layout.getIndexedOffsetInType(type, steps);
}

// The bytes in which `mask` has any bit.
APInt BytesOf(const APInt& mask) {
  APInt bytes(mask.getBitWidth(), 0);
  for (unsigned bit = 0; bit < mask.getBitWidth(); bit += 8) {
    if (!mask.extractBits(8, bit).isZero()) bytes.setBits(bit, bit + 8);
  }
  return bytes;
}

bool AreInDifferentBytes(const llvm::BinaryOperator& operation,
                         const llvm::DataLayout& layout) {
  if (operation.getType()->getIntegerBitWidth() % 8 != 0) return false;
  const auto occupied = [&](unsigned index) {
    return BytesOf(
        ~llvm::computeKnownBits(operation.getOperand(index), layout).Zero);
  };
  return !occupied(0).intersects(occupied(1));
}

}  // namespace

Origins OriginBuilder::Of(Value& value) const {
  const auto found = known_.find(&value);
  return found != known_.end() ? found->second : None(*value.getType());
}

void OriginBuilder::Set(Value& value, Origins origins) {
  known_[&value] = std::move(origins);
}

Origins OriginBuilder::None(llvm::Type& type) const {
  Origins parts;
  AddParts(type, 0, layout_, parts);
  return parts;
}

Origins OriginBuilder::Words(uint64_t size) const {
  Origins parts;
  for (uint64_t offset = 0; offset < size; offset += sizeof(uint64_t))
    parts.push_back(
        {offset,
         builder_.getIntN(8 * std::min(size - offset, sizeof(uint64_t)), 0)});
  return parts;
}

Value* OriginBuilder::Either(Value* a, Value* b) {
  if (IsZero(a)) return b;
  return IsZero(b)
             ? a
             : builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umax, a, b);
}

Value* OriginBuilder::Resize(Value* bytes, llvm::Type& type) {
  if (IsZero(bytes)) return llvm::Constant::getNullValue(&type);
  const unsigned wanted = type.getIntegerBitWidth();
  while (BitsOf(bytes) > wanted) {
    const unsigned half = std::bit_ceil(BitsOf(bytes)) / 2;
    llvm::Type* narrow = builder_.getIntNTy(half);
    bytes =
        Either(builder_.CreateTrunc(bytes, narrow),
               builder_.CreateTrunc(builder_.CreateLShr(bytes, half), narrow));
  }
  if (BitsOf(bytes) == wanted) return bytes;
  return builder_.CreateMul(
      builder_.CreateZExt(bytes, &type),
      builder_.getInt(APInt::getSplat(wanted, APInt(BitsOf(bytes), 1))));
}

Value* OriginBuilder::Fold(const Origins& origins, llvm::Type& type) {
  Value* all = llvm::Constant::getNullValue(&type);
  for (const OriginPart& part : origins)
    all = Either(all, Resize(part.bytes, type));
  return all;
}

Origins OriginBuilder::Mix(Origins origins, const Origins& other) {
  for (OriginPart& part : origins)
    part.bytes = Either(part.bytes, Fold(other, *part.bytes->getType()));
  return origins;
}

Origins OriginBuilder::Slice(const Origins& from, uint64_t offset,
                             Origins shape) {
  for (OriginPart& part : shape) {
    const uint64_t first = 8 * (offset + part.offset);
    for (const OriginPart& source : from) {
      const uint64_t start = 8 * source.offset;
      Value* bytes = source.bytes;
      if (start >= first + BitsOf(part.bytes) ||
          start + BitsOf(bytes) <= first || IsZero(bytes))
        continue;
      if (start < first) bytes = builder_.CreateLShr(bytes, first - start);
      bytes = builder_.CreateZExtOrTrunc(bytes, part.bytes->getType());
      if (start > first) bytes = builder_.CreateShl(bytes, start - first);
      part.bytes =
          IsZero(part.bytes) ? bytes : builder_.CreateOr(part.bytes, bytes);
    }
  }
  return shape;
}

Value* OriginBuilder::ElementOf(Value* value, size_t index) {
  return builder_.CreateFreeze(value->getType()->isVectorTy()
                                   ? builder_.CreateExtractElement(value, index)
                                   : value);
}

Origins OriginBuilder::Select(llvm::SelectInst& choice) {
  Origins result = Of(*choice.getTrueValue());
  const Origins if_false = Of(*choice.getFalseValue());
  const Origins condition = Of(*choice.getCondition());
  for (const auto [index, part] : llvm::enumerate(result)) {
    Value* decider = condition[index % condition.size()].bytes;
    // As in `unwritten && false`.
    if (choice.getType()->isIntegerTy(1))
      decider = builder_.CreateSelect(
          builder_.CreateFreeze(builder_.CreateICmpEQ(choice.getTrueValue(),
                                                      choice.getFalseValue())),
          builder_.getInt8(0), decider);
    part.bytes =
        Either(builder_.CreateSelect(ElementOf(choice.getCondition(), index),
                                     part.bytes, if_false[index].bytes),
               Resize(decider, *part.bytes->getType()));
  }
  return result;
}

Origins OriginBuilder::MoveElements(Instruction& instruction) {
  Origins whole = Of(*instruction.getOperand(0));
  Origins result = None(*instruction.getType());
  if (auto* extract = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction))
    return Slice(whole,
                 OffsetOf(extract->getAggregateOperand()->getType(),
                          extract->getIndices(), layout_),
                 std::move(result));
  const Origins other = Of(*instruction.getOperand(1));
  if (auto* insert = llvm::dyn_cast<llvm::InsertValueInst>(&instruction)) {
    const uint64_t offset =
        OffsetOf(insert->getType(), insert->getIndices(), layout_);
    auto* part = std::ranges::find(whole, offset, &OriginPart::offset);
    for (const OriginPart& inserted : other) part++->bytes = inserted.bytes;
    return whole;
  }
  if (auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction)) {
    whole.append(other);
    for (const auto [part, source] :
         llvm::zip(result, shuffle->getShuffleMask())) {
      if (source >= 0) part.bytes = whole[source].bytes;
    }
    return result;
  }
  const bool inserts = llvm::isa<llvm::InsertElementInst>(instruction);
  Value* position = instruction.getOperand(inserts ? 2 : 1);
  for (const auto [index, part] : llvm::enumerate(whole)) {
    Value* is_chosen = builder_.CreateICmpEQ(
        position, llvm::ConstantInt::get(position->getType(), index));
    Value*& bytes = result[inserts ? index : 0].bytes;
    bytes = inserts
                ? builder_.CreateSelect(is_chosen, other[0].bytes, part.bytes)
                : builder_.CreateSelect(is_chosen, part.bytes, bytes);
  }
  return Mix(std::move(result), Of(*position));
}

// For integers. `left` and `right` are the operands' origins.
Value* OriginBuilder::Binary(llvm::BinaryOperator& operation, Value* left,
                             Value* right) {
  llvm::Type* type = operation.getType();
  const APInt* constant = nullptr;
  pattern::match(operation.getOperand(1), pattern::m_APInt(constant));
  if (type == left->getType()) {
    if (operation.isShift()) {
      Value* bits = builder_.CreateAnd(
          operation.getOperand(1),
          builder_.getInt(~APInt(type->getIntegerBitWidth(), 7)));
      return Either(operation.getOpcode() == Instruction::Shl
                        ? builder_.CreateShl(left, bits)
                        : builder_.CreateLShr(left, bits),
                    right);
    }
    if (constant != nullptr && operation.getOpcode() == Instruction::And) {
      // Setting a bit-field counts as writing its neighbours, as in memory.
      const bool sets_bit_field =
          BytesOf(*constant) != *constant && operation.hasOneUse() &&
          pattern::match(operation.user_back(),
                         pattern::m_Or(pattern::m_Specific(&operation),
                                       pattern::m_Value()));
      return sets_bit_field ? right
                            : builder_.CreateAnd(left, BytesOf(*constant));
    }
    // This is how SROA spreads the byte of a memset.
    if (constant != nullptr && operation.getOpcode() == Instruction::Mul &&
        *constant == APInt::getSplat(constant->getBitWidth(), APInt(8, 1)))
      return Resize(builder_.CreateTrunc(left, builder_.getInt8Ty()), *type);
  }
  // Values that are packed side by side must both keep their origins.
  const bool packs = operation.getOpcode() == Instruction::Or &&
                     AreInDifferentBytes(operation, layout_);
  Value* both = packs ? builder_.CreateOr(left, right) : Either(left, right);
  // An operand that alone decides the result, as 0 does in a product, clears
  // the other's origins.
  llvm::Constant* settling =
      llvm::ConstantExpr::getBinOpAbsorber(operation.getOpcode(), type);
  if (settling == nullptr) return both;
  for (const unsigned index : {0, 1}) {
    if (IsZero(index == 0 ? right : left)) continue;
    both = builder_.CreateSelect(
        builder_.CreateFreeze(
            builder_.CreateICmpEQ(operation.getOperand(index), settling)),
        builder_.CreateSelect(builder_.CreateIsNull(index == 0 ? left : right),
                              llvm::Constant::getNullValue(both->getType()),
                              both),
        both);
  }
  return both;
}

Origins OriginBuilder::Arithmetic(Instruction& instruction) {
  Origins result = None(*instruction.getType());
  for (Value* operand : instruction.operand_values()) {
    const Origins origins = Of(*operand);
    if (!operand->getType()->isVectorTy() || origins.size() != result.size()) {
      result = Mix(std::move(result), origins);
      continue;
    }
    for (const auto [part, source] : llvm::zip(result, origins))
      part.bytes =
          Either(part.bytes, Resize(source.bytes, *part.bytes->getType()));
  }
  return result;
}

Origins OriginBuilder::Compute(Instruction& instruction) {
  llvm::Type& type = *instruction.getType();
  switch (instruction.getOpcode()) {
    case Instruction::Select:
      return Select(llvm::cast<llvm::SelectInst>(instruction));
    case Instruction::ExtractValue:
    case Instruction::InsertValue:
    case Instruction::ExtractElement:
    case Instruction::InsertElement:
    case Instruction::ShuffleVector:
      return MoveElements(instruction);
    case Instruction::Trunc:
    case Instruction::ZExt:
      if (type.isVectorTy()) break;
      [[fallthrough]];
    case Instruction::Freeze:
    case Instruction::BitCast:
      return Slice(Of(*instruction.getOperand(0)), 0, None(type));
    default:
      break;
  }
  auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(&instruction);
  if (operation == nullptr || !type.isIntegerTy())
    return Arithmetic(instruction);
  return {{0, Binary(*operation, Of(*operation->getOperand(0))[0].bytes,
                     Of(*operation->getOperand(1))[0].bytes)}};
}

}  // namespace gpurtc::cpu::check
