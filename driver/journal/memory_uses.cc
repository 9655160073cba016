#include "driver/journal/memory_uses.h"

#include <utility>
#include <vector>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SCCIterator.h"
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

// What a value depends on, besides the kernel's input.
enum Taint : uint8_t { kOrder = 1, kTime = 2 };

// A variable, or an argument with the offset of a pointer in it. Null stands
// for everything else.
using Root = std::pair<const Value*, uint64_t>;

// One instruction's effect on what a pointer points to.
struct Access {
  const Instruction* instruction;
  const Value* pointer;  // Null if it could be any.
  bool reads;
  uint16_t types;  // Of what it stores.
  std::vector<Root> roots{};
};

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

void AddAccesses(const Instruction& at, std::vector<Access>& accesses) {
  if (const auto* load = dyn_cast<llvm::LoadInst>(&at)) {
    accesses.push_back({&at, load->getPointerOperand(), true, 0});
  } else if (const auto* store = dyn_cast<llvm::StoreInst>(&at)) {
    accesses.push_back({&at, store->getPointerOperand(), false,
                        TypesStored(store->getValueOperand())});
  } else if (isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(at)) {
    accesses.push_back({&at, at.getOperand(0), true,
                        TypesStored(at.getOperand(at.getNumOperands() - 1))});
  } else if (const auto* fill = dyn_cast<llvm::MemIntrinsic>(&at)) {
    accesses.push_back({&at, fill->getRawDest(), false, Use::kCopied});
    if (const auto* copy = dyn_cast<llvm::MemTransferInst>(&at)) {
      accesses.push_back({&at, copy->getRawSource(), true, 0});
    }
  } else if (isa<llvm::CallInst>(at) && !isa<llvm::IntrinsicInst>(at) &&
             !OperationCalled(at).has_value()) {
    accesses.push_back({&at, nullptr, true, Use::kCopied});
  }
}

std::vector<Root> RootsOf(const Value* pointer,
                          const llvm::DataLayout& layout) {
  std::vector<Root> roots;
  llvm::SetVector<const Value*> parts;
  if (pointer != nullptr) parts.insert(pointer);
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
    } else if (const auto* element = dyn_cast<llvm::GEPOperator>(part)) {
      parts.insert(element->getPointerOperand());
    } else if (isa<llvm::CallInst, llvm::ExtractValueInst,
                   llvm::ExtractElementInst>(part)) {
      if (part->getType()->isPointerTy()) roots.emplace_back();
    } else if (const auto* made = dyn_cast<llvm::Operator>(part)) {
      // PTX computes addresses as integers, and a product is only an index.
      if (made->getOpcode() != Instruction::Mul &&
          made->getOpcode() != Instruction::Shl) {
        parts.insert_range(made->operand_values());
      }
    }
  }
  if (roots.empty()) roots.emplace_back();
  return roots;
}

// Follows atomics' results and clocks through values, memory and branches.
class Taints {
 public:
  Taints(const llvm::Function& kernel, const std::vector<Access>& accesses) {
    do {
      changed_ = false;
      for (const Instruction& instruction : llvm::instructions(kernel)) {
        Visit(instruction);
      }
      for (const Access& access : accesses) {
        for (const Root& root : access.roots) {
          if (access.types != 0) Add(memory_[root], Stored(access));
          if (access.reads && !IsAtomic(*access.instruction)) {
            Add(values_[access.instruction], memory_.lookup(root));
          }
        }
      }
    } while (changed_);
  }

  uint8_t Stored(const Access& access) const {
    const Instruction& at = *access.instruction;
    uint8_t taint = IsAtomic(at) ? OfOperands(at) : values_.lookup(&at);
    if (decided_.contains(at.getParent())) taint |= kOrder;
    const auto* update = dyn_cast<llvm::AtomicRMWInst>(&at);
    const bool last_wins =
        isa<llvm::AtomicCmpXchgInst>(at) ||
        (update && update->getOperation() == llvm::AtomicRMWInst::Xchg);
    return last_wins ? taint | kOrder : taint;
  }

 private:
  static bool IsAtomic(const Instruction& instruction) {
    return isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction);
  }

  void Add(uint8_t& to, uint8_t taint) {
    changed_ |= (taint & ~to) != 0;
    to |= taint;
  }

  uint8_t OfOperands(const Instruction& instruction) const {
    uint8_t taint = 0;
    for (const Value* operand : instruction.operand_values()) {
      taint |= values_.lookup(operand);
    }
    return taint;
  }

  void Visit(const Instruction& instruction) {
    uint8_t taint = OfOperands(instruction);
    if (IsAtomic(instruction)) taint |= kOrder;
    if (OperationCalled(instruction) == Operation::kClock) taint |= kTime;
    Add(values_[&instruction], taint);
    if (!instruction.isTerminator() || (taint & kOrder) == 0) return;
    for (const llvm::BasicBlock* next : llvm::successors(&instruction)) {
      for ([[maybe_unused]] auto* _ : llvm::depth_first_ext(next, decided_)) {
        changed_ = true;
      }
    }
  }

  llvm::DenseMap<const Value*, uint8_t> values_;
  llvm::DenseMap<Root, uint8_t> memory_;
  // What comes after a branch on an atomic's result.
  llvm::df_iterator_default_set<const llvm::BasicBlock*> decided_;
  bool changed_ = false;
};

bool Polls(const llvm::Function& kernel) {
  for (auto loop = llvm::scc_begin(&kernel); !loop.isAtEnd(); ++loop) {
    if (!loop.hasCycle()) continue;
    for (const llvm::BasicBlock* block : *loop) {
      for (const Instruction& instruction : *block) {
        if (instruction.use_empty() ||
            !(instruction.isVolatile() || instruction.isAtomic())) {
          continue;
        }
        return true;
      }
    }
  }
  return false;
}

}  // namespace

MemoryUses FindMemoryUses(const llvm::Function& kernel,
                          const KernelInfo& info) {
  std::vector<Access> accesses;
  for (const Instruction& instruction : llvm::instructions(kernel)) {
    AddAccesses(instruction, accesses);
  }
  for (Access& access : accesses) {
    access.roots = RootsOf(access.pointer, kernel.getDataLayout());
  }
  const Taints taints(kernel, accesses);

  MemoryUses uses = {.polls = Polls(kernel)};
  for (const Access& access : accesses) {
    Use use = {.read = access.reads, .types = access.types};
    if (use.written()) {
      use.accumulated = access.instruction->isAtomic() &&
                        (use.types & (Use::kHalf | Use::kBfloat | Use::kFloat |
                                      Use::kDouble)) != 0;
      use.ordered = (taints.Stored(access) & kOrder) != 0;
      use.timed = (taints.Stored(access) & kTime) != 0;
      use.store = LineOf(*access.instruction);
    }
    for (const auto& [root, offset] : access.roots) {
      if (root == nullptr) {
        uses.elsewhere.Merge(use);
      } else if (const auto* argument = dyn_cast<llvm::Argument>(root)) {
        if (argument->getArgNo() >= info.parameters.size()) continue;
        uses.arguments[info.parameters[argument->getArgNo()].offset + offset]
            .Merge(use);
      } else if (isa<llvm::GlobalVariable>(root)) {
        uses.variables[root->getName().str()].Merge(use);
      }
    }
  }
  return uses;
}

}  // namespace gpurtc::journal
