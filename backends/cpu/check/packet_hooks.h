// Makes a kernel that has a thread's hooks fit to run a warp at a time.
#ifndef GPURTC_BACKENDS_CPU_CHECK_PACKET_HOOKS_H_
#define GPURTC_BACKENDS_CPU_CHECK_PACKET_HOOKS_H_

#include <cstdint>
#include <memory>

#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/sites.h"
#include "backends/cpu/engine/vector/instrumentation.h"

namespace gpurtc::cpu::check {

// For a module that AddHooks has instrumented. The threads' ThreadNotes lie
// `record_size` bytes apart.
std::unique_ptr<Instrumentation> MakePacketHooks(const llvm::Module& module,
                                                 Kinds kinds, Sites& sites,
                                                 uint64_t record_size);

// Fails if the kernel, with its hooks, would take too long to compile as vector
// code. That time grows with its instructions times its basic blocks.
absl::Status CheckSizeForPackets(const llvm::Module& module);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_PACKET_HOOKS_H_
