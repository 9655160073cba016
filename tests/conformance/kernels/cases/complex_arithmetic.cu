// Complex numbers, with parts too large to square.
// grid: 1
// block: 32
// shared: 0
// options: none
// output: f32 256
// tolerance: ulp 4
// tier: extended
// portable: no

#include <cuComplex.h>

extern "C" __global__ void test(const unsigned* in, float* out) {
  const unsigned t = threadIdx.x;
  const float scale = t % 2 ? 1e25f : 1;
  const cuComplex a = make_cuComplex(in[t] % 100 * scale, 3 * scale), b = make_cuComplex(7 * scale, in[t] % 9 * scale);
  const cuDoubleComplex wide = cuCfma(cuComplexFloatToDouble(a), make_cuDoubleComplex(2, 1), cuConj(make_cuDoubleComplex(1, 2)));
  float* o = out + 8 * t;
  o[0] = cuCrealf(cuCdivf(a, b));
  o[1] = cuCabsf(a);
  o[2] = cuCabsf(cuCsubf(a, a));
  o[3] = cuCimagf(cuCmulf(a, make_cuComplex(2, 3)));
  o[4] = cuCrealf(cuCaddf(a, b));
  o[5] = cuCimag(wide);
  o[6] = cuCabs(wide);
  o[7] = cuComplexDoubleToFloat(cuCdiv(wide, make_cuDoubleComplex(3, 4))).x;
}
