// Accesses that look like faults and are not.
#ifndef GPURTC_BACKENDS_CPU_CHECK_IDIOMS_H_
#define GPURTC_BACKENDS_CPU_CHECK_IDIOMS_H_

#include <span>

#include "backends/cpu/engine/llvm_fwd.h"

namespace llvm {
class DominatorTree;
}  // namespace llvm

namespace gpurtc::cpu::check {

// Whether `load` is only a hint for one of `atomics` at the same address: it
// gives a compare-and-swap its first value, or skips an atomic that would
// change nothing.
bool IsPrereadForAtomic(const llvm::LoadInst& load,
                        std::span<llvm::Instruction* const> atomics,
                        const llvm::DominatorTree& dominators);

// Whether it is an atomic that swaps a constant, in or out, and looks at the
// result.
bool MayTakeLock(const llvm::Instruction& instruction);

// Whether it reads the word into which a bit-field is then set.
bool IsBitFieldUpdate(const llvm::LoadInst& load);

// Whether its value is stored as it is, and nothing else.
bool IsOnlyCopied(const llvm::LoadInst& load);

// A module with inline assembly comes simplified. SROA has then split its
// structures, and left their padding as small byte arrays that are only copied.
// Call this before anything else changes the function, so that IsSplitPadding
// can tell those variables later.
void TagSplitPadding(llvm::Function& function);
bool IsSplitPadding(const llvm::Value& address);

// Whether anything depends on `value`.
bool IsUsed(const llvm::Value& value);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_IDIOMS_H_
