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

// The same with no optimisation, so that each line and variable stays.
absl::StatusOr<uint64_t> LowerForStepping(llvm::Module& module);

// The steps of LowerForFibers, for the checker to put its own between.

absl::Status OptimizeForFibers(llvm::Module& module,
                               llvm::TargetMachine& machine);
// Lets other threads run wherever one may be waiting for them.
void AddYields(llvm::Function& function);
uint64_t BindToFibers(llvm::Module& module);

// The address of the running thread's ThreadState.
llvm::Value* CurrentThreadState(llvm::IRBuilderBase& builder);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_LOWERING_H_
