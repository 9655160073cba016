// The AMD builtins that portable-looking HIP code most often uses.
#ifndef GPURTC_DEVICE_PRELUDE_AMDGCN_H_
#define GPURTC_DEVICE_PRELUDE_AMDGCN_H_

#include "common_math.h"
#include "conversions.h"
#include "integer.h"
// The formats need the arithmetic.
#include "../library/narrow_float.h"
#include "amdgcn_checks.h"
#include "amdgcn_lanes.h"
#include "amdgcn_memory.h"
#include "coordinates.h"

// Hints to the scheduler, and waits for memory that is always ready here.
__GPURTC_DEVICE void __builtin_amdgcn_sched_barrier(int mask)
    __GPURTC_IMMEDIATE(mask) {}
__GPURTC_DEVICE void __builtin_amdgcn_sched_group_barrier(int mask, int size,
                                                          int id)
    __GPURTC_IMMEDIATE(mask) __GPURTC_IMMEDIATE(size) __GPURTC_IMMEDIATE(id) {}
__GPURTC_DEVICE void __builtin_amdgcn_iglp_opt(int strategy)
    __GPURTC_IMMEDIATE(strategy) {}
__GPURTC_DEVICE void __builtin_amdgcn_s_setprio(short priority)
    __GPURTC_IMMEDIATE(priority) {}
__GPURTC_DEVICE void __builtin_amdgcn_s_waitcnt(int counts)
    __GPURTC_IMMEDIATE(counts) {}

__GPURTC_DEVICE void __builtin_amdgcn_s_barrier() { __gpurtc::barrier(); }
// The halves of the block's barrier, whose number is -1. Threads meet in the
// second.
__GPURTC_DEVICE void __builtin_amdgcn_s_barrier_signal(int id)
    __GPURTC_IMMEDIATE(id)
        __GPURTC_REFUSE_IF(id != -1, "gpurtc supports only the barrier -1") {}
__GPURTC_DEVICE void __builtin_amdgcn_s_barrier_wait(short id)
    __GPURTC_IMMEDIATE(id)
        __GPURTC_REFUSE_IF(id != -1, "gpurtc supports only the barrier -1") {
  __gpurtc::barrier();
}
__GPURTC_DEVICE void __builtin_amdgcn_wave_barrier() {
  __gpurtc::warp_sync(__gpurtc::active_mask());
}
__GPURTC_DEVICE void __builtin_amdgcn_s_sleep(int ticks)
    __GPURTC_IMMEDIATE(ticks) {
  __gpurtc::sleep(64 * ticks);
}
__GPURTC_DEVICE unsigned __builtin_amdgcn_wavefrontsize() {
  return __gpurtc::warp_size();
}

// Every block runs on the first multiprocessor, as PTX's %smid says too.
__GPURTC_DEVICE unsigned __smid() { return 0; }
__GPURTC_DEVICE unsigned long long __builtin_amdgcn_s_memtime() {
  return __gpurtc::clock();
}
__GPURTC_DEVICE unsigned long long __builtin_amdgcn_s_memrealtime() {
  return __gpurtc::clock();
}
__GPURTC_DEVICE bool __builtin_amdgcn_is_shared(const void* address) {
  return __gpurtc::address_space(address) == __gpurtc::shared_space;
}
__GPURTC_DEVICE bool __builtin_amdgcn_is_private(const void* address) {
  return __gpurtc::address_space(address) == __gpurtc::local_space;
}

#define __GPURTC_AMDGCN_AXIS(axis)                                          \
  __GPURTC_DEVICE unsigned __builtin_amdgcn_workitem_id_##axis() {          \
    return threadIdx.axis;                                                  \
  }                                                                         \
  __GPURTC_DEVICE unsigned __builtin_amdgcn_workgroup_id_##axis() {         \
    return blockIdx.axis;                                                   \
  }                                                                         \
  __GPURTC_DEVICE unsigned short __builtin_amdgcn_workgroup_size_##axis() { \
    return blockDim.axis;                                                   \
  }                                                                         \
  __GPURTC_DEVICE unsigned __builtin_amdgcn_grid_size_##axis() {            \
    return gridDim.axis * blockDim.axis;                                    \
  }
__GPURTC_AMDGCN_AXIS(x)
__GPURTC_AMDGCN_AXIS(y)
__GPURTC_AMDGCN_AXIS(z)

__GPURTC_DEVICE float __builtin_amdgcn_exp2f(float x) { return exp2f(x); }
__GPURTC_DEVICE float __builtin_amdgcn_logf(float x) { return log2f(x); }
// These two take turns, not radians.
__GPURTC_DEVICE float __builtin_amdgcn_sinf(float x) { return sinpif(2 * x); }
__GPURTC_DEVICE float __builtin_amdgcn_cosf(float x) { return cospif(2 * x); }
__GPURTC_DEVICE float __builtin_amdgcn_fmed3f(float a, float b, float c) {
  return isnan(a) || isnan(b) || isnan(c)
             ? fminf(fminf(a, b), c)
             : fmaxf(fminf(a, b), fminf(fmaxf(a, b), c));
}

#define __GPURTC_AMDGCN_MATH(T, f)                                    \
  __GPURTC_DEVICE T __builtin_amdgcn_rcp##f(T x) { return 1 / x; }    \
  __GPURTC_DEVICE T __builtin_amdgcn_rsq##f(T x) { return rsqrt(x); } \
  __GPURTC_DEVICE T __builtin_amdgcn_sqrt##f(T x) { return sqrt(x); } \
  __GPURTC_DEVICE T __builtin_amdgcn_ldexp##f(T x, int exponent) {    \
    return ldexp(x, exponent);                                        \
  }
__GPURTC_AMDGCN_MATH(float, f)
__GPURTC_AMDGCN_MATH(double, )

namespace __gpurtc {

typedef __fp16 half_pair __attribute__((ext_vector_type(2)));
typedef _Float16 float16_pair __attribute__((ext_vector_type(2)));
typedef float float_pair __attribute__((vector_size(8)));
typedef short short_pair __attribute__((ext_vector_type(2)));
typedef unsigned short ushort_pair __attribute__((ext_vector_type(2)));

// A field of a word, with its sign if the word has one.
template <class Word>
__GPURTC_DEVICE Word field(Word word, unsigned offset, unsigned width) {
  if (width == 0) return 0;
  return offset + width >= 32
             ? word >> offset
             : (Word)((unsigned)word << (32 - offset - width)) >> (32 - width);
}

template <unsigned bits, class A, class B, class Word>
__GPURTC_DEVICE Word packed_dot(A a, B b, Word addend, bool clamps) {
  long long sum = addend;
#pragma unroll
  for (unsigned offset = 0; offset < 32; offset += bits)
    sum += (long long)field(a, offset, bits) * field(b, offset, bits);
  const long long least = (Word)-1 < 0 ? -0x80000000ll : 0,
                  most = least + 0xffffffffll;
  return !clamps ? sum : sum < least ? least : sum > most ? most : sum;
}

template <unsigned bits, class A>
__GPURTC_DEVICE int mixed_dot(A a, bool b_is_signed, int b, int addend,
                              bool clamps) {
  return b_is_signed ? packed_dot<bits>(a, b, addend, clamps)
                     : packed_dot<bits>(a, (unsigned)b, addend, clamps);
}

// The index that to_fp8 takes for this architecture's "fp8" (0) or "bf8" (1).
__GPURTC_DEVICE int native_fp8(int kind) {
  return has_ocp_fp8() ? kind : kind + 2;
}

// These do not saturate. A pair takes the low or the high half of a word.
__GPURTC_DEVICE int with_fp8_pair(int word, bool is_high, float first,
                                  float second, int format) {
  const unsigned pair =
      to_fp8(first, false, format) | to_fp8(second, false, format) << 8;
  return is_high ? pair << 16 | (word & 0xffff) : (word & ~0xffff) | pair;
}

}  // namespace __gpurtc

#define __GPURTC_AMDGCN_INTEGERS(sign, Word, Pair)                           \
  __GPURTC_DEVICE unsigned __builtin_amdgcn_##sign##bfe(                     \
      unsigned word, unsigned offset, unsigned width) {                      \
    return __gpurtc::field((Word)word, offset % 32, width % 32);             \
  }                                                                          \
  __GPURTC_DEVICE Word __builtin_amdgcn_##sign##dot2(                        \
      Pair a, Pair b, Word addend, bool clamps) __GPURTC_IMMEDIATE(clamps) { \
    return __gpurtc::packed_dot<16>(__builtin_bit_cast(Word, a),             \
                                    __builtin_bit_cast(Word, b), addend,     \
                                    clamps);                                 \
  }                                                                          \
  __GPURTC_DEVICE Word __builtin_amdgcn_##sign##dot4(                        \
      Word a, Word b, Word addend, bool clamps) __GPURTC_IMMEDIATE(clamps) { \
    return __gpurtc::packed_dot<8>(a, b, addend, clamps);                    \
  }                                                                          \
  __GPURTC_DEVICE Word __builtin_amdgcn_##sign##dot8(                        \
      Word a, Word b, Word addend, bool clamps) __GPURTC_IMMEDIATE(clamps) { \
    return __gpurtc::packed_dot<4>(a, b, addend, clamps);                    \
  }
__GPURTC_AMDGCN_INTEGERS(s, int, __gpurtc::short_pair)
__GPURTC_AMDGCN_INTEGERS(u, unsigned, __gpurtc::ushort_pair)

#define __GPURTC_AMDGCN_MIXED_DOT(count)                                    \
  __GPURTC_DEVICE int __builtin_amdgcn_sudot##count(                        \
      bool a_is_signed, int a, bool b_is_signed, int b, int addend,         \
      bool clamps) __GPURTC_IMMEDIATE(a_is_signed)                          \
      __GPURTC_IMMEDIATE(b_is_signed) __GPURTC_IMMEDIATE(clamps) {          \
    using __gpurtc::mixed_dot;                                              \
    return a_is_signed                                                      \
               ? mixed_dot<32 / count>(a, b_is_signed, b, addend, clamps)   \
               : mixed_dot<32 / count>((unsigned)a, b_is_signed, b, addend, \
                                       clamps);                             \
  }
__GPURTC_AMDGCN_MIXED_DOT(4)
__GPURTC_AMDGCN_MIXED_DOT(8)

__GPURTC_DEVICE float __builtin_amdgcn_fdot2(__gpurtc::float16_pair a,
                                             __gpurtc::float16_pair b,
                                             float addend, bool clamps)
    __GPURTC_IMMEDIATE(clamps) {
  const float sum = (double)a.x * b.x + (double)a.y * b.y + addend;
  return clamps ? __saturatef(sum) : sum;
}
// Earlier compilers take __fp16. Being a template, it loses any tie.
template <class = void>
__GPURTC_DEVICE float __builtin_amdgcn_fdot2(__gpurtc::half_pair a,
                                             __gpurtc::half_pair b,
                                             float addend, bool clamps)
    __GPURTC_IMMEDIATE(clamps) {
  const float sum = __builtin_amdgcn_fdot2(
      (__gpurtc::float16_pair)a, (__gpurtc::float16_pair)b, addend, false);
  return clamps ? __saturatef(sum) : sum;
}
__GPURTC_DEVICE __gpurtc::half_pair __builtin_amdgcn_cvt_pkrtz(float low,
                                                               float high) {
  using namespace __gpurtc;
  return (half_pair)(ushort_pair){narrow<half_format>(low, round_rz),
                                  narrow<half_format>(high, round_rz)};
}

#define __GPURTC_AMDGCN_FP8(name, kind)                                     \
  __GPURTC_DEVICE int __builtin_amdgcn_cvt_pk_##name##_f32(                 \
      float first, float second, int old, bool is_high)                     \
      __GPURTC_IMMEDIATE(is_high) {                                         \
    return __gpurtc::with_fp8_pair(old, is_high, first, second,             \
                                   __gpurtc::native_fp8(kind));             \
  }                                                                         \
  __GPURTC_DEVICE float __builtin_amdgcn_cvt_f32_##name(int word, int byte) \
      __GPURTC_IMMEDIATE(byte) {                                            \
    return __gpurtc::from_fp8(word >> 8 * (byte & 3),                       \
                              __gpurtc::native_fp8(kind));                  \
  }                                                                         \
  __GPURTC_DEVICE __gpurtc::float_pair __builtin_amdgcn_cvt_pk_f32_##name(  \
      int word, bool is_high) __GPURTC_IMMEDIATE(is_high) {                 \
    const int pair = word >> 16 * is_high;                                  \
    return __gpurtc::float_pair{__builtin_amdgcn_cvt_f32_##name(pair, 0),   \
                                __builtin_amdgcn_cvt_f32_##name(pair, 1)};  \
  }
__GPURTC_AMDGCN_FP8(fp8, 0)
__GPURTC_AMDGCN_FP8(bf8, 1)

__GPURTC_DEVICE unsigned __builtin_amdgcn_alignbit(unsigned high, unsigned low,
                                                   unsigned bits) {
  return __funnelshift_r(low, high, bits);
}
__GPURTC_DEVICE unsigned __builtin_amdgcn_alignbyte(unsigned high, unsigned low,
                                                    unsigned bytes) {
  return __funnelshift_r(low, high, 8 * bytes);
}

// Selectors 0 to 7 pick a byte, 8 to 11 a sign, 12 zeros and the rest ones.
__GPURTC_DEVICE unsigned __builtin_amdgcn_perm(unsigned high, unsigned low,
                                               unsigned selectors) {
  const unsigned long long bytes = (unsigned long long)high << 32 | low;
  unsigned result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const unsigned selector = selectors >> shift & 0xff;
    const bool ones =
        selector < 12 ? bytes >> (16 * (selector & 3) + 15) & 1 : selector > 12;
    result |= (selector < 8 ? bytes >> 8 * selector & 0xff : ones * 0xffu)
              << shift;
  }
  return result;
}

#endif  // GPURTC_DEVICE_PRELUDE_AMDGCN_H_
