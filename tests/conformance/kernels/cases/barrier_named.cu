// Two halves of a block use barriers of their own, a different number of times.
// grid: 1
// block: 128
// shared: 0
// options: none
// output: u32 128
// tolerance: exact
// tier: core
// portable: no

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  __shared__ unsigned ring[128];
  const unsigned t = threadIdx.x, half = t / 64;
  unsigned value = in[t];
  for (unsigned round = 0; round < 2 + 3 * half; ++round) {
    ring[t] = value;
    __barrier_sync_count(1 + half, 64);
    value = 3 * value + ring[half * 64 + (t + 37) % 64];
    __barrier_sync_count(1 + half, 64);
  }
  ring[t] = value;
  __barrier_sync(5);
  out[t] = ring[127 - t];
}
