// Finds the code in a kernel that meets a vendor's known defects.
#ifndef GPURTC_RTC_REVIEW_KERNEL_PATTERNS_H_
#define GPURTC_RTC_REVIEW_KERNEL_PATTERNS_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "ir/image.h"

namespace llvm {
class Function;
class Instruction;
}  // namespace llvm

namespace gpurtc {

// It divides 128-bit integers, other than by a power of two.
bool IsInt128Division(const llvm::Instruction& instruction);
// It shifts a 128-bit integer by an amount that is not constant.
bool IsInt128Shift(const llvm::Instruction& instruction);

bool IsBlockBarrier(const llvm::Instruction& instruction);

struct EarlyReturn {
  const llvm::Instruction* branch;
  const llvm::Instruction* barrier;
};

// The next two take a FlatKernel's kernel.

// The branches on a thread's own values that let it return while other threads
// go on to a barrier of the block.
std::vector<EarlyReturn> FindEarlyReturns(const llvm::Function& kernel);

// Each floating-point atomic addition, with the offset in the packed arguments
// of a pointer that its address may come from.
std::vector<std::pair<const llvm::Instruction*, uint32_t>> FindFloatAtomics(
    const llvm::Function& kernel, const KernelInfo& info);

}  // namespace gpurtc

#endif  // GPURTC_RTC_REVIEW_KERNEL_PATTERNS_H_
