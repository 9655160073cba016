// No constructor or destructor runs for a __shared__ object.
// grid: 1
// block: 64
// shared: 0
// options: none
// output: u32 64
// tolerance: exact
// tier: core
// portable: no

struct Counted {
  __device__ Counted() : value(1) {}
  __device__ ~Counted() { value = 2; }
  unsigned value;
};
struct Preset {
  unsigned value = 3;
};

// Returns what the thread's neighbour left in the call before.
template <class T>
__device__ __noinline__ unsigned swap(unsigned value, bool is_first) {
  __shared__ T slots[64];
  const unsigned old = is_first ? 0 : slots[threadIdx.x ^ 33].value;
  __syncthreads();
  slots[threadIdx.x].value = value;
  __syncthreads();
  return old;
}

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  __device__ __shared__ Counted first;
  const unsigned t = threadIdx.x;
  if (t == 40) first.value = in[100];
  swap<Counted>(in[t], true);
  swap<Preset>(in[t + 64], true);
  out[t] = swap<Counted>(0, false) + 3 * swap<Preset>(0, false) + first.value;
}
