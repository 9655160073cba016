// The scopes of atomics and fences, and the fence after taking a lock.

__device__ void lock(int* word) {
  while (atomicCAS(word, 0, 1) != 0) continue;
}

KERNEL(lock_taken_without_a_fence, 4, 1) {
  lock(zeros);
  if (!BUG) __threadfence();
  out[0] += 1;  // finds global-race
  __threadfence();
  atomicExch(zeros, 0);
}

KERNEL(first_holder_fences_too_narrowly, 2, 1) {
  // This orders nothing, but lets the careless block go first.
  while (G == 1 && atomicAdd(&zeros[1], 0) == 0) continue;
  lock(zeros);
  if (BUG && G == 0) __threadfence_block();
  if (!BUG || G == 1) __threadfence();
  if (G == 0) atomicExch(&zeros[1], 1);
  out[0] += 1;  // finds global-race
  __threadfence();
  atomicExch(zeros, 0);
}

KERNEL(shared_lock_taken_by_exchange, 1, 256) {
  __shared__ int busy, sum;
  if (T == 0) busy = sum = 0;
  __syncthreads();
  if (T % 64 != 0) return;
  while (atomicExch(&busy, 1) != 0) continue;
  if (!BUG) __threadfence_block();
  sum += T;  // finds shared-race
  __threadfence_block();
  atomicExch(&busy, 0);
}

#ifdef HIP_ENABLE_WARP_SYNC_BUILTINS
#define ADD(p, is_narrow)     \
  __hip_atomic_fetch_add(     \
      p, 1, __ATOMIC_RELAXED, \
      is_narrow ? __HIP_MEMORY_SCOPE_WORKGROUP : __HIP_MEMORY_SCOPE_AGENT)
#define RELEASE(is_narrow) \
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, is_narrow ? "workgroup" : "agent")
#else
#define ADD(p, is_narrow)        \
  __nv_atomic_fetch_add(         \
      p, 1, __NV_ATOMIC_RELAXED, \
      is_narrow ? __NV_THREAD_SCOPE_BLOCK : __NV_THREAD_SCOPE_DEVICE)
#define RELEASE(is_narrow)  \
  __nv_atomic_thread_fence( \
      __NV_ATOMIC_RELEASE,  \
      is_narrow ? __NV_THREAD_SCOPE_BLOCK : __NV_THREAD_SCOPE_DEVICE)
#endif

KERNEL(scope_given_as_an_argument, 4, 64) {
  ADD(out, BUG);  // finds global-race
}

KERNEL(one_block_adds_too_narrowly, 4, 64) {
  if (G == 0) ADD(out, BUG);  // finds global-race
  __syncthreads();
  if (T == 0) zeros[G] = atomicAdd(out, 1);  // finds global-race
}

KERNEL(fence_scope_given_as_an_argument, 2, 1) {
  if (G == 0) {
    fresh[0] = 42;  // finds global-race
    RELEASE(BUG);
    atomicExch(zeros, 1);
  } else {
    while (atomicAdd(zeros, 0) == 0) continue;
    __threadfence();
    out[0] = fresh[0];  // finds global-race
  }
}

// The rest look suspicious, and are right.

KERNEL(a_counter_for_each_block, 4, 64) {
  ADD(&zeros[blockIdx.x], true);
  atomicAdd(&zeros[blockIdx.x], 1);
  __syncthreads();
  if (T == 0) atomicAdd(out, zeros[blockIdx.x]);
}

KERNEL(first_to_come_fills_the_slot, 4, 1) {
  if (atomicCAS(zeros, 0, 1) == 0) {
    fresh[0] = 42;
    __threadfence();
    atomicExch(zeros, 2);
  }
  while (atomicAdd(zeros, 0) != 2) continue;
  __threadfence();
  out[G] = fresh[0];
}

KERNEL(written_before_the_lock_is_taken, 4, 1) {
  fresh[G] = G;
  lock(zeros);
  __threadfence();
  if (out[0] != 0) out[1] += fresh[out[0] - 1];
  out[0] = G + 1;
  __threadfence();
  atomicExch(zeros, 0);
}
