// Follows the blocks that one host thread runs, through an engine's
// events and the hooks in their code.
#ifndef GPURTC_BACKENDS_CPU_CHECK_BLOCK_CHECKER_H_
#define GPURTC_BACKENDS_CPU_CHECK_BLOCK_CHECKER_H_

#include <memory>

#include "backends/cpu/check/launch.h"
#include "backends/cpu/engine/jit.h"

namespace gpurtc::cpu::check {

// Checks each launch of `code`, which has been instrumented.
std::unique_ptr<KernelCode> MakeCheckedKernel(std::unique_ptr<KernelCode> code,
                                              CheckedKernelInfo info);

// The bytes from one thread's ThreadNotes to the next one's.
uint64_t ThreadRecordSize();

void AddHookSymbols(SymbolTable& symbols);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_BLOCK_CHECKER_H_
