// Running passes on an engine's IR, and checking the result.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_PASSES_H_
#define GPURTC_BACKENDS_CPU_ENGINE_PASSES_H_

#include "absl/status/status.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "ir/optimize.h"  // IWYU pragma: export

namespace gpurtc::cpu {

// Fails with LLVM's complaint if the module is malformed.
absl::Status Verify(const llvm::Module& module);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_PASSES_H_
