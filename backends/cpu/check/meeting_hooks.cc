#include "backends/cpu/check/meeting_hooks.h"

#include <vector>

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/vector/instrumentation.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace gpurtc::cpu::check {
namespace {

namespace pattern = llvm::PatternMatch;
using llvm::BasicBlock;
using llvm::Instruction;
using llvm::Value;

// On a barrier or a warp operation: what its threads put in their Marks.
constexpr char kSiteAttribute[] = "check.site";
constexpr char kSequelAttribute[] = "check.sequel";

void AddAttribute(Instruction& call, const char* name,
                  const std::string& value = "") {
  llvm::cast<llvm::CallInst>(call).addFnAttr(
      llvm::Attribute::get(call.getContext(), name, value));
}

bool IsObserved(const Instruction& call) {
  return llvm::cast<llvm::CallInst>(call).hasFnAttr(kObservedAttribute);
}

bool IsShuffle(const Value& value) {
  return OperationOf(value) == Operation::kShuffleIndex;
}

// The code that lanes run whether or not they took part in a warp operation.
// A lane that ran it and returned skipped the operation, where one that
// returned before it merely had no work.
class Sequels {
 public:
  explicit Sequels(llvm::Function& function)
      : dominators_(function),
        post_dominators_(function),
        loops_(dominators_) {}

  uint64_t BitFor(const Instruction& operation) {
    const BasicBlock* own = operation.getParent();
    const llvm::Loop* loop = loops_.getLoopFor(own);
    for (const auto* node = post_dominators_.getNode(own);
         node != nullptr && node->getBlock() != nullptr;
         node = node->getIDom()) {
      BasicBlock* block = node->getBlock();
      if ((loop != nullptr && loop->getOutermostLoop()->contains(block)) ||
          dominators_.dominates(own, block) ||
          llvm::none_of(*block, WritesSharedState))
        continue;
      blocks_.insert(block);
      const size_t index = llvm::find(blocks_, block) - blocks_.begin();
      return index < kMost ? uint64_t{1} << index : 0;
    }
    return 0;
  }

  void Mark() const {
    for (size_t index = 0; index < std::min(blocks_.size(), kMost); ++index) {
      llvm::IRBuilder<> builder(blocks_[index],
                                blocks_[index]->getFirstInsertionPt());
      Value* field = HookBuilder::Mark(builder, offsetof(Marks, sequels));
      builder.CreateStore(
          builder.CreateOr(builder.CreateLoad(builder.getInt64Ty(), field),
                           uint64_t{1} << index),
          field);
    }
  }

 private:
  static constexpr size_t kMost = 64;

  static bool WritesSharedState(Instruction& instruction) {
    const Value* address = AccessedAddress(instruction);
    return IsCallTo(instruction, kWriteHook) ||
           (address != nullptr && instruction.mayWriteToMemory() &&
            !IsLocal(*address));
  }

  const llvm::DominatorTree dominators_;
  const llvm::PostDominatorTree post_dominators_;
  const llvm::LoopInfo loops_;
  llvm::SetVector<BasicBlock*> blocks_;
};

void HookCuts(Instruction& ballot, HookBuilder& hooks) {
  // Code that takes the upper half too knows what it is doing.
  if (llvm::any_of(ballot.users(), [&](const Value* user) {
        return pattern::match(user, pattern::m_Shr(pattern::m_Specific(&ballot),
                                                   pattern::m_Value()));
      }))
    return;
  for (llvm::User* user : llvm::to_vector(ballot.users())) {
    if (!llvm::isa<llvm::TruncInst>(user) || !user->getType()->isIntegerTy(32))
      continue;
    auto& cut = llvm::cast<Instruction>(*user);
    llvm::IRBuilder<> builder(&cut);
    hooks.ReportIf(builder.CreateIsNotNull(builder.CreateLShr(&ballot, 32)),
                   cut, kCutHook, {&ballot});
  }
}

// Beside each value that may come from a shuffle is its doubt: the site of a
// shuffle from an absent lane that it depends on, or 0.
class Doubts {
 public:
  Doubts(llvm::Function& function, HookBuilder& hooks)
      : function_(function), hooks_(hooks), builder_(function.getContext()) {}

  void Run() {
    llvm::removeUnreachableBlocks(function_);
    for (Instruction* instruction : InstructionsOf(function_)) {
      if (IsShuffle(*instruction) && IsObserved(*instruction))
        doubtful_.insert(instruction);
    }
    llvm::SetVector<Instruction*> uses;
    // NOLINTNEXTLINE(modernize-loop-convert): it grows as we go.
    for (size_t i = 0; i < doubtful_.size(); ++i) {
      for (llvm::User* user : doubtful_[i]->users()) {
        auto* instruction = llvm::cast<Instruction>(user);
        if (IsUse(*instruction)) {
          uses.insert(instruction);
        } else if (!instruction->getType()->isVoidTy()) {
          doubtful_.insert(instruction);
        }
      }
    }
    if (uses.empty()) return;
    DeriveAll();
    for (Instruction* use : uses) {
      builder_.SetInsertPoint(use);
      Value* doubt = OfOperands(*use);
      hooks_.ReportIf(builder_.CreateIsNotNull(doubt), *use, kDoubtHook,
                      {doubt});
    }
  }

 private:
  static bool IsUse(const Instruction& instruction) {
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
        store != nullptr && IsLocal(*store->getPointerOperand())) {
      const auto& local = llvm::cast<Instruction>(*llvm::getUnderlyingObject(
          store->getPointerOperand(), /*MaxLookup=*/0));
      return local.hasMetadata(kOutgoingMetadata) ||
             llvm::any_of(local.users(), [](const Value* user) {
               return IsCallTo(*user, kPrintedHook);
             });
    }
    return llvm::isa<llvm::BranchInst, llvm::SwitchInst>(instruction) ||
           instruction.isAtomic() || HookBuilder::IsHook(instruction) ||
           (OperationOf(instruction) && !IsShuffle(instruction));
  }

  void DeriveAll() {
    std::vector<llvm::PHINode*> phis;
    for (BasicBlock* block : llvm::ReversePostOrderTraversal(&function_)) {
      for (Instruction& instruction : llvm::make_early_inc_range(*block)) {
        if (!doubtful_.contains(&instruction)) continue;
        builder_.SetInsertPoint(&instruction);
        if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
          phis.push_back(phi);
        Value* doubt = Derive(instruction);
        doubts_[&instruction] = doubt;
      }
    }
    for (llvm::PHINode* phi : phis) {
      for (const auto [value, block] :
           llvm::zip(phi->incoming_values(), phi->blocks()))
        llvm::cast<llvm::PHINode>(Of(phi))->addIncoming(Of(value), block);
    }
  }

  Value* Derive(Instruction& instruction) {
    if (llvm::isa<llvm::PHINode>(instruction))
      return builder_.CreatePHI(builder_.getInt32Ty(),
                                instruction.getNumOperands());
    if (IsShuffle(instruction)) {
      AddAttribute(instruction, kObservedAttribute);
      HookBuilder::SetMark(builder_, offsetof(Marks, doubt),
                           Of(instruction.getOperand(1)));
      Value* field = HookBuilder::Mark(builder_, offsetof(Marks, doubt));
      builder_.SetInsertPoint(instruction.getNextNode());
      return Either(builder_.CreateLoad(builder_.getInt32Ty(), field),
                    Of(instruction.getOperand(2)));
    }
    if (instruction.getType()->isVectorTy()) return OfOperands(instruction);
    if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(&instruction)) {
      return Either(
          Of(choice->getCondition()),
          builder_.CreateSelect(builder_.CreateFreeze(choice->getCondition()),
                                Of(choice->getTrueValue()),
                                Of(choice->getFalseValue())));
    }
    // An operand that settles the result by itself clears the other's doubt.
    llvm::Constant* settling =
        instruction.getOpcode() == Instruction::FMul
            ? llvm::Constant::getNullValue(instruction.getType())
            : llvm::ConstantExpr::getBinOpAbsorber(instruction.getOpcode(),
                                                   instruction.getType());
    Value* doubt = OfOperands(instruction);
    if (settling == nullptr) return doubt;
    for (Value* operand : instruction.operand_values()) {
      Value* settles = builder_.CreateCmp(operand->getType()->isIntegerTy()
                                              ? llvm::CmpInst::ICMP_EQ
                                              : llvm::CmpInst::FCMP_OEQ,
                                          operand, settling);
      doubt = builder_.CreateSelect(
          builder_.CreateAnd(builder_.CreateFreeze(settles),
                             builder_.CreateIsNull(Of(operand))),
          builder_.getInt32(0), doubt);
    }
    return doubt;
  }

  Value* Of(Value* value) {
    return doubts_.lookup_or(value, builder_.getInt32(0));
  }

  Value* Either(Value* a, Value* b) {
    if (a == builder_.getInt32(0)) return b;
    return b == builder_.getInt32(0)
               ? a
               : builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umax, a, b);
  }

  Value* OfOperands(Instruction& instruction) {
    Value* doubt = builder_.getInt32(0);
    for (Value* operand : instruction.operand_values())
      doubt = Either(doubt, Of(operand));
    return doubt;
  }

  llvm::Function& function_;
  HookBuilder& hooks_;
  llvm::IRBuilder<> builder_;
  llvm::SetVector<Instruction*> doubtful_;
  llvm::DenseMap<Value*, Value*> doubts_;
};

}  // namespace

void HookMeetings(llvm::Function& function,
                  std::span<Instruction* const> instructions, uint32_t lanes,
                  HookBuilder& hooks) {
  std::vector<std::pair<Instruction*, uint64_t>> operations;
  Sequels sequels(function);
  for (Instruction* instruction : instructions) {
    const std::optional<Operation> operation = OperationOf(*instruction);
    if (!operation || !IsWarpOperation(*operation) ||
        operation == Operation::kActiveMask)
      continue;
    // Any other function may be called more than once.
    operations.emplace_back(instruction, function.getName() == kEntrySymbol
                                             ? sequels.BitFor(*instruction)
                                             : 0);
  }
  sequels.Mark();

  for (const auto& [call, sequel] : operations) {
    AddAttribute(*call, kObservedAttribute);
    AddAttribute(*call, kSiteAttribute, std::to_string(hooks.SiteOf(*call)));
    AddAttribute(*call, kSequelAttribute, std::to_string(sequel));
    if (lanes > 32 && call->getType()->isIntegerTy(64)) HookCuts(*call, hooks);
  }
  for (Instruction* instruction : instructions) {
    const std::optional<Operation> operation = OperationOf(*instruction);
    if (operation && IsBarrier(*operation))
      AddAttribute(*instruction, kSiteAttribute,
                   std::to_string(hooks.SiteOf(*instruction)));
  }
}

void MarkMeetings(llvm::Function& function, bool only_observed) {
  for (Instruction* instruction : InstructionsOf(function)) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(instruction);
    if (call == nullptr || !call->hasFnAttr(kSiteAttribute)) continue;
    const bool is_barrier = IsBarrier(*OperationOf(*call));
    if (only_observed && !is_barrier && !IsObserved(*call)) continue;
    const auto number = [&](const char* name) {
      return std::stoull(call->getFnAttr(name).getValueAsString().str());
    };
    llvm::IRBuilder<> builder(instruction);
    HookBuilder::SetMark(builder, offsetof(Marks, site),
                         builder.getInt32(number(kSiteAttribute)));
    if (!is_barrier)
      HookBuilder::SetMark(builder, offsetof(Marks, sequel),
                           builder.getInt64(number(kSequelAttribute)));
  }
}

void HookShuffledValues(llvm::Function& function, HookBuilder& hooks) {
  Doubts(function, hooks).Run();
}

}  // namespace gpurtc::cpu::check
