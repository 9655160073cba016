// Matrix products as NVIDIA's own instructions, for writing PTX.
#ifndef GPURTC_IR_MATRIX_NATIVE_H_
#define GPURTC_IR_MATRIX_NATIVE_H_

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc::matrix {

// Replaces with mma.sync the products that sm_80 and all its successors can do
// in their layouts.
void UseTensorCores(llvm::Module& module);

}  // namespace gpurtc::matrix

#endif  // GPURTC_IR_MATRIX_NATIVE_H_
