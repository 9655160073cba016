#ifndef GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_LOWERING_H_
#define GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_LOWERING_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "support/finding.h"

namespace gpurtc::cpu {

// Optimises an extracted module and makes it run one thread per fiber. Returns
// the bytes that its functions' local variables take in all. `places` is as for
// NumberPoints.
absl::StatusOr<uint64_t> LowerForFibers(llvm::Module& module,
                                        llvm::TargetMachine& machine,
                                        std::vector<SourcePlace>& places);

// The same with no optimisation, so that each line and variable stays.
absl::StatusOr<uint64_t> LowerForStepping(llvm::Module& module,
                                          std::vector<SourcePlace>& places);

// The steps of LowerForFibers, so that the checker can insert its own between
// them.

absl::Status OptimizeForFibers(llvm::Module& module,
                               llvm::TargetMachine& machine);
// Call it after NumberPoints.
uint64_t BindToFibers(llvm::Module& module);

// The address of the running thread's DeviceThreadState.
llvm::Value* CurrentThreadState(llvm::IRBuilderBase& builder);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_LOWERING_H_
