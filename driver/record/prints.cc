#include "driver/record/prints.h"

#include <map>

#include "driver/record/lines.h"
#include "ir/analysis/calls.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

namespace gpurtc::journal {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using llvm::Value;

// `value`, and all that it is computed from, short of loads and operations.
llvm::SetVector<const Value*> Origins(const Value* value) {
  llvm::SetVector<const Value*> found;
  found.insert(value);
  for (size_t i = 0; i < found.size(); ++i) {
    const auto* made = dyn_cast<llvm::Instruction>(found[i]);
    if (made != nullptr && !made->mayReadFromMemory() &&
        !OperationOf(*made).has_value()) {
      found.insert_range(made->operand_values());
    }
  }
  return found;
}

bool IsAboutLanes(const Value* value) {
  const std::optional<Operation> operation = OperationOf(*value);
  return operation == Operation::kWarpSize || operation == Operation::kLaneId;
}

// As `warpSize == 64` is, but no loop's test.
bool IsAboutDevice(const Value* condition) {
  return !isa<llvm::Constant>(condition) &&
         llvm::all_of(Origins(condition), [](const Value* origin) {
           return isa<llvm::Constant, llvm::BinaryOperator, llvm::CastInst,
                      llvm::CmpInst>(origin) ||
                  OperationOf(*origin) == Operation::kWarpSize;
         });
}

bool IsChosenByDevice(const llvm::CallInst& call,
                      const llvm::DominatorTree& dominators) {
  for (const auto* node = dominators.getNode(call.getParent()); node != nullptr;
       node = node->getIDom()) {
    const llvm::BasicBlock* const from =
        node->getBlock()->getSinglePredecessor();
    const auto* branch =
        from ? dyn_cast<llvm::BranchInst>(from->getTerminator()) : nullptr;
    if (branch != nullptr && branch->isConditional() &&
        IsAboutDevice(branch->getCondition())) {
      return true;
    }
  }
  return llvm::any_of(Origins(call.getArgOperand(0)), IsAboutLanes);
}

// The arguments are stored one after another in a variable of the call's own.
uint64_t IncidentalArguments(const llvm::CallInst& call, const DataFlow& flow) {
  const Value* const packed = call.getArgOperand(1)->stripPointerCasts();
  std::map<int64_t, bool> by_offset;
  for (const Access& access : flow.accesses()) {
    const auto* store = dyn_cast<llvm::StoreInst>(access.instruction);
    int64_t offset = 0;
    if (store == nullptr ||
        llvm::GetPointerBaseWithConstantOffset(
            access.pointer, offset, call.getDataLayout()) != packed) {
      continue;
    }
    const Value* const value = store->getValueOperand();
    // A pointer itself may be a string, and %p is never compared.
    const bool is_number = !value->getType()->isPointerTy();
    const auto origins = Origins(value);
    by_offset[offset] |=
        flow.TaintOf(value) != 0 || llvm::any_of(origins, IsAboutLanes) ||
        (is_number &&
         (isa<llvm::Constant>(value) ||
          llvm::any_of(origins, llvm::IsaPred<llvm::PtrToIntOperator>)));
  }
  uint64_t bits = 0;
  for (const auto& [offset, is_incidental] : llvm::reverse(by_offset)) {
    bits = bits << 1 | static_cast<uint64_t>(is_incidental);
  }
  return bits;
}

}  // namespace

bool CallsPrintf(const llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function),
                      [](const llvm::Instruction& at) {
                        return OperationOf(at) == Operation::kPrintf;
                      });
}

std::vector<Print> FindPrints(const DataFlow& flow) {
  const llvm::DominatorTree dominators(
      const_cast<llvm::Function&>(flow.kernel()));
  std::vector<Print> prints;
  for (const llvm::Instruction& at : llvm::instructions(flow.kernel())) {
    if (OperationOf(at) != Operation::kPrintf) continue;
    const auto& call = llvm::cast<llvm::CallInst>(at);
    Print print = {.line = LineOf(call),
                   .incidental = IncidentalArguments(call, flow),
                   .ordered = flow.IsDecidedByOrder(call) ||
                              flow.TaintOf(call.getArgOperand(0)) != 0,
                   .by_device = IsChosenByDevice(call, dominators)};
    llvm::SmallVector<const Value*> formats;
    llvm::getUnderlyingObjects(call.getArgOperand(0), formats);
    for (const Value* format : formats) {
      llvm::StringRef text;
      print.format = llvm::getConstantStringInfo(format, text) ? text : "";
      prints.push_back(print);
    }
  }
  return prints;
}

}  // namespace gpurtc::journal
