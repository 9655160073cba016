// The standard library's aligned operator new calls aligned_alloc, which some
// programs leave out when they replace malloc and free: NVIDIA's cicc is one.
// LLVM uses that operator as it starts, so they would crash on loading us.
// These replace it inside libgpurtc.so alone.
#include <algorithm>
#include <cstdlib>
#include <new>

void* operator new(size_t size, std::align_val_t alignment,
                   const std::nothrow_t& /*tag*/) noexcept {
  void* address = nullptr;
  const size_t least = std::max(static_cast<size_t>(alignment), sizeof address);
  return posix_memalign(&address, least, std::max<size_t>(size, 1)) == 0
             ? address
             : nullptr;
}

void* operator new(size_t size, std::align_val_t alignment) {
  if (void* address = operator new(size, alignment, std::nothrow))
    return address;
  throw std::bad_alloc();
}

void operator delete(void* address, std::align_val_t /*alignment*/) noexcept {
  std::free(address);
}

void operator delete(void* address, size_t /*size*/,
                     std::align_val_t /*alignment*/) noexcept {
  std::free(address);
}
