// Loads in which the lanes fall into groups that each read a run of
// neighbouring elements, as when they load rows of a matrix.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_RUNS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_RUNS_H_

#include <optional>
#include <vector>

#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet.h"

namespace gpurtc::cpu {

struct Runs {
  unsigned length = 0;                // In elements.
  std::vector<unsigned> first_lanes;  // The lane that starts each run.
  std::vector<int> picks;  // Each lane's element, in all runs end to end.
};

// Empty unless the address is proved to make a few runs of one length.
std::optional<Runs> FindRuns(Packet& packet, llvm::LoadInst& load);

// All lanes must be active.
llvm::Value* LoadRuns(Packet& packet, llvm::LoadInst& load, const Runs& runs);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_RUNS_H_
