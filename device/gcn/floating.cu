// Vector instructions on floating-point numbers, and conversions. The mode is
// that of a HIP kernel: round to nearest, and keep denormals.
#include "device/gcn/instruction.h"

HELPER f32 Fused(f32 a, f32 b, f32 c) { return fmaf(a, b, c); }
HELPER f64 Fused(f64 a, f64 b, f64 c) { return fma(a, b, c); }
HELPER f16 Fused(f16 a, f16 b, f16 c) { return __gpurtc::fma_to_odd(a, b, c); }

// v_mad rounds twice, and has no denormals.
template <class T>
HELPER T Flush(T x) {
  constexpr f32 kLeastNormal = sizeof(T) == 2 ? 0x1p-14f : 0x1p-126f;
  return fabsf(x) < kLeastNormal ? T(copysignf(0, x)) : x;
}
template <class T>
HELPER T Unfused(T a, T b, T c) {
  return Flush<T>(Flush<T>(Flush(a) * Flush(b)) + Flush(c));
}

// v_rcp and its kin have no denormals in f32.
template <class T>
HELPER T FlushSingle(T x) {
  return sizeof(T) == 4 ? Flush(x) : x;
}

// NaN gives 0.
template <class T>
HELPER T Saturate(T x) {
  return x > 0 ? (x < 1 ? x : T{1}) : T{0};
}

// Below 1, even for a tiny negative number.
template <class T, class Wide>
HELPER T Fraction(T x) {
  constexpr T kBelowOne = sizeof(T) == 2   ? 1 - 0x1p-11
                          : sizeof(T) == 4 ? 1 - 0x1p-24
                                           : 1 - 0x1p-53;
  const T fraction = x - floor(Wide{x});
  return fraction > kBelowOne ? kBelowOne : fraction;
}

// The bits are: signalling and quiet NaN, and then from -infinity upwards.
#define IS_IN_CLASSES(x, classes)                                             \
  ((classes >> 0 & __builtin_isfpclass(x, 1 << 0)) |                          \
   (classes >> 1 & __builtin_isfpclass(x, 1 << 1)) |                          \
   (classes >> (__builtin_signbit(x) ? 5 - Magnitude(x) : 6 + Magnitude(x)) & \
    (x == x)))
template <class T>
HELPER int Magnitude(T x) {
  return __builtin_isinf(x) ? 3 : __builtin_isnormal(x) ? 2 : x != 0;
}

#define UNARY(name, T, expression) \
  INSTRUCTION("v_" name "_" #T, T& d, T a) { d = expression; }
#define APPROXIMATE(name, T, expression)         \
  INSTRUCTION("v_" name "_" #T, T& d, T given) { \
    const T a = FlushSingle(given);              \
    d = FlushSingle<T>(expression);              \
  }
#define BINARY(name, T, expression) \
  INSTRUCTION("v_" name "_" #T, T& d, T a, T b) { d = expression; }
#define COMPARE(T, name, opposite, expression)                             \
  INSTRUCTION("v_cmp_" name "_" #T, mask& d, T a, T b) { d = expression; } \
  INSTRUCTION("v_cmp_" opposite "_" #T, mask& d, T a, T b) {               \
    d = !(expression);                                                     \
  }

// `Wide` is what the maths library takes.
#define FLOATS(T, Wide, Exponent, result)                                    \
  INSTRUCTION(" clamp " #T, T& d, T a) { d = Saturate(a); }                  \
  BINARY("add", T, a + b)                                                    \
  BINARY("mul", T, a* b)                                                     \
  BINARY("min", T, Least(a, b))                                              \
  BINARY("max", T, Most(a, b))                                               \
  ALIAS("v_min_num_" #T, "v_min_" #T)                                        \
  ALIAS("v_max_num_" #T, "v_max_" #T)                                        \
  INSTRUCTION("v_fma_" #T, T& result, T a, T b, T c) {                       \
    result = Fused(a, b, c);                                                 \
  }                                                                          \
  INSTRUCTION("v_fmac_" #T, T& d, T a, T b, T old) { d = Fused(a, b, old); } \
  APPROXIMATE("rcp", T, 1 / Wide{a})                                         \
  APPROXIMATE("rsq", T, rsqrt(Wide{a}))                                      \
  APPROXIMATE("sqrt", T, sqrt(Wide{a}))                                      \
  UNARY("floor", T, floor(Wide{a}))                                          \
  UNARY("ceil", T, ceil(Wide{a}))                                            \
  UNARY("trunc", T, trunc(Wide{a}))                                          \
  UNARY("rndne", T, rint(Wide{a}))                                           \
  UNARY("fract", T, (Fraction<T, Wide>(a)))                                  \
  INSTRUCTION("v_ldexp_" #T, T& d, T a, Exponent n) {                        \
    d = ldexp(Wide{a}, int{n});                                              \
  }                                                                          \
  INSTRUCTION("v_frexp_mant_" #T, T& d, T a) {                               \
    int unused = 0;                                                          \
    d = frexp(Wide{a}, &unused);                                             \
  }                                                                          \
  INSTRUCTION("v_frexp_exp_" #Exponent "_" #T, Exponent& d, T a) {           \
    int exponent = 0;                                                        \
    frexp(Wide{a}, &exponent);                                               \
    d = isfinite(Wide{a}) ? exponent : 0;                                    \
  }                                                                          \
  COMPARE(T, "eq", "neq", a == b)                                            \
  COMPARE(T, "lt", "nlt", a < b)                                             \
  COMPARE(T, "le", "nle", a <= b)                                            \
  COMPARE(T, "gt", "ngt", a > b)                                             \
  COMPARE(T, "ge", "nge", a >= b)                                            \
  COMPARE(T, "lg", "nlg", a<b || a> b)                                       \
  COMPARE(T, "o", "u", a == a && b == b)                                     \
  INSTRUCTION("v_cmp_class_" #T, mask& d, T a, u32 classes) {                \
    d = IS_IN_CLASSES(a, classes) & 1;                                       \
  }
FLOATS(f16, f32, i16, low)
FLOATS(f32, f32, i32, d)
FLOATS(f64, f64, i32, d)

#define NARROW_FLOATS(T, result)                                              \
  BINARY("sub", T, a - b)                                                     \
  BINARY("subrev", T, b - a)                                                  \
  APPROXIMATE("exp", T, __builtin_amdgcn_exp2f(a))                            \
  APPROXIMATE("log", T, __builtin_amdgcn_logf(a))                             \
  UNARY("sin", T, __builtin_amdgcn_sinf(a))                                   \
  UNARY("cos", T, __builtin_amdgcn_cosf(a))                                   \
  INSTRUCTION("v_mad_" #T, T& result, T a, T b, T c) {                        \
    result = Unfused(a, b, c);                                                \
  }                                                                           \
  INSTRUCTION("v_mac_" #T, T& d, T a, T b, T old) { d = Unfused(a, b, old); } \
  ALIAS("v_madak_" #T, "v_mad_" #T)                                           \
  ALIAS("v_madmk_" #T, "v_mad_" #T)                                           \
  ALIAS("v_fmaak_" #T, "v_fma_" #T)                                           \
  ALIAS("v_fmamk_" #T, "v_fma_" #T)                                           \
  INSTRUCTION("v_min3_" #T, T& result, T a, T b, T c) {                       \
    result = Least(Least(a, b), c);                                           \
  }                                                                           \
  INSTRUCTION("v_max3_" #T, T& result, T a, T b, T c) {                       \
    result = Most(Most(a, b), c);                                             \
  }                                                                           \
  INSTRUCTION("v_med3_" #T, T& result, T a, T b, T c) {                       \
    result = __builtin_amdgcn_fmed3f(a, b, c);                                \
  }                                                                           \
  INSTRUCTION(" clamp " #T "x2", T##x2& d, T##x2 a) {                         \
    d = {Saturate<T>(a.x), Saturate<T>(a.y)};                                 \
  }                                                                           \
  INSTRUCTION("v_pk_add_" #T, T##x2& d, T##x2 a, T##x2 b) { d = a + b; }      \
  INSTRUCTION("v_pk_mul_" #T, T##x2& d, T##x2 a, T##x2 b) { d = a * b; }      \
  INSTRUCTION("v_pk_fma_" #T, T##x2& d, T##x2 a, T##x2 b, T##x2 c) {          \
    d = {Fused(a.x, b.x, c.x), Fused(a.y, b.y, c.y)};                         \
  }
NARROW_FLOATS(f16, low)
NARROW_FLOATS(f32, d)
ALIAS("v_rcp_iflag_f32", "v_rcp_f32")
BINARY("mul_legacy", f32, a == 0 || b == 0 ? 0 : a * b)

INSTRUCTION("v_pk_min_f16", f16x2& d, f16x2 a, f16x2 b) {
  d = {Least<f16>(a.x, b.x), Least<f16>(a.y, b.y)};
}
INSTRUCTION("v_pk_max_f16", f16x2& d, f16x2 a, f16x2 b) {
  d = {Most<f16>(a.x, b.x), Most<f16>(a.y, b.y)};
}
INSTRUCTION("v_pk_fmac_f16", f16x2& d, f16x2 a, f16x2 b, f16x2 old) {
  d = {Fused(a.x, b.x, old.x), Fused(a.y, b.y, old.y)};
}
// Only op_sel chooses its halves.
INSTRUCTION("v_pk_mov_b32", f32x2& d, f32x2 a, f32x2 b) { d = {a.x, b.x}; }
INSTRUCTION("v_pack_b32_f16", f16x2& d, f16 a, f16 b) { d = {a, b}; }

#define MIXED(name, function)                                            \
  INSTRUCTION(name "_mix_f32", f32& d, mixed a, mixed b, mixed c) {      \
    d = function(a, b, c);                                               \
  }                                                                      \
  INSTRUCTION(name "_mixlo_f16", f16& low, mixed a, mixed b, mixed c) {  \
    low = function(a, b, c);                                             \
  }                                                                      \
  INSTRUCTION(name "_mixhi_f16", f16& high, mixed a, mixed b, mixed c) { \
    high = function(a, b, c);                                            \
  }
MIXED("v_fma", Fused)
MIXED("v_mad", Unfused)

INSTRUCTION("v_dot2_f32_f16", f32& d, f16x2 a, f16x2 b, f32 c) {
  d = __builtin_amdgcn_fdot2(a, b, c, false);
}
INSTRUCTION("v_dot2c_f32_f16", f32& d, f16x2 a, f16x2 b, f32 old) {
  d = __builtin_amdgcn_fdot2(a, b, old, false);
}
ALIAS("v_dot2acc_f32_f16", "v_dot2c_f32_f16")

HELPER f32 DotOfBfloats(u32 a, u32 b, f32 c) {
  const auto low = [](u32 x) -> f64 { return __uint_as_float(x << 16); };
  return low(a) * low(b) + low(a >> 16) * low(b >> 16) + c;
}
INSTRUCTION("v_dot2_f32_bf16", f32& d, b32 a, b32 b, f32 c) {
  d = DotOfBfloats(a, b, c);
}
INSTRUCTION("v_dot2c_f32_bf16", f32& d, b32 a, b32 b, f32 old) {
  d = DotOfBfloats(a, b, old);
}

// Truncates and saturates. NaN gives 0.
template <class T>
HELPER T ToInteger(f64 x) {
  return x == x ? Fit<T>(Clamp(x, -0x1p40, 0x1p40), true) : 0;
}

#define CONVERT(To, From, expression) \
  INSTRUCTION("v_cvt_" #To "_" #From, To& d, From a) { d = expression; }
#define CONVERT_INTEGER(Float, Integer) \
  CONVERT(Float, Integer, a) CONVERT(Integer, Float, ToInteger<Integer>(a))
CONVERT(f16, f32, a)
CONVERT(f32, f16, a)
CONVERT(f32, f64, a)
CONVERT(f64, f32, a)
CONVERT_INTEGER(f16, i16)
CONVERT_INTEGER(f16, u16)
CONVERT_INTEGER(f32, i32)
CONVERT_INTEGER(f32, u32)
CONVERT_INTEGER(f64, i32)
CONVERT_INTEGER(f64, u32)
INSTRUCTION("v_cvt_flr_i32_f32", i32& d, f32 a) {
  d = ToInteger<i32>(floorf(a));
}
INSTRUCTION("v_cvt_rpi_i32_f32", i32& d, f32 a) {
  d = ToInteger<i32>(floor(a + 0.5));
}
#define FROM_BYTE(n) \
  INSTRUCTION("v_cvt_f32_ubyte" #n, f32& d, u32 a) { d = a >> 8 * n & 255; }
FROM_BYTE(0)
FROM_BYTE(1)
FROM_BYTE(2)
FROM_BYTE(3)
INSTRUCTION("v_cvt_off_f32_i4", f32& d, i32 a) {
  d = __gpurtc::field(a, 0, 4) / 16.0f;
}

INSTRUCTION("v_cvt_pkrtz_f16_f32", f16x2& d, f32 a, f32 b) {
  d = __builtin_bit_cast(f16x2, __builtin_amdgcn_cvt_pkrtz(a, b));
}
ALIAS("v_cvt_pk_rtz_f16_f32", "v_cvt_pkrtz_f16_f32")
INSTRUCTION("v_cvt_pk_f16_f32", f16x2& d, f32 a, f32 b) {
  d = {f16(a), f16(b)};
}
INSTRUCTION("v_cvt_pk_bf16_f32", u16x2& d, f32 a, f32 b) {
  d = {__gpurtc::bfloat16_format::nearest(a),
       __gpurtc::bfloat16_format::nearest(b)};
}
#define PACK_INTEGERS(Half, Word, least, scale)                           \
  INSTRUCTION("v_cvt_pk_" #Half "_" #Word, Half##x2& d, Word a, Word b) { \
    d = {Fit<Half>(a, true), Fit<Half>(b, true)};                         \
  }                                                                       \
  INSTRUCTION("v_cvt_pknorm_" #Half "_f32", Half##x2& d, f32 a, f32 b) {  \
    d = {ToInteger<Half>(rint(Clamp<f64>(a, least, 1) * scale)),          \
         ToInteger<Half>(rint(Clamp<f64>(b, least, 1) * scale))};         \
  }
PACK_INTEGERS(i16, i32, -1, 32767)
PACK_INTEGERS(u16, u32, 0, 65535)

#define EIGHT_BITS(name)                                          \
  INSTRUCTION("v_cvt_f32_" #name, f32& d, u32 a) {                \
    d = __builtin_amdgcn_cvt_f32_##name(a, 0);                    \
  }                                                               \
  INSTRUCTION("v_cvt_pk_f32_" #name, f32x2& d, u16 a) {           \
    d = (f32x2)__builtin_amdgcn_cvt_pk_f32_##name(a, false);      \
  }                                                               \
  INSTRUCTION("v_cvt_pk_" #name "_f32", u16& low, f32 a, f32 b) { \
    low = __builtin_amdgcn_cvt_pk_##name##_f32(a, b, 0, false);   \
  }
EIGHT_BITS(fp8)
EIGHT_BITS(bf8)
