KERNEL(barrier_in_each_branch, 1, 64) {
  if (!BUG || T < 32) {
    __syncthreads();  // finds barrier-divergence
  } else {
    __syncthreads();
  }
}

KERNEL(barrier_in_an_uneven_loop, 1, 64) {
  for (int i = BUG ? T : 0; i < 100; i += 64)
    __syncthreads();  // finds barrier-divergence
  __syncthreads();
}

__device__ void wait_for_block() {
  __syncthreads();  // finds barrier-divergence
}
KERNEL(one_barrier_from_two_calls, 1, 64) {
  if (!BUG || T % 2 == 0) {
    wait_for_block();
  } else {
    wait_for_block();
  }
}

KERNEL(mask_without_the_caller, 1, 32) {
  if (T < 16 + BUG)
    out[T] = __any_sync(MASK(0xffffu), in[T]);  // finds warp-mask
}

KERNEL(lanes_skip_a_full_mask, 1, 32) {
  int value = in[T];
  if (T < 16)
    value =
        __shfl_sync(BUG ? FULL : MASK(0xffffu), value, 0);  // finds warp-mask
  out[T] = value;
}

KERNEL(sum_from_returned_lanes, 1, 32) {
  if (BUG && T >= 20) return;
  int sum = T < 20 ? in[T] : 0;
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_down_sync(FULL, sum, step, 32);  // finds warp-mask
  if (T == 0) out[0] = sum;
}

KERNEL(pair_from_a_returned_lane, 1, 32) {
  if (T >= 20) return;
  float2 pair = make_float2(T, 1);
  pair.x += __shfl_down_sync(FULL, pair.x, 4, 32);  // finds warp-mask
  if (BUG || T < 16) ((float2*)out)[T] = pair;
}

KERNEL(ballot_in_32_bits, 1, 64) {
  if (!BUG) return (void)(out[T] = __any_sync(FULL, in[T] % 2));
  const unsigned odd = __ballot_sync(FULL, in[T] % 2);  // finds64 warp-mask
  out[T] = __popc(odd);
}

// The rest look suspicious, and are right.

KERNEL(returned_threads_are_excused, 1, 128) {
  if (T >= 77) return (void)(out[T] = 0);
  __syncthreads();
  out[T] = __any_sync(FULL, T == 3);
}

KERNEL(values_from_returned_lanes_go_unused, 1, 32) {
  if (T >= 16) return;
  int sum = in[T], best = in[T], where = T;
  for (int step = 8; step > 0; step /= 2) {
    sum += __shfl_down_sync(FULL, sum, step);
    const int other = __shfl_down_sync(FULL, best, step);
    const int its_place = __shfl_down_sync(FULL, where, step);
    if (other > best) best = other, where = its_place;
  }
  const int next = __shfl_down_sync(FULL, in[T], 1);
  out[T] = T == 0 ? sum + where : T < 15 ? next : 0;
}

KERNEL(bounded_wait_gives_up, 1, 2) {
  for (int tries = 0; tries < 5000 && atomicAdd(zeros, 0) == 0; ++tries)
    continue;
}
