// The AMD builtins for fences, floating-point atomics and buffers.
#ifndef GPURTC_DEVICE_PRELUDE_AMDGCN_MEMORY_H_
#define GPURTC_DEVICE_PRELUDE_AMDGCN_MEMORY_H_

#include "amdgcn_checks.h"
#include "operations.h"
#include "warp.h"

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
                                  unsigned long long offset,
                                  unsigned scalar_offset, unsigned index) {
  const unsigned long long start = offset + index * sizeof(Part);
  return start + sizeof(Part) <= buffer.__size
             ? (Part*)(buffer.__base + scalar_offset + start)
             : nullptr;
}

template <class Part>
__GPURTC_DEVICE Part read_part(__amdgpu_buffer_rsrc_t buffer,
                               unsigned long long offset,
                               unsigned scalar_offset, unsigned index) {
  const Part* from = buffer_part<Part>(buffer, offset, scalar_offset, index);
  return from != nullptr ? *from : 0;
}

// What a descriptor of four words reaches. It has an address of 48 bits, a
// stride of 14, and a count of bytes or, for an access with an index, records.
template <class Words>
__GPURTC_DEVICE __amdgpu_buffer_rsrc_t buffer_of(Words words,
                                                 bool has_index = false,
                                                 unsigned index = 0) {
  const unsigned low = words[0], high = words[1], count = words[2],
                 stride = high >> 16 & 0x3fff;
  if (high >> 31 != 0 || (words[3] >> 23 & 1) != 0)
    assert_fail("gpurtc does not support a buffer with swizzling or ADD_TID",
                "", 0, "");
  char* const base = (char*)((high & 0xffffull) << 32 | low);
  if (!has_index || stride == 0) return {base, count};
  return {base + index * stride, index < count ? ~0u : 0};
}

// Where a load into LDS puts this lane's bytes. `start` is a scalar, so the
// first lane's counts.
__GPURTC_DEVICE char* lane_slot(char* start, unsigned size) {
  const unsigned own = (size_t)start;
  return start + (int)(first_active(own) - own) + lane_id() * size;
}

}  // namespace __gpurtc

#define __GPURTC_AMDGCN_BUFFER(bits, T, Part)                                  \
  __GPURTC_DEVICE T __builtin_amdgcn_raw_buffer_load_b##bits(                  \
      __amdgpu_buffer_rsrc_t buffer, int offset, int scalar_offset,            \
      int caching) __GPURTC_IMMEDIATE(caching) {                               \
    T value = {};                                                              \
    _Pragma("unroll") for (unsigned i = 0; i < bits / 8 / sizeof(Part); ++i) { \
      if (const Part* from = __gpurtc::buffer_part<Part>(                      \
              buffer, (unsigned)offset, scalar_offset, i))                     \
        ((Part*)&value)[i] = *from;                                            \
    }                                                                          \
    return value;                                                              \
  }                                                                            \
  __GPURTC_DEVICE void __builtin_amdgcn_raw_buffer_store_b##bits(              \
      T value, __amdgpu_buffer_rsrc_t buffer, int offset, int scalar_offset,   \
      int caching) __GPURTC_IMMEDIATE(caching) {                               \
    _Pragma("unroll") for (unsigned i = 0; i < bits / 8 / sizeof(Part); ++i) { \
      if (Part* to = __gpurtc::buffer_part<Part>(buffer, (unsigned)offset,     \
                                                 scalar_offset, i))            \
        *to = ((const Part*)&value)[i];                                        \
    }                                                                          \
  }
__GPURTC_AMDGCN_BUFFER(8, unsigned char, unsigned char)
__GPURTC_AMDGCN_BUFFER(16, unsigned short, unsigned short)
__GPURTC_AMDGCN_BUFFER(32, unsigned, unsigned)
__GPURTC_AMDGCN_BUFFER(64, __gpurtc::two_words, unsigned)
__GPURTC_AMDGCN_BUFFER(96, __gpurtc::three_words, unsigned)
__GPURTC_AMDGCN_BUFFER(128, __gpurtc::four_words, unsigned)

#define __GPURTC_LDS __attribute__((address_space(3)))

#define __GPURTC_AMDGCN_LDS_ATOMIC(name, operation)                         \
  __GPURTC_DEVICE float __builtin_amdgcn_ds_##name(                         \
      float __GPURTC_LDS* address, float value, int order, int scope,       \
      bool is_volatile) __GPURTC_IMMEDIATE(order) __GPURTC_IMMEDIATE(scope) \
      __GPURTC_IMMEDIATE(is_volatile) {                                     \
    return __atomic_fetch_##operation((float*)address, value,               \
                                      __ATOMIC_RELAXED);                    \
  }
__GPURTC_AMDGCN_LDS_ATOMIC(faddf, add)
__GPURTC_AMDGCN_LDS_ATOMIC(fminf, min)
__GPURTC_AMDGCN_LDS_ATOMIC(fmaxf, max)

namespace __gpurtc {

// The instruction's own offset counts on both sides. Fewer than four bytes fill
// a word, and twelve take the room of sixteen.
__GPURTC_DEVICE void load_to_lds(__amdgpu_buffer_rsrc_t buffer, void* start,
                                 unsigned size, unsigned lane_offset,
                                 unsigned scalar_offset, int offset) {
  const unsigned long long at = lane_offset + (long long)offset;
  unsigned* const to =
      (unsigned*)lane_slot((char*)start + offset, size < 4     ? 4
                                                  : size == 12 ? 16
                                                               : size);
  if (size == 1) {
    *to = read_part<unsigned char>(buffer, at, scalar_offset, 0);
  } else if (size == 2) {
    *to = read_part<unsigned short>(buffer, at, scalar_offset, 0);
  }
#pragma unroll
  for (unsigned i = 0; i < 4; ++i) {
    if (i < size / 4) to[i] = read_part<unsigned>(buffer, at, scalar_offset, i);
  }
}

}  // namespace __gpurtc

// clang-format off
#define __GPURTC_LDS_LOAD_CHECKS                                             \
  __GPURTC_IMMEDIATE(offset) __GPURTC_IMMEDIATE(caching)                     \
  __GPURTC_REFUSE_IF(size != 1 && size != 2 && (size % 4 != 0 || size > 16), \
                     "the size must be 1, 2, 4, 8, 12 or 16")
// clang-format on

// DTK's, with a descriptor of four integers.
#define __GPURTC_DTK_LDS_LOAD(name)                                            \
  template <class Words>                                                       \
  __GPURTC_DEVICE void name(Words descriptor, void __GPURTC_LDS* start,        \
                            unsigned size, int lane_offset, int scalar_offset, \
                            int offset, int caching)                           \
      __GPURTC_LDS_LOAD_CHECKS {                                               \
    __gpurtc::load_to_lds(__gpurtc::buffer_of(descriptor), (void*)start, size, \
                          lane_offset, scalar_offset, offset);                 \
  }
__GPURTC_DTK_LDS_LOAD(__builtin_amdgcn_raw_buffer_load_lds)
__GPURTC_DTK_LDS_LOAD(__builtin_hcu_raw_buffer_load_lds)

#ifdef __GPURTC_HIP_7
__GPURTC_DEVICE void __builtin_amdgcn_raw_ptr_buffer_load_lds(
    __amdgpu_buffer_rsrc_t buffer, void __GPURTC_LDS* start, unsigned size,
    int lane_offset, int scalar_offset, int offset,
    int caching) __GPURTC_LDS_LOAD_CHECKS {
  __gpurtc::load_to_lds(buffer, (void*)start, size, lane_offset, scalar_offset,
                        offset);
}
#endif

#endif  // GPURTC_DEVICE_PRELUDE_AMDGCN_MEMORY_H_
