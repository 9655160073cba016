// Calls in PTX, and leaving a kernel from inside one.
#ifndef GPURTC_IR_PTX_CALLS_H_
#define GPURTC_IR_PTX_CALLS_H_

#include <span>

#include "absl/status/status.h"
#include "ir/ptx/frame.h"

namespace gpurtc::ptx {

absl::Status TranslateCall(Frame& frame, std::span<const Operand> operands);

// Ends the basic block with an exit of the thread. Outside a kernel, this needs
// ResolveExits.
void Exit(llvm::IRBuilder<>& builder);

// Inlines the functions that exit. One that cannot be, because it is recursive
// or called through a pointer, fails an assertion that says so if it does exit.
void ResolveExits(llvm::Module& module);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_CALLS_H_
