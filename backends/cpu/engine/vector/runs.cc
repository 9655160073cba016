// What depends only on the lane's number is a constant vector in a packet. An
// address is taken apart into such offsets and the rest. Two lanes agree on the
// rest if it is computed from uniform values, from constants on which they
// agree, and from shuffles in which they read the same lane.
#include "backends/cpu/engine/vector/runs.h"

#include <map>

#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::Value;
using PerLane = std::vector<int64_t>;

constexpr unsigned kDeepest = 8;
constexpr unsigned kFewestLanesPerRun = 4;

std::optional<PerLane> ConstantsOf(Packet& packet, Value* value) {
  const Shape shape = packet.shapes().Of(value);
  if (!value->getType()->isIntegerTy() ||
      (shape.is_linear && !llvm::isa<llvm::Constant>(packet.Base(value))))
    return std::nullopt;
  const auto* vector = llvm::dyn_cast<llvm::Constant>(packet.Vector(value));
  if (vector == nullptr) return std::nullopt;
  PerLane numbers;
  for (unsigned lane = 0; lane < packet.width(); ++lane) {
    const auto* element = llvm::dyn_cast_or_null<llvm::ConstantInt>(
        vector->getAggregateElement(lane));
    if (element == nullptr || element->getBitWidth() > 64) return std::nullopt;
    numbers.push_back(element->getSExtValue());
  }
  return numbers;
}

bool IsArithmetic(const Value* value) {
  return llvm::isa<llvm::BinaryOperator, llvm::CastInst,
                   llvm::GetElementPtrInst>(value) &&
         !value->getType()->isVectorTy() &&
         !llvm::cast<Instruction>(value)
              ->getOperand(0)
              ->getType()
              ->isVectorTy();
}

// The lane that each reads, if it is a shuffle of a whole warp with fixed ones.
std::optional<PerLane> SourcesOf(Packet& packet, Value* value) {
  if (OperationOf(*value) != Operation::kShuffleIndex) return std::nullopt;
  auto& shuffle = llvm::cast<llvm::CallInst>(*value);
  const auto* mask = llvm::dyn_cast<llvm::Constant>(shuffle.getArgOperand(0));
  if (mask == nullptr || !mask->isAllOnesValue()) return std::nullopt;
  return ConstantsOf(packet, shuffle.getArgOperand(2));
}

// Appends to each lane's key, so that lanes with equal keys have equal values.
// Returns false if nothing is known of them.
bool AddToKeys(Packet& packet, Value* value, unsigned depth,
               std::vector<PerLane>& keys) {
  if (packet.shapes().Of(value).IsUniform()) return true;
  std::optional<PerLane> numbers = ConstantsOf(packet, value);
  if (!numbers) numbers = SourcesOf(packet, value);
  if (numbers) {
    for (auto [key, number] : llvm::zip(keys, *numbers)) key.push_back(number);
    return true;
  }
  return depth < kDeepest && IsArithmetic(value) &&
         llvm::all_of(
             llvm::cast<Instruction>(value)->operand_values(),
             [&](Value* operand) {
               return AddToKeys(packet, operand, depth + 1, keys);
             });
}

// Computes one lane's value again, which is cheaper than taking it from a
// vector of addresses.
Value* InLane(Packet& packet, Value* value, unsigned lane) {
  if (packet.shapes().Of(value).IsUniform()) return packet.Base(value);
  if (!IsArithmetic(value) || ConstantsOf(packet, value))
    return packet.builder().CreateExtractElement(packet.Vector(value), lane);
  Instruction* copy = llvm::cast<Instruction>(value)->clone();
  for (llvm::Use& operand : copy->operands())
    operand = InLane(packet, operand, lane);
  return packet.builder().Insert(copy);
}

}  // namespace

std::optional<Runs> FindRuns(Packet& packet, llvm::LoadInst& load) {
  const llvm::DataLayout& layout = load.getDataLayout();
  PerLane offsets(packet.width());
  std::vector<PerLane> keys(packet.width());
  Value* rest = load.getPointerOperand();
  for (auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(rest);
       step != nullptr && step->getNumIndices() == 1 &&
       !packet.shapes().Of(step).IsUniform();
       step = llvm::dyn_cast<llvm::GetElementPtrInst>(rest)) {
    const int64_t scale = layout.getTypeAllocSize(step->getSourceElementType());
    if (const auto indices = ConstantsOf(packet, step->getOperand(1))) {
      for (auto [offset, index] : llvm::zip(offsets, *indices))
        offset = static_cast<uint64_t>(index) * scale + offset;
    } else if (!AddToKeys(packet, step->getOperand(1), 0, keys)) {
      return std::nullopt;
    }
    rest = step->getPointerOperand();
  }
  if (!AddToKeys(packet, rest, 0, keys)) return std::nullopt;

  // Lanes in the order of their keys, and then of their offsets.
  std::map<std::pair<PerLane, int64_t>, std::vector<unsigned>> elements;
  for (unsigned lane = 0; lane < packet.width(); ++lane)
    elements[{keys[lane], offsets[lane]}].push_back(lane);
  const uint64_t size = layout.getTypeStoreSize(load.getType());
  Runs runs;
  runs.picks.resize(packet.width());
  std::vector<unsigned> lengths;
  std::pair<PerLane, int64_t> next;
  for (const auto [pick, element] : llvm::enumerate(elements)) {
    const auto& [place, lanes] = element;
    if (pick == 0 || place != next) {
      runs.first_lanes.push_back(lanes.front());
      lengths.push_back(0);
    }
    ++lengths.back();
    next = {place.first, place.second + size};
    for (const unsigned lane : lanes) runs.picks[lane] = pick;
  }
  if (!llvm::all_equal(lengths) ||
      lengths.size() * kFewestLanesPerRun > packet.width())
    return std::nullopt;
  runs.length = lengths.front();
  return runs;
}

Value* LoadRuns(Packet& packet, llvm::LoadInst& load, const Runs& runs) {
  llvm::IRBuilderBase& builder = packet.builder();
  llvm::Type* type = llvm::FixedVectorType::get(load.getType(), runs.length);
  llvm::SmallVector<Value*> parts;
  for (const unsigned lane : runs.first_lanes) {
    parts.push_back(builder.CreateAlignedLoad(
        type, InLane(packet, load.getPointerOperand(), lane), llvm::Align()));
  }
  return builder.CreateShuffleVector(
      parts.size() > 1 ? llvm::concatenateVectors(builder, parts) : parts[0],
      runs.picks);
}

}  // namespace gpurtc::cpu
