// The operations of ir/operations.h, over which all else is defined.
#ifndef GPURTC_DEVICE_PRELUDE_OPERATIONS_H_
#define GPURTC_DEVICE_PRELUDE_OPERATIONS_H_

#include "qualifiers.h"

namespace __gpurtc {

typedef unsigned long long lane_mask;

// For the built-in headers, since NVRTC's programs do not see Clang's macros.
enum {
  order_relaxed = __ATOMIC_RELAXED,
  order_acquire = __ATOMIC_ACQUIRE,
  order_release = __ATOMIC_RELEASE,
  order_acq_rel = __ATOMIC_ACQ_REL
};

__device__ int warp_size() __asm__("gpurtc.warp_size") __attribute__((const));
__device__ unsigned lane_id() __asm__("gpurtc.lane_id") __attribute__((const));

__device__ unsigned dynamic_shared_size() __asm__("gpurtc.dynamic_shared_size")
    __attribute__((const));

__device__ void barrier() __asm__("gpurtc.barrier");
__device__ int barrier_count(int predicate) __asm__("gpurtc.barrier.count");

// One of 16 barriers, for `threads` threads or, with 0, the whole block.
__device__ int named_barrier(unsigned id, unsigned threads,
                             int predicate) __asm__("gpurtc.barrier.named");
__device__ void barrier_arrive(unsigned id, unsigned threads) __asm__(
    "gpurtc.barrier.arrive");

__device__ int is_cooperative() __asm__("gpurtc.grid.is_cooperative")
    __attribute__((const));
__device__ void grid_sync() __asm__("gpurtc.grid.sync");

enum { global_space = 1, shared_space = 3, constant_space, local_space };
__device__ int address_space(const void*) __asm__("gpurtc.address_space")
    __attribute__((const));

__device__ lane_mask active_mask() __asm__("gpurtc.warp.active_mask");
__device__ void warp_sync(lane_mask) __asm__("gpurtc.warp.sync");
__device__ lane_mask ballot(lane_mask, int) __asm__("gpurtc.warp.ballot");
__device__ lane_mask
match_any(lane_mask, unsigned long long) __asm__("gpurtc.warp.match_any");

#define __GPURTC_SHUFFLE_OPERATION(kind) \
  __device__ int shuffle_##kind(         \
      lane_mask, int value, int operand, \
      int width) __asm__("gpurtc.warp.shuffle." #kind);
__GPURTC_SHUFFLE_OPERATION(index)
__GPURTC_SHUFFLE_OPERATION(up)
__GPURTC_SHUFFLE_OPERATION(down)
__GPURTC_SHUFFLE_OPERATION(xor)

#define __GPURTC_REDUCE_OPERATION(kind)   \
  __device__ int reduce_##kind(lane_mask, \
                               int) __asm__("gpurtc.warp.reduce." #kind);
__GPURTC_REDUCE_OPERATION(add)
__GPURTC_REDUCE_OPERATION(smin)
__GPURTC_REDUCE_OPERATION(smax)
__GPURTC_REDUCE_OPERATION(umin)
__GPURTC_REDUCE_OPERATION(umax)
__GPURTC_REDUCE_OPERATION(and)
__GPURTC_REDUCE_OPERATION(or)
__GPURTC_REDUCE_OPERATION(xor)

__device__ void assert_fail(const char* expression, const char* file,
                            unsigned line,
                            const char* function) __asm__("gpurtc.assert_fail");
__device__ void trap() __asm__("gpurtc.trap");
__device__ long long clock() __asm__("gpurtc.clock");
__device__ void sleep(unsigned nanoseconds) __asm__("gpurtc.sleep");
__device__ void* allocate(size_t size) __asm__("gpurtc.malloc");
__device__ void release(void* address) __asm__("gpurtc.free");

// Notes for the checker.
enum {
  no_region,
  block_scope_region,
  matrix_access_region,
  copy_region,
  bulk_copy_region,
  barrier_copy_region
};
__device__ void note_region(int region) __asm__("gpurtc.note.region");
__device__ void note_commit(int region) __asm__("gpurtc.note.commit");
__device__ void note_wait(int region, unsigned left,
                          int only_reads = 0) __asm__("gpurtc.note.wait");
__device__ void note_tie(int region, size_t barrier) __asm__("gpurtc.note.tie");
__device__ void note_passed(size_t barrier) __asm__("gpurtc.note.passed");

// The region lasts as long as the object.
struct in_region {
  explicit __GPURTC_DEVICE in_region(int region) { note_region(region); }
  __GPURTC_DEVICE ~in_region() { note_region(no_region); }
};

// Clang keeps no scope of an atomic or fence for this target.
struct in_scope : in_region {
  explicit __GPURTC_DEVICE in_scope(bool is_block)
      : in_region(is_block * block_scope_region) {}
};

// A warp's lanes move a matrix together, while the object lasts.
struct in_matrix_access : in_region {
  explicit __GPURTC_DEVICE in_matrix_access(lane_mask lanes)
      : in_region(matrix_access_region), lanes(lanes) {
    warp_sync(lanes);
  }
  __GPURTC_DEVICE ~in_matrix_access() { warp_sync(lanes); }

  lane_mask lanes;
};

// A simulated heap aligns a block to the largest power of two in its size.
__GPURTC_DEVICE void* allocate_aligned(size_t size, size_t alignment) {
  void* block = allocate((size + alignment - 1) & -alignment);
  if ((size_t)block % alignment == 0) return block;
  release(block);
  return 0;
}

// Not an operation: rtc/lowering.cc makes it a return from the kernel.
__device__ void exit_thread() __asm__("gpurtc.exit_thread");

}  // namespace __gpurtc

#endif  // GPURTC_DEVICE_PRELUDE_OPERATIONS_H_
