// Arrive and wait on a barrier in shared memory, over phases, with threads that drop out.
// grid: 1
// block: 64
// shared: 0
// options: none
// output: u32 64
// tolerance: exact
// tier: extended
// portable: no

#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline_primitives.h>

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  __shared__ __mbarrier_t barrier;
  __shared__ __align__(16) unsigned rounds[4][64];
  const unsigned t = threadIdx.x;
  if (t == 0) __mbarrier_init(&barrier, 64);
  __syncthreads();
  unsigned sum = 0;
  for (unsigned round = 0; round < 4; ++round) {
    __pipeline_memcpy_async(&rounds[round][t], in + 64 * round + t, 4);
    __pipeline_arrive_on(&barrier);
    if (round == 2 && t >= 32) {
      __mbarrier_arrive_and_drop(&barrier);
      break;
    }
    const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
    while (!(round % 2 ? __mbarrier_test_wait(&barrier, token) : __mbarrier_try_wait_parity(&barrier, 0, 100))) {}
    sum = 3 * sum + rounds[round][round < 3 ? 63 - t : 31 - t];
  }
  out[t] = sum;
}
