// The AMD builtins that portable-looking HIP code most often uses.
#ifndef GPURTC_DEVICE_PRELUDE_AMDGCN_H_
#define GPURTC_DEVICE_PRELUDE_AMDGCN_H_

#include "common_math.h"
#include "conversions.h"
#include "integer.h"
// The formats need the arithmetic.
#include "../library/narrow_float.h"
#include "amdgcn_lanes.h"
#include "coordinates.h"

// Hints to the scheduler, and waits for memory that is always ready here.
__GPURTC_DEVICE void __builtin_amdgcn_sched_barrier(int) {}
__GPURTC_DEVICE void __builtin_amdgcn_sched_group_barrier(int, int, int) {}
__GPURTC_DEVICE void __builtin_amdgcn_iglp_opt(int) {}
__GPURTC_DEVICE void __builtin_amdgcn_s_setprio(short) {}
__GPURTC_DEVICE void __builtin_amdgcn_s_waitcnt(int) {}

__GPURTC_DEVICE void __builtin_amdgcn_s_barrier() { __gpurtc::barrier(); }
__GPURTC_DEVICE void __builtin_amdgcn_wave_barrier() {
  __gpurtc::warp_sync(__gpurtc::active_mask());
}
__GPURTC_DEVICE void __builtin_amdgcn_s_sleep(int ticks) {
  __gpurtc::sleep(64 * ticks);
}
__GPURTC_DEVICE unsigned __builtin_amdgcn_wavefrontsize() {
  return __gpurtc::warp_size();
}

__GPURTC_DEVICE void __builtin_amdgcn_fence(int order, const char* scope) {
  // "workgroup" or "wavefront".
  const __gpurtc::in_scope narrowed(scope[0] == 'w');
  __atomic_thread_fence(order);
}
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

template <unsigned bits, class Word>
__GPURTC_DEVICE Word packed_dot(Word a, Word b, Word addend, bool clamps) {
  long long sum = addend;
#pragma unroll
  for (unsigned offset = 0; offset < 32; offset += bits)
    sum += (long long)field(a, offset, bits) * field(b, offset, bits);
  const long long least = (Word)-1 < 0 ? -0x80000000ll : 0,
                  most = least + 0xffffffffll;
  return !clamps ? sum : sum < least ? least : sum > most ? most : sum;
}

}  // namespace __gpurtc

#define __GPURTC_AMDGCN_INTEGERS(sign, Word, Pair)                       \
  __GPURTC_DEVICE unsigned __builtin_amdgcn_##sign##bfe(                 \
      unsigned word, unsigned offset, unsigned width) {                  \
    return __gpurtc::field((Word)word, offset % 32, width % 32);         \
  }                                                                      \
  __GPURTC_DEVICE Word __builtin_amdgcn_##sign##dot2(                    \
      Pair a, Pair b, Word addend, bool clamps) {                        \
    return __gpurtc::packed_dot<16>(__builtin_bit_cast(Word, a),         \
                                    __builtin_bit_cast(Word, b), addend, \
                                    clamps);                             \
  }                                                                      \
  __GPURTC_DEVICE Word __builtin_amdgcn_##sign##dot4(                    \
      Word a, Word b, Word addend, bool clamps) {                        \
    return __gpurtc::packed_dot<8>(a, b, addend, clamps);                \
  }                                                                      \
  __GPURTC_DEVICE Word __builtin_amdgcn_##sign##dot8(                    \
      Word a, Word b, Word addend, bool clamps) {                        \
    return __gpurtc::packed_dot<4>(a, b, addend, clamps);                \
  }
__GPURTC_AMDGCN_INTEGERS(s, int, __gpurtc::short_pair)
__GPURTC_AMDGCN_INTEGERS(u, unsigned, __gpurtc::ushort_pair)

__GPURTC_DEVICE float __builtin_amdgcn_fdot2(__gpurtc::float16_pair a,
                                             __gpurtc::float16_pair b,
                                             float addend, bool clamps) {
  const float sum = (double)a.x * b.x + (double)a.y * b.y + addend;
  return clamps ? __saturatef(sum) : sum;
}
__GPURTC_DEVICE __gpurtc::half_pair __builtin_amdgcn_cvt_pkrtz(float low,
                                                               float high) {
  using namespace __gpurtc;
  return (half_pair)(ushort_pair){narrow<half_format>(low, round_rz),
                                  narrow<half_format>(high, round_rz)};
}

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
