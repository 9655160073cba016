// Lets PTX and compiled source call each other.
#ifndef GPURTC_IR_PTX_RECONCILE_CALLS_H_
#define GPURTC_IR_PTX_RECONCILE_CALLS_H_

#include "absl/status/status.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc::ptx {

// The attribute of a function or a call that has PTX's types.
inline constexpr char kPtxSignature[] = "ptx-signature";

// PTX passes bits where source has floats, pointers and structures. Converts
// the arguments and results of each call to what its callee has. A call through
// a pointer first tests for each such callee. Fails with kLink if a direct call
// has too few arguments.
absl::Status ReconcileCalls(llvm::Module& module);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_RECONCILE_CALLS_H_
