#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_CONTROL_FLOW_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_CONTROL_FLOW_H_

#include "absl/functional/function_ref.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet.h"
#include "backends/cpu/engine/vector/schedule.h"

namespace gpurtc::cpu {

// Emits a region for the packet's active lanes, and leaves the builder where
// all of them have finished it. `emit` is given each instruction other than
// phis and terminators, with packet.active() set for its block.
void EmitRegion(Packet& packet, const Schedule& schedule,
                absl::FunctionRef<void(llvm::Instruction&)> emit);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_CONTROL_FLOW_H_
