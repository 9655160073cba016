// Instruments wait loops (see ir/analysis/waiting.h), so that an engine can run
// other threads while one polls, and can tell when none will ever get further.
//
// An iteration is *idle* if it leaves the loop's state as it found it.
// *Progress* is whatever else could end some thread's wait: a write in a wait
// loop that changes memory, or having run code outside such loops. A
// *collective change* is an iteration of a collective loop that is not idle.
// It may be a mere count of tries, but while it happens no thread is stuck.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_WAIT_LOOPS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_WAIT_LOOPS_H_

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// void (i1 idle): on a wait loop's back edge.
inline constexpr char kPollSymbol[] = "cpu.poll";
// void (i1 happened, i32 Activity)
inline constexpr char kActivitySymbol[] = "cpu.activity";

// Writes marked `!nosanitize` are gpurtc's own, and do not count as progress.
void MarkWaitLoops(llvm::Function& function);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_WAIT_LOOPS_H_
