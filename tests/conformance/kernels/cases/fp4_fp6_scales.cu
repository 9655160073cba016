// The 4-bit and 6-bit formats, and the 8-bit scale E8M0.
// grid: 1
// block: 128
// shared: 0
// options: none
// output: u32 1536
// tolerance: exact
// tier: extended
// portable: no

#include <cuda_fp4.h>

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x, x = in[t];
  const float specials[] = {0.0f, -0.0f, 1.0f / 0.0f, -1.0f / 0.0f, __uint_as_float(0x7fffffff), 1e-40f, 3e38f, 5.9e-39f};
  const float a = t < 16 ? specials[t / 2] : (int)(x % 129 - 64) / (float)(2 << t % 5), any = t < 16 ? a : __uint_as_float(x);
  const cudaRoundMode mode = t % 2 ? cudaRoundZero : cudaRoundNearest;
  unsigned* o = out + 12 * t;
  o[0] = __nv_cvt_float_to_fp4(a, __NV_E2M1, mode);
  o[1] = __nv_cvt_float2_to_fp6x2(make_float2(a, -a / 4), __NV_E2M3, mode);
  o[2] = __nv_cvt_double_to_fp6(a * 1.1, __NV_E3M2, mode);
  o[3] = __nv_cvt_fp4x2_to_halfraw2(x, __NV_E2M1).y | __nv_cvt_fp6_to_halfraw(x % 64, __NV_E3M2).x << 16;
  const __nv_fp4x4_e2m1 four(make_float4(a, a / 2, 1, -a));
  o[4] = four.__x | __nv_fp4x2_e2m1(__floats2half2_rn(a, 3)).__x << 16;
  o[5] = __float_as_uint(((float4)four).y + (float)__nv_fp6_e2m3(a));
  o[6] = __nv_fp6x4_e3m2(make_float4(a, a / 2, 1, -a)).__x;
  o[7] = __nv_cvt_float_to_e8m0(any, __NV_NOSAT, cudaRoundZero) | __nv_cvt_float_to_e8m0(any, __NV_NOSAT, cudaRoundPosInf) << 8 |
         __nv_cvt_double_to_e8m0(any * 1.5, __NV_SATFINITE, cudaRoundPosInf) << 16;
  o[8] = __nv_cvt_e8m0_to_bf16raw(t < 2 ? 255 * t : x).x;
  o[9] = __float_as_uint((float)__nv_fp8_e8m0(any));
  o[10] = __nv_fp8x4_e8m0(make_float4(a, any, 1, 3)).__x;
  o[11] = (int)__nv_fp8_e8m0(x % 100) + (int)__nv_fp4_e2m1((int)x % 9);
}
