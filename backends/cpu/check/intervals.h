// Proves accesses to shared memory free of races, so that they need no record.
//
// An *interval* is the code that can run from one barrier, or from the start,
// until the next. If all threads come to the same barriers, two accesses can
// race only if they lie in one interval.
#ifndef GPURTC_BACKENDS_CPU_CHECK_INTERVALS_H_
#define GPURTC_BACKENDS_CPU_CHECK_INTERVALS_H_

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu::check {

// Gives kRaceFreeAttribute to each read whose intervals only read the variable,
// and to each atomic whose intervals only use it atomically. The kernel's
// barriers must be convergent.
void MarkRaceFreeAccesses(llvm::Function& kernel);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_INTERVALS_H_
