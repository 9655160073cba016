// Matrix products as one thread's code, for whatever does not run them whole.
#ifndef GPURTC_IR_MATRIX_EXPANSION_H_
#define GPURTC_IR_MATRIX_EXPANSION_H_

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc::matrix {

// Replaces each product with shuffles and multiply-adds. Those that more
// threads share than `lanes` get wider shuffles, which only an analysis can
// use: to run them, see groups.h.
void ExpandProducts(llvm::Module& module, unsigned lanes);

}  // namespace gpurtc::matrix

#endif  // GPURTC_IR_MATRIX_EXPANSION_H_
