// Races that are harmless on a GPU, which only strict mode reports.

KERNEL(all_raise_one_flag, 4, 64) {
  if (BUG) out[0] = 1;  // finds global-race
  if (!BUG) atomicExch(out, 1);
}

KERNEL(read_spares_an_atomic, 4, 64) {
  if (!BUG || in[G] > zeros[0])   // finds global-race
    atomicMax(&zeros[0], in[G]);  // finds global-race
}

KERNEL(flag_read_without_a_fence, 2, 1) {
  if (G == 0) {
    fresh[0] = 42;  // finds global-race
    __threadfence();
    atomicExch(zeros, 1);
  } else {
    while (atomicAdd(zeros, 0) == 0) continue;
    BUG ? __threadfence_block() : __threadfence();
    out[0] = fresh[0];  // finds global-race
  }
}

KERNEL(flag_within_a_block, 1, 128) {
  __shared__ int flag, data;
  if (T == 0) flag = 0;
  __syncthreads();
  if (T == 127) {
    data = 42;     // finds shared-race
    fresh[0] = 1;  // finds global-race
    __threadfence_block();
    atomicExch(&flag, 1);
    atomicExch(zeros, 1);
  } else if (T == 0) {
    while (atomicAdd(&flag, 0) == 0) continue;
    if (!BUG) __threadfence_block();
    out[0] = data;  // finds shared-race
  } else if (T == 64) {
    while (atomicAdd(zeros, 0) == 0) continue;
    if (!BUG) __threadfence_block();
    out[1] = fresh[0];  // finds global-race
  }
}

KERNEL(volatile_data_under_a_lock, 4, 1) {
  while (atomicCAS(zeros, 0, 1) != 0) continue;
  if (!BUG) __threadfence();
  *(volatile int*)out = G + 1;  // finds global-race
  __threadfence();
  atomicExch(zeros, 0);
}

// The rest are right, even so.

KERNEL(last_block_reads_volatile_sums, 8, 32) {
  __shared__ bool is_last;
  volatile int* const sums = fresh;
  if (T == 0) {
    sums[blockIdx.x] = G;
    __threadfence();
    is_last = atomicInc((unsigned*)zeros, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last && T < gridDim.x) out[T] = sums[T];
  if (is_last && T == 0) zeros[0] = 0;
}

KERNEL(one_thread_acquires_for_its_block, 8, 32) {
  out[G] = G;
  __syncthreads();
  if (T == 0) {
    __threadfence();
    atomicAdd(zeros, 1);
    while (atomicAdd(zeros, 0) < 8) continue;
    __threadfence();
  }
  __syncthreads();
  fresh[G] = out[255 - G];
}

KERNEL(barrier_that_counts, 1, 64) { out[T] = __syncthreads_count(T % 2); }

#include <cuda_fp16.h>
KERNEL(atomics_that_are_loops_inside, 2, 32) {
  atomicAdd((__half*)out, __float2half(1));
}
