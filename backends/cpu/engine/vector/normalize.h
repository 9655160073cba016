#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_NORMALIZE_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_NORMALIZE_H_

#include "absl/status/status.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet_plan.h"

namespace gpurtc::cpu {

// Makes an extracted kernel one optimised function of scalar values, two-way
// branches and no `unreachable`. Fails with kNotSupported if calls must remain.
absl::Status Normalize(llvm::Module& module, const PacketPlan& plan);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_NORMALIZE_H_
