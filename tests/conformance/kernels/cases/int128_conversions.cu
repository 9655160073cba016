// Conversions between 128-bit integers and floating point, with ties and near ties.
// grid: 1
// block: 128
// shared: 0
// options: --device-int128
// output: u64 1024
// tolerance: exact
// tier: extended
// portable: no

typedef unsigned __int128 U128;

extern "C" __global__ void test(const unsigned* in, unsigned long long* out) {
  const unsigned t = threadIdx.x;
  U128 a = 1;
  for (int i = 0; i < 4; ++i) a = a << 32 | in[4 * t + i];
  if (t % 4 == 1) a = (U128)0x80000080 << 96 | (U128)(t & 4) << 20;
  if (t % 4 == 2) a = (U128)0x8000000000000400 << 64 | (U128)(t & 4) << 20;
  a >>= t;
  const __int128 s = t % 3 ? -(__int128)(a >> 1) : (__int128)(a >> 1);
  out += 8 * t;
  out[0] = __double_as_longlong((double)a);
  out[1] = __double_as_longlong((double)s);
  out[2] = __float_as_uint((float)a);
  out[3] = __float_as_uint((float)s);
  const double x = ldexp(in[t] + 0.5 * in[t + 512] / 4294967296.0, (int)t - 34);
  const U128 up = (U128)x;
  const __int128 down = (__int128)(float)-x;
  out[4] = up, out[5] = up >> 64, out[6] = down, out[7] = down >> 64;
}
