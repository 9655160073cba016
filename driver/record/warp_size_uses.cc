#include "driver/record/warp_size_uses.h"

#include <algorithm>
#include <tuple>

#include "ir/analysis/calls.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace gpurtc::journal {
namespace {

using Kind = WarpSizeUse::Kind;
using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;
using llvm::Value;

constexpr uint64_t kNarrowLanes = 32;
constexpr uint64_t kWideLanes = 64;

std::optional<uint64_t> ConstantOf(const Value* value) {
  const auto* constant = dyn_cast<llvm::ConstantInt>(value);
  return constant ? std::optional(constant->getLimitedValue()) : std::nullopt;
}

// `value`, and all that arithmetic makes it from.
llvm::SetVector<const Value*> ArithmeticInputs(const Value* value) {
  llvm::SetVector<const Value*> found;
  found.insert(value);
  for (size_t i = 0; i < found.size(); ++i) {
    if (isa<llvm::BinaryOperator, llvm::CastInst, llvm::PHINode>(found[i])) {
      found.insert_range(llvm::cast<llvm::User>(found[i])->operand_values());
    }
  }
  return found;
}

bool IsMadeFrom(const Value* value, Operation operation) {
  return llvm::any_of(ArithmeticInputs(value), [&](const Value* input) {
    return OperationOf(*input) == operation;
  });
}

// Whether it finds a lane or a warp from a thread, with `lanes` to the warp.
bool SplitsBy(uint64_t lanes, const Instruction& instruction) {
  if (!isa<llvm::BinaryOperator>(instruction)) return false;
  const std::optional<uint64_t> literal = ConstantOf(instruction.getOperand(1));
  const bool splits =
      instruction.isIntDivRem()                     ? literal == lanes
      : instruction.getOpcode() == Instruction::And ? literal == lanes - 1
      : instruction.getOpcode() == Instruction::Shl
          ? false
          : instruction.isShift() && literal == llvm::Log2_64(lanes);
  return splits && (IsMadeFrom(&instruction, Operation::kThreadIdX) ||
                    IsMadeFrom(&instruction, Operation::kBlockDimX));
}

// The step of a loop that counts down from half of `lanes`, or up to them.
const Instruction* LoopStep(uint64_t lanes, const Value* distance) {
  const auto inputs = ArithmeticInputs(distance);
  const Instruction* step = nullptr;
  bool is_bounded = false;
  for (const Value* input : inputs) {
    if (isa<llvm::CallInst, llvm::LoadInst>(input)) return nullptr;
    const auto* counter = dyn_cast<llvm::PHINode>(input);
    if (counter == nullptr) continue;
    for (const Value* incoming : counter->incoming_values()) {
      is_bounded |= ConstantOf(incoming) == lanes / 2;
      if (isa<llvm::BinaryOperator>(incoming)) {
        step = llvm::cast<Instruction>(incoming);
      }
    }
    for (const llvm::User* user : counter->users()) {
      if (!isa<llvm::ICmpInst>(user)) continue;
      const uint64_t bound = ConstantOf(user->getOperand(1)).value_or(0);
      is_bounded |= bound >= lanes / 2 && bound <= lanes;
    }
  }
  return is_bounded ? step : nullptr;
}

class WarpSizeUseFinder {
 public:
  std::vector<WarpSizeUse> Find(const llvm::Function& kernel) && {
    std::vector<std::pair<Kind, const Instruction*>> splits;
    for (const Instruction& instruction : llvm::instructions(kernel)) {
      if (const auto operation = OperationOf(instruction)) {
        Visit(llvm::cast<llvm::CallInst>(instruction), *operation);
      } else if (!IsProgramsOwn(instruction)) {
        continue;
      } else if (SplitsBy(kNarrowLanes, instruction)) {
        splits.emplace_back(Kind::kLiteral, &instruction);
      } else if (SplitsBy(kWideLanes, instruction)) {
        splits.emplace_back(Kind::kWideLiteral, &instruction);
      }
    }
    if (last_narrow_step_ != nullptr && !has_wide_step_) {
      Add(Kind::kShuffleSteps, *last_narrow_step_);
    }
    // Such tiles are harmless unless something else spans the whole warp.
    if (spans_warp_) {
      for (const auto& [kind, split] : splits) Add(kind, *split);
    }
    std::ranges::sort(uses_, {}, [](const WarpSizeUse& use) {
      return std::pair(use.kind, use.line.number);
    });
    return std::move(uses_);
  }

 private:
  void Add(Kind kind, const Instruction& instruction) {
    const Line line = LineOf(instruction);
    if (std::ranges::none_of(uses_, [&](const WarpSizeUse& use) {
          return std::tie(use.kind, use.line.number, use.line.file) ==
                 std::tie(kind, line.number, line.file);
        })) {
      uses_.push_back({kind, line});
    }
  }

  void Visit(const llvm::CallInst& call, Operation operation) {
    if (operation == Operation::kWarpSize || operation == Operation::kLaneId) {
      if (call.use_empty()) return;
      spans_warp_ = true;
      Add(Kind::kReadsWarpSize, call);
      return;
    }
    if (!NameOf(operation).starts_with("gpurtc.warp.") ||
        operation == Operation::kWarpSync) {
      return;
    }
    Add(Kind::kWarpOperation, call);
    if (NameOf(operation).starts_with("gpurtc.warp.shuffle.")) {
      // An explicit width keeps the shuffle within the same lanes everywhere.
      if (ConstantOf(call.getArgOperand(3)) <= kNarrowLanes &&
          isa<llvm::Constant>(call.getArgOperand(3))) {
        return;
      }
      VisitShuffle(call, operation);
    }
    spans_warp_ = true;
    if (call.getType()->isIntegerTy(64) &&
        llvm::any_of(call.users(), llvm::IsaPred<llvm::TruncInst>)) {
      Add(Kind::kNarrowResult, call);
    }
    const auto mask =
        call.arg_empty() ? std::nullopt : ConstantOf(call.getArgOperand(0));
    if (mask.has_value() && *mask != ~uint64_t{0} &&
        (*mask >> 32 == 0 || *mask >> 32 == (*mask & 0xffffffff))) {
      Add(Kind::kNarrowMask, call);
    }
  }

  void VisitShuffle(const llvm::CallInst& call, Operation operation) {
    const Value* const operand = call.getArgOperand(2);
    if (operation == Operation::kShuffleIndex) {
      if (ConstantOf(operand) == kNarrowLanes - 1) Add(Kind::kLiteral, call);
    } else if (const Instruction* step = LoopStep(kNarrowLanes, operand)) {
      Add(Kind::kShuffleSteps, *step);
    } else if (const Instruction* wide = LoopStep(kWideLanes, operand)) {
      Add(Kind::kWideShuffleSteps, *wide);
    } else if (ConstantOf(operand) == kNarrowLanes / 2) {
      last_narrow_step_ = &call;
    } else if (ConstantOf(operand) == kNarrowLanes) {
      has_wide_step_ = true;
    }
  }

  std::vector<WarpSizeUse> uses_;
  bool spans_warp_ = false;
  // Of reductions that are written out step by step.
  const Instruction* last_narrow_step_ = nullptr;
  bool has_wide_step_ = false;
};

}  // namespace

std::vector<WarpSizeUse> FindWarpSizeUses(const llvm::Function& kernel) {
  return WarpSizeUseFinder().Find(kernel);
}

}  // namespace gpurtc::journal
