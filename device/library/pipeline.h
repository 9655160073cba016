// Asynchronous copies, which here finish at once, and barriers in memory:
// cuda_pipeline.h, cuda_awbarrier_primitives.h and their twins.
#ifndef GPURTC_DEVICE_LIBRARY_PIPELINE_H_
#define GPURTC_DEVICE_LIBRARY_PIPELINE_H_

#include "sized_integers.h"

// From the top: the parity of the phase, the arrivals that each phase expects
// (31 bits), and those that this one still lacks (32 bits).
typedef unsigned long long __mbarrier_t, __mbarrier_token_t;

namespace __gpurtc {

// Returns the state before the arrival.
__GPURTC_DEVICE __mbarrier_token_t arrive(__mbarrier_t* barrier, bool drops) {
  __mbarrier_t old = __atomic_load_n(barrier, __gpurtc::order_relaxed), next;
  do {
    next = old - 1 - ((__mbarrier_t)drops << 32);
    if ((unsigned)next == 0) next ^= 1ull << 63 | (next >> 32 & 0x7fffffff);
  } while (!__atomic_compare_exchange_n(barrier, &old, next, false,
                                        __gpurtc::order_acq_rel,
                                        __gpurtc::order_relaxed));
  return old;
}

}  // namespace __gpurtc

__GPURTC_DEVICE unsigned __mbarrier_maximum_count() { return (1 << 14) - 1; }
__GPURTC_DEVICE void __mbarrier_init(__mbarrier_t* barrier, unsigned count) {
  *barrier = count * 0x100000001ull;
}
__GPURTC_DEVICE void __mbarrier_inval(__mbarrier_t*) {}

__GPURTC_DEVICE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) {
  return __gpurtc::arrive(barrier, false);
}
__GPURTC_DEVICE __mbarrier_token_t
__mbarrier_arrive_and_drop(__mbarrier_t* barrier) {
  return __gpurtc::arrive(barrier, true);
}
__GPURTC_DEVICE unsigned __mbarrier_token_pending_count(
    __mbarrier_token_t token) {
  return token;
}

__GPURTC_DEVICE bool __mbarrier_test_wait_parity(__mbarrier_t* barrier,
                                                 bool parity) {
  const bool has_ended =
      __atomic_load_n(barrier, __gpurtc::order_acquire) >> 63 != parity;
  __gpurtc::note_passed(has_ended * (size_t)barrier);
  return has_ended;
}
__GPURTC_DEVICE bool __mbarrier_test_wait(__mbarrier_t* barrier,
                                          __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, token >> 63);
}
__GPURTC_DEVICE bool __mbarrier_try_wait_parity(__mbarrier_t* barrier,
                                                bool parity,
                                                unsigned nanoseconds) {
  if (!__mbarrier_test_wait_parity(barrier, parity)) __nanosleep(nanoseconds);
  return __mbarrier_test_wait_parity(barrier, parity);
}
__GPURTC_DEVICE bool __mbarrier_try_wait(__mbarrier_t* barrier,
                                         __mbarrier_token_t token,
                                         unsigned nanoseconds) {
  return __mbarrier_try_wait_parity(barrier, token >> 63, nanoseconds);
}

__GPURTC_DEVICE void __pipeline_memcpy_async(void* to, const void* from,
                                             size_t size, size_t zeros = 0) {
  const __gpurtc::in_region copy(__gpurtc::copy_region);
  memcpy(to, from, size - zeros);
  memset((char*)to + size - zeros, 0, zeros);
}
__GPURTC_DEVICE void __pipeline_commit() {
  __gpurtc::note_commit(__gpurtc::copy_region);
}
__GPURTC_DEVICE void __pipeline_wait_prior(size_t left) {
  __gpurtc::note_wait(__gpurtc::copy_region, left);
}
__GPURTC_DEVICE void __pipeline_arrive_on(__mbarrier_t* barrier) {
  __gpurtc::note_tie(__gpurtc::copy_region, (size_t)barrier);
}

#endif  // GPURTC_DEVICE_LIBRARY_PIPELINE_H_
