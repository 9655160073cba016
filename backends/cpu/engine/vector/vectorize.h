// The vector engine: whole-function vectorisation of a kernel.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_VECTORIZE_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_VECTORIZE_H_

#include "absl/status/statusor.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/machine_code.h"
#include "backends/cpu/engine/vector/instrumentation.h"
#include "backends/cpu/engine/vector/packet_plan.h"

namespace gpurtc::cpu {

// Makes the entry of an extracted kernel run packets, and describes it: the
// result lacks what code generation adds. Fails with kNotSupported, saying why,
// for a kernel that cannot be inlined. `trusts_arguments` is as for
// GuardAccesses.
absl::StatusOr<MachineCode> Vectorize(llvm::Module& module,
                                      const Variant& variant,
                                      llvm::TargetMachine& machine,
                                      bool trusts_arguments = true);

// The same for a kernel whose hooks take the place of those guards.
absl::StatusOr<MachineCode> VectorizeInstrumented(
    llvm::Module& module, const Variant& variant, llvm::TargetMachine& machine,
    Instrumentation& instrumentation);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_VECTORIZE_H_
