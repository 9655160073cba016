// Proves that threads come to a block together, before a kernel is cut up.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_CONVERGENCE_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_CONVERGENCE_H_

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet_plan.h"
#include "backends/cpu/engine/vector/shapes.h"

namespace gpurtc::cpu {

// Each set holds the basic blocks of which its property is proved. "Others" are
// the threads in scope that would not be running the block, if all ran in lock
// step.
struct Convergence {
  using Blocks = absl::flat_hash_set<const llvm::BasicBlock*>;

  Blocks no_others;        // Every thread in scope is running the block.
  Blocks others_are_done;  // The others have nothing left to do but return.
  Blocks others_meet_no_barrier;
};

// `kernel` is normalised, and stays as it is.
absl::StatusOr<Convergence> FindConvergence(llvm::Function& kernel,
                                            const PacketPlan& plan,
                                            Scope scope);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_CONVERGENCE_H_
