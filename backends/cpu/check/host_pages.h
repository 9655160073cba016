// What the system knows of the page at an address.
#ifndef GPURTC_BACKENDS_CPU_CHECK_HOST_PAGES_H_
#define GPURTC_BACKENDS_CPU_CHECK_HOST_PAGES_H_

#include <cstddef>
#include <cstdint>
#include <span>

namespace gpurtc::cpu::check {

inline uintptr_t AddressOf(const void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}
inline void* Pointer(uintptr_t address) {
  return reinterpret_cast<void*>(address);
}

uintptr_t HostPageSize();

// False for addresses that are only reserved.
bool IsReadable(uintptr_t address);
// Whether it can be mapped elsewhere too, in this process or another.
bool IsShareable(uintptr_t address);

// Gives the whole pages within `memory` back to the system.
void DropPages(std::span<std::byte> memory);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_HOST_PAGES_H_
