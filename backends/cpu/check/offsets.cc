#include "backends/cpu/check/offsets.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Operator.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::Value;
using Offsets = llvm::SmallDenseMap<Value*, Value*>;

Value* OffsetOf(Value& address, const llvm::DataLayout& layout,
                Offsets& known) {
  if (Value* offset = known.lookup(&address)) return offset;
  // The steps of a constant fold, and need no place.
  llvm::IRBuilder<> builder(address.getContext());
  if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(&address))
    builder.SetInsertPoint(instruction);
  const auto offset_of = [&](unsigned operand) {
    return OffsetOf(*llvm::cast<llvm::User>(address).getOperand(operand),
                    layout, known);
  };
  if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&address)) {
    llvm::PHINode* offset =
        builder.CreatePHI(builder.getInt64Ty(), phi->getNumIncomingValues());
    known[phi] = offset;
    for (const auto [index, block] : llvm::enumerate(phi->blocks()))
      offset->addIncoming(offset_of(index), block);
    return offset;
  }
  Value* offset = builder.getInt64(0);
  if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(&address)) {
    offset = builder.CreateSelect(choice->getCondition(), offset_of(1),
                                  offset_of(2));
  } else if (auto* step = llvm::dyn_cast<llvm::GEPOperator>(&address)) {
    offset = builder.CreateAdd(
        offset_of(0),
        llvm::emitGEPOffset(&builder, layout, step, /*NoAssumptions=*/true));
  } else if (llvm::isa<llvm::AddrSpaceCastOperator>(address)) {
    offset = offset_of(0);
  }
  return known[&address] = offset;
}

}  // namespace

Value* OnlyBaseOf(Value& address) {
  Value* base = nullptr;
  llvm::SmallSetVector<Value*, 8> sources;
  sources.insert(&address);
  // NOLINTNEXTLINE(modernize-loop-convert): it grows as we go.
  for (size_t i = 0; i < sources.size(); ++i) {
    Value* source = sources[i];
    if (!llvm::isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator,
                   llvm::PHINode, llvm::SelectInst>(source)) {
      if (std::exchange(base, source) != nullptr) return nullptr;
      continue;
    }
    for (Value* operand : llvm::cast<llvm::User>(source)->operand_values()) {
      if (operand->getType()->isPointerTy()) sources.insert(operand);
    }
  }
  return base;
}

Value* EmitOffsetFromBase(Value& address, const llvm::DataLayout& layout) {
  Offsets known;
  return OffsetOf(address, layout, known);
}

}  // namespace gpurtc::cpu::check
