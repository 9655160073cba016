// Keeps matrix products whole until a packet, which is a warp, runs them.
//
// In one thread's code a product becomes these steps: put the registers of A, B
// and C in the warp's *stage*, meet, multiply, get the registers of D, and meet
// again. Lanes that are together pay nothing for the meetings. If they are
// apart, each fragment adds its lanes to the stage, and then each multiplies.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_MATRICES_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_MATRICES_H_

#include <cstdint>

#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet.h"

namespace gpurtc::cpu {

// Returns the size of the stage, which must come first in the packet's memory.
uint64_t StageMatrixProducts(llvm::Module& module, uint32_t lanes);

// Whether it is one of the steps, other than a meeting.
bool IsMatrixStep(const llvm::Instruction& instruction);

llvm::Value* WidenMatrixStep(Packet& packet, llvm::CallInst& step);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_MATRICES_H_
