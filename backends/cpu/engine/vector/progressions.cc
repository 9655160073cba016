#include "backends/cpu/engine/vector/progressions.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::IRBuilderBase;
using llvm::Value;

// `narrow` is a rising progression of 32 bits.
Progression Extended(Packet& packet, const Progression& narrow,
                     const Instruction& extension) {
  IRBuilderBase& builder = packet.builder();
  const bool is_signed = llvm::isa<llvm::SExtInst>(extension);
  Value* most = builder.getInt32((is_signed ? INT32_MAX : UINT32_MAX) -
                                 narrow.stride * (packet.width() - 1));
  Value* fits = is_signed ? builder.CreateICmpSLE(narrow.base, most)
                          : builder.CreateICmpULE(narrow.base, most);
  return {builder.CreateIntCast(narrow.base, extension.getType(), is_signed),
          narrow.stride, builder.CreateAnd(fits, narrow.holds)};
}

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
    return Extended(packet_, {packet_.Base(narrow), stride, builder_.getTrue()},
                    extension);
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

// Whether it spreads consecutive lanes apart, as a row's index times its length
// does.
bool SpreadsLanes(const Instruction& step, const Shapes& shapes) {
  return step.getOpcode() == Instruction::Mul &&
         llvm::all_of(step.operands(), [&](const Value* factor) {
           return shapes.Of(factor).is_linear;
         });
}

// Comparing the one varying index is cheaper than comparing whole addresses.
std::optional<Progression> GuessOneOperand(Packet& packet,
                                           llvm::GetElementPtrInst& address,
                                           int64_t stride) {
  if (address.getNumIndices() != 1) return std::nullopt;
  Value* pointer = address.getOperand(0);
  Value* index = address.getOperand(1);
  const int64_t scale =
      address.getDataLayout().getTypeAllocSize(address.getSourceElementType());
  Progression result;
  if (packet.shapes().Of(index).IsUniform()) {
    result = GuessProgression(packet, pointer, stride);
    pointer = result.base;
    index = packet.Base(index);
  } else if (packet.shapes().Of(pointer).IsUniform() && scale != 0 &&
             stride % scale == 0 && index->getType()->isIntegerTy(64)) {
    result = GuessProgression(packet, index, stride / scale);
    pointer = packet.Base(pointer);
    index = result.base;
  } else {
    return std::nullopt;
  }
  return Progression{packet.builder().CreateGEP(address.getSourceElementType(),
                                                pointer, index),
                     stride, result.holds};
}

Progression CompareLanes(Packet& packet, Value* value, int64_t stride) {
  IRBuilderBase& builder = packet.builder();
  const bool is_pointer = value->getType()->isPointerTy();
  llvm::Type* type = is_pointer ? builder.getInt64Ty() : value->getType();
  Value* bases =
      builder.CreateSub(builder.CreateFreeze(builder.CreateBitOrPointerCast(
                            packet.Vector(value), packet.VectorType(type))),
                        packet.Steps(type, stride));
  Value* first = packet.AllActive() ? builder.getInt32(0)
                                    : builder.CreateBinaryIntrinsic(
                                          llvm::Intrinsic::cttz,
                                          packet.active(), builder.getTrue());
  Value* base = builder.CreateExtractElement(bases, first);
  Value* strays = builder.CreateBitCast(
      builder.CreateICmpNE(bases, packet.Splat(base)), packet.LanesType());
  return {builder.CreateBitOrPointerCast(base, value->getType()), stride,
          builder.CreateIsNull(builder.CreateAnd(strays, packet.active()))};
}

}  // namespace

std::optional<Progression> FindProgression(Packet& packet, Value* value) {
  return ProgressionFinder(packet).Find(value);
}

bool IsOftenConsecutive(const Value* address, const Shapes& shapes) {
  constexpr size_t kMostSteps = 64;
  llvm::SmallSetVector<const Value*, 16> sources;
  sources.insert(address);
  for (size_t i = 0; i < sources.size(); ++i) {
    const auto* step = llvm::dyn_cast<Instruction>(sources[i]);
    if (step == nullptr || shapes.Of(step).is_linear) continue;
    if (i > kMostSteps || step->mayReadOrWriteMemory() ||
        SpreadsLanes(*step, shapes))
      return false;
    sources.insert_range(step->operand_values());
  }
  return true;
}

Progression GuessProgression(Packet& packet, Value* value, int64_t stride) {
  if (auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(value)) {
    if (const auto guess = GuessOneOperand(packet, *address, stride))
      return *guess;
  } else if (llvm::isa<llvm::ZExtInst, llvm::SExtInst>(value)) {
    auto& extension = llvm::cast<Instruction>(*value);
    if (extension.getOperand(0)->getType()->isIntegerTy(32)) {
      return Extended(packet,
                      CompareLanes(packet, extension.getOperand(0), stride),
                      extension);
    }
  }
  return CompareLanes(packet, value, stride);
}

}  // namespace gpurtc::cpu
