// The AMD builtins that portable-looking HIP code most often uses.
#ifndef GPURTC_RTC_HEADERS_PRELUDE_AMDGCN_H_
#define GPURTC_RTC_HEADERS_PRELUDE_AMDGCN_H_

#include "hip_warp.h"
#include "math_library.h"

// Hints to the scheduler, and waits for memory that is always ready here.
__GPURTC_DEVICE void __builtin_amdgcn_sched_barrier(int) {}
__GPURTC_DEVICE void __builtin_amdgcn_sched_group_barrier(int, int, int) {}
__GPURTC_DEVICE void __builtin_amdgcn_s_setprio(short) {}
__GPURTC_DEVICE void __builtin_amdgcn_s_waitcnt(int) {}

__GPURTC_DEVICE void __builtin_amdgcn_s_barrier() { __gpurtc::barrier(); }
__GPURTC_DEVICE void __builtin_amdgcn_wave_barrier() {
  __gpurtc::warp_sync(__activemask());
}
__GPURTC_DEVICE void __builtin_amdgcn_s_sleep(int ticks) {
  __gpurtc::sleep(64 * ticks);
}
__GPURTC_DEVICE unsigned __builtin_amdgcn_wavefrontsize() {
  return __gpurtc::warp_size();
}

__GPURTC_DEVICE int __builtin_amdgcn_readlane(int value, int lane) {
  return __shfl(value, lane);
}
__GPURTC_DEVICE int __builtin_amdgcn_readfirstlane(int value) {
  return __shfl(value, __builtin_ctzll(__activemask()));
}
__GPURTC_DEVICE int __builtin_amdgcn_ds_bpermute(int byte_address, int value) {
  return __shfl(value, byte_address >> 2);
}
__GPURTC_DEVICE unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask,
                                                   unsigned sum) {
  return sum + __builtin_popcountll(mask & __lanemask_lt());
}
__GPURTC_DEVICE unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask,
                                                   unsigned sum) {
  return sum + __builtin_popcountll(mask & __lanemask_lt() >> 32);
}

__GPURTC_DEVICE float __builtin_amdgcn_exp2f(float x) { return exp2f(x); }
__GPURTC_DEVICE float __builtin_amdgcn_logf(float x) { return log2f(x); }
__GPURTC_DEVICE float __builtin_amdgcn_rcpf(float x) { return 1 / x; }
__GPURTC_DEVICE float __builtin_amdgcn_rsqf(float x) { return rsqrtf(x); }
__GPURTC_DEVICE float __builtin_amdgcn_sqrtf(float x) { return sqrtf(x); }

__GPURTC_DEVICE int __builtin_amdgcn_sdot4(int a, int b, int addend,
                                           bool clamps) {
  long long sum = addend;
  for (int shift = 0; shift < 32; shift += 8)
    sum += (signed char)(a >> shift) * (signed char)(b >> shift);
  return clamps ? min(max(sum, -0x80000000ll), 0x7fffffffll) : sum;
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

#endif  // GPURTC_RTC_HEADERS_PRELUDE_AMDGCN_H_
