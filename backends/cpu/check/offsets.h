// Follows an address back to the one variable that it must come from.
#ifndef GPURTC_BACKENDS_CPU_CHECK_OFFSETS_H_
#define GPURTC_BACKENDS_CPU_CHECK_OFFSETS_H_

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu::check {

// What `address` derives from by steps, casts, phis and selects. Null if that
// depends on the path.
llvm::Value* OnlyBaseOf(llvm::Value& address);

// Emits the code for its distance from that base, in bytes. Unlike a difference
// of addresses, this lets the variable stay in registers.
llvm::Value* EmitOffsetFromBase(llvm::Value& address,
                                const llvm::DataLayout& layout);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_OFFSETS_H_
