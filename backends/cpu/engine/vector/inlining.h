#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_INLINING_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_INLINING_H_

#include "absl/status/status.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// Marks each other function of the kernel's module `alwaysinline`. If that
// would make the kernel very large, those that only compute are marked
// `noinline` instead, and are called for one lane at a time. Fails with
// kNotSupported for recursion, or if the kernel would still be too large.
absl::Status MarkForInlining(llvm::Function& kernel);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_INLINING_H_
