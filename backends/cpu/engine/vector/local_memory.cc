#include "backends/cpu/engine/vector/local_memory.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::Value;

// An array that is only ever indexed, and accessed in elements of one size.
struct PlainArray {
  uint64_t element_size = 0;
  std::vector<Instruction*> accesses;
  std::vector<llvm::MemSetInst*> fills;  // Of the whole array.

  bool AddUsesOf(Value& address, uint64_t array_size) {
    for (llvm::Use& use : address.uses()) {
      auto* user = llvm::cast<Instruction>(use.getUser());
      auto* fill = llvm::dyn_cast<llvm::MemSetInst>(user);
      if (llvm::isa<llvm::GetElementPtrInst>(user)) {
        if (!AddUsesOf(*user, array_size)) return false;
      } else if (fill != nullptr && llvm::isa<llvm::AllocaInst>(address) &&
                 fill->getLengthInBytes() == array_size &&
                 llvm::isa<llvm::Constant>(fill->getValue())) {
        fills.push_back(fill);
      } else if (!AddAccess(*user, use)) {
        return false;
      }
    }
    return true;
  }

  bool AddAccess(Instruction& user, const llvm::Use& use) {
    if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(user) ||
        use.getOperandNo() != user.getNumOperands() - 1)
      return false;
    const uint64_t size =
        user.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&user));
    if (element_size == 0) element_size = size;
    accesses.push_back(&user);
    return size == element_size && llvm::isPowerOf2_64(size) &&
           llvm::getLoadStoreAlignment(&user) >= size;
  }
};

// The address `offset` + `stride` * lane in the packet's memory.
Value* LaneAddress(llvm::IRBuilderBase& builder, Value* offset,
                   uint64_t stride) {
  Value* memory =
      ReadConstantOfThread(builder, kPacketMemorySymbol, builder.getPtrTy());
  Value* lane =
      ReadConstantOfThread(builder, kPacketLaneSymbol, builder.getInt64Ty());
  return builder.CreatePtrAdd(
      builder.CreatePtrAdd(memory, offset),
      builder.CreateMul(lane, builder.getInt64(stride)));
}

// Stores the lanes' copies of each element side by side, so that the same
// index in every lane is one vector access.
void Interleave(const PlainArray& array, uint64_t start, uint32_t width) {
  for (Instruction* access : array.accesses) {
    llvm::IRBuilder<> builder(access);
    Value* offset = builder.getInt64(0);
    Value* address = llvm::getLoadStorePointerOperand(access);
    while (auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(address)) {
      offset = builder.CreateAdd(
          llvm::emitGEPOffset(&builder, access->getDataLayout(), step, true),
          offset);
      address = step->getPointerOperand();
    }
    offset =
        builder.CreateAdd(builder.CreateMul(offset, builder.getInt64(width)),
                          builder.getInt64(start));
    access->setOperand(access->getNumOperands() - 1,
                       LaneAddress(builder, offset, array.element_size));
    llvm::setLoadStoreAlignment(access, llvm::Align(array.element_size));
  }
}

void ExpandFills(PlainArray& array, uint64_t array_size) {
  for (llvm::MemSetInst* fill : array.fills) {
    llvm::IRBuilder<> builder(fill);
    Value* element = builder.getInt(llvm::APInt::getSplat(
        array.element_size * 8,
        llvm::cast<llvm::Constant>(fill->getValue())->getUniqueInteger()));
    for (uint64_t offset = 0; offset < array_size;
         offset += array.element_size) {
      array.accesses.push_back(builder.CreateStore(
          element,
          builder.CreatePtrAdd(fill->getDest(), builder.getInt64(offset))));
    }
    fill->eraseFromParent();
  }
}

void InterleaveIfPlain(llvm::AllocaInst& local, uint64_t size, uint64_t start,
                       uint32_t width) {
  constexpr uint64_t kMostFilledElements = 128;
  PlainArray array;
  if (!array.AddUsesOf(local, size) || array.element_size == 0 ||
      size % array.element_size != 0 ||
      (!array.fills.empty() &&
       size / array.element_size > kMostFilledElements)) {
    return;
  }
  ExpandFills(array, size);
  Interleave(array, start, width);
}

}  // namespace

PacketMemory LowerLocalMemory(llvm::Function& kernel, uint32_t width,
                              uint64_t reserved) {
  std::vector<llvm::AllocaInst*> locals;
  for (Instruction* instruction : InstructionsOf(kernel)) {
    if (auto* local = llvm::dyn_cast<llvm::AllocaInst>(instruction)) {
      locals.push_back(local);
    } else if (llvm::isa<llvm::LifetimeIntrinsic>(instruction)) {
      instruction->eraseFromParent();
    }
  }

  PacketMemory memory = {.size = reserved};
  for (llvm::AllocaInst* local : locals) {
    memory.alignment = std::max(memory.alignment, local->getAlign().value());
    const uint64_t size = local->getAllocationSize(kernel.getDataLayout())
                              .value_or(llvm::TypeSize::getZero());
    const uint64_t stride = llvm::alignTo(size, local->getAlign());
    const uint64_t start = llvm::alignTo(memory.size, memory.alignment);
    memory.size = start + stride * width;

    InterleaveIfPlain(*local, size, start, width);
    llvm::IRBuilder<> builder(local);
    local->replaceAllUsesWith(
        LaneAddress(builder, builder.getInt64(start), stride));
    local->eraseFromParent();
  }
  memory.size = llvm::alignTo(memory.size, memory.alignment);
  return memory;
}

}  // namespace gpurtc::cpu
