// Half, bfloat16 and fp8 instructions, and conversions in each rounding mode.
// grid: 1
// block: 128
// shared: 0
// options: none
// output: u32 3328
// tolerance: exact
// tier: extended
// portable: no

#define OP(text)                                                             \
  asm("{ .reg .b16 h, k; .reg .b32 p, q; .reg .f32 f; .reg .f64 d;" text "}" \
      : "=r"(*o++)                                                           \
      : "f"(x), "f"(y), "r"(n))
#define HALVES \
  "cvt.rn.satfinite.f16x2.f32 p, %1, %2; cvt.rz.f16x2.f32 q, %2, %1;"
#define BFLOATS "cvt.rn.bf16x2.f32 p, %1, %2; cvt.rz.bf16x2.f32 q, %2, %1;"

// Between 2^-28 and 2^20, which passes both ends of a half's range.
__device__ float number(unsigned w) {
  return __uint_as_float((w & 0x807fffffu) | (99 + (w >> 23) % 48) << 23);
}

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x;
  const float x = number(in[t]), y = number(in[t + 128]);
  const int n = (int)in[t + 256] >> t % 24;
  unsigned* o = out + 26 * t;
  OP("cvt.rm.f16.f32 h, %1; cvt.rp.f16.f32 k, %1; mov.b32 %0, {h, k};");
  OP("cvt.rz.f16.s32 h, %3; cvt.rn.bf16.u32 k, %3; mov.b32 %0, {h, k};");
  OP("cvt.rn.relu.f16.f32 h, %1; cvt.rn.sat.f16.f32 k, %2; mov.b32 %0, {h, "
     "k};");
  OP("cvt.f64.f32 d, %1; mul.f64 d, d, 1.1; cvt.rn.f16.f64 h, d; cvt.u32.u16 "
     "%0, h;");
  OP("cvt.f64.f32 d, %1; mul.f64 d, d, 1.1; cvt.rp.f32.f64 f, d; mov.b32 %0, "
     "f;");
  OP("cvt.rm.f32.s32 f, %3; mov.b32 %0, f;");
  OP("cvt.rn.f16.f32 h, %1; cvt.rpi.s16.f16 k, h; cvt.s32.s16 %0, k;");
  OP("cvt.rna.tf32.f32 %0, %1;");
  OP("cvt.rn.satfinite.e4m3x2.f32 h, %1, %2; cvt.rn.satfinite.e5m2x2.f32 k, "
     "%1, %2; mov.b32 %0, {h, k};");
  OP("cvt.rn.satfinite.e4m3x2.f32 h, %1, %2; cvt.rn.f16x2.e4m3x2 %0, h;");
  OP(HALVES "mov.b32 %0, p;");
  OP(HALVES "add.f16x2 %0, p, q;");
  OP(HALVES "sub.ftz.f16x2 %0, p, q;");
  OP(HALVES "mul.sat.f16x2 %0, p, q;");
  OP(HALVES "fma.rn.f16x2 %0, p, q, p;");
  OP(HALVES "fma.rn.relu.f16x2 %0, p, p, q;");
  OP(HALVES "min.f16x2 %0, p, q;");
  OP(HALVES "neg.f16x2 %0, p;");
  OP(HALVES "set.lt.f16x2.f16x2 %0, p, q;");
  OP(HALVES "set.geu.u32.f16x2 %0, p, q;");
  OP(BFLOATS "add.bf16x2 %0, p, q;");
  OP(BFLOATS "fma.rn.bf16x2 %0, p, q, p;");
  OP(BFLOATS "max.bf16x2 %0, p, q;");
  OP("add.rp.sat.f32 f, %1, %2; mov.b32 %0, f;");
  OP("rcp.rm.f32 f, %1; mov.b32 %0, f;");
  OP("set.gt.f32.f32 f, %1, %2; mov.b32 %0, f;");
}
