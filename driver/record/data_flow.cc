#include "driver/record/data_flow.h"

#include "driver/record/lines.h"
#include "ir/analysis/calls.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace gpurtc::journal {
namespace {

using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;
using llvm::Value;

bool IsAtomic(const Instruction& instruction) {
  return isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction);
}

bool UsesAtomicResults(const llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function), [](const Instruction& at) {
    return IsAtomic(at) && !at.use_empty();
  });
}

uint16_t TypeBit(const llvm::Type* type) {
  type = type->getScalarType();
  if (type->isHalfTy()) return Use::kHalf;
  if (type->isBFloatTy()) return Use::kBfloat;
  if (type->isFloatTy()) return Use::kFloat;
  if (type->isDoubleTy()) return Use::kDouble;
  if (type->isPointerTy()) return Use::kPointer;
  if (!type->isIntegerTy()) return Use::kCopied;
  const unsigned bits = type->getIntegerBitWidth();
  return bits <= 8    ? Use::kInt8
         : bits == 16 ? Use::kInt16
         : bits == 32 ? Use::kInt32
                      : Use::kInt64;
}

// Half types, and PTX's registers, keep floats in integers.
uint16_t TypesStored(const Value* value) {
  if (!value->getType()->isIntOrIntVectorTy()) return TypeBit(value->getType());
  uint16_t types = TypeBit(value->getType());
  llvm::SetVector<const Value*> origins;
  origins.insert(value);
  for (size_t i = 0; i < origins.size(); ++i) {
    const auto* origin = dyn_cast<Instruction>(origins[i]);
    if (origin == nullptr) continue;
    if (isa<llvm::BitCastInst, llvm::PtrToIntInst>(origin) &&
        !origin->getOperand(0)->getType()->isIntOrIntVectorTy()) {
      return TypeBit(origin->getOperand(0)->getType());
    }
    if (isa<llvm::LoadInst>(origin)) types |= Use::kCopied;
    // Those that pass a value on, or pack two into a wider one.
    if (isa<llvm::PHINode, llvm::SelectInst, llvm::InsertElementInst,
            llvm::BitCastInst, llvm::ZExtInst>(origin) ||
        origin->getOpcode() == Instruction::Or ||
        origin->getOpcode() == Instruction::And ||
        origin->getOpcode() == Instruction::Shl) {
      origins.insert_range(origin->operand_values());
    }
  }
  return types;
}

uint16_t FloatsRead(const llvm::LoadInst& load) {
  uint16_t types = TypeBit(load.getType());
  for (const llvm::User* user : load.users()) {
    if (isa<llvm::BitCastInst>(user)) types |= TypeBit(user->getType());
  }
  return types & Use::kAnyFloat;
}

void AddAccesses(const Instruction& at, std::vector<Access>& accesses) {
  if (const auto* load = dyn_cast<llvm::LoadInst>(&at)) {
    accesses.push_back(
        {&at, load->getPointerOperand(), true, 0, FloatsRead(*load)});
  } else if (const auto* store = dyn_cast<llvm::StoreInst>(&at)) {
    accesses.push_back({&at, store->getPointerOperand(), false,
                        TypesStored(store->getValueOperand())});
  } else if (IsAtomic(at)) {
    accesses.push_back({&at, at.getOperand(0), true,
                        TypesStored(at.getOperand(at.getNumOperands() - 1))});
  } else if (const auto* fill = dyn_cast<llvm::MemIntrinsic>(&at)) {
    accesses.push_back({&at, fill->getRawDest(), false, Use::kCopied});
    if (const auto* copy = dyn_cast<llvm::MemTransferInst>(&at)) {
      accesses.push_back({&at, copy->getRawSource(), true, 0});
    }
  } else if (isa<llvm::CallInst>(at) && !isa<llvm::IntrinsicInst>(at) &&
             !OperationOf(at).has_value()) {
    accesses.push_back({&at, nullptr, true, Use::kCopied});
  }
}

void FindRoots(Access& access, const llvm::DataLayout& layout) {
  std::vector<Root>& roots = access.roots;
  llvm::SetVector<const Value*> parts;
  if (access.pointer != nullptr) parts.insert(access.pointer);
  for (size_t i = 0; i < parts.size(); ++i) {
    const Value* const part = parts[i];
    if (!part->getType()->isPointerTy() && !part->getType()->isIntegerTy(64)) {
      continue;
    }
    if (isa<llvm::Argument, llvm::GlobalVariable, llvm::AllocaInst>(part)) {
      roots.emplace_back(part, 0);
    } else if (const auto* load = dyn_cast<llvm::LoadInst>(part)) {
      llvm::APInt offset(
          layout.getIndexTypeSizeInBits(load->getPointerOperand()->getType()),
          0);
      const auto* argument = dyn_cast<llvm::Argument>(
          load->getPointerOperand()->stripAndAccumulateConstantOffsets(
              layout, offset, /*AllowNonInbounds=*/true));
      const bool is_field = argument != nullptr && argument->hasByValAttr();
      roots.push_back(is_field ? Root(argument, offset.getZExtValue())
                               : Root());
      if (!is_field) access.pointer_loads.push_back(load);
    } else if (const auto* element = dyn_cast<llvm::GEPOperator>(part)) {
      parts.insert(element->getPointerOperand());
    } else if (isa<llvm::CallInst, llvm::ExtractValueInst,
                   llvm::ExtractElementInst>(part)) {
      if (!part->getType()->isPointerTy()) continue;
      roots.emplace_back();
      access.pointer_loads.push_back(nullptr);
    } else if (const auto* made = dyn_cast<llvm::Operator>(part)) {
      // PTX computes addresses as integers, and a product is only an index.
      if (made->getOpcode() != Instruction::Mul &&
          made->getOpcode() != Instruction::Shl) {
        parts.insert_range(made->operand_values());
      }
    }
  }
  if (!roots.empty()) return;
  roots.emplace_back();
  access.pointer_loads.push_back(nullptr);
}

}  // namespace

DataFlow::DataFlow(const llvm::Function& kernel)
    : kernel_(kernel),
      calls_may_use_atomics_(
          llvm::any_of(*kernel.getParent(), [&](const llvm::Function& other) {
            return &other != &kernel && other.hasNUsesOrMore(1) &&
                   UsesAtomicResults(other);
          })) {
  for (const Instruction& instruction : llvm::instructions(kernel)) {
    AddAccesses(instruction, accesses_);
  }
  for (Access& access : accesses_) FindRoots(access, kernel.getDataLayout());
  do {
    changed_ = false;
    for (const Instruction& instruction : llvm::instructions(kernel)) {
      Visit(instruction);
    }
    for (const Access& access : accesses_) {
      for (const Root& root : access.roots) {
        if (access.types != 0) Add(memory_[root], TaintStored(access));
        if (access.reads && !IsAtomic(*access.instruction)) {
          const bool is_fetched =
              llvm::isa_and_present<llvm::Argument>(root.first) &&
              (TaintOf(access.pointer) & kOrder) != 0;
          Add(values_[access.instruction],
              memory_.lookup(root) | (is_fetched ? kFetched : 0));
        }
      }
    }
  } while (changed_);
}

uint8_t DataFlow::TaintStored(const Access& access) const {
  const Instruction& at = *access.instruction;
  const uint8_t taint = IsAtomic(at) ? OfOperands(at) : TaintOf(&at);
  const auto* update = dyn_cast<llvm::AtomicRMWInst>(&at);
  const bool last_wins =
      isa<llvm::AtomicCmpXchgInst>(at) ||
      (update && update->getOperation() == llvm::AtomicRMWInst::Xchg);
  return last_wins || IsDecidedByOrder(at) ? taint | kOrder : taint;
}

bool DataFlow::IsDecidedByOrder(const Instruction& instruction) const {
  return decided_.contains(instruction.getParent());
}

void DataFlow::Add(uint8_t& to, uint8_t taint) {
  changed_ |= (taint & ~to) != 0;
  to |= taint;
}

uint8_t DataFlow::OfOperands(const Instruction& instruction) const {
  uint8_t taint = 0;
  for (const Value* operand : instruction.operand_values()) {
    taint |= TaintOf(operand);
  }
  return taint;
}

void DataFlow::Visit(const Instruction& instruction) {
  uint8_t taint = OfOperands(instruction);
  if (IsAtomic(instruction) ||
      (calls_may_use_atomics_ && CallsProgramCode(instruction)))
    taint |= kOrder;
  if (OperationOf(instruction) == Operation::kClock) taint |= kTime;
  if (instruction.getOpcode() == Instruction::Xor && (taint & kTime) != 0 &&
      !isa<llvm::Constant>(instruction.getOperand(1))) {
    taint |= kSeed;
  }
  Add(values_[&instruction], taint);
  if (!instruction.isTerminator() || (taint & kOrder) == 0) return;
  for (const llvm::BasicBlock* next : llvm::successors(&instruction)) {
    for ([[maybe_unused]] auto* _ : llvm::depth_first_ext(next, decided_)) {
      changed_ = true;
    }
  }
}

}  // namespace gpurtc::journal
