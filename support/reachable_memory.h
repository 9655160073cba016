// The addresses of this process that a simulated kernel may use. The rest is
// ordinary host memory. All of this is thread-safe.
#ifndef GPURTC_SUPPORT_REACHABLE_MEMORY_H_
#define GPURTC_SUPPORT_REACHABLE_MEMORY_H_

#include <cstddef>
#include <cstdint>

namespace gpurtc {

// Ranges may overlap. Each is removed as it was added.
void AddReachable(const void* begin, size_t size);
void RemoveReachable(const void* begin, size_t size);

// Whether some range touches the page of `address`: devices map whole pages.
bool IsReachable(uintptr_t address);
// The same for any address in [begin, end). It is slower.
bool AnyIsReachable(uintptr_t begin, uintptr_t end);

// A quick test for generated code. A zone is an aligned run of addresses, and
// entry `(address >> kZoneBits) % kZones` is not 0 only if all of its zone is
// reachable.
inline constexpr unsigned kZoneBits = 24;
inline constexpr size_t kZones = size_t{1} << (47 - kZoneBits);
uint32_t* ReachableZones();

// The entry of a zone that is reachable and holds no constant memory.
inline constexpr uint32_t kWritableZone = 1;
// For memory whose zones are all reachable. It lasts until they no longer are.
void MarkConstantZones(const void* begin, size_t size);

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_REACHABLE_MEMORY_H_
