// Watches a running kernel for shifts by the operand's width or more, such as
// `1u << 32` in a lane mask. NVIDIA's GPUs shift every bit out, and AMD's take
// the amount modulo the width. Only the run shows whether an amount gets so
// high.
#ifndef GPURTC_RTC_REVIEW_WIDE_SHIFTS_H_
#define GPURTC_RTC_REVIEW_WIDE_SHIFTS_H_

#include <vector>

namespace llvm {
class DILocation;
class Module;
}  // namespace llvm

namespace gpurtc {

// An array of bytes, one for each watched shift.
inline constexpr char kWideShiftFlags[] = "gpurtc.wide_shifts";

// Makes each clamped shift set its flag when wrapping would give another
// result. Returns a location for each flag. If there is none, the module is
// unchanged.
std::vector<const llvm::DILocation*> WatchWideShifts(llvm::Module& module);

}  // namespace gpurtc

#endif  // GPURTC_RTC_REVIEW_WIDE_SHIFTS_H_
