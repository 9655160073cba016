#include "backends/cpu/engine/memory_accesses.h"

#include <bit>
#include <tuple>

#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/KnownBits.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::Value;

constexpr uint64_t kWidestAccess = 16;

uint64_t SizeOf(const Instruction& access) {
  return access.getDataLayout().getTypeStoreSize(AccessedType(access));
}

// The bytes that a basic block's plain loads, and its stores, touch.
class Footprint {
 public:
  explicit Footprint(llvm::BasicBlock& block) {
    for (Instruction& access : block) {
      if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access)) continue;
      auto [opcode, base, offset] = FirstByteOf(access);
      for (uint64_t i = 0; i < std::min(SizeOf(access), kWidestAccess); ++i)
        bytes_.insert({opcode, base, offset + i});
    }
  }

  // How many bytes in a row are touched, from where `access` starts.
  uint64_t RunFrom(Instruction& access) const {
    const auto [opcode, base, offset] = FirstByteOf(access);
    uint64_t run = 0;
    while (run < kWidestAccess && bytes_.contains({opcode, base, offset + run}))
      ++run;
    return run;
  }

 private:
  using Byte = std::tuple<unsigned, const Value*, int64_t>;

  static Byte FirstByteOf(Instruction& access) {
    int64_t offset = 0;
    const Value* base = llvm::GetPointerBaseWithConstantOffset(
        AccessedAddress(access), offset, access.getDataLayout());
    return {access.getOpcode(), base, offset};
  }

  llvm::DenseSet<Byte> bytes_;
};

uint64_t NeededAlignment(llvm::MaybeAlign declared, uint64_t size) {
  return std::min(declared.valueOrOne().value(),
                  std::bit_floor(std::clamp<uint64_t>(size, 1, kWidestAccess)));
}

void AddSidesOf(llvm::MemIntrinsic& call, std::vector<MemoryAccess>& accesses) {
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(call.getLength());
  // Any other length is taken a byte at a time.
  const uint64_t size = known != nullptr ? known->getZExtValue() : 1;
  Value* length = known == nullptr || size == 0 ? call.getLength() : nullptr;
  if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&call)) {
    accesses.push_back({&call, copy->getRawSource(), length, false,
                        NeededAlignment(copy->getSourceAlign(), size)});
  }
  accesses.push_back({&call, call.getRawDest(), length, true,
                      NeededAlignment(call.getDestAlign(), size)});
}

unsigned LowZerosOfOffset(const llvm::GEPOperator& step,
                          const llvm::DataLayout& layout) {
  llvm::SmallMapVector<Value*, llvm::APInt, 4> scales;
  llvm::APInt constant(64, 0);
  if (!step.collectOffset(layout, 64, scales, constant)) return 0;
  unsigned zeros = constant.countr_zero();
  for (const auto& [index, scale] : scales) {
    zeros = std::min(
        zeros,
        scale.countr_zero() +
            llvm::computeKnownBits(index, layout).countMinTrailingZeros());
  }
  return zeros;
}

}  // namespace

std::vector<MemoryAccess> AccessesIn(llvm::BasicBlock& block) {
  const Footprint footprint(block);
  std::vector<MemoryAccess> accesses;
  for (Instruction& instruction : block) {
    if (auto* call = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
      AddSidesOf(*call, accesses);
    } else if (Value* address = AccessedAddress(instruction)) {
      // ApplyGpuSemantics already tests the alignment of volatile and atomic
      // accesses.
      const uint64_t alignment =
          IsVolatileOrAtomicAccess(instruction)
              ? 1
              : NeededAlignment(llvm::getLoadStoreAlignment(&instruction),
                                footprint.RunFrom(instruction));
      accesses.push_back({&instruction, address, nullptr,
                          !llvm::isa<llvm::LoadInst>(instruction), alignment});
    }
  }
  return accesses;
}

Origin OriginOf(Value* address, const llvm::DataLayout& layout) {
  // Beyond this the address is its own root, which bounds the compile time.
  constexpr size_t kMostValues = 256;
  Origin origin;
  unsigned zeros = std::countr_zero(kWidestAccess);
  llvm::SmallSetVector<Value*, 8> values;
  values.insert(address);
  for (size_t i = 0; i < values.size(); ++i) {
    if (i == kMostValues) return {{address}, kWidestAccess};
    Value* value = values[i];
    if (auto* step = llvm::dyn_cast<llvm::GEPOperator>(value)) {
      zeros = std::min(zeros, LowZerosOfOffset(*step, layout));
      values.insert(step->getPointerOperand());
    } else if (llvm::isa<llvm::AddrSpaceCastOperator, llvm::PHINode,
                         llvm::SelectInst, llvm::FreezeInst>(value)) {
      for (Value* operand : llvm::cast<llvm::User>(value)->operands()) {
        if (operand->getType()->isPointerTy()) values.insert(operand);
      }
    } else {
      origin.roots.push_back(value);
    }
  }
  origin.offset_alignment = uint64_t{1} << zeros;
  return origin;
}

}  // namespace gpurtc::cpu
