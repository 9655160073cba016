#include "backends/cpu/engine/access_guards.h"

#include <map>

#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/memory_accesses.h"
#include "backends/cpu/engine/shared_memory.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "support/reachable_memory.h"

namespace gpurtc::cpu {
namespace {

using llvm::Instruction;
using llvm::IRBuilderBase;
using llvm::Value;

// Where in the kernel's arguments `root` is read from, if it is.
std::optional<uint32_t> ArgumentOffsetOf(const Value* root) {
  if (const auto* cast = llvm::dyn_cast<llvm::IntToPtrInst>(root))
    root = cast->getOperand(0);
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(root);
  if (load == nullptr ||
      !(load->getType()->isPointerTy() || load->getType()->isIntegerTy(64)))
    return std::nullopt;
  int64_t offset = 0;
  const Value* base = llvm::GetPointerBaseWithConstantOffset(
      load->getPointerOperand(), offset, load->getDataLayout());
  if (base->getName() != kArgumentsSymbol) return std::nullopt;
  return offset;
}

bool IsInConstantMemory(const Value* root) {
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(root);
  return variable != nullptr &&
         variable->getAddressSpace() == kConstantAddressSpace;
}

// `address % alignment`, from the indices: they are narrower than an address,
// and more often the same in all lanes.
Value* Remainder(IRBuilderBase& builder, Value* address, uint64_t alignment) {
  llvm::SmallMapVector<Value*, llvm::APInt, 4> scales;
  llvm::APInt constant(64, 0);
  while (auto* step = llvm::dyn_cast<llvm::GEPOperator>(address)) {
    step->collectOffset(builder.GetInsertBlock()->getDataLayout(), 64, scales,
                        constant);
    address = step->getPointerOperand()->stripPointerCasts();
  }
  llvm::Type* word = builder.getInt32Ty();
  Value* sum = builder.CreateAdd(
      builder.CreateTrunc(builder.CreatePtrToInt(address, builder.getInt64Ty()),
                          word),
      builder.getInt32(constant.urem(alignment)));
  for (auto [index, scale] : scales) {
    if (scale.urem(alignment) == 0) continue;
    const auto* extension = llvm::dyn_cast<llvm::CastInst>(index);
    if (llvm::isa<llvm::ZExtInst, llvm::SExtInst>(index) &&
        extension->getSrcTy() == word)
      index = extension->getOperand(0);
    sum = builder.CreateAdd(
        sum, builder.CreateMul(builder.CreateSExtOrTrunc(index, word),
                               builder.getInt32(scale.urem(alignment))));
  }
  return builder.CreateAnd(sum, alignment - 1);
}

// An integer that is made into a pointer may be an address plus a narrow
// offset. That address then stands for it, as the base of an element does.
Value* WithoutNarrowOffset(Value* pointer) {
  namespace pattern = llvm::PatternMatch;
  Value* base = nullptr;
  return pattern::match(pointer, pattern::m_IntToPtr(pattern::m_c_Add(
                                     pattern::m_SExt(pattern::m_Value()),
                                     pattern::m_Value(base)))) &&
                 base->getType()->isIntegerTy(64)
             ? base
             : pointer;
}

// Whether it may point to host memory, or for a write to constant memory.
Value* MayBeForbidden(IRBuilderBase& builder, Value* pointer, bool writes) {
  llvm::Type* entry = builder.getInt32Ty();
  llvm::GlobalVariable* zones =
      builder.GetInsertBlock()->getModule()->getOrInsertGlobal(
          kReachableZonesSymbol, llvm::ArrayType::get(entry, kZones));
  // Lets LLVM hoist the load. A stale entry only costs time, or misses a fault.
  zones->setConstant(true);
  Value* zone = builder.CreateAnd(
      builder.CreateLShr(builder.CreatePtrToInt(pointer, builder.getInt64Ty()),
                         kZoneBits),
      kZones - 1);
  Value* found =
      builder.CreateLoad(entry, builder.CreateGEP(entry, zones, zone));
  return writes ? builder.CreateICmpNE(found, builder.getInt32(kWritableZone))
                : builder.CreateIsNull(found);
}

void AddGuard(IRBuilderBase& builder, const MemoryAccess& access,
              Value* suspect, GuardReason reason) {
  if (access.length != nullptr)
    suspect =
        builder.CreateAnd(suspect, builder.CreateIsNotNull(access.length));
  Value* address =
      reason == GuardReason::kMisaligned
          ? llvm::ConstantPointerNull::get(builder.getPtrTy())
          : builder.CreateAddrSpaceCast(access.address, builder.getPtrTy());
  llvm::Function* examine =
      CallSymbol(
          builder, kGuardSymbol, builder.getVoidTy(),
          {suspect, address, builder.getInt32(static_cast<uint32_t>(reason))})
          ->getCalledFunction();
  examine->addParamAttr(0, llvm::Attribute::ZExt);
  examine->addFnAttr(llvm::Attribute::Cold);
  examine->setOnlyAccessesInaccessibleMemory();
}

// Lowers the alignment that LLVM may assume. Some devices allow a misaligned
// access, and the CPU's aligned vector instructions would fault on it.
void WeakenAlignment(const MemoryAccess& access) {
  constexpr llvm::Align kHarmless = llvm::Align::Constant<8>();
  if (access.alignment <= kHarmless.value()) return;
  auto* call = llvm::dyn_cast<llvm::MemIntrinsic>(access.instruction);
  if (call == nullptr) {
    llvm::setLoadStoreAlignment(access.instruction, kHarmless);
  } else if (access.writes) {
    call->setDestAlignment(kHarmless);
  } else {
    llvm::cast<llvm::MemTransferInst>(call)->setSourceAlignment(kHarmless);
  }
}

class Guards {
 public:
  Guards(llvm::Function& function, bool trusts_arguments)
      : layout_(function.getDataLayout()),
        dominators_(function),
        trusts_arguments_(trusts_arguments) {}

  std::vector<TrustedPointer> AddAll() {
    for (const auto* node : llvm::depth_first(dominators_.getRootNode())) {
      for (const MemoryAccess& access : AccessesIn(*node->getBlock())) {
        const Origin origin = OriginOf(access.address, layout_);
        llvm::IRBuilder<> builder(access.instruction);
        GuardAlignment(builder, access, origin);
        GuardSpace(builder, access, origin);
      }
    }
    std::vector<TrustedPointer> trusted;
    trusted.reserve(trusted_.size());
    for (const auto& [offset, alignment] : trusted_)
      trusted.push_back({offset, alignment});
    return trusted;
  }

 private:
  // A test that `place` has made of a pointer plus `offset`.
  struct Test {
    Instruction* place;
    int64_t offset = 0;
    uint64_t alignment = 1;
  };
  using Tests = llvm::DenseMap<const Value*, std::vector<Test>>;

  // Records `test`, unless an earlier one implies it.
  bool IsNew(std::vector<Test>& earlier, const Test& test) const {
    for (const Test& other : llvm::reverse(earlier)) {
      if (other.alignment >= test.alignment &&
          (test.offset - other.offset) % test.alignment == 0 &&
          dominators_.dominates(other.place->getParent(),
                                test.place->getParent()))
        return false;
    }
    earlier.push_back(test);
    return true;
  }

  // Whether `root` is certainly device memory with this alignment, or null.
  bool IsKnown(const Value* root, uint64_t alignment) {
    if (llvm::isa<llvm::ConstantData>(root)) return true;
    if (llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(root))
      return root->getPointerAlignment(layout_) >= alignment;
    const std::optional<uint32_t> offset =
        trusts_arguments_ ? ArgumentOffsetOf(root) : std::nullopt;
    if (offset)
      trusted_[*offset] = std::max<uint32_t>(trusted_[*offset], alignment);
    return offset.has_value();
  }

  bool AllAreKnown(const Origin& origin, uint64_t alignment) {
    return llvm::all_of(origin.roots, [&](const Value* root) {
      return IsKnown(root, alignment);
    });
  }

  void GuardAlignment(IRBuilderBase& builder, const MemoryAccess& access,
                      const Origin& origin) {
    const bool keeps_alignment = origin.offset_alignment >= access.alignment;
    if (access.alignment == 1 ||
        (keeps_alignment && AllAreKnown(origin, access.alignment)))
      return;
    WeakenAlignment(access);
    const bool tests_root = keeps_alignment && origin.roots.size() == 1;
    Value* pointer = tests_root ? origin.roots[0] : access.address;
    int64_t offset = 0;
    const Value* base =
        llvm::GetPointerBaseWithConstantOffset(pointer, offset, layout_);
    if (!IsNew(alignment_tests_[base],
               {access.instruction, offset, access.alignment}))
      return;
    AddGuard(
        builder, access,
        builder.CreateIsNotNull(Remainder(builder, pointer, access.alignment)),
        GuardReason::kMisaligned);
  }

  void GuardSpace(IRBuilderBase& builder, const MemoryAccess& access,
                  const Origin& origin) {
    if (!AllAreKnown(origin, 1)) {
      Value* pointer = WithoutNarrowOffset(
          origin.roots.size() == 1 ? origin.roots[0]
                                   : llvm::getUnderlyingObject(access.address));
      // A write's test implies a read's.
      bool is_new = IsNew(zone_tests_[pointer], {access.instruction});
      if (access.writes)
        is_new = IsNew(write_tests_[pointer], {access.instruction});
      if (is_new) {
        AddGuard(builder, access,
                 MayBeForbidden(builder, pointer, access.writes),
                 access.writes ? GuardReason::kWriteThroughPointer
                               : GuardReason::kHostMemory);
      }
    }
    if (access.writes && llvm::any_of(origin.roots, IsInConstantMemory))
      AddGuard(builder, access, builder.getTrue(), GuardReason::kConstantWrite);
    if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(
            access.instruction) &&
        llvm::any_of(origin.roots, [](const Value* root) {
          return !llvm::isa<llvm::Constant>(root) && !ArgumentOffsetOf(root);
        }))
      AddGuard(builder, access, builder.getTrue(), GuardReason::kLocalAtomic);
  }

  const llvm::DataLayout& layout_;
  const llvm::DominatorTree dominators_;
  const bool trusts_arguments_;
  std::map<uint32_t, uint32_t> trusted_;  // Alignments, by offset.
  Tests alignment_tests_;
  Tests zone_tests_;
  Tests write_tests_;
};

}  // namespace

std::vector<TrustedPointer> GuardAccesses(llvm::Function& function,
                                          bool trusts_arguments) {
  return Guards(function, trusts_arguments).AddAll();
}

void WatchPoll(Instruction& read) {
  llvm::IRBuilder<> builder(&read);
  Value* address = AccessedAddress(read);
  if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&read))
    address = copy->getRawSource();
  if (address == nullptr) {
    if (!CallsProgramCode(read)) return;
    address = llvm::ConstantPointerNull::get(builder.getPtrTy());
  } else if (IsConstantLoad(read) || IsSharedAddress(*address) ||
             llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(address))) {
    return;
  }
  llvm::Type* count = builder.getInt32Ty();
  Value* watchers = builder.CreateLoad(
      count, read.getModule()->getOrInsertGlobal(kPollWatchersSymbol, count),
      /*isVolatile=*/true);
  AddGuard(builder, {.instruction = &read, .address = address},
           builder.CreateIsNotNull(watchers), GuardReason::kPoll);
}

void BranchAroundGuards(llvm::Function& function) {
  for (Instruction* guard : InstructionsOf(function)) {
    if (!IsCallTo(*guard, kGuardSymbol)) continue;
    Instruction* end = llvm::SplitBlockAndInsertIfThen(
        guard->getOperand(0), guard->getIterator(), /*Unreachable=*/false,
        llvm::MDBuilder(guard->getContext()).createUnlikelyBranchWeights());
    guard->moveBefore(end->getIterator());
  }
}

}  // namespace gpurtc::cpu
