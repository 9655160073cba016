// The old functions that take the rounding mode as an argument.
// grid: 1
// block: 32
// shared: 0
// options: none
// output: u64 256
// tolerance: exact
// tier: core
// portable: no

extern "C" __global__ void test(const unsigned* in, unsigned long long* out) {
  const unsigned t = threadIdx.x;
  const cudaRoundMode mode = (cudaRoundMode)(t % 4);
  const double a = (int)in[t] / 7.0, b = in[t + 32] / 3e5;
  const unsigned long long wide = (unsigned long long)in[t] << 32 | in[t + 64];
  unsigned long long* o = out + 8 * t;
  o[0] = __double_as_longlong(dadd(a, b, mode));
  o[1] = __double_as_longlong(dsub(a, b, mode));
  o[2] = __double_as_longlong(dmul(a, b, mode));
  o[3] = double2int(a, mode) + double2uint(b, mode);
  o[4] = double2ll(a, mode) + double2ull(b);
  o[5] = __double_as_longlong(ll2double(wide, mode));
  o[6] = __double_as_longlong(ull2double(wide, mode));
  o[7] = __double_as_longlong(int2double(in[t]) + uint2double(t) + float2double(0.5f));
}
