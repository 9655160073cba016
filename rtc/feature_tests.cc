#include "rtc/feature_tests.h"

#include <memory>
#include <string>
#include <vector>

#include "ir/module_tools.h"
#include "ir/operations.h"
#include "ir/optimize.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "support/error.h"

namespace gpurtc {
namespace {

constexpr llvm::StringLiteral kHas = "gpurtc.has.";
constexpr llvm::StringLiteral kNeeds = "gpurtc.needs.";

bool Lacks(const Target& target, llvm::StringRef name) {
  return llvm::any_of(target.missing_features,
                      [&](const Feature* each) { return each->name == name; });
}

void ReplaceCalls(llvm::Function& function, uint64_t result) {
  for (llvm::CallInst* call : CallsOf(function)) {
    if (!call->use_empty())
      call->replaceAllUsesWith(llvm::ConstantInt::get(call->getType(), result));
    call->eraseFromParent();
  }
  if (function.use_empty()) function.eraseFromParent();
}

absl::Status RefuseCalls(const Target& target, llvm::Module& module) {
  for (llvm::Function& function : module) {
    llvm::StringRef name = function.getName();
    if (!name.consume_front(kNeeds) || CallsOf(function).empty()) continue;
    return MakeError(
        ErrorKind::kCompilation,
        "an instruction in '%s' needs target feature %s, which %s lacks",
        llvm::demangle(CallsOf(function)[0]->getFunction()->getName()),
        name.str(), target.Name());
  }
  return absl::OkStatus();
}

// The vendor's code generator sees only what optimisation has left, and to it
// the warp size is a constant.
absl::Status RefuseLiveCalls(const Target& target, const llvm::Module& module) {
  const std::unique_ptr<llvm::Module> copy = llvm::CloneModule(module);
  if (llvm::Function* size = copy->getFunction(NameOf(Operation::kWarpSize)))
    ReplaceCalls(*size, target.warp_size);
  RemoveDeadCode(*copy);
  if (RefuseCalls(target, *copy).ok()) return absl::OkStatus();
  UnrollAndSimplify(*copy);
  return RefuseCalls(target, *copy);
}

}  // namespace

absl::Status LowerFeatureTests(const Target& target, llvm::Module& module) {
  std::vector<llvm::Function*> unmet;
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    llvm::StringRef name = function.getName();
    if (name.consume_front(kHas)) {
      ReplaceCalls(function, Lacks(target, name) ? 0 : 1);
    } else if (name.consume_front(kNeeds)) {
      if (Lacks(target, name)) {
        unmet.push_back(&function);
      } else {
        ReplaceCalls(function, 0);
      }
    }
  }
  if (!unmet.empty()) RETURN_IF_ERROR(RefuseLiveCalls(target, module));
  for (llvm::Function* function : unmet) ReplaceCalls(*function, 0);
  return absl::OkStatus();
}

}  // namespace gpurtc
