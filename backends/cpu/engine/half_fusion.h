#ifndef GPURTC_BACKENDS_CPU_ENGINE_HALF_FUSION_H_
#define GPURTC_BACKENDS_CPU_ENGINE_HALF_FUSION_H_

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// Rounds a sum of halves and a product in it only once, where their flags allow
// that. A GPU's code generator does so, and a CPU's does only for wider types.
// Call it on optimised code.
void FuseHalves(llvm::Module& module);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_HALF_FUSION_H_
