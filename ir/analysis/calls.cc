#include "ir/analysis/calls.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

namespace gpurtc {
namespace {

std::string_view CalleeName(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  const llvm::Function* callee =
      call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr ? callee->getName() : "";
}

}  // namespace

std::optional<Operation> OperationOf(const llvm::Value& value) {
  return OperationNamed(CalleeName(value));
}

bool IsCallTo(const llvm::Value& value, std::string_view symbol) {
  return CalleeName(value) == symbol;
}

bool CallsProgramCode(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  if (call == nullptr) return false;
  const llvm::Function* callee = call->getCalledFunction();
  return callee == nullptr || !(callee->isIntrinsic() || OperationOf(*call) ||
                                callee->hasFnAttribute(kRuntimeAttribute));
}

bool IsNamedBarrier(Operation operation) {
  return operation == Operation::kNamedBarrier ||
         operation == Operation::kBarrierArrive;
}

}  // namespace gpurtc
