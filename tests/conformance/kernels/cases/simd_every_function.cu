// Each SIMD-in-a-word and dynamic-programming intrinsic, hashed in groups.
// grid: 1
// block: 128
// shared: 0
// options: none
// output: u32 1024
// tolerance: exact
// tier: extended
// portable: no

#define MIX(value) h = h * 0x01000193 + (value)
#define BOTH(name) MIX(name##2(a, b)), MIX(name##4(a, b))
#define SIGNS(name) BOTH(name##s), BOTH(name##u)
#define THREE(name)                                              \
  MIX(name##_s32(a, b, c)), MIX(name##_u32(a, b, c)),            \
      MIX(name##_s32_relu(a, b, c)), MIX(name##_s16x2(a, b, c)), \
      MIX(name##_u16x2(a, b, c)), MIX(name##_s16x2_relu(a, b, c))

extern "C" __global__ void test(const unsigned* in, unsigned* out) {
  const unsigned t = threadIdx.x;
  const unsigned a = t < 8 ? 0x80008080u >> t % 2 : in[t],
                 b = t % 4 ? in[t + 128] : a ^ t, c = in[t + 256];
  unsigned* o = out + 8 * t;
  unsigned h = 0;
  bool p, q;
  MIX(__vabs2(a)), MIX(__vabs4(a)), MIX(__vabsss2(a)), MIX(__vabsss4(a));
  MIX(__vneg2(a)), MIX(__vneg4(a)), MIX(__vnegss2(a)), MIX(__vnegss4(a));
  o[0] = h, h = 0;
  BOTH(__vadd), BOTH(__vsub), BOTH(__vaddss), BOTH(__vaddus), BOTH(__vsubss),
      BOTH(__vsubus);
  o[1] = h, h = 0;
  BOTH(__vhaddu), SIGNS(__vavg);
  o[2] = h, h = 0;
  SIGNS(__vabsdiff), SIGNS(__vsad), SIGNS(__vmin), SIGNS(__vmax);
  o[3] = h, h = 0;
  BOTH(__vseteq), BOTH(__vsetne), SIGNS(__vsetlt), SIGNS(__vsetle),
      SIGNS(__vsetgt), SIGNS(__vsetge);
  BOTH(__vcmpeq), BOTH(__vcmpne), SIGNS(__vcmplt), SIGNS(__vcmple),
      SIGNS(__vcmpgt), SIGNS(__vcmpge);
  o[4] = h, h = 0;
  THREE(__vimin3), THREE(__vimax3), THREE(__viaddmin), THREE(__viaddmax);
  o[5] = h, h = 0;
  MIX(__vimin_s32_relu(a, b)), MIX(__vimax_s16x2_relu(a, b));
  MIX(__vibmax_s32(a, b, &p)), MIX(p);
  MIX(__vibmin_u16x2(a, b, &p, &q)), MIX(2 * p + q);
  o[6] = h;
  o[7] = __fns(a, t % 32, (int)(c % 9) - 4);
}
