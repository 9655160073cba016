// A volatile or relaxed vector is never seen half written, which CUB's look-back relies on.
// grid: 1
// block: 96
// shared: 0
// options: none
// output: u32 8
// tolerance: exact
// tier: extended
// portable: no

__device__ uint2 pair;
__device__ ushort4 quad;
__device__ ulonglong2 wide;

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x;
  unsigned torn[3] = {};
  // The reader goes on until it has seen the last write.
  for (unsigned i = 1, seen = 0; t == 64 ? seen < 20000 : t == 0 && i <= 20000; ++i) {
    // The two threads drift against each other.
    for (unsigned n = in[(i + t) % 16384] % 4; n > 0; --n) __threadfence_block();
    unsigned a, b;
    unsigned short h[4] = {(unsigned short)i};
    unsigned long long low = i, high;
    if (t == 0) {
      asm volatile("st.relaxed.gpu.v2.u32 [%0], {%1, %1};" ::"l"(&pair), "r"(i) : "memory");
      asm volatile("st.relaxed.gpu.v4.u16 [%0], {%1, %1, %1, %1};" ::"l"(&quad), "h"(h[0]) : "memory");
      asm volatile("st.release.gpu.v2.u64 [%0], {%1, %1};" ::"l"(&wide), "l"(low) : "memory");
    } else if (t == 64) {
      asm volatile("ld.relaxed.gpu.v2.u32 {%0, %1}, [%2];" : "=r"(a), "=r"(b) : "l"(&pair) : "memory");
      asm volatile("ld.relaxed.gpu.v4.u16 {%0, %1, %2, %3}, [%4];"
                   : "=h"(h[0]), "=h"(h[1]), "=h"(h[2]), "=h"(h[3]) : "l"(&quad) : "memory");
      asm volatile("ld.acquire.gpu.v2.u64 {%0, %1}, [%2];" : "=l"(low), "=l"(high) : "l"(&wide) : "memory");
      torn[0] += a != b, torn[1] += h[0] != h[3], torn[2] += low != high;
      seen = high;
    }
  }
  __syncthreads();
  if (t != 64) return;
  for (int i = 0; i < 3; ++i) out[i] = torn[i];
  out[3] = pair.y, out[4] = quad.z, out[5] = wide.y;
  float x, y;
  asm volatile("st.volatile.v2.f32 [%0], {%1, %2};" ::"l"(&pair), "f"(1.5f), "f"(-2.f) : "memory");
  asm volatile("ld.volatile.v2.f32 {%0, %1}, [%2];" : "=f"(x), "=f"(y) : "l"(&pair) : "memory");
  int first, second;
  asm volatile("ld.volatile.v2.s16 {%0, %1}, [%2 + 4];" : "=r"(first), "=r"(second) : "l"(&pair) : "memory");
  out[6] = __float_as_uint(x - y), out[7] = first + second;
}
