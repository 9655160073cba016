#include "backends/cpu/check/unwritten_flow.h"

#include "backends/cpu/check/hook_builder.h"
#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/shared_memory.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace gpurtc::cpu::check {
namespace {

using llvm::BasicBlock;
using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;

// Each 8 bytes of a copy that leaves a local variable take a test.
constexpr uint64_t kLongestCopy = 256;
// In basic blocks.
constexpr size_t kLongestChoice = 64;

bool UsesSharedMemory(const llvm::Module& module) {
  return llvm::any_of(
      module.globals(), [](const llvm::GlobalVariable& variable) {
        return IsSharedAddress(variable) && !variable.hasZeroLiveUses();
      });
}

bool MayBeShared(const Value& address) {
  llvm::SmallVector<const Value*> roots;
  llvm::getUnderlyingObjects(&address, roots, nullptr, /*MaxLookup=*/0);
  return llvm::any_of(roots, [](const Value* root) {
    while (llvm::isa<llvm::IntToPtrInst, llvm::PtrToIntInst>(root))
      root = llvm::cast<llvm::User>(root)->getOperand(0);
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(root))
      return llvm::getUnderlyingObject(load->getPointerOperand())->getName() !=
             kArgumentsSymbol;
    if (llvm::isa<llvm::GlobalVariable>(root)) return IsSharedAddress(*root);
    return !llvm::isa<llvm::AllocaInst, llvm::UndefValue,
                      llvm::ConstantPointerNull>(root);
  });
}

// Whether `user` may be an address within what its operand points into.
bool IsStep(const llvm::User& user, bool is_read) {
  if (const auto* element = llvm::dyn_cast<llvm::GetElementPtrInst>(&user))
    return !is_read || element->hasAllConstantIndices();
  return !is_read && llvm::isa<llvm::PHINode, llvm::SelectInst>(user);
}

// Whether the use of an address is an access that can be followed.
bool IsPlainAccess(const llvm::Use& use) {
  const auto& user = llvm::cast<Instruction>(*use.getUser());
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(user))
    return use.getOperandNo() == user.getNumOperands() - 1;
  if (!llvm::isa<llvm::MemIntrinsic>(user) &&
      (!IsCallTo(user, kWriteHook) || use.getOperandNo() != kLastOperand))
    return false;
  const uint64_t size = FixedSizeOf(llvm::cast<CallInst>(user));
  return size != 0 &&
         (size <= kLongestCopy || llvm::isa<llvm::MemSetInst>(user));
}

}  // namespace

uint64_t FixedSizeOf(const CallInst& access) {
  const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&access);
  const auto* size = llvm::dyn_cast<llvm::ConstantInt>(
      copy != nullptr ? copy->getLength() : access.getArgOperand(kSizeOperand));
  return size != nullptr ? size->getZExtValue() : 0;
}

UnwrittenFlow::UnwrittenFlow(llvm::Function& function)
    : dominators_(function), post_dominators_(function) {
  const bool has_shared = UsesSharedMemory(*function.getParent());
  for (Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<CallInst>(&instruction);
    if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      if (local->isStaticAlloca()) AddHolder(instruction);
    } else if (instruction.hasMetadata(kUnwrittenMetadata)) {
      marks_.push_back(&instruction);
    } else if (has_shared && IsReadHook(instruction) &&
               FixedSizeOf(*call) - 1 < kLongestFollowedRead &&
               MayBeShared(*call->getArgOperand(kAddressOperand))) {
      AddHolder(instruction);
      if (holders_.contains(call)) reads_.push_back(call);
    }
  }
  values_.insert_range(marks_);
  for (CallInst* read : reads_) Fill(*read);
  // NOLINTNEXTLINE(modernize-loop-convert): it grows as we go.
  for (size_t i = 0; i < values_.size(); ++i) {
    for (llvm::User* user : values_[i]->users())
      Visit(llvm::cast<Instruction>(*user), *values_[i]);
  }
}

// Does nothing if its address escapes.
void UnwrittenFlow::AddHolder(Instruction& holder) {
  llvm::SetVector<Value*> addresses;
  addresses.insert(&holder);
  // NOLINTNEXTLINE(modernize-loop-convert): it grows as we go.
  for (size_t i = 0; i < addresses.size(); ++i) {
    for (const llvm::Use& use : addresses[i]->uses()) {
      if (IsStep(*use.getUser(), IsReadHook(holder))) {
        addresses.insert(use.getUser());
      } else if (!IsPlainAccess(use) &&
                 !llvm::isa<llvm::ICmpInst>(use.getUser())) {
        return;
      }
    }
  }
  // A phi may bring in no other address than that of zeros, for a bad one.
  for (Value* step : llvm::drop_begin(addresses)) {
    for (Value* operand : llvm::cast<llvm::User>(step)->operand_values()) {
      if (operand->getType()->isPointerTy() && !addresses.contains(operand) &&
          !IsCallTo(*operand, kBadAccessHook))
        return;
    }
  }
  for (Value* address : addresses) holder_of_[address] = &holder;
  holders_[&holder].addresses = addresses.takeVector();
}

Instruction* UnwrittenFlow::HolderOf(Value& address) const {
  Instruction* holder = holder_of_.lookup(&address);
  return holder != nullptr && holders_.at(holder).is_filled ? holder : nullptr;
}

// Notes that what `address` points into may hold unwritten bytes.
void UnwrittenFlow::Fill(Value& address) {
  const auto found = holders_.find(holder_of_.lookup(&address));
  if (found == holders_.end() || std::exchange(found->second.is_filled, true))
    return;
  for (Value* inside : found->second.addresses) {
    for (llvm::User* user : inside->users()) {
      if (llvm::isa<llvm::LoadInst>(user)) {
        values_.insert(user);
      } else if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(user)) {
        Fill(*copy->getRawDest());
      }
    }
  }
}

bool UnwrittenFlow::OnlyComputes(const Instruction& instruction) {
  if (instruction.getType()->isVoidTy() || HookBuilder::IsHook(instruction) ||
      llvm::isa<llvm::AllocaInst>(instruction))
    return false;
  const auto* call = llvm::dyn_cast<CallInst>(&instruction);
  if (call == nullptr) return !instruction.mayReadOrWriteMemory();
  // A function that was too large to inline is taken to, if it gets no pointer.
  return call->doesNotAccessMemory() ||
         (CallsProgramCode(*call) && !call->isIndirectCall() &&
          llvm::none_of(call->args(), [](const Value* argument) {
            return argument->getType()->isPointerTy();
          }));
}

void UnwrittenFlow::Visit(Instruction& user, Value& operand) {
  if (llvm::isa<llvm::BranchInst, llvm::SwitchInst>(user)) {
    VisitBranch(user);
  } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&user)) {
    Fill(*store->getPointerOperand());
  } else if (auto* fill = llvm::dyn_cast<llvm::MemSetInst>(&user)) {
    Fill(*fill->getRawDest());
  } else if (OnlyComputes(user) || llvm::isa<llvm::LoadInst>(user) ||
             OperationOf(user) == Operation::kShuffleIndex ||
             (IsReadHook(user) &&
              user.getOperand(kAddressOperand) == &operand)) {
    values_.insert(&user);
  }
}

bool UnwrittenFlow::HasEffect(Instruction& instruction) const {
  if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    return !holder_of_.contains(store->getPointerOperand());
  if (auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction))
    return !holder_of_.contains(fill->getRawDest());
  return instruction.mayHaveSideEffects() && !OnlyComputes(instruction) &&
         !llvm::isa<llvm::LoadInst>(instruction) && !IsReadHook(instruction) &&
         !IsCallTo(instruction, kBadAccessHook) &&
         !IsCallTo(instruction, kIndexHook) &&
         OperationOf(instruction) != Operation::kActiveMask;
}

void UnwrittenFlow::VisitBranch(Instruction& branch) {
  BasicBlock* const start = branch.getParent();
  const auto* after = post_dominators_.getNode(start)->getIDom();
  BasicBlock* const join = after != nullptr ? after->getBlock() : nullptr;
  if (join == nullptr) return;
  llvm::SmallSetVector<BasicBlock*, 8> blocks;
  blocks.insert(start);
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (i == kLongestChoice ||
        (i > 0 && llvm::any_of(*blocks[i], [&](Instruction& instruction) {
           return HasEffect(instruction);
         })))
      return;
    for (BasicBlock* next : llvm::successors(blocks[i])) {
      // It decides how often a loop runs.
      if (next == start) return;
      if (next != join) blocks.insert(next);
    }
  }

  choices_.insert(&branch);
  const auto decide_phis = [&](BasicBlock& block) {
    for (llvm::PHINode& phi : block.phis()) {
      llvm::SmallPtrSet<Value*, 4> choices;
      for (const auto [value, from] :
           llvm::zip(phi.incoming_values(), phi.blocks())) {
        if (blocks.contains(from)) choices.insert(value);
      }
      if (choices.size() < 2) continue;
      deciders_[&phi].push_back(&branch);
      values_.insert(&phi);
    }
  };
  decide_phis(*join);
  for (BasicBlock* block : llvm::drop_begin(blocks)) {
    decide_phis(*block);
    for (Instruction& instruction : *block) {
      auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
      if (store == nullptr) continue;
      deciders_[store].push_back(&branch);
      Fill(*store->getPointerOperand());
    }
  }
}

llvm::SmallVector<Value*> UnwrittenFlow::DecidersOf(Instruction& instruction,
                                                    BasicBlock& block) const {
  llvm::SmallVector<Value*> conditions;
  for (Instruction* branch : deciders_.lookup(&instruction)) {
    if (dominators_.dominates(branch->getParent(), &block))
      conditions.push_back(branch->getOperand(0));
  }
  return conditions;
}

}  // namespace gpurtc::cpu::check
