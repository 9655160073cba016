#ifndef GPURTC_BACKENDS_CPU_ENGINE_RETARGET_H_
#define GPURTC_BACKENDS_CPU_ENGINE_RETARGET_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// Rewrites an image's module into what both engines take: no NVPTX attributes,
// a known warp size, kShuffleIndex across the whole warp as the only shuffle,
// and kBarrier for all but named barriers. Refuses what cannot run.
absl::Status Retarget(llvm::Module& module, uint32_t lanes);

// What Retarget renames a definition to, so that it hides no host function.
std::string DeviceSymbol(const std::string& name);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_RETARGET_H_
