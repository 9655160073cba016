// Kernels reach the instructions that Clang has no built-in for by declaring
// LLVM's intrinsics, as in __asm("llvm.amdgcn.raw.buffer.load.i32").
#ifndef GPURTC_IR_GCN_INTRINSICS_H_
#define GPURTC_IR_GCN_INTRINSICS_H_

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc::gcn {

// Turns the calls of those that it knows into asm statements.
void ExpandIntrinsics(llvm::Module& module);

}  // namespace gpurtc::gcn

#endif  // GPURTC_IR_GCN_INTRINSICS_H_
