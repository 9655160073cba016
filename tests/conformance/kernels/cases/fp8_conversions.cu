// The fp8 types and conversion functions, with and without saturation.
// grid: 1
// block: 256
// shared: 0
// options: none
// output: u32 2048
// tolerance: exact
// tier: extended
// portable: no

#include <cuda_fp8.h>

__device__ float number(unsigned w) {
  return __uint_as_float((w & 0x807f0000u) | (107 + (w >> 23) % 40) << 23);
}

// Any NaN becomes the same word.
__device__ unsigned bits(float x) { return isnan(x) ? 1 : __float_as_uint(x); }

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x;
  const float x = number(in[t]), y = number(in[t + 256]);
  unsigned* o = out + 8 * t;
  __nv_fp8_e4m3 a;
  __nv_fp8_e5m2 b;
  a.__x = b.__x = t;
  o[0] = bits((float)a);
  o[1] = bits((float)b);
  o[2] = (int)a ^ (unsigned char)b << 20;
  o[3] = __nv_fp8x4_e4m3(make_float4(x, y, -x, x * y)).__x;
  o[4] = __nv_fp8x2_e5m2(__floats2half2_rn(x, y)).__x;
  o[5] = __nv_cvt_float2_to_fp8x2(make_float2(x, y), __NV_NOSAT, __NV_E5M2);
  o[6] = __nv_cvt_double_to_fp8(x * 1.001, __NV_NOSAT, __NV_E4M3);
  o[7] = __nv_fp8_e4m3((int)t - 100).__x;
}
