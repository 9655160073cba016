// How much stack a kernel needs once it is machine code.
#ifndef GPURTC_RTC_STACK_FRAME_H_
#define GPURTC_RTC_STACK_FRAME_H_

#include <cstdint>

namespace llvm {
class Function;
}  // namespace llvm

namespace gpurtc {

// A frame is rounded up to this, and a kernel's starts this far into the stack.
inline constexpr uint64_t kFrameAlignment = 16;
inline constexpr uint64_t kMostFrameOverhead = 2 * kFrameAlignment;

// In bytes for each thread. It errs low: variables share their memory wherever
// they might, and recursion and calls through pointers add nothing.
uint64_t LeastStackSize(const llvm::Function& kernel);

}  // namespace gpurtc

#endif  // GPURTC_RTC_STACK_FRAME_H_
