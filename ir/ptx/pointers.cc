// A data-flow analysis gives each integer an Origin: a plain number, one
// pointer (its *root*) plus a number, or a mix. Where an address has one root,
// its arithmetic is copied with zero in place of the root, and the result
// becomes an offset from that root. A 32-bit address with no root is taken
// relative to an *anchor*, a known pointer into the same space, which supplies
// the high bits.

#include "ir/ptx/pointers.h"

#include <optional>
#include <vector>

#include "ir/operations.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

namespace gpurtc::ptx {
namespace {

using llvm::Instruction;
using llvm::Value;

// ptr (i64 address, i8 space)
constexpr llvm::StringLiteral kPlaceholder = "ptx pointer";

bool IsPlaceholder(const Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr && call->getCalledOperand()->getName() == kPlaceholder;
}

// How an integer derives from pointers.
struct Origin {
  bool operator==(const Origin&) const = default;
  bool IsNumber() const { return root == nullptr && !is_mixed; }

  Origin Join(const Origin& other) const {
    if (is_mixed || other.is_mixed || root != other.root)
      return {.is_mixed = true};
    return {.root = root, .is_low_half = is_low_half || other.is_low_half};
  }

  Value* root = nullptr;     // It is this pointer plus a number,
  bool is_low_half = false;  // though only in its low 32 bits.
  bool is_mixed = false;     // It depends on pointers in some other way.
};

class Recovery {
 public:
  Recovery(llvm::Function& function, const llvm::DominatorTree& dominators)
      : dominators_(dominators) {
    const llvm::ReversePostOrderTraversal order(&function);
    for (bool changed = true; changed;) {
      changed = false;
      for (llvm::BasicBlock* block : order) {
        for (Instruction& instruction : *block) changed |= Refine(instruction);
      }
    }
  }

  // The pointer that `conversion` makes of an integer, if it has one root.
  Value* Rebuild(Instruction& conversion) {
    Value* address = conversion.getOperand(0);
    const Origin origin = Of(address);
    if (origin.root == nullptr ||
        (origin.is_low_half && !IsPlaceholder(conversion)))
      return nullptr;
    llvm::IRBuilder<> builder(&conversion);
    Value* offset = OffsetOf(address);
    if (origin.is_low_half)
      offset = builder.CreateSExt(
          builder.CreateTrunc(offset, builder.getInt32Ty()), offset->getType());
    Value* root = builder.CreatePointerCast(origin.root, conversion.getType());
    const auto* known = llvm::dyn_cast<llvm::Constant>(offset);
    return known != nullptr && known->isNullValue()
               ? root
               : builder.CreatePtrAdd(root, offset);
  }

 private:
  Origin Of(const Value* value) const { return origins_.lookup(value); }

  bool Refine(Instruction& instruction) {
    if (!instruction.getType()->isIntegerTy() ||
        llvm::isa<llvm::CmpInst>(instruction))
      return false;
    const Origin origin = Derive(instruction);
    const auto [entry, is_new] = origins_.try_emplace(&instruction, origin);
    const Origin joined = entry->second.Join(origin);
    return std::exchange(entry->second, joined) != joined ||
           (is_new && !origin.IsNumber());
  }

  Origin OfPhi(const llvm::PHINode& phi) const {
    std::optional<Origin> origin;
    for (const Value* incoming : phi.incoming_values()) {
      if (llvm::isa<llvm::UndefValue>(incoming) ||
          (llvm::isa<Instruction>(incoming) && !origins_.contains(incoming)))
        continue;
      origin = origin ? origin->Join(Of(incoming)) : Of(incoming);
    }
    // A root inside a loop is another pointer in each iteration.
    const auto* root =
        origin ? llvm::dyn_cast_or_null<Instruction>(origin->root) : nullptr;
    if (root != nullptr &&
        !dominators_.properlyDominates(root->getParent(), phi.getParent()))
      return {.is_mixed = true};
    return origin.value_or(Origin{});
  }

  Origin Derive(Instruction& instruction) const {
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
      return OfPhi(*phi);
    const unsigned bits = instruction.getType()->getIntegerBitWidth();
    if (llvm::isa<llvm::PtrToIntInst>(instruction) && bits == 64)
      return {.root = instruction.getOperand(0)};
    if (!llvm::isa<llvm::PtrToIntInst>(instruction) &&
        llvm::all_of(instruction.operand_values(), [&](const Value* operand) {
          return Of(operand).IsNumber();
        }))
      return {};
    Value* first = instruction.getOperand(0);
    Value* last = instruction.getOperand(instruction.getNumOperands() - 1);
    switch (instruction.getOpcode()) {
      case Instruction::Or:
        if (!llvm::haveNoCommonBitsSet(first, last,
                                       instruction.getDataLayout()))
          break;
        [[fallthrough]];
      case Instruction::Add:
        if (Of(first).IsNumber()) return Of(last);
        [[fallthrough]];
      case Instruction::Sub:
        if (Of(last).IsNumber()) return Of(first);
        break;
      case Instruction::Select:
        return Of(instruction.getOperand(1)).Join(Of(last));
      case Instruction::Trunc:
      case Instruction::ZExt:
      case Instruction::SExt:
        if (Of(first).root != nullptr && (bits == 32 || bits == 64))
          return {.root = Of(first).root, .is_low_half = true};
        break;
      default:
        break;
    }
    return {.is_mixed = true};
  }

  // The same arithmetic, with zero for the root.
  Value* OffsetOf(Value* address) {
    if (Of(address).root == nullptr) return address;
    if (llvm::isa<llvm::PtrToIntInst>(address))
      return llvm::Constant::getNullValue(address->getType());
    if (Value* known = offsets_.lookup(address)) return known;
    auto* original = llvm::cast<Instruction>(address);
    Instruction* offset =
        original->getOpcode() == Instruction::Or
            ? llvm::BinaryOperator::CreateAdd(original->getOperand(0),
                                              original->getOperand(1))
            : original->clone();
    offset->dropPoisonGeneratingFlags();
    offset->insertBefore(original->getIterator());
    offsets_[address] = offset;
    for (llvm::Use& operand : offset->operands()) operand = OffsetOf(operand);
    return offset;
  }

  const llvm::DominatorTree& dominators_;
  llvm::DenseMap<const Value*, Origin> origins_;
  llvm::DenseMap<const Value*, Value*> offsets_;
};

// A pointer into `space`, or null if there is none.
Value* AnchorOf(Space space, llvm::Function& function) {
  llvm::Module& module = *function.getParent();
  llvm::Type* byte = llvm::Type::getInt8Ty(function.getContext());
  if (space == Space::kLocal)
    return new llvm::AllocaInst(byte, 0, "", function.getEntryBlock().begin());
  if (space == Space::kShared) {
    constexpr llvm::StringLiteral kName = "gpurtc_shared_anchor";
    return module.getOrInsertGlobal(kName, byte, [&] {
      return new llvm::GlobalVariable(
          module, llvm::ArrayType::get(byte, 0), false,
          llvm::GlobalValue::ExternalLinkage, nullptr, kName, nullptr,
          llvm::GlobalValue::NotThreadLocal, kSharedAddressSpace);
    });
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == kConstantAddressSpace &&
        !variable.isConstant())
      return &variable;
  }
  return nullptr;
}

// For an address whose root is unknown.
Value* NearAnchor(Instruction& placeholder) {
  llvm::IRBuilder<> builder(&placeholder);
  Value* address = placeholder.getOperand(0);
  const auto space = static_cast<Space>(
      llvm::cast<llvm::ConstantInt>(placeholder.getOperand(1))->getZExtValue());
  if (Value* anchor = AnchorAddress(builder, space))
    address = builder.CreateAdd(anchor, DistanceFrom(builder, anchor, address));
  return builder.CreateIntToPtr(address, builder.getPtrTy());
}

void EraseUnused(llvm::Function& function) {
  for (llvm::BasicBlock* block : llvm::post_order(&function)) {
    for (Instruction& instruction :
         llvm::make_early_inc_range(llvm::reverse(*block))) {
      if (llvm::isInstructionTriviallyDead(&instruction))
        instruction.eraseFromParent();
    }
  }
}

}  // namespace

Value* AddressIn(llvm::IRBuilder<>& builder, Space space, Value* generic) {
  if (space != Space::kShared) return generic;
  return builder.CreateZExt(builder.CreateTrunc(generic, builder.getInt32Ty()),
                            generic->getType());
}

Value* AnchorAddress(llvm::IRBuilder<>& builder, Space space) {
  Value* anchor = AnchorOf(space, *builder.GetInsertBlock()->getParent());
  if (anchor == nullptr) return nullptr;
  return builder.CreatePtrToInt(
      builder.CreatePointerCast(anchor, builder.getPtrTy()),
      builder.getInt64Ty());
}

Value* DistanceFrom(llvm::IRBuilder<>& builder, Value* anchor, Value* address) {
  Value* distance =
      builder.CreateSub(builder.CreateZExt(address, anchor->getType()), anchor);
  return builder.CreateSExt(builder.CreateTrunc(distance, builder.getInt32Ty()),
                            anchor->getType());
}

Value* PointerTo(llvm::IRBuilder<>& builder, Space space, Value* address) {
  if (space != Space::kShared && space != Space::kLocal &&
      space != Space::kConstant)
    return builder.CreateIntToPtr(address, builder.getPtrTy());
  const llvm::FunctionCallee placeholder =
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          kPlaceholder, builder.getPtrTy(), address->getType(),
          builder.getInt8Ty());
  return builder.CreateCall(
      placeholder, {address, builder.getInt8(static_cast<uint8_t>(space))});
}

void RecoverPointers(llvm::Function& function,
                     const llvm::DominatorTree& dominators) {
  std::vector<Instruction*> conversions;
  for (Instruction& instruction : llvm::instructions(function)) {
    if (IsPlaceholder(instruction) ||
        (llvm::isa<llvm::IntToPtrInst>(instruction) &&
         instruction.getType()->isPointerTy()))
      conversions.push_back(&instruction);
  }
  // The second round knows the alignment of the roots that the first rebuilt.
  for (int round = 0; round < 2 && !conversions.empty(); ++round) {
    Recovery recovery(function, dominators);
    std::vector<std::pair<Instruction*, llvm::WeakTrackingVH>> rebuilt;
    std::erase_if(conversions, [&](Instruction* conversion) {
      Value* pointer = recovery.Rebuild(*conversion);
      if (pointer != nullptr) rebuilt.emplace_back(conversion, pointer);
      return pointer != nullptr;
    });
    for (const auto& [conversion, pointer] : rebuilt) {
      conversion->replaceAllUsesWith(pointer);
      conversion->eraseFromParent();
    }
    if (rebuilt.empty()) break;
  }
  for (Instruction* conversion : conversions) {
    if (!IsPlaceholder(*conversion)) continue;
    conversion->replaceAllUsesWith(NearAnchor(*conversion));
    conversion->eraseFromParent();
  }
  EraseUnused(function);
}

}  // namespace gpurtc::ptx
