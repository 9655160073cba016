#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_RESUMABLE_FUNCTION_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_RESUMABLE_FUNCTION_H_

#include <vector>

#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/frame.h"
#include "backends/cpu/engine/vector/instrumentation.h"
#include "backends/cpu/engine/vector/packet_plan.h"
#include "backends/cpu/engine/vector/shapes.h"
#include "support/finding.h"

namespace gpurtc::cpu {

llvm::FunctionType* ResumableFunctionType(llvm::LLVMContext& context);

// Fills in a ResumableFunction, which runs a kernel that is one region until
// its active lanes must wait. `places` gets the source of each such point.
FrameLayout BuildResumableFunction(llvm::Function& function,
                                   const PacketPlan& plan, const Shapes& shapes,
                                   std::vector<SourcePlace>& places,
                                   Instrumentation* instrumentation);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_RESUMABLE_FUNCTION_H_
