// A kernel cut at its barriers.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_REGIONS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_REGIONS_H_

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// What one thread runs from the kernel's start or from one barrier, until it
// returns or arrives at a barrier. It is in the form that Canonicalize leaves.
struct Region {
  llvm::Function* function = nullptr;
  // For each parameter, the slot that holds its value across the barrier.
  std::vector<size_t> slots;
};

struct Regions {
  // The first is the kernel's start. Each other follows one that reaches it.
  std::vector<Region> list;
  std::vector<llvm::Type*> slot_types;
};

// An arrival is a call with the next region's index, then its parameters.
struct Arrival {
  llvm::CallInst* call = nullptr;  // Null for any other instruction.

  explicit Arrival(llvm::Instruction& instruction);
  size_t Next() const;
  llvm::Value* Parameter(size_t index) const;
};

std::vector<Arrival> ArrivalsIn(const Region& region);

// Consumes `kernel`, a normalised function.
absl::StatusOr<Regions> SplitAtBarriers(llvm::Function& kernel);

// The whole of `kernel`, with its barriers left in.
absl::StatusOr<Regions> AsOneRegion(llvm::Function& kernel);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_REGIONS_H_
