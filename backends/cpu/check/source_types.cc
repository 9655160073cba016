#include "backends/cpu/check/source_types.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "backends/cpu/engine/shared_memory.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::Value;

bool IsPacked(const llvm::Type* type) {
  const auto* structure = llvm::dyn_cast<llvm::StructType>(type);
  return (structure != nullptr && structure->isPacked()) ||
         llvm::any_of(type->subtypes(), IsPacked);
}

// Whether `address` is in a variable, and reached through nothing packed. If
// so, the variable itself is given `alignment`.
bool AlignVariable(Value* address, llvm::Align alignment) {
  for (; llvm::isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator>(address);
       address = llvm::cast<llvm::User>(address)->getOperand(0)) {
    const auto* step = llvm::dyn_cast<llvm::GEPOperator>(address);
    if (step != nullptr && IsPacked(step->getSourceElementType())) return false;
  }
  // Any other variable is aligned already.
  if (auto* local = llvm::dyn_cast<llvm::AllocaInst>(address))
    local->setAlignment(std::max(local->getAlign(), alignment));
  return llvm::isa<llvm::GlobalVariable, llvm::AllocaInst>(address);
}

// A vector type is copied as a whole.
void TrustCastsInCopy(llvm::MemTransferInst& copy, SourceLines& lines) {
  const uint64_t size =
      copy.getLengthInBytes().value_or(llvm::APInt()).getZExtValue();
  const llvm::Align widest = std::max(copy.getDestAlign().valueOrOne(),
                                      copy.getSourceAlign().valueOrOne());
  if ((size != 8 && size != 16) || widest == 1) return;
  const auto is_typed = [&](const Value* address) {
    return TypeAt(*address, size, copy.getDataLayout()) != nullptr;
  };
  const bool is_vector =
      (is_typed(copy.getRawDest()) &&
       copy.getDestAlign().valueOrOne() == size) ||
      (is_typed(copy.getRawSource()) &&
       copy.getSourceAlign().valueOrOne() == size) ||
      (!is_typed(copy.getRawDest()) && !is_typed(copy.getRawSource()));
  if (!is_vector) return;
  // Only the text tells an assignment from a memcpy, which may be unaligned.
  const std::vector<SourcePlace> path = lines.CallPath(copy.getDebugLoc());
  if (path.empty() || path[0].text.empty() ||
      absl::StrContains(path[0].text, "memcpy"))
    return;
  const llvm::Align alignment(size);
  if (AlignVariable(copy.getRawDest(), alignment))
    copy.setDestAlignment(alignment);
  if (AlignVariable(copy.getRawSource(), alignment))
    copy.setSourceAlignment(alignment);
}

// Whether a `whole` starts with a member of `type` that other members follow.
bool StartsWithInnerMember(const llvm::Type* whole, const llvm::Type& type) {
  for (; whole->isAggregateType() && whole->getNumContainedTypes() != 0;
       whole = whole->getContainedType(0)) {
    if (whole->getContainedType(0) == &type)
      return whole->getNumContainedTypes() > 1;
  }
  return false;
}

bool IsInnerMember(const Value& address, const llvm::Type& type) {
  // A first member has no step of its own, so the whole must show its type.
  const auto starts = [&](const llvm::Type* whole) {
    return StartsWithInnerMember(whole, type);
  };
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&address))
    return starts(DeclaredTypeOf(*variable));
  if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&address))
    return starts(local->getAllocatedType());
  if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&address)) {
    const auto* structure =
        llvm::dyn_cast<llvm::StructType>(step->getSourceElementType());
    if (structure == nullptr || step->getNumIndices() != 2 ||
        step->getResultElementType() != &type)
      return starts(step->getResultElementType());
    return llvm::cast<llvm::ConstantInt>(step->getOperand(2))->getZExtValue() +
               1 <
           structure->getNumElements();
  }
  return !llvm::isa<llvm::Constant>(address) &&
         llvm::any_of(address.users(), [&](const llvm::User* user) {
           const auto* step = llvm::dyn_cast<llvm::GEPOperator>(user);
           return step != nullptr && starts(step->getSourceElementType());
         });
}

// A union may be, unless it is held as a vector: that is how HIP names
// a vector's elements.
bool MayBePartFull(const llvm::StructType& structure) {
  return structure.hasName() && structure.getName().starts_with("union.") &&
         (structure.getNumElements() != 1 ||
          !structure.getElementType(0)->isVectorTy());
}

}  // namespace

bool IsWords(const llvm::Type& type) {
  const auto* structure = llvm::dyn_cast<llvm::StructType>(&type);
  return type.isIntOrIntVectorTy() ||
         (structure != nullptr && structure->containsHomogeneousTypes() &&
          IsWords(*structure->getElementType(0)));
}

uint64_t NeededBytes(llvm::Type& type, const llvm::DataLayout& layout) {
  auto* structure = llvm::dyn_cast<llvm::StructType>(&type);
  if (structure == nullptr) {
    return type.isArrayTy()
               ? 0
               : llvm::maskTrailingOnes<uint64_t>(
                     std::min<uint64_t>(layout.getTypeStoreSize(&type), 64));
  }
  if (MayBePartFull(*structure)) return 0;
  uint64_t needed = 0;
  for (const auto [index, member] : llvm::enumerate(structure->elements())) {
    const uint64_t offset =
        layout.getStructLayout(structure)->getElementOffset(index);
    // Clang also spells a byte of padding, or an empty structure, like this.
    const bool may_be_padding =
        member->isIntegerTy(8) &&
        (structure->isPacked() || index + 1 == structure->getNumElements());
    if (offset < 64 && !may_be_padding)
      needed |= NeededBytes(*member, layout) << offset;
  }
  return needed;
}

llvm::Type* TypeAt(const Value& address, uint64_t size,
                   const llvm::DataLayout& layout) {
  llvm::Type* type = nullptr;
  if (const auto* element = llvm::dyn_cast<llvm::GEPOperator>(&address)) {
    type = element->getResultElementType();
  } else if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&address)) {
    type = local->getAllocatedType();
  }
  return type != nullptr && type->isSized() &&
                 layout.getTypeAllocSize(type) == size
             ? type
             : nullptr;
}

void TrustCasts(llvm::Instruction& access, SourceLines& lines) {
  if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&access))
    return TrustCastsInCopy(*copy, lines);
  Value* address = llvm::getLoadStorePointerOperand(&access);
  if (address == nullptr) return;
  llvm::Type* type = llvm::getLoadStoreType(&access);
  const uint64_t size = access.getDataLayout().getTypeStoreSize(type);
  if (type->isSingleValueType() && !type->isVectorTy() &&
      llvm::isPowerOf2_64(size) &&
      llvm::getLoadStoreAlignment(&access) < size &&
      AlignVariable(address, llvm::Align(size)))
    llvm::setLoadStoreAlignment(&access, llvm::Align(size));
}

std::optional<Subscript> MemberSubscript(Value& address) {
  auto* element = llvm::dyn_cast<llvm::GEPOperator>(&address);
  const auto* array =
      element != nullptr
          ? llvm::dyn_cast<llvm::ArrayType>(element->getSourceElementType())
          : nullptr;
  if (array == nullptr || array->getNumElements() <= 1 ||
      element->getNumIndices() != 2)
    return std::nullopt;
  const Value* base = element->getPointerOperand();
  if (const auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(base))
    base = cast->getPointerOperand();
  if (!IsInnerMember(*base, *array)) return std::nullopt;
  return Subscript{element->getOperand(2), array->getNumElements()};
}

}  // namespace gpurtc::cpu::check
