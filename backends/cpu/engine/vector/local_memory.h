#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_LOCAL_MEMORY_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_LOCAL_MEMORY_H_

#include <cstdint>

#include "backends/cpu/engine/llvm_fwd.h"

namespace gpurtc::cpu {

// ptr (): the start of this packet's local variables.
inline constexpr char kPacketMemorySymbol[] = "cpu.packet_memory";
// i64 (): this thread's lane in its packet.
inline constexpr char kPacketLaneSymbol[] = "cpu.packet_lane";

struct PacketMemory {
  uint64_t size = 0;
  uint64_t alignment = 64;
};

// Moves the variables that are still on the stack into the packet's memory,
// after its first `reserved` bytes.
PacketMemory LowerLocalMemory(llvm::Function& kernel, uint32_t width,
                              uint64_t reserved = 0);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_LOCAL_MEMORY_H_
