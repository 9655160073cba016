// Cuts a retargeted module into the parts that are compiled separately.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_EXTRACT_H_
#define GPURTC_BACKENDS_CPU_ENGINE_EXTRACT_H_

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "ir/image.h"

namespace gpurtc::cpu {

// Code for debugging or checking is left as it was written.
enum class Purpose : uint8_t { kRunning, kDebugging, kChecking };

// The functions whose address is taken, which must exist once. Null if none.
absl::StatusOr<std::unique_ptr<llvm::Module>> ExtractAddressedFunctions(
    const llvm::Module& module, Purpose purpose);

// What one kernel reaches, behind a `void kEntrySymbol()` that runs one thread
// on the arguments in the constant kArgumentsSymbol.
absl::StatusOr<std::unique_ptr<llvm::Module>> ExtractKernel(
    const llvm::Module& module, const KernelInfo& kernel,
    Purpose purpose = Purpose::kRunning);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_EXTRACT_H_
