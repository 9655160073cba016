// Flattens a kernel, for analyses that look at one function.
#ifndef GPURTC_IR_INLINING_H_
#define GPURTC_IR_INLINING_H_

namespace llvm {
class Function;
}  // namespace llvm

namespace gpurtc {

// Inlines every call but those of recursive functions, until the kernel has
// grown by about 100,000 instructions.
void InlineAll(llvm::Function& kernel);

}  // namespace gpurtc

#endif  // GPURTC_IR_INLINING_H_
