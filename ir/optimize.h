// LLVM's standard optimisations.
#ifndef GPURTC_IR_OPTIMIZE_H_
#define GPURTC_IR_OPTIMIZE_H_

#include "absl/status/status.h"

namespace llvm {
class Function;
class Module;
class TargetMachine;
}  // namespace llvm

namespace gpurtc {

// Runs a module pipeline written as for `opt -passes`, in which loops are not
// vectorised. Without a `machine`, costs are those of a plain scalar target.
absl::Status RunPasses(llvm::Module& module, const char* pipeline,
                       llvm::TargetMachine* machine = nullptr);

// Runs the -O2 pipeline for `machine`.
void Optimize(llvm::Module& module, llvm::TargetMachine& machine);

// Makes every cycle a natural loop, which has a single entry.
void MakeReducible(llvm::Function& function);

// Inlines and folds enough to remove code that cannot run, as the vendors'
// compilers have done by the time they complain about any. Target-neutral.
void RemoveDeadCode(llvm::Module& module);

// Puts variables in registers and folds simple expressions, but keeps the
// source's loops and literals.
void ExposeDataFlow(llvm::Module& module);

// Unrolls the loops that ask for it or are short, and puts the arrays that they
// index in registers. Target-neutral.
void UnrollAndSimplify(llvm::Module& module);

// Passes variadic arguments in a buffer, as NVPTX does and other targets do
// not.
void ExpandVariadics(llvm::Module& module);

}  // namespace gpurtc

#endif  // GPURTC_IR_OPTIMIZE_H_
