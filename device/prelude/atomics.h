// Relaxed atomic operations at block, device and system scope.
#ifndef GPURTC_DEVICE_PRELUDE_ATOMICS_H_
#define GPURTC_DEVICE_PRELUDE_ATOMICS_H_

#include "operations.h"

// Clang leaves the notes out for any other scope.
#define __GPURTC_IN_SCOPE(scope, statement)              \
  if (scope == __MEMORY_SCOPE_WRKGRP)                    \
    __gpurtc::note_region(__gpurtc::block_scope_region); \
  statement;                                             \
  if (scope == __MEMORY_SCOPE_WRKGRP) __gpurtc::note_region(__gpurtc::no_region)

#define __GPURTC_ATOMIC(name, builtin, scope, T)                            \
  __GPURTC_DEVICE T name(T* address, T value) {                             \
    __GPURTC_IN_SCOPE(scope, value = __scoped_atomic_##builtin(             \
                                 address, value, __ATOMIC_RELAXED, scope)); \
    return value;                                                           \
  }

#define __GPURTC_EXCHANGE(name, scope, T)                                 \
  __GPURTC_DEVICE T name(T* address, T value) {                           \
    T old;                                                                \
    __GPURTC_IN_SCOPE(scope,                                              \
                      __scoped_atomic_exchange(address, &value, &old,     \
                                               __ATOMIC_RELAXED, scope)); \
    return old;                                                           \
  }

#define __GPURTC_COMPARE_EXCHANGE(name, scope, T)                             \
  __GPURTC_DEVICE T name(T* address, T expected, T value) {                   \
    __GPURTC_IN_SCOPE(scope, __scoped_atomic_compare_exchange(                \
                                 address, &expected, &value, false,           \
                                 __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope)); \
    return expected;                                                          \
  }

#define __GPURTC_ORDERING_ATOMICS(suffix, scope, T)       \
  __GPURTC_ATOMIC(atomicMin##suffix, fetch_min, scope, T) \
  __GPURTC_ATOMIC(atomicMax##suffix, fetch_max, scope, T)

#define __GPURTC_BITWISE_ATOMICS(suffix, scope, T)        \
  __GPURTC_ATOMIC(atomicAnd##suffix, fetch_and, scope, T) \
  __GPURTC_ATOMIC(atomicOr##suffix, fetch_or, scope, T)   \
  __GPURTC_ATOMIC(atomicXor##suffix, fetch_xor, scope, T)

#define __GPURTC_INTEGER_ATOMICS(suffix, scope, T)        \
  __GPURTC_ATOMIC(atomicAdd##suffix, fetch_add, scope, T) \
  __GPURTC_EXCHANGE(atomicExch##suffix, scope, T)         \
  __GPURTC_COMPARE_EXCHANGE(atomicCAS##suffix, scope, T)  \
  __GPURTC_ORDERING_ATOMICS(suffix, scope, T)             \
  __GPURTC_BITWISE_ATOMICS(suffix, scope, T)

// The overloads that every dialect has.
#define __GPURTC_COMMON_ATOMICS(suffix, scope)                   \
  __GPURTC_INTEGER_ATOMICS(suffix, scope, int)                   \
  __GPURTC_INTEGER_ATOMICS(suffix, scope, unsigned)              \
  __GPURTC_INTEGER_ATOMICS(suffix, scope, unsigned long long)    \
  __GPURTC_ORDERING_ATOMICS(suffix, scope, long long)            \
  __GPURTC_ATOMIC(atomicSub##suffix, fetch_sub, scope, int)      \
  __GPURTC_ATOMIC(atomicSub##suffix, fetch_sub, scope, unsigned) \
  __GPURTC_ATOMIC(atomicAdd##suffix, fetch_add, scope, float)    \
  __GPURTC_ATOMIC(atomicAdd##suffix, fetch_add, scope, double)   \
  __GPURTC_EXCHANGE(atomicExch##suffix, scope, float)

__GPURTC_COMMON_ATOMICS(, __MEMORY_SCOPE_DEVICE)
__GPURTC_COMMON_ATOMICS(_system, __MEMORY_SCOPE_SYSTEM)

#define __GPURTC_WRAPPING_ATOMICS(suffix, scope)                  \
  __GPURTC_ATOMIC(atomicInc##suffix, fetch_uinc, scope, unsigned) \
  __GPURTC_ATOMIC(atomicDec##suffix, fetch_udec, scope, unsigned)
__GPURTC_WRAPPING_ATOMICS(, __MEMORY_SCOPE_DEVICE)

#endif  // GPURTC_DEVICE_PRELUDE_ATOMICS_H_
