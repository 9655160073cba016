#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_SCALAR_LOOPS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_SCALAR_LOOPS_H_

#include "absl/status/status.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// Optimises the loops of a block function whose packets are single threads.
// The same steps would only spill vectors.
absl::Status TightenScalarLoops(llvm::Function& function,
                                llvm::TargetMachine& machine);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_SCALAR_LOOPS_H_
