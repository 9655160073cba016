// The instructions that move data and addresses: ld, st, mov, cvta and alloca.
// Their operands vary too much in shape to be defined in device/ptx/.
#ifndef GPURTC_IR_PTX_MOVES_H_
#define GPURTC_IR_PTX_MOVES_H_

#include <span>

#include "absl/status/status.h"
#include "ir/ptx/frame.h"

namespace gpurtc::ptx {

using Lowering = absl::Status(Frame&, const Opcode&, std::span<const Operand>);

// Null for any other instruction.
Lowering* FindMove(const Opcode& opcode);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_MOVES_H_
