// Lets a built-in read a lane that is no longer active.
//
// On a card, such a lane's register still holds what it was given before a
// branch. The engines exchange values only between active lanes. So a call of a
// prelude's function whose symbol starts with "gpurtc.early." is moved up to
// where its arguments are first known. The function must have no side effects.
#ifndef GPURTC_RTC_EARLY_CALLS_H_
#define GPURTC_RTC_EARLY_CALLS_H_

#include "absl/status/status.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc {

// Simplifies the module first, but only if it has such a function.
absl::Status MoveEarlyCalls(llvm::Module& module);

}  // namespace gpurtc

#endif  // GPURTC_RTC_EARLY_CALLS_H_
