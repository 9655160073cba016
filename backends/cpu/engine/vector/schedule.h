// Which block a packet runs next when its lanes have taken different branches.
//
// Blocks have a fixed order, and a packet always runs the earliest block that
// any lane waits at. Knowing statically where lanes can be waiting keeps
// uniform branches as branches, as in Moll and Hack's partial linearisation.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_SCHEDULE_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_SCHEDULE_H_

#include <cstddef>
#include <set>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

class Schedule {
 public:
  // `function` is a Region's.
  explicit Schedule(llvm::Function& function);

  // Recomputes where lanes wait, given which branch conditions are uniform.
  void Update(absl::FunctionRef<bool(const llvm::Value*)> is_uniform);

  // The block that returns is last.
  const std::vector<llvm::BasicBlock*>& blocks() const { return blocks_; }
  size_t IndexOf(const llvm::BasicBlock* block) const {
    return indices_.at(block);
  }

  // The later blocks at which other lanes may be waiting while `block` runs.
  const std::set<size_t>& WaitingDuring(const llvm::BasicBlock* block) const {
    return waiting_[IndexOf(block)];
  }

  // Whether lanes that take this edge may find others already waiting.
  bool JoinsOthers(const llvm::BasicBlock* from,
                   const llvm::BasicBlock* to) const {
    return WaitingDuring(from).contains(IndexOf(to));
  }

 private:
  bool GoToEarliest(size_t from, std::set<size_t> occupied);

  std::vector<llvm::BasicBlock*> blocks_;
  absl::flat_hash_map<const llvm::BasicBlock*, size_t> indices_;
  std::vector<std::set<size_t>> waiting_;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_SCHEDULE_H_
