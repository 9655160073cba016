// Compiles a kernel for the checker.
#ifndef GPURTC_BACKENDS_CPU_CHECK_INSTRUMENT_H_
#define GPURTC_BACKENDS_CPU_CHECK_INSTRUMENT_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "backends/cpu/check/hooks.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/sites.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu::check {

// For a module that is as it was written, so that each access gets its hook
// before any optimisation can remove, add or move it.
absl::StatusOr<ArgumentUses> AddHooks(llvm::Module& module, uint32_t lanes,
                                      Kinds kinds, Sites& sites);

// Takes the place of LowerForFibers, after AddHooks.
absl::StatusOr<uint64_t> LowerHooksForFibers(llvm::Module& module,
                                             llvm::TargetMachine& machine,
                                             Kinds kinds, Sites& sites,
                                             std::vector<SourcePlace>& places);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_INSTRUMENT_H_
