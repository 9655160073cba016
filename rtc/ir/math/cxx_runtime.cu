// The functions that C++ calls on a program's behalf.
#include "rtc/headers/prelude/operations.h"

__device__ void* operator new(size_t size) { return __gpurtc::allocate(size); }
__device__ void* operator new[](size_t size) {
  return __gpurtc::allocate(size);
}
__device__ void operator delete(void* address) noexcept {
  __gpurtc::release(address);
}
__device__ void operator delete[](void* address) noexcept {
  __gpurtc::release(address);
}

extern "C" __device__ void __cxa_pure_virtual() { __gpurtc::trap(); }
extern "C" __device__ void __cxa_deleted_virtual() { __gpurtc::trap(); }
