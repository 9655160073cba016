#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_BLOCK_FUNCTION_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_BLOCK_FUNCTION_H_

#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/instrumentation.h"
#include "backends/cpu/engine/vector/local_memory.h"
#include "backends/cpu/engine/vector/packet_plan.h"
#include "backends/cpu/engine/vector/regions.h"
#include "backends/cpu/engine/vector/shapes.h"

namespace gpurtc::cpu {

// Fills in `void function(const DeviceThreadState*)`, which runs one block:
// each region for every packet in turn, then the region that they all arrived
// at.
void BuildBlockFunction(llvm::Function& function, const Regions& regions,
                        const PacketPlan& plan, const Shapes& shapes,
                        const PacketMemory& memory,
                        Instrumentation* instrumentation);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_BLOCK_FUNCTION_H_
