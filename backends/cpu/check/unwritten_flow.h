// Finds where, in one function, values that were never written can flow.
//
// They start at the reads that may be of shared memory, and at the marks that
// stand for the first contents of local variables. They go on through
// registers, through the local variables whose address does not escape, and
// through branches that do nothing but choose a value.
#ifndef GPURTC_BACKENDS_CPU_CHECK_UNWRITTEN_FLOW_H_
#define GPURTC_BACKENDS_CPU_CHECK_UNWRITTEN_FLOW_H_

#include <cstdint>
#include <vector>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

namespace gpurtc::cpu::check {

// On a `freeze` that gives a local variable its first contents.
inline constexpr char kUnwrittenMetadata[] = "check.unwritten";

// Takes a function whose accesses are hooked, and that has no unreachable code.
class UnwrittenFlow {
 public:
  explicit UnwrittenFlow(llvm::Function& function);

  // The read hooks whose bytes can be followed, and the marks.
  const std::vector<llvm::CallInst*>& reads() const { return reads_; }
  const std::vector<llvm::Instruction*>& marks() const { return marks_; }

  // Whether an instruction's result may hold unwritten bytes.
  bool Reaches(llvm::Value& value) const { return values_.contains(&value); }
  // The variable or the read hook that `address` points into, if its contents
  // are followed and may be unwritten; else null.
  llvm::Instruction* HolderOf(llvm::Value& address) const;

  // Whether its result depends on its operands, and it does nothing else.
  static bool OnlyComputes(const llvm::Instruction& instruction);
  // Whether a branch only chooses values, so that it need be no finding.
  bool OnlyChooses(llvm::Instruction& branch) const {
    return choices_.contains(&branch);
  }
  // The conditions of such branches that decide a phi or a local store, if
  // control comes from `block`.
  llvm::SmallVector<llvm::Value*> DecidersOf(llvm::Instruction& instruction,
                                             llvm::BasicBlock& block) const;

 private:
  void AddHolder(llvm::Instruction& holder);
  void Fill(llvm::Value& address);
  void Visit(llvm::Instruction& user, llvm::Value& operand);
  void VisitBranch(llvm::Instruction& branch);
  bool HasEffect(llvm::Instruction& instruction) const;

  struct Holder {
    llvm::SmallVector<llvm::Value*, 0> addresses;
    bool is_filled = false;
  };

  const llvm::DominatorTree dominators_;
  const llvm::PostDominatorTree post_dominators_;
  std::vector<llvm::CallInst*> reads_;
  std::vector<llvm::Instruction*> marks_;
  llvm::DenseMap<llvm::Instruction*, Holder> holders_;
  llvm::DenseMap<llvm::Value*, llvm::Instruction*> holder_of_;
  llvm::SetVector<llvm::Value*> values_;
  llvm::SmallPtrSet<llvm::Instruction*, 8> choices_;
  llvm::DenseMap<llvm::Instruction*, llvm::SmallVector<llvm::Instruction*, 1>>
      deciders_;
};

// The constant size of a copy or a fill, or of what a hook accesses; else 0.
uint64_t FixedSizeOf(const llvm::CallInst& access);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_UNWRITTEN_FLOW_H_
