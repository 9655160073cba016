// Makes a kernel fault where a device would and a CPU would not: on host
// memory, misaligned accesses, writes to constants and atomics on local memory.
//
// An address is a *root*, such as a variable, an argument or a loaded pointer,
// plus offsets. Most accesses need no test, because their roots are known and
// their offsets aligned. The others get a *guard*: a cheap test, usually of the
// root, which asks the host to examine the access itself. So a bad pointer is
// no fault until it is used, and a root may lie outside its object.
//
// Guards are added to optimised code after it has been analysed, and so change
// nothing that is proved about it.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_ACCESS_GUARDS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_ACCESS_GUARDS_H_

#include <cstdint>
#include <vector>

#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/machine_code.h"

namespace gpurtc::cpu {

// NOLINTNEXTLINE(performance-enum-size): generated code passes an i32.
enum class GuardReason : uint32_t {
  kMisaligned,  // Certain, so no address is passed.
  kHostMemory,
  kWriteThroughPointer,  // To host memory, or to a constant.
  kConstantWrite,
  kLocalAtomic,
  kPoll,  // No fault: see scheduling/polled_memory.h.
};

// void (i1 suspect, ptr address, i32 reason): a guard. It does nothing
// unless `suspect`, so an engine need only make the call then.
inline constexpr char kGuardSymbol[] = "cpu.guard";
inline constexpr char kReachableZonesSymbol[] = "cpu.reachable_zones";
inline constexpr char kPollWatchersSymbol[] = "cpu.poll_watchers";

// With `trusts_arguments`, the kernel's pointer arguments count as known roots.
// Returns those arguments, which each launch must then test.
std::vector<TrustedPointer> GuardAccesses(llvm::Function& function,
                                          bool trusts_arguments);

// Makes a wait loop's `read`, which may be a call, report its address to
// PolledMemory while some worker is stuck.
void WatchPoll(llvm::Instruction& read);

// For scalar code: puts each guard's call behind a branch.
void BranchAroundGuards(llvm::Function& function);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_ACCESS_GUARDS_H_
