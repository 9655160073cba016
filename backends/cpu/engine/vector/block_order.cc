// The order is a walk of the dominator tree, in which a loop's exit blocks
// count as children of its header and are visited after the whole loop.

#include "backends/cpu/engine/vector/block_order.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"

namespace gpurtc::cpu {

std::vector<llvm::BasicBlock*> ReconvergingOrder(llvm::Function& function) {
  using llvm::BasicBlock;
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);

  // The dominator tree, with each loop's exits moved up to its header.
  struct Children {
    llvm::SmallVector<BasicBlock*, 2> inside;
    llvm::SmallVector<BasicBlock*, 2> after_loop;
  };
  llvm::DenseMap<BasicBlock*, Children> tree;
  for (BasicBlock* block :
       llvm::ReversePostOrderTraversal<llvm::Function*>(&function)) {
    if (block->isEntryBlock()) continue;
    BasicBlock* parent = dominators.getNode(block)->getIDom()->getBlock();
    const llvm::Loop* left = nullptr;
    for (const llvm::Loop* loop = loops.getLoopFor(parent);
         loop != nullptr && !loop->contains(block);
         loop = loop->getParentLoop()) {
      left = loop;
    }
    (left != nullptr ? tree[left->getHeader()].after_loop : tree[parent].inside)
        .push_back(block);
  }

  std::vector<BasicBlock*> order;
  std::vector<BasicBlock*> stack = {&function.getEntryBlock()};
  while (!stack.empty()) {
    const Children& children = tree[order.emplace_back(stack.back())];
    stack.pop_back();
    llvm::append_range(stack, llvm::reverse(children.after_loop));
    llvm::append_range(stack, llvm::reverse(children.inside));
  }
  return order;
}

}  // namespace gpurtc::cpu
