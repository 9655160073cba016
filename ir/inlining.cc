#include "ir/inlining.h"

#include <vector>

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace gpurtc {
namespace {

// The size of each defined function that is not recursive.
llvm::DenseMap<const llvm::Function*, size_t> Inlinable(llvm::Module& module) {
  llvm::DenseMap<const llvm::Function*, size_t> sizes;
  llvm::CallGraph graph(module);
  for (auto group = llvm::scc_begin(&graph); !group.isAtEnd(); ++group) {
    const llvm::Function* const function = group->front()->getFunction();
    if (!group.hasCycle() && function != nullptr &&
        !function->isDeclaration()) {
      sizes[function] = function->getInstructionCount();
    }
  }
  return sizes;
}

}  // namespace

void InlineAll(llvm::Function& kernel) {
  constexpr size_t kMostInstructions = 100000;
  const auto sizes = Inlinable(*kernel.getParent());
  std::vector<llvm::CallBase*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(kernel)) {
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      calls.push_back(call);
    }
  }
  size_t added = 0;
  for (size_t i = 0; i < calls.size() && added < kMostInstructions; ++i) {
    const size_t size = sizes.lookup(calls[i]->getCalledFunction());
    llvm::InlineFunctionInfo info;
    if (size == 0 || !llvm::InlineFunction(*calls[i], info).isSuccess())
      continue;
    added += size;
    llvm::append_range(calls, info.InlinedCallSites);
  }
}

}  // namespace gpurtc
