// The points at which a fiber stops, so that its warp's lanes keep together.
//
// A point stands at each barrier, warp operation, exchange and call, and at the
// end of each loop that holds one. Points are numbered in the order in which a
// warp runs its branches. A lane's position is the numbers of the calls that it
// is in, then of its point, and the lanes at the earliest position go first.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_POINTS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_POINTS_H_

#include <vector>

#include "absl/status/status.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "support/finding.h"

namespace gpurtc::cpu {

// Makes lanes reconverge before each of the accesses that exchanges.h finds.
void MarkExchanges(llvm::Function& function);

// Calls the scheduler at each point. A point's number is its index in `places`,
// to which this appends. It comes after MarkExchanges and MarkWaitLoops.
absl::Status NumberPoints(llvm::Module& module,
                          std::vector<SourcePlace>& places);

// Call it after NumberPoints.
bool MayWaitForOtherBlocks(const llvm::Module& module);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_REFERENCE_POINTS_H_
