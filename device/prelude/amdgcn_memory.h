// The AMD builtins for fences, floating-point atomics and buffers.
#ifndef GPURTC_DEVICE_PRELUDE_AMDGCN_MEMORY_H_
#define GPURTC_DEVICE_PRELUDE_AMDGCN_MEMORY_H_

#include "amdgcn_checks.h"
#include "operations.h"

#define __GPURTC_IS_SCOPE(scope, name)   \
  (__builtin_strcmp(scope, name) == 0 || \
   __builtin_strcmp(scope, name "-one-as") == 0)

// The last parameters limit it to "global" or "local" memory.
__GPURTC_DEVICE void __builtin_amdgcn_fence(int order, const char* scope,
                                            const char* = "", const char* = "")
    __GPURTC_IMMEDIATE(order)
        __GPURTC_REFUSE_IF(order<__ATOMIC_ACQUIRE || order> __ATOMIC_SEQ_CST,
                           "the memory order of a fence is invalid")
            __GPURTC_REFUSE_IF(
                !__builtin_constant_p(*scope) ||
                    !(*scope == 0 || __builtin_strcmp(scope, "one-as") == 0 ||
                      __GPURTC_IS_SCOPE(scope, "agent") ||
                      __GPURTC_IS_SCOPE(scope, "workgroup") ||
                      __GPURTC_IS_SCOPE(scope, "wavefront") ||
                      __GPURTC_IS_SCOPE(scope, "singlethread")),
                "the scope of a fence must be the literal \"\", \"agent\", "
                "\"workgroup\", \"wavefront\" or \"singlethread\"") {
  // "workgroup" or "wavefront".
  const __gpurtc::in_scope narrowed(scope[0] == 'w');
  __atomic_thread_fence(order);
}

#define __GPURTC_AMDGCN_FADD(name, T)                                  \
  __GPURTC_DEVICE T __builtin_amdgcn_##name(T* address, T value) {     \
    return __scoped_atomic_fetch_add(address, value, __ATOMIC_RELAXED, \
                                     __MEMORY_SCOPE_DEVICE);           \
  }                                                                    \
  __GPURTC_DEVICE T __builtin_amdgcn_##name(                           \
      T __attribute__((address_space(1))) * address, T value) {        \
    return __builtin_amdgcn_##name((T*)address, value);                \
  }
__GPURTC_AMDGCN_FADD(global_atomic_fadd_f32, float)
__GPURTC_AMDGCN_FADD(global_atomic_fadd_f64, double)
__GPURTC_AMDGCN_FADD(flat_atomic_fadd_f32, float)
__GPURTC_AMDGCN_FADD(flat_atomic_fadd_f64, double)

// A range of memory, beyond which loads give zero and stores do nothing.
struct __attribute__((aligned(16))) __amdgpu_buffer_rsrc_t {
  char* __base;
  unsigned __size;
};

__GPURTC_DEVICE __amdgpu_buffer_rsrc_t __builtin_amdgcn_make_buffer_rsrc(
    void* base, short stride, long long size, int /*format*/) {
  if (stride != 0)
    __gpurtc::assert_fail("gpurtc does not support a buffer with a stride", "",
                          0, "");
  return {(char*)base, (unsigned)size};
}

namespace __gpurtc {

// Unlike ext_vector_type, these convert to any vector of the same size.
typedef unsigned two_words __attribute__((vector_size(8)));
typedef unsigned three_words __attribute__((vector_size(12)));
typedef unsigned four_words __attribute__((vector_size(16)));

// Null if part number `index` of an access is out of range. The range applies
// to each part alone, and does not count `scalar_offset`.
template <class Part>
__GPURTC_DEVICE Part* buffer_part(__amdgpu_buffer_rsrc_t buffer,
                                  unsigned offset, unsigned scalar_offset,
                                  unsigned index) {
  const unsigned long long start = offset + index * sizeof(Part);
  return start + sizeof(Part) <= buffer.__size
             ? (Part*)(buffer.__base + scalar_offset + start)
             : nullptr;
}

}  // namespace __gpurtc

#define __GPURTC_AMDGCN_BUFFER(bits, T, Part)                                  \
  __GPURTC_DEVICE T __builtin_amdgcn_raw_buffer_load_b##bits(                  \
      __amdgpu_buffer_rsrc_t buffer, int offset, int scalar_offset,            \
      int caching) __GPURTC_IMMEDIATE(caching) {                               \
    T value = {};                                                              \
    _Pragma("unroll") for (unsigned i = 0; i < bits / 8 / sizeof(Part); ++i) { \
      if (const Part* from =                                                   \
              __gpurtc::buffer_part<Part>(buffer, offset, scalar_offset, i))   \
        ((Part*)&value)[i] = *from;                                            \
    }                                                                          \
    return value;                                                              \
  }                                                                            \
  __GPURTC_DEVICE void __builtin_amdgcn_raw_buffer_store_b##bits(              \
      T value, __amdgpu_buffer_rsrc_t buffer, int offset, int scalar_offset,   \
      int caching) __GPURTC_IMMEDIATE(caching) {                               \
    _Pragma("unroll") for (unsigned i = 0; i < bits / 8 / sizeof(Part); ++i) { \
      if (Part* to =                                                           \
              __gpurtc::buffer_part<Part>(buffer, offset, scalar_offset, i))   \
        *to = ((const Part*)&value)[i];                                        \
    }                                                                          \
  }
__GPURTC_AMDGCN_BUFFER(8, unsigned char, unsigned char)
__GPURTC_AMDGCN_BUFFER(16, unsigned short, unsigned short)
__GPURTC_AMDGCN_BUFFER(32, unsigned, unsigned)
__GPURTC_AMDGCN_BUFFER(64, __gpurtc::two_words, unsigned)
__GPURTC_AMDGCN_BUFFER(96, __gpurtc::three_words, unsigned)
__GPURTC_AMDGCN_BUFFER(128, __gpurtc::four_words, unsigned)

#endif  // GPURTC_DEVICE_PRELUDE_AMDGCN_MEMORY_H_
