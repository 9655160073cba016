// Declares operations with the types that their table gives, and checks calls.
#ifndef GPURTC_IR_OPERATION_SIGNATURES_H_
#define GPURTC_IR_OPERATION_SIGNATURES_H_

#include "absl/status/status.h"
#include "ir/operations.h"

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace gpurtc {

// Returns the module's declaration of `operation`, adding it if need be.
llvm::Function* DeclareOperation(llvm::Module& module, Operation operation);

// Fails with kInvalidImage if the module uses an operation with a wrong type,
// or multiplies matrices in a form that means nothing.
absl::Status CheckOperationSignatures(const llvm::Module& module);

}  // namespace gpurtc

#endif  // GPURTC_IR_OPERATION_SIGNATURES_H_
