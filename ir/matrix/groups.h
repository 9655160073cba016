// Matrix products that more threads share than a warp has.
#ifndef GPURTC_IR_MATRIX_GROUPS_H_
#define GPURTC_IR_MATRIX_GROUPS_H_

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc::matrix {

// Gives each warp of such a group a product of its own, for its part of D. The
// warps exchange A and B through a new shared variable, and meet at one of the
// last eight named barriers.
void SplitProductsAmongWarps(llvm::Module& module, unsigned lanes);

}  // namespace gpurtc::matrix

#endif  // GPURTC_IR_MATRIX_GROUPS_H_
