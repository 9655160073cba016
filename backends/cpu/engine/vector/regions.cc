// Cuts a kernel at its barriers, so that each part can be run for all threads
// before the next. A region is a copy of all code that is reachable from the
// start or from one barrier without passing another, so regions may overlap. A
// value that is live across a barrier is recomputed after it, if that is cheap,
// and is otherwise passed to the next region in a *slot*.

#include "backends/cpu/engine/vector/regions.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/loop_form.h"
#include "backends/cpu/engine/passes.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using llvm::AllocaInst;
using llvm::BasicBlock;
using llvm::Function;
using llvm::Instruction;
using llvm::Value;

constexpr char kArriveSymbol[] = "cpu.arrive";

// The largest expression that is recomputed rather than kept across a barrier.
constexpr size_t kMostRecomputed = 24;

// Instructions in dependency order; the last is the value.
using Recipe = llvm::SmallSetVector<Instruction*, 8>;

// Whether the value is cheap and depends only on the thread and the arguments.
bool AddToRecipe(Instruction& value, Recipe& recipe, size_t depth = 0) {
  if (recipe.contains(&value)) return true;
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  const bool is_cheap =
      llvm::isa<llvm::CastInst, llvm::GetElementPtrInst, llvm::ICmpInst,
                llvm::SelectInst, llvm::FreezeInst>(value) ||
      (value.isBinaryOp() && value.getType()->isIntegerTy() &&
       (!value.isIntDivRem() ||
        llvm::isa<llvm::Constant>(value.getOperand(1)))) ||
      (call != nullptr && call->arg_empty() && call->doesNotAccessMemory()) ||
      (IsConstantLoad(value) && llvm::isa<llvm::Constant>(value.getOperand(0)));
  if (!is_cheap || depth > kMostRecomputed) return false;
  for (Value* operand : value.operands()) {
    auto* source = llvm::dyn_cast<Instruction>(operand);
    if (source != nullptr && !AddToRecipe(*source, recipe, depth + 1))
      return false;
  }
  recipe.insert(&value);
  return recipe.size() <= kMostRecomputed;
}

// The blocks at whose start `value` is live.
llvm::SmallPtrSet<BasicBlock*, 16> LiveBlocks(Instruction& value) {
  llvm::SmallPtrSet<BasicBlock*, 16> live;
  llvm::SmallVector<BasicBlock*> unvisited;
  for (const llvm::Use& use : value.uses()) {
    auto* user = llvm::cast<Instruction>(use.getUser());
    auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
    unvisited.push_back(phi != nullptr ? phi->getIncomingBlock(use)
                                       : user->getParent());
  }
  while (!unvisited.empty()) {
    BasicBlock* block = unvisited.pop_back_val();
    if (block != value.getParent() && live.insert(block).second)
      llvm::append_range(unvisited, llvm::predecessors(block));
  }
  return live;
}

// Values that outlive a barrier go through stack variables while regions are
// copied out, and become registers again afterwards.
class Splitter {
 public:
  explicit Splitter(Function& kernel)
      : kernel_(kernel), builder_(kernel.getContext()) {}

  Regions Split() {
    FindBarriers();
    FindCarriedValues();
    for (Carried& value : carried_)
      value.variable = llvm::DemoteRegToStack(*value.original);
    for (size_t region = 1; region < starts_.size(); ++region)
      AddArrival(region);
    for (size_t region = 0; region < starts_.size(); ++region)
      CopyRegion(region);
    for (Carried& value : carried_) {
      for (Instruction* step : llvm::reverse(value.recipe)) step->deleteValue();
    }
    return std::move(regions_);
  }

 private:
  struct Carried {
    Instruction* original;
    std::vector<Instruction*>
        recipe;  // Detached copies; empty if it has a slot.
    size_t slot = 0;
    AllocaInst* variable = nullptr;
  };

  void FindBarriers() {
    std::vector<Instruction*> barriers;
    for (BasicBlock* block : llvm::depth_first(&kernel_)) {
      for (Instruction& instruction : *block) {
        if (OperationOf(instruction) == Operation::kBarrier)
          barriers.push_back(&instruction);
      }
    }
    starts_ = {&kernel_.getEntryBlock()};
    for (Instruction* barrier : barriers) {
      starts_.push_back(barrier->getParent()->splitBasicBlock(barrier));
      barrier->eraseFromParent();
    }
    regions_.list.resize(starts_.size());
    live_in_.resize(starts_.size());
  }

  void FindCarriedValues() {
    if (starts_.size() == 1) return;
    for (Instruction* value : InstructionsOf(kernel_)) {
      const auto live = LiveBlocks(*value);
      const auto is_live = [&](BasicBlock* start) {
        return live.contains(start);
      };
      if (llvm::none_of(starts_, is_live)) continue;

      Carried carried{.original = value,
                      .recipe = CopyRecipe(*value),
                      .slot = regions_.slot_types.size()};
      if (carried.recipe.empty())
        regions_.slot_types.push_back(value->getType());
      for (size_t region = 1; region < starts_.size(); ++region) {
        if (!is_live(starts_[region])) continue;
        live_in_[region].push_back(carried_.size());
        if (carried.recipe.empty())
          regions_.list[region].slots.push_back(carried.slot);
      }
      carried_.push_back(std::move(carried));
    }
  }

  static std::vector<Instruction*> CopyRecipe(Instruction& value) {
    Recipe recipe;
    return AddToRecipe(value, recipe) ? CopySteps(recipe.getArrayRef())
                                      : std::vector<Instruction*>();
  }

  static std::vector<Instruction*> CopySteps(
      llvm::ArrayRef<Instruction*> steps) {
    std::vector<Instruction*> copies;
    for (Instruction* step : steps) {
      Instruction* copy = step->clone();
      for (size_t i = 0; i < copies.size(); ++i)
        copy->replaceUsesOfWith(steps[i], copies[i]);
      copies.push_back(copy);
    }
    return copies;
  }

  void AddArrival(size_t region) {
    Instruction* branch =
        starts_[region]->getSinglePredecessor()->getTerminator();
    builder_.SetInsertPoint(branch);
    std::vector<Value*> arguments = {builder_.getInt64(region)};
    for (const size_t index : live_in_[region]) {
      const Carried& value = carried_[index];
      if (value.recipe.empty())
        arguments.push_back(
            builder_.CreateLoad(value.original->getType(), value.variable));
    }
    builder_.CreateCall(
        kernel_.getParent()->getOrInsertFunction(
            kArriveSymbol, llvm::FunctionType::get(builder_.getVoidTy(), true)),
        arguments);
    builder_.CreateRetVoid();
    branch->eraseFromParent();
  }

  void CopyRegion(size_t index) {
    Region& region = regions_.list[index];
    llvm::SmallVector<llvm::Type*> types;
    for (const size_t slot : region.slots)
      types.push_back(regions_.slot_types[slot]);
    region.function = Function::Create(
        llvm::FunctionType::get(builder_.getVoidTy(), types, false),
        Function::ExternalLinkage, "cpu.region", kernel_.getParent());
    BasicBlock* entry =
        BasicBlock::Create(kernel_.getContext(), "", region.function);

    llvm::ValueToValueMapTy copies;
    llvm::SmallVector<BasicBlock*> blocks;
    for (BasicBlock* block : llvm::depth_first(starts_[index])) {
      copies[block] = blocks.emplace_back(
          llvm::CloneBasicBlock(block, copies, "", region.function));
    }
    for (BasicBlock* block : blocks) {
      for (llvm::PHINode& phi : block->phis()) {
        phi.removeIncomingValueIf(
            [&](unsigned i) {
              return copies.count(phi.getIncomingBlock(i)) == 0;
            },
            false);
      }
    }
    builder_.SetInsertPoint(entry);
    for (const Carried& value : carried_)
      copies[value.variable] = builder_.CreateAlloca(value.original->getType());
    Function::arg_iterator parameter = region.function->arg_begin();
    for (const size_t live : live_in_[index]) {
      const Carried& value = carried_[live];
      Value* initial = value.recipe.empty() ? parameter++ : nullptr;
      for (Instruction* step : CopySteps(value.recipe))
        initial = builder_.Insert(step);
      builder_.CreateStore(initial, copies[value.variable]);
    }
    builder_.CreateBr(blocks.front());
    llvm::remapInstructionsInBlocks(blocks, copies);
  }

  Function& kernel_;
  llvm::IRBuilder<> builder_;
  std::vector<BasicBlock*> starts_;
  std::vector<Carried> carried_;
  std::vector<std::vector<size_t>>
      live_in_;  // By region, indices into carried_.
  Regions regions_;
};

}  // namespace

Arrival::Arrival(Instruction& instruction) {
  if (IsCallTo(instruction, kArriveSymbol))
    call = llvm::cast<llvm::CallInst>(&instruction);
}

size_t Arrival::Next() const {
  return llvm::cast<llvm::ConstantInt>(call->getArgOperand(0))->getZExtValue();
}

Value* Arrival::Parameter(size_t index) const {
  return call->getArgOperand(index + 1);
}

std::vector<Arrival> ArrivalsIn(const Region& region) {
  std::vector<Arrival> arrivals;
  for (Instruction* instruction : InstructionsOf(*region.function)) {
    if (const Arrival arrival(*instruction); arrival.call != nullptr)
      arrivals.push_back(arrival);
  }
  return arrivals;
}

absl::StatusOr<Regions> SplitAtBarriers(Function& kernel) {
  Regions regions = Splitter(kernel).Split();
  kernel.deleteBody();
  RETURN_IF_ERROR(
      RunPasses(*kernel.getParent(), "function(mem2reg,early-cse,dce)"));
  for (const Region& region : regions.list) Canonicalize(*region.function);
  return regions;
}

absl::StatusOr<Regions> AsOneRegion(Function& kernel) {
  Canonicalize(kernel);
  return Regions{.list = {{.function = &kernel, .slots = {}}},
                 .slot_types = {}};
}

}  // namespace gpurtc::cpu
