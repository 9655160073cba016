#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_HAZARDS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_HAZARDS_H_

#include "absl/status/status.h"
#include "backends/cpu/engine/vector/packet_plan.h"
#include "backends/cpu/engine/vector/regions.h"
#include "backends/cpu/engine/vector/shapes.h"

namespace gpurtc::cpu {

// Fails with kNotSupported if the kernel may need its threads to make progress
// independently, which lanes of one packet cannot. `shapes` is per packet.
absl::Status CheckLockStepIsSafe(const Regions& regions, const PacketPlan& plan,
                                 const Shapes& shapes);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_HAZARDS_H_
