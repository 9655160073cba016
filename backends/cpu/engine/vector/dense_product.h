// A matrix product for a whole warp, as a small dense routine.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_DENSE_PRODUCT_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_DENSE_PRODUCT_H_

#include "backends/cpu/engine/llvm_fwd.h"
#include "ir/matrix/form.h"

namespace gpurtc::cpu {

// Returns the module's `void (ptr registers)` for the form, adding it if need
// be. `registers` has those of A, B, C and D in turn, each as a vector of
// `lanes`, and is aligned to 64 bytes. The function writes only D.
llvm::Function* DenseProductFor(llvm::Module& module, const matrix::Form& form,
                                unsigned lanes);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_DENSE_PRODUCT_H_
