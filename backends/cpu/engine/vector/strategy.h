// Chooses the fastest form of vector code that is proved to keep a kernel's
// meaning.
//
//  - Resumable code runs a warp at a time, and is right for every kernel.
//  - Straight code runs a whole block from barrier to barrier. It needs a
//    kernel in which no thread waits, except all together at a barrier.
//  - Its packets may differ from warps if no lane can tell.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_STRATEGY_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_STRATEGY_H_

#include "absl/status/statusor.h"
#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet_plan.h"

namespace gpurtc::cpu {

struct Strategy {
  PacketPlan plan;
  bool is_resumable = false;
  // Whether packets that are not warps need the variant's exclusive pointers.
  bool needs_exclusive_pointers = false;
};

// `kernel` is normalised. This marks its wait loops, and may add barriers.
absl::StatusOr<Strategy> ChooseStrategy(llvm::Function& kernel,
                                        const Variant& variant,
                                        llvm::TargetMachine& machine);

// The same for a kernel whose packets must be warps.
absl::StatusOr<Strategy> ChooseStrategyForWarps(llvm::Function& kernel,
                                                const Variant& variant);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_STRATEGY_H_
