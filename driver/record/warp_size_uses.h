// Finds where a kernel assumes that a warp has 32 lanes, or 64.
#ifndef GPURTC_DRIVER_RECORD_WARP_SIZE_USES_H_
#define GPURTC_DRIVER_RECORD_WARP_SIZE_USES_H_

#include <vector>

#include "driver/record/events.h"
#include "driver/record/lines.h"

namespace gpurtc::journal {

// The kernel's calls must be inlined, and its variables in registers.
std::vector<WarpSizeUse> FindWarpSizeUses(const llvm::Function& kernel);

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_WARP_SIZE_USES_H_
