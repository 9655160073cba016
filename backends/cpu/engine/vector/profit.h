#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_PROFIT_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_PROFIT_H_

#include "backends/cpu/engine/vector/regions.h"
#include "backends/cpu/engine/vector/shapes.h"

namespace gpurtc::cpu {

// The packet width past which a normalised kernel's accumulators would spill,
// or its code take too long to compile.
uint32_t WidestUsefulPacket(llvm::Function& kernel,
                            llvm::TargetMachine& machine);

// Whether packets would beat running one thread at a time. They lose when most
// of the work is gathering and scattering. `shapes` is per packet.
bool IsWorthVectorizing(const Regions& regions, const Shapes& shapes);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_PROFIT_H_
