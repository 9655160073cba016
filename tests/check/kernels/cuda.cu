// What only the CUDA dialect has, on 32 lanes.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

KERNEL(grid_sync_forgotten, 4, 64, cooperative = 1) {
  for (int round = 0; round < 3; ++round) {
    fresh[G] = round + G;  // finds global-race
    cg::this_grid().sync();
    out[G] += fresh[255 - G];  // finds global-race
    if (!BUG) cg::this_grid().sync();
  }
}

KERNEL(tile_too_small, 1, 64) {
  __shared__ int row[64];
  row[T] = T;  // finds shared-race
  cg::tiled_partition<BUG ? 8 : 16>(cg::this_thread_block()).sync();
  out[T] = row[T ^ 8];  // finds shared-race
}

KERNEL(producer_arrives_early, 1, 96) {
  __shared__ int row[32];
  if (T < 32) {
    if (BUG) asm volatile("bar.arrive 1, 64;");
    row[T] = T;  // finds shared-race
    if (!BUG) asm volatile("bar.arrive 1, 64;");
  } else if (T < 64) {
    asm volatile("bar.sync 1, 64;");
    out[T] = row[63 - T];  // finds shared-race
  }
}

KERNEL(relaxed_is_no_release, 2, 1) {
  int flag = 0;
  if (G == 0) {
    fresh[0] = 1;  // finds global-race
    if (BUG) asm volatile("st.relaxed.gpu.u32 [%0], 1;" ::"l"(zeros));
    if (!BUG) asm volatile("st.release.gpu.u32 [%0], 1;" ::"l"(zeros));
  } else {
    while (!flag)
      asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(flag) : "l"(zeros));
    out[0] = fresh[0];  // finds global-race
  }
}

KERNEL(block_fence_beside_assembly, 2, 1) {
  if (G == 0) {
    fresh[0] = 1;  // finds global-race
    if (BUG) __threadfence_block();
    if (!BUG) __threadfence();
    atomicExch(zeros, 1);
  } else {
    while (atomicAdd(zeros, 0) == 0) continue;
    out[0] = fresh[0];  // finds global-race
  }
}

KERNEL(block_atomic_across_blocks, 4, 32) {
  BUG ? atomicAdd_block(out, 1) : atomicAdd(out, 1);  // finds global-race
}

#define RED(scope) asm volatile("red." scope ".add.u32 [%0], 1;" ::"l"(out))
KERNEL(block_atomic_in_assembly, 4, 32) {
  if (BUG) RED("cta");  // finds global-race
  if (!BUG) RED("gpu");
}

#define STORE(scope) asm("st.relaxed." scope ".u32 [%0], 1;" ::"l"(out))
KERNEL(block_store_in_assembly, 4, 32) {
  if (BUG) STORE("cta");  // finds global-race
  if (!BUG) STORE("gpu");
}

KERNEL(named_barriers_crossed, 1, 64) {
  if (!BUG || T < 32) {
    asm volatile("bar.sync 1, 64;");  // finds deadlock
  } else {
    asm volatile("bar.sync 2, 64;");
  }
}

KERNEL(named_barrier_for_too_many, 1, 64) {
  asm volatile("bar.sync 1, %0;" ::"n"(BUG ? 96 : 64));  // finds deadlock
}

KERNEL(lanes_wait_at_a_barrier, 1, 32) {
  if (T < 16) __syncwarp(BUG ? FULL : 0xffff);  // finds warp-mask deadlock
  __syncthreads();
}

KERNEL(block_skips_the_grid, 2, 32, cooperative = 1) {
  if (!BUG || blockIdx.x == 0) cg::this_grid().sync();  // finds deadlock
}

KERNEL(lock_never_released, 3, 64) {
  if (T % 32 == 0) {
    while (atomicCAS(zeros, 0, 1) != 0) continue;  // finds deadlock
    if (!BUG || G != 0) atomicExch(zeros, 0);
  }
  if (!BUG || blockIdx.x > 0) __syncthreads();
}

KERNEL(wild_store_in_a_wait_loop, 1, 1) {
  int* const to = BUG ? (int*)(size_t)in[16] : out;
  while (atomicAdd(zeros, 1) < 5)
    asm("st.relaxed.gpu.u32 [%0], 1;" ::"l"(to));  // finds out-of-bounds
}
