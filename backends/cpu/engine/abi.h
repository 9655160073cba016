// What generated code and the host agree on.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_ABI_H_
#define GPURTC_BACKENDS_CPU_ENGINE_ABI_H_

#include <array>
#include <cstddef>
#include <cstdint>

namespace gpurtc::cpu {

inline constexpr uint32_t kMaxLanes = 64;

// The most arguments of a warp operation or a named barrier that a scheduler
// needs.
inline constexpr size_t kMostWaitArguments = 3;

// A device's warps.
struct WarpModel {
  uint32_t lanes = 32;
  // The lanes share one program counter, so none can pass one that waits.
  bool lock_step = false;
};

// Bit i is set if bytes 8i to 8i + 7 of a launch's arguments point into an
// allocation that no other argument points into.
using ExclusivePointers = uint64_t;

constexpr bool IsExclusive(ExclusivePointers pointers, uint64_t offset) {
  return offset % 8 == 0 && offset / 8 < 64 &&
         (pointers >> offset / 8 & 1) != 0;
}

// What a thread in a wait loop tells its scheduler, as bits. See wait_loops.h.
enum Activity : uint8_t { kProgress = 1, kCollectiveChange = 2 };

// The vector engine reads and rewrites whole packets of shared memory, so this
// much on either side of it must be mapped.
inline constexpr size_t kSharedPadding = 1024;

// What generated code reads of a GPU thread and its block. The reference engine
// has one for each thread. The vector engine has one for each block, and
// ignores the per-thread fields.
struct DeviceThreadState {
  std::array<uint32_t, 3> block_id;
  std::array<uint32_t, 3> block_dim;
  std::array<uint32_t, 3> grid_dim;
  uint32_t dynamic_shared_size;
  uint32_t is_cooperative;
  std::byte* shared;
  const std::byte* arguments;

  std::array<uint32_t, 3> thread_id;
  uint32_t lane_id;
  std::byte* stack_limit;
  void* checker;  // The checker's record of the thread, or of thread 0.
};

// Symbols that the engines add to the operations of ir/operations.h.
inline constexpr char kEntrySymbol[] = "cpu.entry";
inline constexpr char kArgumentsSymbol[] = "cpu.arguments";
inline constexpr char kAssertFailSymbol[] = "cpu.assert_fail";
inline constexpr char kMisalignedSymbol[] = "cpu.misaligned";
inline constexpr char kStackOverflowSymbol[] = "cpu.stack_overflow";
inline constexpr char kDivergentBarrierSymbol[] = "cpu.divergent_barrier";
inline constexpr char kResolveWarpSymbol[] = "cpu.resolve_warp";

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_ABI_H_
