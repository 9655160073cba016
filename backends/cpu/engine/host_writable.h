// The memory that both kernels and the host's own code may write: pinned,
// managed and registered memory, and variables whose addresses the program has
// asked for. All of this is thread-safe.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_HOST_WRITABLE_H_
#define GPURTC_BACKENDS_CPU_ENGINE_HOST_WRITABLE_H_

#include <cstddef>
#include <cstdint>

namespace gpurtc::cpu {

// Ranges may overlap. Each is removed once, by its start.
void AddHostWritable(const void* begin, size_t size);
void RemoveHostWritable(const void* begin);

// Whether any address in [begin, end) is in such a range.
bool AnyIsHostWritable(uintptr_t begin, uintptr_t end);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_HOST_WRITABLE_H_
