// Lets the checker see where threads meet, and what becomes of the results.
#ifndef GPURTC_BACKENDS_CPU_CHECK_MEETING_HOOKS_H_
#define GPURTC_BACKENDS_CPU_CHECK_MEETING_HOOKS_H_

#include <cstdint>
#include <span>

#include "backends/cpu/check/hook_builder.h"

namespace gpurtc::cpu::check {

// Notes the site of each barrier and warp operation among `instructions`, which
// are the function's own, and watches for lane masks that are cut short.
void HookMeetings(llvm::Function& function,
                  std::span<llvm::Instruction* const> instructions,
                  uint32_t lanes, HookBuilder& hooks);

// Has threads put those notes in their ThreadNotes as they come to each one, or
// just to the barriers and to the operations that have kObservedAttribute.
void MarkMeetings(llvm::Function& function, bool only_observed);

// Follows each shuffled value, and reports one from an absent lane when it
// decides a branch or reaches memory. It needs optimised code, in which local
// arrays are registers and short branches are selects. A shuffle
// that lacks kObservedAttribute has no absent lanes, and gets it back if it has
// such a value to pass on.
void HookShuffledValues(llvm::Function& function, HookBuilder& hooks);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_MEETING_HOOKS_H_
