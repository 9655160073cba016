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

// On a barrier or a warp operation: what its threads put in their ThreadNotes.
constexpr char kSiteAttribute[] = "check.site";
constexpr char kJoinBitAttribute[] = "check.join_bit";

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

// A warp operation's *join block* is the first block with a visible effect that
// lanes run whether or not they took part in it. A lane that ran that block and
// returned has skipped the operation. One that returned before it merely had no
// work.
class JoinBlocks {
 public:
  explicit JoinBlocks(llvm::Function& function)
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
      Value* field = HookBuilder::NoteAddress(
          builder, offsetof(ThreadNotes, joins_reached));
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

void HookBallotTruncations(Instruction& ballot, HookBuilder& hooks) {
  // Code that takes the upper half too knows what it is doing.
  if (llvm::any_of(ballot.users(), [&](const Value* user) {
        return pattern::match(user, pattern::m_Shr(pattern::m_Specific(&ballot),
                                                   pattern::m_Value()));
      }))
    return;
  for (llvm::User* user : llvm::to_vector(ballot.users())) {
    if (!llvm::isa<llvm::TruncInst>(user) || !user->getType()->isIntegerTy(32))
      continue;
    auto& truncation = llvm::cast<Instruction>(*user);
    llvm::IRBuilder<> builder(&truncation);
    hooks.ReportIf(builder.CreateIsNotNull(builder.CreateLShr(&ballot, 32)),
                   truncation, kTruncatedBallotHook, {&ballot});
  }
}

// Gives each value that may come from a shuffle a shadow value, its *absent
// source*: the site of a shuffle from an absent lane that it depends on, or 0.
class AbsentLaneFlow {
 public:
  AbsentLaneFlow(llvm::Function& function, HookBuilder& hooks)
      : function_(function), hooks_(hooks), builder_(function.getContext()) {}

  void Run() {
    // Not removeUnreachableBlocks, which would end a block at a failed assert.
    llvm::EliminateUnreachableBlocks(function_);
    for (Instruction* instruction : InstructionsOf(function_)) {
      if (IsShuffle(*instruction) && IsObserved(*instruction))
        tainted_.insert(instruction);
    }
    llvm::SetVector<Instruction*> uses;
    // NOLINTNEXTLINE(modernize-loop-convert): it grows as we go.
    for (size_t i = 0; i < tainted_.size(); ++i) {
      for (llvm::User* user : tainted_[i]->users()) {
        auto* instruction = llvm::cast<Instruction>(user);
        if (IsUse(*instruction)) {
          uses.insert(instruction);
        } else if (!instruction->getType()->isVoidTy()) {
          tainted_.insert(instruction);
        }
      }
    }
    if (uses.empty()) return;
    DeriveAll();
    for (Instruction* use : uses) {
      builder_.SetInsertPoint(use);
      Value* absent_source = OfOperands(*use);
      hooks_.ReportIf(builder_.CreateIsNotNull(absent_source), *use,
                      kAbsentLaneUseHook, {absent_source});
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
        if (!tainted_.contains(&instruction)) continue;
        builder_.SetInsertPoint(&instruction);
        if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
          phis.push_back(phi);
        Value* absent_source = Derive(instruction);
        absent_sources_[&instruction] = absent_source;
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
      HookBuilder::SetNote(builder_, offsetof(ThreadNotes, absent_source),
                           Of(instruction.getOperand(1)));
      Value* field = HookBuilder::NoteAddress(
          builder_, offsetof(ThreadNotes, absent_source));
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
    // An operand that alone decides the result, as 0 does in a product, clears
    // the other's absent source.
    llvm::Constant* settling =
        instruction.getOpcode() == Instruction::FMul
            ? llvm::Constant::getNullValue(instruction.getType())
            : llvm::ConstantExpr::getBinOpAbsorber(instruction.getOpcode(),
                                                   instruction.getType());
    Value* absent_source = OfOperands(instruction);
    if (settling == nullptr) return absent_source;
    for (Value* operand : instruction.operand_values()) {
      Value* settles = builder_.CreateCmp(operand->getType()->isIntegerTy()
                                              ? llvm::CmpInst::ICMP_EQ
                                              : llvm::CmpInst::FCMP_OEQ,
                                          operand, settling);
      absent_source = builder_.CreateSelect(
          builder_.CreateAnd(builder_.CreateFreeze(settles),
                             builder_.CreateIsNull(Of(operand))),
          builder_.getInt32(0), absent_source);
    }
    return absent_source;
  }

  Value* Of(Value* value) {
    return absent_sources_.lookup_or(value, builder_.getInt32(0));
  }

  Value* Either(Value* a, Value* b) {
    if (a == builder_.getInt32(0)) return b;
    return b == builder_.getInt32(0)
               ? a
               : builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umax, a, b);
  }

  Value* OfOperands(Instruction& instruction) {
    Value* absent_source = builder_.getInt32(0);
    for (Value* operand : instruction.operand_values())
      absent_source = Either(absent_source, Of(operand));
    return absent_source;
  }

  llvm::Function& function_;
  HookBuilder& hooks_;
  llvm::IRBuilder<> builder_;
  llvm::SetVector<Instruction*> tainted_;
  llvm::DenseMap<Value*, Value*> absent_sources_;
};

}  // namespace

void HookMeetings(llvm::Function& function,
                  std::span<Instruction* const> instructions, uint32_t lanes,
                  HookBuilder& hooks) {
  std::vector<std::pair<Instruction*, uint64_t>> operations;
  JoinBlocks joins(function);
  for (Instruction* instruction : instructions) {
    const std::optional<Operation> operation = OperationOf(*instruction);
    if (!operation || !IsWarpOperation(*operation) ||
        operation == Operation::kActiveMask)
      continue;
    // Any other function may be called more than once.
    operations.emplace_back(instruction, function.getName() == kEntrySymbol
                                             ? joins.BitFor(*instruction)
                                             : 0);
  }
  joins.Mark();

  for (const auto& [call, join_bit] : operations) {
    AddAttribute(*call, kObservedAttribute);
    AddAttribute(*call, kSiteAttribute, std::to_string(hooks.SiteOf(*call)));
    AddAttribute(*call, kJoinBitAttribute, std::to_string(join_bit));
    if (lanes > 32 && call->getType()->isIntegerTy(64))
      HookBallotTruncations(*call, hooks);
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
    HookBuilder::SetNote(builder, offsetof(ThreadNotes, site),
                         builder.getInt32(number(kSiteAttribute)));
    if (!is_barrier)
      HookBuilder::SetNote(builder, offsetof(ThreadNotes, join_bit),
                           builder.getInt64(number(kJoinBitAttribute)));
  }
}

void HookShuffledValues(llvm::Function& function, HookBuilder& hooks) {
  AbsentLaneFlow(function, hooks).Run();
}

}  // namespace gpurtc::cpu::check
