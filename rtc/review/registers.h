// Estimates how many 32-bit registers a GPU's compiler gives a thread.
#ifndef GPURTC_RTC_REVIEW_REGISTERS_H_
#define GPURTC_RTC_REVIEW_REGISTERS_H_

#include <cstdint>

namespace llvm {
class Function;
}  // namespace llvm

namespace gpurtc {

// Beyond this a compiler spills to memory.
inline constexpr uint32_t kMostRegisters = 255;

// The kernel's calls must be inlined, and its variables in registers. Returns
// the estimate if it is over `enough`, and otherwise any number up to that,
// which is much quicker to find. It optimises the kernel's module.
uint32_t EstimateRegisters(llvm::Function& kernel, uint32_t enough);

}  // namespace gpurtc

#endif  // GPURTC_RTC_REVIEW_REGISTERS_H_
