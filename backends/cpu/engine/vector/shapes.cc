// A divergence analysis, solved as an optimistic fixed point. Shapes form a
// lattice in which two different strides join to "varying". Each pass derives
// every value's shape from its operands', and then recomputes the Schedule,
// since a branch that has become varying changes where lanes can rejoin. A phi
// at such a join is varying. Shapes only ever weaken, so the passes end.

#include "backends/cpu/engine/vector/shapes.h"

#include <bit>

#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/vector/instrumentation.h"
#include "backends/cpu/engine/vector/local_memory.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::Value;

// Keeps products of strides and constants within 64 bits.
constexpr int64_t kStrideLimit = int64_t{1} << 24;

std::optional<int64_t> SmallConstant(const Value* value) {
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value);
  if (constant == nullptr || !constant->getValue().isSignedIntN(34))
    return std::nullopt;
  return constant->getSExtValue();
}

bool IsDisjointOr(const Value* value) {
  const auto* instruction = llvm::dyn_cast<llvm::PossiblyDisjointInst>(value);
  return instruction != nullptr && instruction->isDisjoint();
}

// Widens the entry to cover `shape`, and returns whether it changed.
template <typename Map, typename Key>
bool Merge(Map& shapes, Key key, const Shape& shape) {
  const auto [entry, is_new] = shapes.try_emplace(key, shape);
  const Shape joined = entry->second.Join(shape);
  return std::exchange(entry->second, joined) != joined || is_new;
}

}  // namespace

Shape Shape::Linear(int64_t stride, unsigned zeros) {
  if (std::abs(stride) >= kStrideLimit) return Varying();
  return {.is_linear = true,
          .stride = stride,
          .zeros = std::min(zeros, kMostZeros)};
}

Shape Shape::Join(const Shape& other) const {
  if (!is_linear || !other.is_linear || stride != other.stride)
    return Varying();
  return Linear(stride, std::min(zeros, other.zeros));
}

// Iterates until no shape changes.
Shapes::Shapes(const Regions& regions, const PacketPlan& plan, Scope scope)
    : plan_(plan), scope_(scope) {
  for (const Region& region : regions.list)
    schedules_.emplace_back(*region.function);
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t region = 0; region < regions.list.size(); ++region)
      changed |= Refine(regions, region);
  }
}

bool Shapes::Refine(const Regions& regions, size_t region) {
  bool changed = false;
  for (const llvm::Argument& parameter :
       regions.list[region].function->args()) {
    // A slot has no shape yet only if the optimiser found its barrier dead.
    const Shape shape =
        slots_[regions.list[region].slots[parameter.getArgNo()]];
    changed |= Merge(values_, &parameter, shape);
  }
  Schedule& schedule = schedules_[region];
  for (llvm::BasicBlock* block : schedule.blocks()) {
    for (Instruction& instruction : *block) {
      if (const Arrival arrival(instruction); arrival.call != nullptr) {
        const std::vector<size_t>& slots = regions.list[arrival.Next()].slots;
        for (size_t i = 0; i < slots.size(); ++i)
          changed |= Merge(slots_, slots[i], Of(arrival.Parameter(i)));
      } else if (!instruction.getType()->isVoidTy()) {
        if (scope_ == Scope::kPacket && plan_.width == 1) continue;
        const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
        changed |= Merge(values_, &instruction,
                         phi != nullptr ? OfPhi(*phi, schedule)
                                        : OfInstruction(instruction));
      }
    }
  }
  schedule.Update(
      [&](const Value* condition) { return Of(condition).IsUniform(); });
  return changed;
}

Shape Shapes::Of(const Value* value) const {
  if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value))
    return Shape::Uniform(constant->getValue().countr_zero());
  const auto found = values_.find(value);
  return found != values_.end() ? found->second : Shape::Uniform();
}

unsigned Shapes::LaneBits(const Shape& shape) const {
  return std::bit_width(static_cast<uint64_t>(shape.stride) *
                        (plan_.width - 1));
}

bool Shapes::IsConfined(const Value* value) const {
  const Shape shape = Of(value);
  return shape.is_linear && LaneBits(shape) <= shape.zeros &&
         LaneBits(shape) < value->getType()->getScalarSizeInBits();
}

bool Shapes::CanExtend(const Value* value, bool is_signed,
                       unsigned depth) const {
  constexpr unsigned kDeepest = 8;
  if (Of(value).IsUniform() || IsConfined(value)) return true;
  const auto* step = llvm::dyn_cast<llvm::BinaryOperator>(value);
  if (!Of(value).is_linear || step == nullptr || depth == kDeepest)
    return false;
  if (!IsDisjointOr(step)) {
    if (!llvm::isa<llvm::OverflowingBinaryOperator>(step)) return false;
    if (!(is_signed ? step->hasNoSignedWrap() : step->hasNoUnsignedWrap()))
      return false;
    // The stride took the factor as signed.
    if (step->getOpcode() == Instruction::Mul && !is_signed &&
        SmallConstant(step->getOperand(1)) < 0)
      return false;
  }
  return llvm::all_of(step->operands(), [&](const Value* operand) {
    return CanExtend(operand, is_signed, depth + 1);
  });
}

Shape Shapes::OfPhi(const llvm::PHINode& phi, const Schedule& schedule) const {
  std::optional<Shape> shape;
  for (const llvm::Use& incoming : phi.incoming_values()) {
    if (schedule.JoinsOthers(phi.getIncomingBlock(incoming), phi.getParent()))
      return Shape::Varying();
    const bool not_yet_seen =
        llvm::isa<Instruction>(incoming) && !values_.contains(incoming.get());
    if (not_yet_seen || llvm::isa<llvm::UndefValue>(incoming)) continue;
    shape = shape ? shape->Join(Of(incoming)) : Of(incoming);
  }
  return shape.value_or(Shape::Uniform());
}

Shape Shapes::OfCall(const llvm::CallInst& call) const {
  const bool in_packet = scope_ == Scope::kPacket;
  const auto only_in_packet = [&](const Shape& shape) {
    return in_packet ? shape : Shape::Varying();
  };
  const auto is_uniform = [&](const Value* argument) {
    return Of(argument).IsUniform();
  };
  if (IsCallTo(call, kPacketMemorySymbol))
    return only_in_packet(Shape::Uniform());
  if (IsCallTo(call, kPacketLaneSymbol))
    return only_in_packet(Shape::Linear(1, Shape::kMostZeros));
  if (IsCallTo(call, kThreadIndexSymbol))
    return only_in_packet(Shape::Linear(1));
  if (call.hasFnAttr(kLookUpAttribute))
    return is_uniform(call.getArgOperand(call.arg_size() - 1))
               ? only_in_packet(Shape::Uniform())
               : Shape::Varying();

  const std::optional<Operation> operation = OperationOf(call);
  if (!operation)
    return call.doesNotAccessMemory() && llvm::all_of(call.args(), is_uniform)
               ? Shape::Uniform()
               : Shape::Varying();
  switch (*operation) {
    case Operation::kThreadIdX:
      return plan_.by_rows ? only_in_packet(Shape::Linear(
                                 1, std::countr_zero(plan_.width)))
                           : Shape::Varying();
    case Operation::kThreadIdY:
    case Operation::kThreadIdZ:
      return plan_.by_rows ? only_in_packet(Shape::Uniform())
                           : Shape::Varying();
    case Operation::kLaneId:
      return only_in_packet(Shape::Linear(1, Shape::kMostZeros));
    case Operation::kClock:
    case Operation::kActiveMask:
      return only_in_packet(Shape::Uniform());
    case Operation::kShuffleIndex:
      // The value may come from a lane that is at another shuffle.
      return (is_uniform(call.getArgOperand(1)) && !plan_.lanes_may_part) ||
                     is_uniform(call.getArgOperand(2))
                 ? only_in_packet(Shape::Uniform())
                 : Shape::Varying();
    case Operation::kMatchAny:
      return Shape::Varying();
    case Operation::kAddressSpace:
      return is_uniform(call.getArgOperand(0)) ? Shape::Uniform()
                                               : Shape::Varying();
    default:
      if (IsPosition(*operation)) return Shape::Uniform();
      return IsWarpOperation(*operation) && is_uniform(call.getArgOperand(0))
                 ? only_in_packet(Shape::Uniform())
                 : Shape::Varying();
  }
}

Shape Shapes::OfInstruction(const Instruction& instruction) const {
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
    return OfCall(*call);
  if (llvm::any_of(instruction.operands(), [&](const Value* operand) {
        return !Of(operand).is_linear;
      }))
    return Shape::Varying();
  if (llvm::isa<llvm::LoadInst>(instruction)) {
    if (instruction.hasMetadata(kVaryingMetadata)) return Shape::Varying();
    // Another packet may write between two packets' reads.
    const bool same_value = scope_ == Scope::kPacket ||
                            IsConstantLoad(instruction) ||
                            (scope_ == Scope::kRaceFreeBlock &&
                             !IsVolatileOrAtomicAccess(instruction));
    return same_value && Of(instruction.getOperand(0)).IsUniform()
               ? Shape::Uniform()
               : Shape::Varying();
  }
  if (instruction.mayReadOrWriteMemory() ||
      llvm::isa<llvm::AllocaInst>(instruction))
    return Shape::Varying();

  const Shape shape = OfArithmetic(instruction);
  if (llvm::all_of(instruction.operands(), [&](const Value* operand) {
        return Of(operand).IsUniform();
      })) {
    return Shape::Uniform(shape.zeros);
  }
  const llvm::Type* type = instruction.getType();
  const bool fits = type->isPointerTy() ||
                    (type->isIntegerTy() && type->getIntegerBitWidth() <= 64 &&
                     llvm::isIntN(type->getIntegerBitWidth(), shape.stride));
  return shape.IsUniform() || (fits && !type->isIntegerTy(1))
             ? shape
             : Shape::Varying();
}

// All operands are linear. The result's base is the same operation on theirs.
Shape Shapes::OfArithmetic(const Instruction& instruction) const {
  const Value* first = instruction.getOperand(0);
  const Value* last = instruction.getOperand(instruction.getNumOperands() - 1);
  const Shape a = Of(first);
  const Shape b = Of(last);
  const std::optional<int64_t> constant = SmallConstant(last);
  const unsigned common_zeros = std::min(a.zeros, b.zeros);

  switch (IsDisjointOr(&instruction) ? Instruction::Add
                                     : instruction.getOpcode()) {
    case Instruction::Add:
      return Shape::Linear(a.stride + b.stride, common_zeros);
    case Instruction::Sub:
      return Shape::Linear(a.stride - b.stride, common_zeros);
    case Instruction::Mul:
      if (!constant && !(a.IsUniform() && b.IsUniform()))
        return Shape::Varying();
      return Shape::Linear(a.stride * constant.value_or(0), a.zeros + b.zeros);
    case Instruction::Shl:
      if (!constant || *constant < 0 || *constant > 32) return Shape::Varying();
      return Shape::Linear(a.stride * (int64_t{1} << *constant),
                           a.zeros + *constant);
    case Instruction::Xor:
      return constant == -1 ? Shape::Linear(-a.stride) : Shape::Varying();
    case Instruction::And:
    case Instruction::LShr:
    case Instruction::AShr:
    case Instruction::UDiv:
    case Instruction::URem:
      if (!constant ||
          (*constant < 0 && instruction.getOpcode() != Instruction::And))
        return Shape::Varying();
      return OfBitSelection(instruction, *constant);
    case Instruction::ZExt:
      return CanExtend(first, false) ||
                     (instruction.hasNonNeg() && CanExtend(first, true))
                 ? a
                 : Shape::Varying();
    case Instruction::SExt:
      return CanExtend(first, true) ? a : Shape::Varying();
    case Instruction::IntToPtr:
      return first->getType()->isIntegerTy(64) ? a : Shape::Varying();
    case Instruction::Trunc:
    case Instruction::PtrToInt:
    case Instruction::AddrSpaceCast:
    case Instruction::Freeze:
      return a;
    case Instruction::Select:
      return a.IsUniform() ? b.Join(Of(instruction.getOperand(1)))
                           : Shape::Varying();
    case Instruction::ICmp:
      return OfComparison(llvm::cast<llvm::ICmpInst>(instruction));
    case Instruction::GetElementPtr:
      return OfAddress(llvm::cast<llvm::GEPOperator>(instruction),
                       instruction.getDataLayout());
    default:
      return Shape::Varying();
  }
}

// Finds the warp index and lane in `id / 32`, `id % 32` and their like.
Shape Shapes::OfBitSelection(const Instruction& instruction,
                             uint64_t constant) const {
  const Shape value = Of(instruction.getOperand(0));
  const unsigned constant_zeros = std::countr_zero(constant);
  const bool is_and = instruction.getOpcode() == Instruction::And;
  if (is_and && std::countr_zero(static_cast<uint64_t>(value.stride)) >=
                    static_cast<int>(std::bit_width(constant))) {
    return Shape::Uniform(std::max(value.zeros, constant_zeros));
  }
  if (!IsConfined(instruction.getOperand(0))) return Shape::Varying();

  const unsigned lane_bits = LaneBits(value);
  if (instruction.isShift())
    return constant >= lane_bits ? Shape::Uniform() : Shape::Varying();
  if (is_and && std::countr_one(constant) >= static_cast<int>(lane_bits))
    return value;
  if (constant_zeros < lane_bits) return Shape::Varying();
  if (instruction.getOpcode() == Instruction::URem)
    return Shape::Linear(value.stride, std::min(value.zeros, constant_zeros));
  return Shape::Uniform(is_and ? constant_zeros : 0);
}

// A bound that cannot fall inside a packet splits no packet.
Shape Shapes::OfComparison(const llvm::ICmpInst& comparison) const {
  const Shape value = Of(comparison.getOperand(0));
  Shape bound = Of(comparison.getOperand(1));
  if (comparison.isEquality())
    return value.stride == bound.stride ? Shape::Uniform() : Shape::Varying();
  if (llvm::ICmpInst::isGT(comparison.getPredicate()) ||
      llvm::ICmpInst::isLE(comparison.getPredicate())) {
    const std::optional<int64_t> constant =
        SmallConstant(comparison.getOperand(1));
    bound.zeros =
        constant ? std::countr_one(static_cast<uint64_t>(*constant)) : 0;
  }
  return IsConfined(comparison.getOperand(0)) && bound.IsUniform() &&
                 bound.zeros >= LaneBits(value)
             ? Shape::Uniform()
             : Shape::Varying();
}

Shape Shapes::OfAddress(const llvm::GEPOperator& address,
                        const llvm::DataLayout& layout) const {
  int64_t stride = Of(address.getPointerOperand()).stride;
  for (auto index = llvm::gep_type_begin(address);
       index != llvm::gep_type_end(address); ++index) {
    const Shape shape = Of(index.getOperand());
    if (shape.IsUniform()) continue;
    const uint64_t size = index.getSequentialElementStride(layout);
    if (!index.getOperand()->getType()->isIntegerTy(64) || size >= kStrideLimit)
      return Shape::Varying();
    stride += shape.stride * static_cast<int64_t>(size);
  }
  return Shape::Linear(stride);
}

}  // namespace gpurtc::cpu
