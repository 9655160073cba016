// The precompiled prelude of CUDA and the dialects that mirror it. What only
// some vendors or architectures have is in namespaces, which the tails open.
#ifndef GPURTC_DEVICE_PRELUDE_CUDA_H_
#define GPURTC_DEVICE_PRELUDE_CUDA_H_

// Every function exists on both sides, so annotations merge across
// redeclarations and never overload. The compiler refuses host code itself.
#ifndef __GPURTC_SINGLE_SOURCE
#pragma clang force_cuda_host_device begin
#endif

#define __GPURTC_COUNT_TYPE int

#include "plain_vectors.h"
// The rest needs the vector types.
#include "coordinates.h"
#include "cuda_atomics.h"
#include "cuda_memory.h"
#include "cuda_warp.h"
#include "math_overloads.h"
#include "musa_builtins.h"
#include "musa_matrices.h"
#include "nvidia_builtins.h"
#include "nvrtc_macros.h"
#include "placement_new.h"
#include "ppu_builtins.h"
#include "simd.h"
#include "textures.h"

#ifndef __GPURTC_SINGLE_SOURCE
// Clang defines this for the architecture that the prelude is built with.
#undef __CUDA_ARCH__

#define NULL 0

typedef __builtin_va_list va_list;
#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define va_end(list) __builtin_va_end(list)
#endif

#define __grid_constant__ __attribute__((grid_constant))
#define __inline_hint__
#define __maxnreg__(...) \
  __attribute__((annotate("gpurtc.maxnreg", __VA_ARGS__)))
#define __builtin_align__(bytes) __align__(bytes)

extern const __device__ int warpSize __asm__("gpurtc.warp_size.variable");

__GPURTC_DEVICE void __trap() { __gpurtc::trap(); }
__GPURTC_DEVICE void __brkpt() { __gpurtc::trap(); }
__GPURTC_DEVICE void __nanosleep(unsigned nanoseconds) {
  __gpurtc::sleep(nanoseconds);
}
// Profiler counters are not simulated.
__GPURTC_DEVICE void __prof_trigger(int) {}

__GPURTC_DEVICE void __barrier_sync(unsigned id) {
  __gpurtc::named_barrier(id, 0, 0);
}
__GPURTC_DEVICE void __barrier_sync_count(unsigned id, unsigned threads) {
  __gpurtc::named_barrier(id, threads, 0);
}

namespace __gpurtc {

template <class T>
struct unreferenced {
  typedef __remove_reference_t(T) __type;
};

}  // namespace __gpurtc

#endif  // GPURTC_DEVICE_PRELUDE_CUDA_H_
