// The little of the C and C++ libraries that device code has.
#ifndef GPURTC_RTC_HEADERS_PRELUDE_RUNTIME_H_
#define GPURTC_RTC_HEADERS_PRELUDE_RUNTIME_H_

#include "operations.h"

extern "C" {

// Clang packs the arguments and calls vprintf.
__device__ int printf(const char* format, ...);

__GPURTC_DEVICE void* malloc(size_t size) { return __gpurtc::allocate(size); }
__GPURTC_DEVICE void free(void* address) { __gpurtc::release(address); }

__GPURTC_DEVICE void* memcpy(void* to, const void* from, size_t size) {
  return __builtin_memcpy(to, from, size);
}
__GPURTC_DEVICE void* memset(void* to, int byte, size_t size) {
  return __builtin_memset(to, byte, size);
}

__GPURTC_DEVICE clock_t clock() { return __gpurtc::clock(); }
__GPURTC_DEVICE long long clock64() { return __gpurtc::clock(); }

__GPURTC_DEVICE void __assert_fail(const char* expression, const char* file,
                                   unsigned line, const char* function) {
  __gpurtc::assert_fail(expression, file, line, function);
}

}  // extern "C"

// Clang declares the other forms, and the device library defines them.
__GPURTC_DEVICE void* operator new(size_t, void* place) __GPURTC_NOEXCEPT {
  return place;
}
__GPURTC_DEVICE void* operator new[](size_t, void* place) __GPURTC_NOEXCEPT {
  return place;
}
__GPURTC_DEVICE void operator delete(void*, void*) __GPURTC_NOEXCEPT {}
__GPURTC_DEVICE void operator delete[](void*, void*) __GPURTC_NOEXCEPT {}

template <class T>
__GPURTC_DEVICE T __ldg(const T* address) {
  return *address;
}

#endif  // GPURTC_RTC_HEADERS_PRELUDE_RUNTIME_H_
