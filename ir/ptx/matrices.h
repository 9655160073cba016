// The instructions that multiply matrices: PTX's mma and wmma, and those of the
// PPU's tensor cells.
#ifndef GPURTC_IR_PTX_MATRICES_H_
#define GPURTC_IR_PTX_MATRICES_H_

#include "absl/status/statusor.h"
#include "ir/ptx/instruction_set.h"

namespace gpurtc::ptx {

// Whether it is one of those, or a load or store of wmma.
bool IsMatrixInstruction(const Opcode& opcode);

// Adds the instruction to the set's module, as a function.
absl::StatusOr<Instruction> DefineMatrixInstruction(InstructionSet& set,
                                                    const Opcode& opcode,
                                                    size_t operands);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_MATRICES_H_
