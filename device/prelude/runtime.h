// The little of the C and C++ libraries that device code has.
#ifndef GPURTC_DEVICE_PRELUDE_RUNTIME_H_
#define GPURTC_DEVICE_PRELUDE_RUNTIME_H_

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

// The types that can be loaded and stored with a hint for the caches.
// clang-format off
#define __GPURTC_CACHED_INTEGERS(X, Sign, u) \
  X(Sign char) X(Sign short) X(Sign int) X(Sign long) X(Sign long long) \
  X(u##char2) X(u##char4) X(u##short2) X(u##int2) X(u##int4) \
  X(u##longlong2)
#define __GPURTC_CACHED_TYPES(X) __GPURTC_COMMON_CACHED_TYPES(X) X(ushort4)
#define __GPURTC_COMMON_CACHED_TYPES(X) \
  __GPURTC_CACHED_INTEGERS(X, signed, ) X(short4) \
  __GPURTC_CACHED_INTEGERS(X, unsigned, u) X(char) X(float) X(float2) \
  X(float4) X(double) X(double2)
// clang-format on

#define __GPURTC_LOAD(name, T) \
  __GPURTC_DEVICE T name(const T* address) { return *address; }
#define __GPURTC_READ_ONLY_LOAD(T) __GPURTC_LOAD(__ldg, T)
#ifdef __GPURTC_LACKS_USHORT4_LOAD
__GPURTC_COMMON_CACHED_TYPES(__GPURTC_READ_ONLY_LOAD)
#else
__GPURTC_CACHED_TYPES(__GPURTC_READ_ONLY_LOAD)
#endif

#endif  // GPURTC_DEVICE_PRELUDE_RUNTIME_H_
