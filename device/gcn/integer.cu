// Vector instructions on integers and bits.
#include "device/gcn/instruction.h"

using __gpurtc::packed_dot;

INSTRUCTION("v_nop") {}
INSTRUCTION("v_mov_b32", b32& d, b32 a) { d = a; }
INSTRUCTION("v_mov_b64", b64& d, b64 a) { d = a; }
ALIAS("v_accvgpr_read_b32", "v_mov_b32")
ALIAS("v_accvgpr_write_b32", "v_mov_b32")
ALIAS("v_accvgpr_mov_b32", "v_mov_b32")
ALIAS("v_accvgpr_read", "v_mov_b32")
ALIAS("v_accvgpr_write", "v_mov_b32")
// The type lets it take neg and abs, which change only the sign's bit.
INSTRUCTION("v_cndmask_b32", b32& d, f32 a, f32 b, mask takes_b) {
  d = takes_b ? __float_as_uint(b) : __float_as_uint(a);
}

#define WORDS(name, expression) \
  INSTRUCTION(name, u32& d, u32 a, u32 b) { d = expression; }
#define THREE_WORDS(name, expression) \
  INSTRUCTION(name, u32& d, u32 a, u32 b, u32 c) { d = expression; }

WORDS("v_and_b32", a& b)
WORDS("v_or_b32", a | b)
WORDS("v_xor_b32", a ^ b)
WORDS("v_xnor_b32", ~(a ^ b))
WORDS("v_bfm_b32", ((1u << a % 32) - 1) << b % 32)
WORDS("v_bcnt_u32_b32", __builtin_popcount(a) + b)
WORDS("v_mul_lo_u32", a* b)
WORDS("v_mul_hi_u32", u64{a} * b >> 32)
WORDS("v_mul_hi_i32", i64{i32(a)} * i32(b) >> 32)
THREE_WORDS("v_add3_u32", a + b + c)
THREE_WORDS("v_or3_b32", a | b | c)
THREE_WORDS("v_xor3_b32", a ^ b ^ c)
THREE_WORDS("v_and_or_b32", (a & b) | c)
THREE_WORDS("v_xad_u32", (a ^ b) + c)
THREE_WORDS("v_lshl_or_b32", a << b % 32 | c)
THREE_WORDS("v_lshl_add_u32", (a << b % 32) + c)
THREE_WORDS("v_add_lshl_u32", (a + b) << c % 32)
THREE_WORDS("v_bfi_b32", (a & b) | (~a & c))
THREE_WORDS("v_bfe_u32", __builtin_amdgcn_ubfe(a, b, c))
THREE_WORDS("v_bfe_i32", __builtin_amdgcn_sbfe(a, b, c))
THREE_WORDS("v_alignbit_b32", __builtin_amdgcn_alignbit(a, b, c))
THREE_WORDS("v_alignbyte_b32", __builtin_amdgcn_alignbyte(a, b, c))
THREE_WORDS("v_perm_b32", __builtin_amdgcn_perm(a, b, c))
INSTRUCTION("v_lshl_add_u64", u64& d, u64 a, u32 b, u64 c) {
  d = (a << b % 8) + c;
}

INSTRUCTION("v_not_b32", u32& d, u32 a) { d = ~a; }
INSTRUCTION("v_bfrev_b32", u32& d, u32 a) { d = __builtin_bitreverse32(a); }
INSTRUCTION("v_ffbh_u32", i32& d, u32 a) { d = FromTop(a); }
INSTRUCTION("v_ffbh_i32", i32& d, i32 a) { d = FromTop<u32>(a ^ a >> 31); }
INSTRUCTION("v_ffbl_b32", i32& d, u32 a) { d = FromBottom(a); }
ALIAS("v_clz_i32_u32", "v_ffbh_u32")
ALIAS("v_cls_i32", "v_ffbh_i32")
ALIAS("v_ctz_i32_b32", "v_ffbl_b32")

#define SHIFT(name, T, Count, op)                    \
  INSTRUCTION(name "_" #T, T& d, Count count, T a) { \
    d = a op count % kBits<T>;                       \
  }
#define SHIFTS(Bits, Signed, Count)   \
  SHIFT("v_lshlrev", Bits, Count, <<) \
  SHIFT("v_lshrrev", Bits, Count, >>) \
  SHIFT("v_ashrrev", Signed, Count, >>)
SHIFTS(b16, i16, u16)
SHIFTS(b32, i32, u32)
SHIFTS(b64, i64, u32)

#define INTEGERS(T, result)                                     \
  INSTRUCTION("v_add_" #T, T& d, T a, T b, field clamp) {       \
    d = Fit<T>(i64{a} + b, clamp);                              \
  }                                                             \
  INSTRUCTION("v_sub_" #T, T& d, T a, T b, field clamp) {       \
    d = Fit<T>(i64{a} - b, clamp);                              \
  }                                                             \
  ALIAS("v_add_nc_" #T, "v_add_" #T)                            \
  ALIAS("v_sub_nc_" #T, "v_sub_" #T)                            \
  INSTRUCTION("v_min_" #T, T& d, T a, T b) { d = Least(a, b); } \
  INSTRUCTION("v_max_" #T, T& d, T a, T b) { d = Most(a, b); }  \
  INSTRUCTION("v_min3_" #T, T& result, T a, T b, T c) {         \
    result = Least(Least(a, b), c);                             \
  }                                                             \
  INSTRUCTION("v_max3_" #T, T& result, T a, T b, T c) {         \
    result = Most(Most(a, b), c);                               \
  }                                                             \
  INSTRUCTION("v_med3_" #T, T& result, T a, T b, T c) {         \
    result = Most(Least(a, b), Least(Most(a, b), c));           \
  }
INTEGERS(i16, low)
INTEGERS(u16, low)
INTEGERS(i32, d)
INTEGERS(u32, d)
INSTRUCTION("v_subrev_u16", u16& d, u16 a, u16 b, field clamp) {
  d = Fit<u16>(i64{b} - a, clamp);
}
INSTRUCTION("v_subrev_u32", u32& d, u32 a, u32 b, field clamp) {
  d = Fit<u32>(i64{b} - a, clamp);
}
ALIAS("v_subrev_nc_u32", "v_subrev_u32")
INSTRUCTION("v_mul_lo_u16", u16& d, u16 a, u16 b) { d = u32{a} * b; }

// Before gfx9, the plain name has the carry.
#define CARRIES(name, chained, later, expression)                             \
  HELPER void name(u32& d, mask& carry, i64 a, i64 b, mask c) {               \
    d = expression;                                                           \
    carry = (expression) >> 32 != 0;                                          \
  }                                                                           \
  INSTRUCTION(#name "_co_u32", u32& d, mask& carry, u32 a, u32 b) {           \
    name(d, carry, a, b, false);                                              \
  }                                                                           \
  INSTRUCTION(chained "_co_u32", u32& d, mask& carry, u32 a, u32 b, mask c) { \
    name(d, carry, a, b, c);                                                  \
  }                                                                           \
  ALIAS(#name "_u32/4", #name "_co_u32")                                      \
  ALIAS(chained "_u32", chained "_co_u32")                                    \
  ALIAS(later "_u32", chained "_co_u32")
CARRIES(v_add, "v_addc", "v_add_co_ci", a + b + c)
CARRIES(v_sub, "v_subb", "v_sub_co_ci", a - b - c)
CARRIES(v_subrev, "v_subbrev", "v_subrev_co_ci", b - a - c)

template <class T>
HELPER i64 Product24(T a, T b) {
  return i64{__gpurtc::field(a, 0, 24)} * __gpurtc::field(b, 0, 24);
}

#define PRODUCTS(s, Half, Word)                                           \
  INSTRUCTION("v_mul_" #Word "_" s "24", Word& d, Word a, Word b,         \
              field clamp) {                                              \
    d = Fit<Word>(Product24(a, b), clamp);                                \
  }                                                                       \
  INSTRUCTION("v_mul_hi_" #Word "_" s "24", Word& d, Word a, Word b) {    \
    d = Product24(a, b) >> 32;                                            \
  }                                                                       \
  INSTRUCTION("v_mad_" #Word "_" s "24", Word& d, Word a, Word b, Word c, \
              field clamp) {                                              \
    d = Fit<Word>(Product24(a, b) + c, clamp);                            \
  }                                                                       \
  INSTRUCTION("v_mad_" #Half, Half& low, Half a, Half b, Half c,          \
              field clamp) {                                              \
    low = Fit<Half>(i64{a} * b + c, clamp);                               \
  }                                                                       \
  INSTRUCTION("v_mad_" #Word "_" #Half, Word& d, Half a, Half b, Word c,  \
              field clamp) {                                              \
    d = Fit<Word>(i64{a} * b + c, clamp);                                 \
  }                                                                       \
  INSTRUCTION("v_dot2_" #Word "_" #Half, Word& d, Half##x2 a, Half##x2 b, \
              Word c, field clamp) {                                      \
    d = packed_dot<16>(__builtin_bit_cast(Word, a),                       \
                       __builtin_bit_cast(Word, b), c, clamp);            \
  }                                                                       \
  INSTRUCTION("v_dot4_" #Word "_" s "8", Word& d, Word a, Word b, Word c, \
              field clamp) {                                              \
    d = packed_dot<8>(a, b, c, clamp);                                    \
  }                                                                       \
  INSTRUCTION("v_dot8_" #Word "_" s "4", Word& d, Word a, Word b, Word c, \
              field clamp) {                                              \
    d = packed_dot<4>(a, b, c, clamp);                                    \
  }
PRODUCTS("i", i16, i32)
PRODUCTS("u", u16, u32)

#define ACCUMULATING_DOT(name, bits)                 \
  INSTRUCTION(name, i32& d, i32 a, i32 b, i32 old) { \
    d = packed_dot<bits>(a, b, old, false);          \
  }
ACCUMULATING_DOT("v_dot2c_i32_i16", 16)
ACCUMULATING_DOT("v_dot4c_i32_i8", 8)
ACCUMULATING_DOT("v_dot8c_i32_i4", 4)

// Here neg_lo says which operands are signed.
#define MIXED_DOT(count, bits)                                             \
  INSTRUCTION("v_dot" #count "_i32_iu" #bits, i32& d, i32 a, i32 b, i32 c, \
              field neg_lo, field clamp) {                                 \
    d = neg_lo & 1                                                         \
            ? __gpurtc::mixed_dot<bits>(a, neg_lo & 2, b, c, clamp)        \
            : __gpurtc::mixed_dot<bits>(u32(a), neg_lo & 2, b, c, clamp);  \
  }
MIXED_DOT(4, 8)
MIXED_DOT(8, 4)

INSTRUCTION("v_mad_u64_u32", u64& d, mask& carry, u32 a, u32 b, u64 c) {
  d = u64{a} * b + c;
  carry = u64{a} * b + c < c;
}
// The carry is bit 64 of the exact sum, which is its sign.
INSTRUCTION("v_mad_i64_i32", u64& d, mask& carry, i32 a, i32 b, i64 c) {
  i64 sum = 0;
  carry = __builtin_add_overflow(i64{a} * b, c, &sum) != (sum < 0);
  d = sum;
}
ALIAS("v_mad_co_u64_u32", "v_mad_u64_u32")
ALIAS("v_mad_co_i64_i32", "v_mad_i64_i32")

template <u32 kWidth>
HELPER i64 SumOfDifferences(u32 a, u32 b, i64 sum) {
#pragma unroll
  for (u32 i = 0; i < 32; i += kWidth) {
    const u32 x = __gpurtc::field(a, i, kWidth),
              y = __gpurtc::field(b, i, kWidth);
    sum += Most(x, y) - Least(x, y);
  }
  return sum;
}
#define SAD(bits)                                                          \
  INSTRUCTION("v_sad_u" #bits, u32& d, u32 a, u32 b, u32 c, field clamp) { \
    d = Fit<u32>(SumOfDifferences<bits>(a, b, c), clamp);                  \
  }
SAD(8)
SAD(16)
SAD(32)

#define PACKED(T)                                                        \
  INSTRUCTION("v_pk_add_" #T, T##x2& d, T##x2 a, T##x2 b, field clamp) { \
    d = {Fit<T>(a.x + b.x, clamp), Fit<T>(a.y + b.y, clamp)};            \
  }                                                                      \
  INSTRUCTION("v_pk_sub_" #T, T##x2& d, T##x2 a, T##x2 b, field clamp) { \
    d = {Fit<T>(a.x - b.x, clamp), Fit<T>(a.y - b.y, clamp)};            \
  }                                                                      \
  INSTRUCTION("v_pk_mad_" #T, T##x2& d, T##x2 a, T##x2 b, T##x2 c,       \
              field clamp) {                                             \
    d = {Fit<T>(i64{a.x} * b.x + c.x, clamp),                            \
         Fit<T>(i64{a.y} * b.y + c.y, clamp)};                           \
  }                                                                      \
  INSTRUCTION("v_pk_min_" #T, T##x2& d, T##x2 a, T##x2 b) {              \
    d = {Least<T>(a.x, b.x), Least<T>(a.y, b.y)};                        \
  }                                                                      \
  INSTRUCTION("v_pk_max_" #T, T##x2& d, T##x2 a, T##x2 b) {              \
    d = {Most<T>(a.x, b.x), Most<T>(a.y, b.y)};                          \
  }
PACKED(i16)
PACKED(u16)
INSTRUCTION("v_pk_mul_lo_u16", u16x2& d, u16x2 a, u16x2 b) { d = a * b; }
INSTRUCTION("v_pk_lshlrev_b16", u16x2& d, u16x2 n, u16x2 a) { d = a << n % 16; }
INSTRUCTION("v_pk_lshrrev_b16", u16x2& d, u16x2 n, u16x2 a) { d = a >> n % 16; }
INSTRUCTION("v_pk_ashrrev_i16", i16x2& d, u16x2 n, i16x2 a) { d = a >> n % 16; }

#define COMPARE(T, name, op) \
  INSTRUCTION("v_cmp_" name "_" #T, mask& d, T a, T b) { d = a op b; }
#define COMPARISONS(T) \
  COMPARE(T, "eq", ==) \
  COMPARE(T, "ne", !=) \
  COMPARE(T, "lt", <)  \
  COMPARE(T, "le", <=) \
  COMPARE(T, "gt", >)  \
  COMPARE(T, "ge", >=)
COMPARISONS(i16)
COMPARISONS(u16)
COMPARISONS(i32)
COMPARISONS(u32)
COMPARISONS(i64)
COMPARISONS(u64)
