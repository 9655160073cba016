#ifndef GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_LOWERING_H_
#define GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_LOWERING_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// Optimises an extracted module and makes it run one thread per fiber. Returns
// the bytes that its functions' local variables take in all.
absl::StatusOr<uint64_t> LowerForFibers(llvm::Module& module,
                                        llvm::TargetMachine& machine);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_LOWERING_H_
