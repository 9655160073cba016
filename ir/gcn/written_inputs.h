// Some kernels give an instruction's destination as an input:
//
//   asm volatile("ds_read_b32 %0, %1" :: "v"(x), "v"(address));
//
// The compiler is not told that x changes. But it has put x in that register,
// and goes on using it, so on a card such code works.
#ifndef GPURTC_IR_GCN_WRITTEN_INPUTS_H_
#define GPURTC_IR_GCN_WRITTEN_INPUTS_H_

#include "ir/ptx/instruction_set.h"

namespace gpurtc::gcn {

// Makes each such operand that is a local variable an output too. The module
// must not have been optimised yet.
void DeclareWrittenInputs(llvm::Module& module,
                          ptx::InstructionSet& instructions);

// Whether some input is only written, which would have no effect.
bool OnlyWritesAnInput(const llvm::CallInst& call,
                       ptx::InstructionSet& instructions);

}  // namespace gpurtc::gcn

#endif  // GPURTC_IR_GCN_WRITTEN_INPUTS_H_
