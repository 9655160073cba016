// The atomics that CUDA and its mirrors have and HIP lacks.
#ifndef GPURTC_DEVICE_PRELUDE_CUDA_ATOMICS_H_
#define GPURTC_DEVICE_PRELUDE_CUDA_ATOMICS_H_

#include "atomics.h"
#include "plain_vectors.h"

__GPURTC_COMMON_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP)
__GPURTC_WRAPPING_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP)
__GPURTC_WRAPPING_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM)
__GPURTC_BITWISE_ATOMICS(, __MEMORY_SCOPE_DEVICE, long long)
__GPURTC_BITWISE_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP, long long)
__GPURTC_BITWISE_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM, long long)
__GPURTC_COMPARE_EXCHANGE(atomicCAS, __MEMORY_SCOPE_DEVICE, unsigned short)

namespace __gpurtc {

typedef unsigned __int128 wide_word;

// Returns the old value. Clang's other builtins would call a library.
__GPURTC_DEVICE wide_word wide_compare_exchange(const volatile void* address,
                                                wide_word expected,
                                                wide_word value) {
  return __sync_val_compare_and_swap((wide_word*)address, expected, value);
}

// Atomic access to an object of any type, by its bits.
template <class T, bool = sizeof(T) == sizeof(wide_word)>
struct atomic_bits {
  _Static_assert(sizeof(T) <= 8 && (sizeof(T) & (sizeof(T) - 1)) == 0,
                 "An atomic object has 1, 2, 4, 8 or 16 bytes.");

  static __GPURTC_DEVICE void load(const volatile T* address, T* result,
                                   int order) {
    __atomic_load(address, result, order);
  }
  static __GPURTC_DEVICE void store(volatile T* address, const T* value,
                                    int order) {
    __atomic_store(address, (T*)value, order);
  }
  static __GPURTC_DEVICE void exchange(volatile T* address, const T* value,
                                       T* old, int order) {
    __atomic_exchange(address, (T*)value, old, order);
  }
  static __GPURTC_DEVICE bool compare_exchange(volatile T* address, T* expected,
                                               const T* value) {
    return __atomic_compare_exchange(address, expected, (T*)value, false,
                                     __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  }
};

template <class T>
struct atomic_bits<T, true> {
  static __GPURTC_DEVICE void load(const volatile T* address, T* result, int) {
    *(wide_word*)result = wide_compare_exchange(address, 0, 0);
  }
  static __GPURTC_DEVICE void store(volatile T* address, const T* value,
                                    int order) {
    wide_word old;
    exchange(address, value, (T*)&old, order);
  }
  static __GPURTC_DEVICE void exchange(volatile T* address, const T* value,
                                       T* old, int) {
    wide_word seen = 0;
    while (!compare_exchange(address, (T*)&seen, value)) {
    }
    *(wide_word*)old = seen;
  }
  static __GPURTC_DEVICE bool compare_exchange(volatile T* address, T* expected,
                                               const T* value) {
    const wide_word wanted = *(wide_word*)expected,
                    seen = wide_compare_exchange(address, wanted,
                                                 *(const wide_word*)value);
    *(wide_word*)expected = seen;
    return seen == wanted;
  }
};

template <class T>
struct if_wide : only_if<sizeof(T) == 16 && __alignof__(T) >= 16 &&
                             __is_trivially_copyable(T),
                         T> {};

}  // namespace __gpurtc

// Only some architectures have these. Each element of a vector is added
// atomically, but not the vector as a whole.
namespace __gpurtc_vector_atomics {

#define __GPURTC_VECTOR_ATOMICS(suffix)                                      \
  __GPURTC_DEVICE float2 atomicAdd##suffix(float2* to, float2 v) {           \
    return make_float2(::atomicAdd##suffix(&to->x, v.x),                     \
                       ::atomicAdd##suffix(&to->y, v.y));                    \
  }                                                                          \
  __GPURTC_DEVICE float4 atomicAdd##suffix(float4* to, float4 v) {           \
    return make_float4(                                                      \
        ::atomicAdd##suffix(&to->x, v.x), ::atomicAdd##suffix(&to->y, v.y),  \
        ::atomicAdd##suffix(&to->z, v.z), ::atomicAdd##suffix(&to->w, v.w)); \
  }
__GPURTC_VECTOR_ATOMICS()
__GPURTC_VECTOR_ATOMICS(_block)
__GPURTC_VECTOR_ATOMICS(_system)

}  // namespace __gpurtc_vector_atomics

namespace __gpurtc_wide_atomics {

using namespace __gpurtc_vector_atomics;

#define __GPURTC_WIDE_ATOMICS(suffix, is_block)                             \
  template <class T>                                                        \
  __GPURTC_DEVICE typename __gpurtc::if_wide<T>::type atomicExch##suffix(   \
      T* address, T value) {                                                \
    const __gpurtc::in_scope scope(is_block);                               \
    __gpurtc::atomic_bits<T>::exchange(address, &value, &value,             \
                                       __ATOMIC_RELAXED);                   \
    return value;                                                           \
  }                                                                         \
  template <class T>                                                        \
  __GPURTC_DEVICE typename __gpurtc::if_wide<T>::type atomicCAS##suffix(    \
      T* address, T expected, T value) {                                    \
    const __gpurtc::in_scope scope(is_block);                               \
    __gpurtc::atomic_bits<T>::compare_exchange(address, &expected, &value); \
    return expected;                                                        \
  }
__GPURTC_WIDE_ATOMICS(, false)
__GPURTC_WIDE_ATOMICS(_block, true)
__GPURTC_WIDE_ATOMICS(_system, false)

}  // namespace __gpurtc_wide_atomics

#endif  // GPURTC_DEVICE_PRELUDE_CUDA_ATOMICS_H_
