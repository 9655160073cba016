// The matrix instructions of AMD's CDNA (mfma) and RDNA (wmma), and of Hygon's
// DCU (mmac). matrix_forms.h explains the layouts.
#ifndef GPURTC_DEVICE_PRELUDE_AMDGCN_MATRICES_H_
#define GPURTC_DEVICE_PRELUDE_AMDGCN_MATRICES_H_

#include "amdgcn.h"
#include "matrices.h"

namespace __gpurtc {

template <class T, int N>
using gnu_vector __attribute__((vector_size(N * sizeof(T)))) = T;

typedef gnu_vector<float, 2> float_two;
typedef gnu_vector<_Float16, 4> float16_four;
typedef gnu_vector<short, 4> short_four;

namespace matrices {

// A lane has `Values` neighbours in one row of A or B. The lanes count through
// the `Rows` rows, then the `Batches` products, and then `Parts` parts of K.
template <int Rows, int Batches, int Values, int Parts = 64 / Rows / Batches>
struct in_runs {
  static const int rows = __GPURTC_LOG2(Rows), batches = __GPURTC_LOG2(Batches),
                   values = __GPURTC_LOG2(Values);
  static const layout factor =
      __GPURTC_LAYOUT(
          __GPURTC_RUN(0, t0, rows),
          __GPURTC_RUN(0, v0, values) |
              __GPURTC_RUN(values, t0 + rows + batches, __GPURTC_LOG2(Parts))) |
      __GPURTC_BATCHES(__GPURTC_RUN(0, t0 + rows, batches));
};

// The layouts of sums. In AMD's, neighbouring lanes have neighbouring columns.
#define __GPURTC_SUMS(name, side, batches, ...)                   \
  const layout name =                                             \
      __GPURTC_LAYOUT(__GPURTC_BITS(__VA_ARGS__),                 \
                      __GPURTC_RUN(0, t0, __GPURTC_LOG2(side))) | \
      __GPURTC_BATCHES(__GPURTC_BITS batches);
__GPURTC_SUMS(fours_32_1, 32, (0), v0, v1, t5, v2, v3)
__GPURTC_SUMS(fours_32_2, 32, (v4), v0, v1, t5, v2, v3)
__GPURTC_SUMS(fours_16_1, 16, (0), v0, v1, t4, t5)
__GPURTC_SUMS(fours_16_4, 16, (v2, v3), v0, v1, t4, t5)
__GPURTC_SUMS(fours_4_16, 4, (t2, t3, t4, t5), v0, v1)
__GPURTC_SUMS(ones_16_1, 16, (0), t4, t5, v0, v1)
__GPURTC_SUMS(ones_4_4, 4, (t2, t3), t4, t5)
__GPURTC_SUMS(gfx11_sums_32, 16, (0), t4, v0, v1, v2)
__GPURTC_SUMS(gfx11_sums_64, 16, (0), t4, t5, v0, v1)
__GPURTC_SUMS(gfx12_sums_32, 16, (0), v0, v1, v2, t4)
__GPURTC_SUMS(gfx12_sums_64, 16, (0), v0, v1, t5, t4)
#undef __GPURTC_SUMS
// In Hygon's they have neighbouring rows. The flag `lit` selects the second.
const layout dcu_sums = __GPURTC_LAYOUT(__GPURTC_BITS(t0, t1, t2, t3),
                                        __GPURTC_BITS(t4, t5, v0, v1));
const layout dcu_sums_in_fours = __GPURTC_LAYOUT(__GPURTC_BITS(t0, t1, t2, t3),
                                                 __GPURTC_BITS(v0, v1, t4, t5));

// One product for a wave of that many lanes, in which A and B lie alike.
template <int Lanes, layout OfFactors, layout OfSums>
struct wave {
  template <int Sum, int A, int B, bool Saturates, class Factor, class Sums>
  static __GPURTC_DEVICE Sums multiply(Factor a, Factor b, Sums sums) {
    if (Lanes == 64 && warp_size() != 64)
      assert_fail("a matrix instruction needs 64 lanes", "", 0, "");
    product<Sum, A, B, Sum, Saturates, OfFactors, OfFactors, OfSums>(&sums, &a,
                                                                     &b, &sums);
    return sums;
  }

  template <int Sum, int A, int B, class Factor, class Sums>
  static __GPURTC_DEVICE Sums multiply_clamped(Factor a, Factor b, Sums sums,
                                               bool clamps) {
    return Sum == s32 && clamps ? multiply<Sum, A, B, Sum == s32>(a, b, sums)
                                : multiply<Sum, A, B, false>(a, b, sums);
  }

  template <int Signed, int Unsigned, class Factor, class Sums>
  static __GPURTC_DEVICE Sums multiply_mixed(bool a_is_signed, Factor a,
                                             bool b_is_signed, Factor b,
                                             Sums sums, bool clamps) {
    if (a_is_signed)
      return b_is_signed
                 ? multiply_clamped<s32, Signed, Signed>(a, b, sums, clamps)
                 : multiply_clamped<s32, Signed, Unsigned>(a, b, sums, clamps);
    return b_is_signed
               ? multiply_clamped<s32, Unsigned, Signed>(a, b, sums, clamps)
               : multiply_clamped<s32, Unsigned, Unsigned>(a, b, sums, clamps);
  }

  // On gfx11, each sum of 16 bits takes the low or the high half of a register.
  template <int Element, class Factor, class T, int N>
  static __GPURTC_DEVICE void multiply_halves(Factor a, Factor b,
                                              T (&halves)[N], bool high) {
    gnu_vector<T, N / 2> sums;
#pragma unroll
    for (int i = 0; i < N / 2; ++i) sums[i] = halves[2 * i + high];
    sums = multiply<Element, Element, Element, false>(a, b, sums);
#pragma unroll
    for (int i = 0; i < N / 2; ++i) halves[2 * i + high] = sums[i];
  }
};

// Each 2^cbsz products take the A of number `abid` among them.
template <class Factor>
__GPURTC_DEVICE Factor broadcast_a(Factor a, int rows, int cbsz, int abid) {
  if (cbsz == 0) return a;
  return shuffle<shuffle_index>(all_lanes, a, abid * rows + lane_id() % rows,
                                rows << cbsz);
}

// B comes from one half of the wave, from 16 lanes further up, or from one
// quarter.
template <class Factor>
__GPURTC_DEVICE Factor broadcast_b(Factor b, int blgp) {
  if (blgp == 0) return b;
  const int lane = lane_id();
  const int source = blgp < 3    ? (blgp - 1) * 32 + lane % 32
                     : blgp == 3 ? lane + 16
                                 : (blgp - 4) * 16 + lane % 16;
  return shuffle<shuffle_index>(all_lanes, b, source, 64);
}

// What CDNA calls fp8 and bf8 depends on the architecture.
template <int Element>
struct fnuz {
  static const int element = Element == e4m3   ? e4m3_fnuz
                             : Element == e5m2 ? e5m2_fnuz
                                               : Element;
};

template <int Side, int Batches, int Depth, layout OfSums, int Sum, int A,
          int B, class Factor, class Sums>
__GPURTC_DEVICE Sums mfma(Factor a, Factor b, Sums c, int cbsz, int abid,
                          int blgp) {
  typedef wave<64, in_runs<Side, Batches, Side * Batches * Depth / 64>::factor,
               OfSums>
      lanes;
  if (Batches > 1) {
    a = broadcast_a(a, Side, cbsz, abid);
    b = broadcast_b(b, blgp);
  }
  if (fnuz<A>::element != A && !has_ocp_fp8())
    return lanes::template multiply<Sum, fnuz<A>::element, fnuz<B>::element,
                                    false>(a, b, c);
  return lanes::template multiply<Sum, A, B, false>(a, b, c);
}

template <int Depth, int Sum, int A, int B, class Factor, class Sums>
__GPURTC_DEVICE Sums mmac(Factor a, Factor b, Sums c, bool lit = false,
                          bool clamps = false) {
  typedef in_runs<16, 1, Depth / 4> runs;
  typedef wave<64, runs::factor, dcu_sums> plain;
  typedef wave<64, runs::factor, dcu_sums_in_fours> in_fours;
  if (lit) need_mmac_in_fours();
  return lit ? in_fours::template multiply_clamped<Sum, A, B>(a, b, c, clamps)
             : plain::template multiply_clamped<Sum, A, B>(a, b, c, clamps);
}

// The registers' types.
#define __GPURTC_REGISTERS(name, T)   \
  typedef T name##1;                  \
  typedef gnu_vector<T, 2> name##2;   \
  typedef gnu_vector<T, 4> name##4;   \
  typedef gnu_vector<T, 8> name##8;   \
  typedef gnu_vector<T, 16> name##16; \
  typedef gnu_vector<T, 32> name##32;
__GPURTC_REGISTERS(f64x, double)
__GPURTC_REGISTERS(f32x, float)
__GPURTC_REGISTERS(f16x, _Float16)
__GPURTC_REGISTERS(bf16x, short)
__GPURTC_REGISTERS(s32x, int)
#undef __GPURTC_REGISTERS
typedef long s64x1;
// Kernels pass {a, b}, which overload resolution does not make into a vector.
struct two_ints {
  __GPURTC_DEVICE two_ints(int first, int second) : words{first, second} {}
  template <class Vector, class = char[__is_class(Vector) ? -1 : 1]>
  __GPURTC_DEVICE two_ints(Vector both) : words((s32x2)both) {}

  s32x2 words;
};
typedef gnu_vector<__bf16, 8> real_bf16x8;

}  // namespace matrices
}  // namespace __gpurtc

#define __GPURTC_VECTOR(T, N) __gpurtc::gnu_vector<T, N>
#define __GPURTC_IN(name) __gpurtc::matrices::name
// The head of a built-in that takes A, B and C, and then the rest.
#define __GPURTC_PRODUCT(name, Factor, Sums, ...)                    \
  __GPURTC_DEVICE __GPURTC_IN(Sums)                                  \
      __builtin_##name(__GPURTC_IN(Factor) a, __GPURTC_IN(Factor) b, \
                       __GPURTC_IN(Sums) c, ##__VA_ARGS__)

// CDNA. `sums` starts the name of the sums' layout.
#define __GPURTC_MFMA(name, feature, side, batches, depth, A, B, Factor, Sum,  \
                      count, sums)                                             \
  __GPURTC_PRODUCT(amdgcn_mfma_##name, Factor, Sum##x##count, int cbsz,        \
                   int abid, int blgp)                                         \
  __GPURTC_IMMEDIATE(cbsz)                                                     \
  __GPURTC_IMMEDIATE(abid)                                                     \
  __GPURTC_IMMEDIATE(blgp)                                                     \
  __GPURTC_REFUSE_IF(                                                          \
      batches == 1 || __GPURTC_IN(Sum) == __GPURTC_IN(f64)                     \
          ? (cbsz | abid | blgp) != 0                                          \
          : (unsigned)cbsz > __GPURTC_LOG2(batches) || abid >> cbsz != 0 ||    \
                blgp >> 3 != 0,                                                \
      "gpurtc does not support these broadcasts in this mfma") {               \
    __gpurtc::need_##feature();                                                \
    return __GPURTC_IN(                                                        \
        mfma)<side, batches, depth, __GPURTC_IN(sums##_##side##_##batches),    \
              __GPURTC_IN(Sum), __GPURTC_IN(A), __GPURTC_IN(B)>(a, b, c, cbsz, \
                                                                abid, blgp);   \
  }
// The two shapes with one product, for a lane with that many values of A.
#define __GPURTC_SINGLE_MFMAS(name_16, name_32, feature, values, A, B, Factor, \
                              Sum)                                             \
  __GPURTC_MFMA(name_16, feature, 16, 1, 4 * values, A, B, Factor, Sum, 4,     \
                fours)                                                         \
  __GPURTC_MFMA(name_32, feature, 32, 1, 2 * values, A, B, Factor, Sum, 16,    \
                fours)
// The three with several, in which a lane has a whole row.
#define __GPURTC_BATCHED_MFMAS(prefix, suffix, feature, depth, A, Factor, Sum) \
  __GPURTC_MFMA(prefix##_32x32x##suffix, feature, 32, 2, depth, A, A, Factor,  \
                Sum, 32, fours)                                                \
  __GPURTC_MFMA(prefix##_16x16x##suffix, feature, 16, 4, depth, A, A, Factor,  \
                Sum, 16, fours)                                                \
  __GPURTC_MFMA(prefix##_4x4x##suffix, feature, 4, 16, depth, A, A, Factor,    \
                Sum, 4, fours)

// clang-format off
__GPURTC_SINGLE_MFMAS(f32_16x16x4f32, f32_32x32x2f32, mfma, 1, f32, f32, f32x1, f32)
__GPURTC_SINGLE_MFMAS(f32_16x16x16f16, f32_32x32x8f16, mfma, 4, f16, f16, f16x4, f32)
__GPURTC_SINGLE_MFMAS(f32_16x16x8bf16, f32_32x32x4bf16, mfma_of_four_bytes, 2, bf16, bf16, bf16x2, f32)
__GPURTC_SINGLE_MFMAS(i32_16x16x16i8, i32_32x32x8i8, mfma_of_four_bytes, 4, s8, s8, s32x1, s32)
__GPURTC_SINGLE_MFMAS(f32_16x16x16bf16_1k, f32_32x32x8bf16_1k, mfma_of_gfx90a, 4, bf16, bf16, bf16x4, f32)
__GPURTC_SINGLE_MFMAS(i32_16x16x32_i8, i32_32x32x16_i8, mfma_of_eight_bytes, 8, s8, s8, s64x1, s32)
__GPURTC_SINGLE_MFMAS(f32_16x16x8_xf32, f32_32x32x4_xf32, mfma_of_xf32, 2, tf32, tf32, f32x2, f32)
__GPURTC_SINGLE_MFMAS(f32_16x16x32_fp8_fp8, f32_32x32x16_fp8_fp8, mfma, 8, e4m3, e4m3, s64x1, f32)
__GPURTC_SINGLE_MFMAS(f32_16x16x32_fp8_bf8, f32_32x32x16_fp8_bf8, mfma, 8, e4m3, e5m2, s64x1, f32)
__GPURTC_SINGLE_MFMAS(f32_16x16x32_bf8_fp8, f32_32x32x16_bf8_fp8, mfma, 8, e5m2, e4m3, s64x1, f32)
__GPURTC_SINGLE_MFMAS(f32_16x16x32_bf8_bf8, f32_32x32x16_bf8_bf8, mfma, 8, e5m2, e5m2, s64x1, f32)
__GPURTC_SINGLE_MFMAS(f32_16x16x32_f16, f32_32x32x16_f16, mfma, 8, f16, f16, f16x8, f32)
__GPURTC_SINGLE_MFMAS(f32_16x16x32_bf16, f32_32x32x16_bf16, mfma, 8, bf16, bf16, real_bf16x8, f32)
__GPURTC_SINGLE_MFMAS(i32_16x16x64_i8, i32_32x32x32_i8, mfma, 16, s8, s8, s32x4, s32)
__GPURTC_BATCHED_MFMAS(f32, 1f32, mfma, 1, f32, f32x1, f32)
__GPURTC_BATCHED_MFMAS(f32, 4f16, mfma, 4, f16, f16x4, f32)
__GPURTC_BATCHED_MFMAS(i32, 4i8, mfma, 4, s8, s32x1, s32)
__GPURTC_BATCHED_MFMAS(f32, 2bf16, mfma_of_four_bytes, 2, bf16, bf16x2, f32)
__GPURTC_BATCHED_MFMAS(f32, 4bf16_1k, mfma_of_gfx90a, 4, bf16, bf16x4, f32)
__GPURTC_MFMA(f64_16x16x4f64, mfma_of_gfx90a, 16, 1, 4, f64, f64, f64x1, f64, 4, ones)
__GPURTC_MFMA(f64_4x4x4f64, mfma_of_gfx90a, 4, 4, 4, f64, f64, f64x1, f64, 1, ones)
// clang-format on

// RDNA. `parts` runs of 16 lanes share K, and any others repeat them.
#define __GPURTC_WAVE(chip, lanes, depth, parts)                        \
  __GPURTC_IN(wave)<lanes, __GPURTC_IN(in_runs) < 16, 1, depth / parts, \
                    parts>::factor,                                     \
      __GPURTC_IN(chip##_sums_##lanes) >
#define __GPURTC_WMMA(name, chip, lanes, parts, A, B, Factor, Sum, count)   \
  __GPURTC_PRODUCT(amdgcn_wmma_##name, Factor, Sum##x##count) {             \
    return __GPURTC_WAVE(chip, lanes, 16,                                   \
                         parts)::multiply<__GPURTC_IN(Sum), __GPURTC_IN(A), \
                                          __GPURTC_IN(B), false>(a, b, c);  \
  }
#define __GPURTC_INTEGER_WMMA(name, chip, lanes, depth, parts, bits, Factor, \
                              Sums)                                          \
  __GPURTC_DEVICE __GPURTC_IN(Sums) __builtin_amdgcn_wmma_i32_##name(        \
      bool a_is_signed, __GPURTC_IN(Factor) a, bool b_is_signed,             \
      __GPURTC_IN(Factor) b, __GPURTC_IN(Sums) c, bool clamps)               \
      __GPURTC_IMMEDIATE(a_is_signed) __GPURTC_IMMEDIATE(b_is_signed)        \
          __GPURTC_IMMEDIATE(clamps) {                                       \
    return __GPURTC_WAVE(chip, lanes, depth,                                 \
                         parts)::multiply_mixed<__GPURTC_IN(s##bits),        \
                                                __GPURTC_IN(u##bits)>(       \
        a_is_signed, a, b_is_signed, b, c, clamps);                          \
  }
// Only the forms called "tied" promise to keep the other halves.
#define __GPURTC_WMMA_INTO_HALVES(name, lanes, Element, count)                 \
  __GPURTC_PRODUCT(amdgcn_wmma_##name, Element##x16, Element##x##count,        \
                   bool high)                                                  \
  __GPURTC_IMMEDIATE(high) {                                                   \
    __GPURTC_IN(Element##x1) halves[count];                                    \
    __builtin_memcpy(halves, &c, sizeof c);                                    \
    __GPURTC_WAVE(gfx11, lanes, 16, 1)::multiply_halves<__GPURTC_IN(Element)>( \
        a, b, halves, high);                                                   \
    __builtin_memcpy(&c, halves, sizeof c);                                    \
    return c;                                                                  \
  }

// clang-format off
#define __GPURTC_WMMAS_OF_GFX11(lanes, sums, halves) \
  __GPURTC_WMMA(f32_16x16x16_f16_w##lanes, gfx11, lanes, 1, f16, f16, f16x16, f32, sums) \
  __GPURTC_WMMA(f32_16x16x16_bf16_w##lanes, gfx11, lanes, 1, bf16, bf16, bf16x16, f32, sums) \
  __GPURTC_WMMA_INTO_HALVES(f16_16x16x16_f16_w##lanes, lanes, f16, halves) \
  __GPURTC_WMMA_INTO_HALVES(f16_16x16x16_f16_tied_w##lanes, lanes, f16, halves) \
  __GPURTC_WMMA_INTO_HALVES(bf16_16x16x16_bf16_w##lanes, lanes, bf16, halves) \
  __GPURTC_WMMA_INTO_HALVES(bf16_16x16x16_bf16_tied_w##lanes, lanes, bf16, halves) \
  __GPURTC_INTEGER_WMMA(16x16x16_iu8_w##lanes, gfx11, lanes, 16, 1, 8, s32x4, s32x##sums) \
  __GPURTC_INTEGER_WMMA(16x16x16_iu4_w##lanes, gfx11, lanes, 16, 1, 4, s32x2, s32x##sums)
__GPURTC_WMMAS_OF_GFX11(32, 8, 16)
__GPURTC_WMMAS_OF_GFX11(64, 4, 8)

// A lane has as many values of a factor as sums, where K is 16.
#define __GPURTC_WMMAS_OF_GFX12(lanes, parts, sums, Bytes) \
  __GPURTC_WMMA(f32_16x16x16_f16_w##lanes##_gfx12, gfx12, lanes, parts, f16, f16, f16x##sums, f32, sums) \
  __GPURTC_WMMA(f16_16x16x16_f16_w##lanes##_gfx12, gfx12, lanes, parts, f16, f16, f16x##sums, f16, sums) \
  __GPURTC_WMMA(f32_16x16x16_bf16_w##lanes##_gfx12, gfx12, lanes, parts, bf16, bf16, bf16x##sums, f32, sums) \
  __GPURTC_WMMA(bf16_16x16x16_bf16_w##lanes##_gfx12, gfx12, lanes, parts, bf16, bf16, bf16x##sums, bf16, sums) \
  __GPURTC_WMMA(f32_16x16x16_fp8_fp8_w##lanes##_gfx12, gfx12, lanes, parts, e4m3, e4m3, Bytes, f32, sums) \
  __GPURTC_WMMA(f32_16x16x16_fp8_bf8_w##lanes##_gfx12, gfx12, lanes, parts, e4m3, e5m2, Bytes, f32, sums) \
  __GPURTC_WMMA(f32_16x16x16_bf8_fp8_w##lanes##_gfx12, gfx12, lanes, parts, e5m2, e4m3, Bytes, f32, sums) \
  __GPURTC_WMMA(f32_16x16x16_bf8_bf8_w##lanes##_gfx12, gfx12, lanes, parts, e5m2, e5m2, Bytes, f32, sums) \
  __GPURTC_INTEGER_WMMA(16x16x16_iu8_w##lanes##_gfx12, gfx12, lanes, 16, parts, 8, Bytes, s32x##sums) \
  __GPURTC_INTEGER_WMMA(16x16x32_iu4_w##lanes##_gfx12, gfx12, lanes, 32, parts, 4, Bytes, s32x##sums) \
  __GPURTC_INTEGER_WMMA(16x16x16_iu4_w##lanes##_gfx12, gfx12, lanes, 16, 2, 4, s32x1, s32x##sums)
__GPURTC_WMMAS_OF_GFX12(32, 2, 8, s32x2)
__GPURTC_WMMAS_OF_GFX12(64, 4, 4, s32x1)
// clang-format on

// The DCU. Nothing public says what the flags `lts` and `vstep` do.
#define __GPURTC_ONLY_ZERO(flag) \
  __GPURTC_IMMEDIATE(flag)       \
  __GPURTC_REFUSE_IF(flag != 0,  \
                     "gpurtc does not support the flag '" #flag "' of mmac")
#define __GPURTC_MMAC_BODY(depth, A, B, Sum, ...)                       \
  {                                                                     \
    return __GPURTC_IN(                                                 \
        mmac)<depth, __GPURTC_IN(Sum), __GPURTC_IN(A), __GPURTC_IN(B)>( \
        a, b, c, ##__VA_ARGS__);                                        \
  }
#define __GPURTC_MMAC(name, depth, A, B, Factor, Sum) \
  __GPURTC_PRODUCT(name, Factor, Sum##x4) __GPURTC_MMAC_BODY(depth, A, B, Sum)
#define __GPURTC_STEPPED_MMAC(name, Sum)              \
  __GPURTC_PRODUCT(name, Sum##x1, Sum##x4, int vstep) \
  __GPURTC_ONLY_ZERO(vstep) __GPURTC_MMAC_BODY(4, Sum, Sum, Sum)
#define __GPURTC_STEPPED_MMACS(Sum)                                      \
  __GPURTC_STEPPED_MMAC(hcu_mmac_16x16x4_##Sum##_vstep, Sum)             \
  __GPURTC_PRODUCT(hcu_mmac_16x16x4_##Sum##_vstep_lts, Sum##x1, Sum##x4, \
                   int vstep, bool lts)                                  \
  __GPURTC_ONLY_ZERO(vstep)                                              \
  __GPURTC_ONLY_ZERO(lts) __GPURTC_MMAC_BODY(4, Sum, Sum, Sum)
#define __GPURTC_FLOAT_MMACS(name, depth, A, B, Factor)                \
  __GPURTC_MMAC(hcu_mmac_##name, depth, A, B, Factor, f32)             \
  __GPURTC_PRODUCT(hcu_mmac_##name##_lit_lts, Factor, f32x4, bool lit, \
                   bool lts)                                           \
  __GPURTC_IMMEDIATE(lit)                                              \
  __GPURTC_ONLY_ZERO(lts) __GPURTC_MMAC_BODY(depth, A, B, f32, lit)
#define __GPURTC_INTEGER_MMACS(name, depth, A)                              \
  __GPURTC_MMAC(hcu_mmac_##name, depth, A, A, s32x2, s32)                   \
  __GPURTC_PRODUCT(hcu_mmac_##name##_clamp, s32x2, s32x4, bool clamps)      \
  __GPURTC_IMMEDIATE(clamps)                                                \
  __GPURTC_MMAC_BODY(depth, A, A, s32, false, clamps)                       \
  __GPURTC_PRODUCT(hcu_mmac_##name##_lit_clamp_lts, s32x2, s32x4, bool lit, \
                   bool clamps, bool lts)                                   \
  __GPURTC_IMMEDIATE(lit)                                                   \
  __GPURTC_IMMEDIATE(clamps)                                                \
  __GPURTC_ONLY_ZERO(lts) __GPURTC_MMAC_BODY(depth, A, A, s32, lit, clamps)

__GPURTC_MMAC(amdgcn_mmac_f32_16x16x4f32, 4, f32, f32, f32x1, f32)
__GPURTC_MMAC(amdgcn_mmac_f32_16x16x8f32, 8, f32, f32, f32x2, f32)
__GPURTC_MMAC(amdgcn_mmac_f32_16x16x8tf32, 8, tf32, tf32, f32x2, f32)
__GPURTC_MMAC(amdgcn_mmac_f32_16x16x16f16, 16, f16, f16, f16x4, f32)
__GPURTC_MMAC(amdgcn_mmac_f32_16x16x16bf16, 16, bf16, bf16, bf16x4, f32)
__GPURTC_MMAC(amdgcn_mmac_i32_16x16x32i8, 32, s8, s8, s64x1, s32)
__GPURTC_MMAC(amdgcn_mmac_f64_16x16x4f64, 4, f64, f64, f64x1, f64)
__GPURTC_STEPPED_MMAC(amdgcn_mmac_f64_16x16x4f64_vstep, f64)

__GPURTC_MMAC(hcu_mmac_16x16x4_f32, 4, f32, f32, f32x1, f32)
__GPURTC_STEPPED_MMAC(hcu_mmac_16x16x4_f64, f64)
__GPURTC_STEPPED_MMACS(f32)
__GPURTC_STEPPED_MMACS(f64)
__GPURTC_FLOAT_MMACS(16x16x8_f32, 8, f32, f32, f32x2)
__GPURTC_FLOAT_MMACS(f32_16x16x8_tf32, 8, tf32, tf32, two_ints)
__GPURTC_FLOAT_MMACS(f32_16x16x16_f16, 16, f16, f16, f16x4)
__GPURTC_FLOAT_MMACS(f32_16x16x16_bf16, 16, bf16, bf16, bf16x4)
__GPURTC_FLOAT_MMACS(f32_16x16x32_fp8_fp8, 32, e4m3, e4m3, s32x2)
__GPURTC_FLOAT_MMACS(f32_16x16x32_fp8_bf8, 32, e4m3, e5m2, s32x2)
__GPURTC_FLOAT_MMACS(f32_16x16x32_bf8_fp8, 32, e5m2, e4m3, s32x2)
__GPURTC_FLOAT_MMACS(f32_16x16x32_bf8_bf8, 32, e5m2, e5m2, s32x2)
__GPURTC_INTEGER_MMACS(i32_16x16x32_i8, 32, s8)
__GPURTC_INTEGER_MMACS(i32_16x16x32_u8, 32, u8)
__GPURTC_INTEGER_MMACS(i32_16x16x64_i4, 64, s4)
__GPURTC_INTEGER_MMACS(i32_16x16x64_u4, 64, u4)

#endif  // GPURTC_DEVICE_PRELUDE_AMDGCN_MATRICES_H_
