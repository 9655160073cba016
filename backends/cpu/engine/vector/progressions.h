// Finds addresses that are evenly spaced at run time, though shapes cannot
// prove it.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_VECTOR_PROGRESSIONS_H_
#define GPURTC_BACKENDS_CPU_ENGINE_VECTOR_PROGRESSIONS_H_

#include <cstdint>
#include <optional>

#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/packet.h"

namespace gpurtc::cpu {

// A value that is base + stride * lane whenever `holds` is true at run time.
struct Progression {
  llvm::Value* base;
  int64_t stride;
  llvm::Value* holds;
};

// Sees through the extension of a 32-bit index that could wrap inside a packet
// but almost never does.
std::optional<Progression> FindProgression(Packet& packet, llvm::Value* value);

// Whether a varying address comes from the thread's position by steps that
// often keep neighbours together, such as clamping, or dividing into rows.
bool IsOftenConsecutive(const llvm::Value* address, const Shapes& shapes);

// Compares the active lanes' values with a progression of this stride.
Progression GuessProgression(Packet& packet, llvm::Value* value,
                             int64_t stride);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_VECTOR_PROGRESSIONS_H_
