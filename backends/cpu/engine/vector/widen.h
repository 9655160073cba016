// Emits one scalar instruction for a whole packet. Each function returns the
// result in the form that its shape calls for, or null if there is none.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_WIDEN_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_WIDEN_H_

#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet.h"
#include "ir/operations.h"

namespace gpurtc::cpu {

// Anything but a phi, a terminator, a position or an arrival.
llvm::Value* WidenInstruction(Packet& packet, llvm::Instruction& instruction);

// Whether a vector of them is laid out like an array of them.
bool PacksIntoVectors(llvm::Type* type);

// A load, store or atomic.
llvm::Value* WidenAccess(Packet& packet, llvm::Instruction& access);

// A packet is a whole warp here.
llvm::Value* WidenWarpOperation(Packet& packet, llvm::CallInst& call);

// Combines an integer over `lanes`, as one of the kReduce operations does.
llvm::Value* ReduceLanes(Packet& packet, Operation reduction,
                         llvm::Value* value, llvm::Value* lanes);

// One scalar copy of the instruction, on its operands' bases.
llvm::Value* EmitOnce(Packet& packet, llvm::Instruction& instruction);

// The set of active lanes in which an i1 is true.
llvm::Value* LanesWhere(Packet& packet, llvm::Value* condition);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_WIDEN_H_
