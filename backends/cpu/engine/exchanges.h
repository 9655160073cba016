// Where the lanes of a warp may pass values through memory with no barrier.
//
// Lanes that run together finish each load or store before any starts the next.
// An *exchange* is an access that can tell: another lane may have touched the
// same memory since the last barrier, and one of the two writes. An engine is
// free to let lanes drift apart anywhere else.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_EXCHANGES_H_
#define GPURTC_BACKENDS_CPU_ENGINE_EXCHANGES_H_

#include <vector>

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// Marks the local variables that SplitOverlappingCopies adds.
inline constexpr char kStagingMetadata[] = "cpu.staging";

// In each basic block, an access is left out if the exchange before it already
// separates it from all that it conflicts with.
std::vector<llvm::Instruction*> FindExchanges(llvm::Function& function,
                                              ExclusivePointers exclusive);

// Makes each copy that could be an exchange with itself go through a local
// variable, so that all lanes read before any writes. Returns whether some copy
// was left alone only because of `exclusive`.
bool SplitOverlappingCopies(llvm::Function& function,
                            ExclusivePointers exclusive);

// Whether it may access *common* memory, which is any that several lanes can
// reach, or may order such accesses.
bool MayTouchCommonMemory(llvm::Instruction& instruction);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_EXCHANGES_H_
