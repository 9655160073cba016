// Cost estimates, which affect only speed. Each instruction gets a rough cost
// per thread as vector code and as scalar code, weighted by its loop depth.

#include "backends/cpu/engine/vector/profit.h"

#include <bit>
#include <cmath>

#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/vector/progressions.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Target/TargetMachine.h"

namespace gpurtc::cpu {
namespace {

// Rough micro-operations per thread.
struct Cost {
  double vector = 0;
  double scalar = 0;
};

constexpr Cost kArithmetic = {.vector = 0.125, .scalar = 1};
constexpr Cost kScatteredAccess = {.vector = 4, .scalar = 1};
constexpr Cost kGuessedAccess = {.vector = 1, .scalar = 1};
constexpr Cost kInterleavedLoad = {.vector = 2, .scalar = 1};
// One thread's loop steps over what its neighbours read, and misses the cache.
constexpr Cost kCoalescedAccessInLoop = {.vector = 0.25, .scalar = 8};
// Scalar code mispredicts it.
constexpr Cost kDivergentBranch = {.vector = 0.5, .scalar = 4};
constexpr double kIterations = 8;
// Lanes idle while the longest-running finishes.
constexpr double kDivergentLoopWaste = 2;

// The bytes between lanes, looking through the extension of an index as
// widening does at run time.
std::optional<int64_t> LikelyStride(const llvm::Value* value,
                                    const Shapes& shapes) {
  if (shapes.Of(value).is_linear) return shapes.Of(value).stride;
  if (llvm::isa<llvm::ZExtInst, llvm::SExtInst>(value))
    return LikelyStride(llvm::cast<llvm::User>(value)->getOperand(0), shapes);
  const auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(value);
  if (address == nullptr || address->getNumIndices() != 1) return std::nullopt;
  const std::optional<int64_t> base =
      LikelyStride(address->getOperand(0), shapes);
  const std::optional<int64_t> index =
      LikelyStride(address->getOperand(1), shapes);
  if (!base || !index) return std::nullopt;
  return *base + *index * address->getDataLayout().getTypeAllocSize(
                              address->getSourceElementType());
}

// A test such as `i < n` changes its answer too seldom to be mispredicted.
bool IsPredictable(const llvm::Value* condition, const Shapes& shapes) {
  const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(condition);
  return shapes.Of(condition).IsUniform() ||
         (comparison != nullptr &&
          llvm::all_of(comparison->operands(), [&](const llvm::Value* operand) {
            return shapes.Of(operand).is_linear;
          }));
}

Cost CostOf(llvm::Instruction& instruction, const llvm::Loop* loop,
            const Shapes& shapes) {
  if (llvm::isa<llvm::PHINode, llvm::GetElementPtrInst, llvm::ZExtInst,
                llvm::SExtInst>(instruction))
    return {};
  if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&instruction)) {
    const bool diverges = branch->isConditional() &&
                          !IsPredictable(branch->getCondition(), shapes);
    return diverges && (loop == nullptr ||
                        !loop->isLoopExiting(branch->getParent()))
               ? kDivergentBranch
               : Cost{};
  }
  const llvm::Value* address = AccessedAddress(instruction);
  if (address == nullptr || shapes.Of(address).IsUniform()) return kArithmetic;
  const std::optional<int64_t> likely = LikelyStride(address, shapes);
  if (!likely && IsOftenConsecutive(address, shapes)) return kGuessedAccess;
  const int64_t stride = std::abs(likely.value_or(0));
  const int64_t size =
      instruction.getDataLayout().getTypeStoreSize(AccessedType(instruction));
  if (stride != size)
    return stride != 0 && stride <= 4 * size &&
                   llvm::isa<llvm::LoadInst>(instruction)
               ? kInterleavedLoad
               : kScatteredAccess;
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

uint32_t WidestUsefulPacket(llvm::Function& kernel,
                            llvm::TargetMachine& machine) {
  // Compile time grows with instructions times registers per value.
  constexpr uint32_t kMostMachineInstructions = 2000;
  constexpr uint32_t kMostRegistersPerValue = 4;
  const std::vector<llvm::Instruction*> instructions = InstructionsOf(kernel);
  const size_t doubles =
      llvm::count_if(instructions, [](const llvm::Instruction* instruction) {
        return instruction->getType()->isDoubleTy();
      });
  const uint32_t element_bits = doubles * 4 > instructions.size() ? 64 : 32;
  const llvm::TargetTransformInfo target =
      machine.getTargetTransformInfo(kernel);
  const uint32_t lanes = std::max<uint32_t>(
      1, target.getRegisterBitWidth(
             llvm::TargetTransformInfo::RGK_FixedWidthVector) /
             element_bits);
  const uint32_t registers = target.getNumberOfRegisters(
      target.getRegisterClassForType(/*Vector=*/true));

  uint32_t accumulators = 1;
  const llvm::DominatorTree dominators(kernel);
  const llvm::LoopInfo loops(dominators);
  for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
    accumulators = std::max<uint32_t>(
        accumulators,
        llvm::count_if(loop->getHeader()->phis(), [](const llvm::PHINode& phi) {
          return phi.getType()->isFloatingPointTy();
        }));
  }
  return std::bit_floor(
      lanes *
      std::min({kMostRegistersPerValue, registers / accumulators,
                kMostMachineInstructions / kernel.getInstructionCount()}));
}

bool IsWorthVectorizing(const Regions& regions, const Shapes& shapes) {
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
  // Prefer packets in a close call, since they also keep lock step and use
  // cache lines better.
  return total.vector <= 1.125 * total.scalar;
}

}  // namespace gpurtc::cpu
