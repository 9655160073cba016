// The functions that only PPU's dialect has.
#ifndef GPURTC_DEVICE_PRELUDE_PPU_BUILTINS_H_
#define GPURTC_DEVICE_PRELUDE_PPU_BUILTINS_H_

#include "cuda_atomics.h"
#include "cuda_warp.h"
#include "runtime.h"

namespace __gpurtc_ppu {

#define __ATOMIC(name) __hg_atomic_##name
#define __BLOCK_SCOPE 2
#include "coordinates.h"
#include "ordered_atomics.h"

__GPURTC_DEVICE void* __hg_aligned_device_malloc(size_t size,
                                                 size_t alignment) {
  return __gpurtc::allocate_aligned(size, alignment);
}

__GPURTC_DEVICE unsigned __ppu_read_laneid() { return __gpurtc::lane_id(); }
__GPURTC_DEVICE unsigned __ppu_read_warpid() {
  return __gpurtc::thread_rank() / __gpurtc::warp_size();
}
__GPURTC_DEVICE unsigned __ppu_read_lanemask_lt() {
  return (1u << __gpurtc::lane_id()) - 1;
}
template <class T>
__GPURTC_DEVICE T __ppu_read_firstlane(T value) {
  return __gpurtc::first_active(value);
}

// Programs pass a third argument, whose meaning is not documented.
__GPURTC_DEVICE void __ppu_barrier_sync(unsigned id, unsigned threads,
                                        unsigned = 0) {
  __gpurtc::named_barrier(id, threads, 0);
}
__GPURTC_DEVICE void __ppu_barrier_arrive(unsigned id, unsigned threads,
                                          unsigned = 0) {
  __gpurtc::barrier_arrive(id, threads);
}

// The value goes to a register that the warp shares, so lanes that break their
// promise of agreeing lose theirs.
template <class T>
__GPURTC_DEVICE int __builtin_ppu_to_uniform_b32(T value) {
  return __gpurtc::first_active((int)value);
}
template <class T>
__GPURTC_DEVICE long __builtin_ppu_to_uniform_b64(T value) {
  return __gpurtc::first_active((long)value);
}

// Hints to the compiler and the caches.
template <class T>
__GPURTC_DEVICE void __builtin_ppu_assume_uniform(T) {}
__GPURTC_DEVICE void __ppu_sched_bound() {}
__GPURTC_DEVICE void __ppu_prefetch_KSD(const void*) {}

}  // namespace __gpurtc_ppu

#endif  // GPURTC_DEVICE_PRELUDE_PPU_BUILTINS_H_
