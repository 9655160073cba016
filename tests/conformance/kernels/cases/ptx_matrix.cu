// ldmatrix, cp.async and mma.sync. Small integers keep every sum exact.
// grid: 1
// block: 32
// shared: 0
// options: none
// output: u32 1024
// tolerance: exact
// tier: extended
// portable: no

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define MMA(shape, types, T, constraint, a, b)                               \
  {                                                                          \
    T d[4] = {1, 2, 3, (T)t};                                                \
    asm volatile(                                                            \
        "mma.sync.aligned." shape ".row.col." types                          \
        " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"   \
        : "+" constraint(d[0]), "+" constraint(d[1]), "+" constraint(d[2]),  \
          "+" constraint(d[3])                                               \
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1])); \
    for (int i = 0; i < 4; ++i) *o++ = (int)d[i];                            \
  }

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x;
  __shared__ __align__(16) unsigned s[128];
  unsigned* o = out + 32 * t;
  const unsigned row = (unsigned)__cvta_generic_to_shared(s + 4 * t);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(row),
               "l"(in + 4 * t), "r"(t % 17)
               : "memory");
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();
  asm volatile(
      "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
      : "=r"(o[0]), "=r"(o[1]), "=r"(o[2]), "=r"(o[3])
      : "r"(row));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
               : "=r"(o[4]), "=r"(o[5])
               : "r"(row));
  o += 6;

  unsigned halves[6], bfloats[6], floats[6], bytes[6];
  for (int i = 0; i < 6; ++i) {
    const int w = bytes[i] = in[200 + 6 * t + i];
    const float x = w >> 29, y = w % 4;
    const __half2 h = __floats2half2_rn(x, y);
    const __nv_bfloat162 b = __floats2bfloat162_rn(x, y);
    memcpy(halves + i, &h, 4);
    memcpy(bfloats + i, &b, 4);
    floats[i] = __float_as_uint(x);
  }
  MMA("m16n8k16", "f32.f16.f16.f32", float, "f", halves, (halves + 4))
  MMA("m16n8k16", "f32.bf16.bf16.f32", float, "f", bfloats, (bfloats + 4))
  MMA("m16n8k8", "f32.tf32.tf32.f32", float, "f", floats, (floats + 4))
  MMA("m16n8k32", "s32.s8.s8.s32", int, "r", bytes, (bytes + 4))
  MMA("m16n8k32", "s32.u8.s8.s32", int, "r", bytes, (bytes + 4))
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, "
      "{%4}, {%5, %6};"
      : "=r"(o[0]), "=r"(o[1])
      : "r"(halves[0]), "r"(halves[1]), "r"(halves[2]), "r"(halves[3]),
        "r"(halves[4]));
  float d[4];
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, "
      "%5}, {%6}, {%7, %7, %7, %7};"
      : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3])
      : "r"(halves[0]), "r"(halves[1]), "r"(halves[5]), "f"(1.0f));
  for (int i = 0; i < 4; ++i) o[2 + i] = (int)d[i];
}
