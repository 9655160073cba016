#include "backends/cpu/engine/vector/profit.h"

#include <cmath>

#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

namespace gpurtc::cpu {
namespace {

// Rough micro-operations per thread.
struct Cost {
  double vector = 0;
  double scalar = 0;
};

constexpr Cost kArithmetic = {.vector = 0.125, .scalar = 1};
constexpr Cost kScatteredAccess = {.vector = 4, .scalar = 1};
// One thread's loop steps over what its neighbours read, and misses the cache.
constexpr Cost kCoalescedAccessInLoop = {.vector = 0.25, .scalar = 8};
// Scalar code mispredicts it.
constexpr Cost kDivergentBranch = {.vector = 0.5, .scalar = 4};
constexpr double kIterations = 8;
// Lanes idle while the longest-running finishes.
constexpr double kDivergentLoopWaste = 2;

// Looks through the extension of an index, as widening does at run time.
bool IsNearlyLinear(const llvm::Value* value, const Shapes& shapes) {
  if (shapes.Of(value).is_linear) return true;
  return llvm::isa<llvm::GetElementPtrInst, llvm::ZExtInst, llvm::SExtInst>(
             value) &&
         llvm::all_of(llvm::cast<llvm::User>(value)->operands(),
                      [&](const llvm::Value* operand) {
                        return IsNearlyLinear(operand, shapes);
                      });
}

Cost CostOf(llvm::Instruction& instruction, const llvm::Loop* loop,
            const Shapes& shapes) {
  if (llvm::isa<llvm::PHINode, llvm::GetElementPtrInst, llvm::ZExtInst,
                llvm::SExtInst>(instruction))
    return {};
  if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&instruction)) {
    const bool diverges = branch->isConditional() &&
                          !shapes.Of(branch->getCondition()).IsUniform();
    return diverges && (loop == nullptr ||
                        !loop->isLoopExiting(branch->getParent()))
               ? kDivergentBranch
               : Cost{};
  }
  const llvm::Value* address = AccessedAddress(instruction);
  if (address == nullptr || shapes.Of(address).IsUniform()) return kArithmetic;
  if (!IsNearlyLinear(address, shapes)) return kScatteredAccess;
  return loop != nullptr ? kCoalescedAccessInLoop : kArithmetic;
}

bool ExitsDiverge(const llvm::Loop& loop, const Shapes& shapes) {
  llvm::SmallVector<llvm::BasicBlock*> exiting;
  loop.getExitingBlocks(exiting);
  return llvm::any_of(exiting, [&](llvm::BasicBlock* block) {
    return !shapes
                .Of(llvm::cast<llvm::BranchInst>(block->getTerminator())
                        ->getCondition())
                .IsUniform();
  });
}

}  // namespace

bool VectorsPay(const Regions& regions, const Shapes& shapes) {
  Cost total;
  for (const Region& region : regions.list) {
    const llvm::DominatorTree dominators(*region.function);
    const llvm::LoopInfo loops(dominators);
    for (llvm::BasicBlock& block : *region.function) {
      const llvm::Loop* loop = loops.getLoopFor(&block);
      const double runs = std::pow(kIterations, loops.getLoopDepth(&block));
      const double waste = loop != nullptr && ExitsDiverge(*loop, shapes)
                               ? kDivergentLoopWaste
                               : 1;
      for (llvm::Instruction& instruction : block) {
        const Cost cost = CostOf(instruction, loop, shapes);
        total.vector += cost.vector * runs * waste;
        total.scalar += cost.scalar * runs;
      }
    }
  }
  // Packets keep a close call: they also keep lock step and cache lines.
  return total.vector <= 1.5 * total.scalar;
}

}  // namespace gpurtc::cpu
