// Bugs that hide in what vector code checks and records a warp at a time.

KERNEL(runs_of_two_blocks_overlap, 2, 64) {
  out[blockIdx.x * (BUG ? 63 : 64) + T] = G;  // finds global-race
}

KERNEL(run_is_written_after_others_read_it, 4, 64) {
  int sum = 0;
  for (int row = 0; row < 4; ++row)
    sum += zeros[row * 64 + T];  // finds global-race
  if (blockIdx.x == 3)
    zeros[(BUG ? 0 : 256) + T] = sum + 1;  // finds global-race
}

KERNEL(more_runs_than_a_log_holds, 2, 32) {
  int sum = zeros[(BUG ? 0 : 500) + T];  // finds global-race
  for (int i = 0; i < 3000; ++i) sum += zeros[100 + i % 7 + T];
  if (blockIdx.x == 1) zeros[T] = sum + 1;  // finds global-race
}

KERNEL(own_element_is_updated, 2, 64) {
  const int i = BUG ? T : G;
  zeros[i] += 1;  // finds global-race
  zeros[i] *= 2;  // finds global-race
}

KERNEL(lanes_share_words, 2, 64) {
  ((short*)out)[blockIdx.x * (BUG ? 63 : 64) + T] = G;  // finds global-race
  ((char*)zeros)[G] = T;
}

KERNEL(warps_in_reverse, 1, 128) {
  out[127 - T] = T;  // finds global-race
  if (!BUG) __syncthreads();
  zeros[T] = out[T];  // finds global-race
}

KERNEL(next_tile_overwrites_this_one, 1, 128) {
  __shared__ int tile[128];
  int sum = 0;
  for (int round = 0; round < in[3]; ++round) {
    tile[T] = in[T + round];  // finds shared-race
    __syncthreads();
    sum += tile[127 - T];  // finds shared-race
    if (!BUG) __syncthreads();
  }
  out[T] = sum;
}

KERNEL(all_read_what_one_writes, 1, 128) {
  __shared__ int value;
  if (T == 0) value = 1;
  __syncthreads();
  out[T] = value;  // finds shared-race
  if (!BUG) __syncthreads();
  if (T == 127) value = 2;  // finds shared-race
}

KERNEL(shared_atomics_beside_a_read, 1, 128) {
  __shared__ int bins[4];
  if (T < 4) bins[T] = 0;
  __syncthreads();
  atomicAdd(&bins[T % 4], 1);  // finds shared-race
  if (!BUG) __syncthreads();
  if (T == 127) out[0] = bins[0];  // finds shared-race
}

KERNEL(global_atomics_beside_a_read, 2, 64) {
  atomicAdd(&zeros[T], 1);     // finds global-race
  if (BUG) out[G] = zeros[T];  // finds global-race
}

KERNEL(atomics_past_the_end, 1, 64) {
  atomicAdd(&zeros[N - 64 + BUG + T], 1);  // finds out-of-bounds
}

KERNEL(gap_in_a_shared_array, 2, 64) {
  __shared__ int tile[64];
  if (!BUG || blockIdx.x == 0 || T != 40) tile[T] = T;
  __syncthreads();
  out[G] = tile[63 - T] + 1;  // finds uninitialized
}

KERNEL(one_gathered_index_strays, 1, 64) {
  const int index = in[T] * 7 % 64;
  out[T] = in[index + (BUG && T == 17 ? -1000 : 0)];   // finds out-of-bounds
  zeros[T] = in[(unsigned)index * (BUG ? 16u : 15u)];  // finds out-of-bounds
}

KERNEL(lanes_pick_their_own_array, 1, 64) {
  const int* const array = in[T] % 2 != 0 ? zeros : BUG ? fresh : in;
  out[T] = array[T] + 1;  // finds uninitialized
}

// The other lanes get their values, and the last gets zeros.
KERNEL(last_lane_is_refused, 1, 32) {
  const int index = N / 4 - 32 + BUG + T;
  const int4 quad = ((const int4*)in)[index];  // finds out-of-bounds
  const int expected = index < N / 4 ? 8 * index + 3 : 0;
  if (quad.x + quad.w != expected) out[N] = 1;
}

KERNEL(log_holds_two_blocks_reads, 2, 64) {
  const int value = zeros[T];  // finds global-race
  if (blockIdx.x == 0) {
    while (atomicAdd(&out[0], 0) == 0) {
    }
    __syncthreads();
    if (T == 0) atomicAdd(&zeros[100], value + 1);
    if (T == 0) atomicExch(&out[1], 1);
    return;
  }
  if (T == 0) atomicExch(&out[0], 1);
  while (atomicAdd(&out[1], 0) == 0) {
  }
  if (BUG) zeros[T] = value + 1;  // finds global-race
}

KERNEL(only_the_end_lanes_meet, 1, 32) {
  __shared__ int value;
  if (T == 0) value = 1;
  __syncthreads();
  out[T] = value;  // finds32 shared-race
  if (!BUG) SYNCWARP();
#ifndef HIP_ENABLE_WARP_SYNC_BUILTINS
  if (T == 0 || T == 31) __syncwarp(0x80000001);
#endif
  if (T == 0) value = 2;  // finds32 shared-race
  __syncthreads();
}
