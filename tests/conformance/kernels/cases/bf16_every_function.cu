// The exact functions of cuda_bf16.h: pairs of special values, then random ones.
// grid: 1
// block: 192
// shared: 0
// options: none
// output: u32 1152
// tolerance: exact
// tier: extended
// portable: no

#include <cuda_bf16.h>

typedef __nv_bfloat16 One;
typedef __nv_bfloat162 Two;

struct Digest {
  __device__ void add(unsigned long long bits) { value = (value ^ bits ^ bits >> 32) * 0x01000193; }
  __device__ void add(One a) { add((unsigned long long)__bfloat16_as_ushort(a)); }
  __device__ void add(Two a) { add(a.x), add(a.y); }
  unsigned value;
};
template <class... T>
__device__ unsigned digest(T... values) {
  Digest all = {1};
  (all.add(values), ...);
  return all.value;
}
template <class... T>
__device__ unsigned integers(T... values) { return digest((unsigned long long)values...); }

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x, x = in[t], y = in[t + 256];
  const unsigned short specials[] = {0, 0x8000, 1, 0x7fff, 0x3f80, 0x7f7f, 0x7f80, 0xff80};
  const One a = t < 128 ? __ushort_as_bfloat16(t < 64 ? specials[t % 8] : x) : One((int)x / 1e8f),
            b = t < 128 ? __ushort_as_bfloat16(t < 64 ? specials[t / 8] : y) : One((int)y / 1e9f), c = __ushort_as_bfloat16(x >> 16);
  const Two p(a, b), q(c, a);
  const long long wide = (long long)(int)x * y >> t % 64;
  unsigned* o = out + 6 * t;
  o[0] = digest(__hadd_rn(a, b), __hsub_sat(a, b), __hmul_rn(a, b), __hmul2_sat(p, q), __hfma(a, b, c), __hfma2_relu(p, q, p),
                __hfma_sat(a, b, c), __hcmadd(p, q, p));
  o[1] = digest(__hmin(a, b), __hmax2(p, q), __hmin_nan(a, b), __hmax2_nan(p, q), __habs(a), __hneg2(p), hceil(a), h2floor(p),
                hrint(b), htrunc(b), __hgeu2(p, q), __hne2(p, q), __hisnan2(p));
  o[2] = integers(__heq(a, b), __hltu(a, b), __hble2(p, q), __hbneu2(p, q), __hgt2_mask(p, q), __hisinf(a), a != b, p != q, (bool)a);
  o[3] = integers(__bfloat162int_rn(a), __bfloat162uint_ru(a), __bfloat162short_rd(a), __bfloat162ushort_rz(a), __bfloat162ll_rn(a),
                  __bfloat162ull_rd(a), __bfloat162char_rz(a), __bfloat162uchar_rz(a));
  o[4] = digest(__float2bfloat16_rd(__uint_as_float(x)), __float2bfloat16_ru(y / 3e4f), __float2bfloat16_rz(x / -3e4f), __double2bfloat16(x / 7e4),
                __int2bfloat16_rz(wide), __uint2bfloat16_ru(wide), __ll2bfloat16_rd(wide), __ull2bfloat16_rn(wide), __short2bfloat16_ru(x));
  o[5] = digest(__lowhigh2highlow(p), __highs2bfloat162(p, q), __low2bfloat162(q), __shfl_xor_sync(~0u, p, 3), __ldcv((const Two*)in + t),
                One(half(b)));
}
