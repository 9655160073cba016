// A compiled kernel, as plain data that the cache can keep.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_MACHINE_CODE_H_
#define GPURTC_BACKENDS_CPU_ENGINE_MACHINE_CODE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/vector/frame.h"
#include "support/finding.h"

namespace gpurtc::cpu {

// A pointer argument that the code uses with no guard. At launch it must be
// null, or aligned and reachable.
struct TrustedPointer {
  uint32_t offset = 0;
  uint32_t alignment = 1;
};

struct MachineCode {
  struct Facts {
    uint64_t stack_size = 0;
    uint32_t width = 1;
    bool cpu_flushes_subnormals = false;
    bool blocks_may_wait = false;
    // The code is right only for launches in which these are exclusive.
    ExclusivePointers assumed_exclusive = 0;
  };

  bool is_resumable() const { return !frames.points.empty(); }

  std::string object;
  Facts facts;
  std::vector<SourcePlace> places;  // As in LoadedKernel.
  FrameLayout frames;
  std::vector<TrustedPointer> trusted;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_MACHINE_CODE_H_
