// The matrix instructions of AMD's CDNA (mfma) and of Hygon's DCU (mmac), for
// one product that a whole wavefront shares.
#ifndef GPURTC_DEVICE_PRELUDE_AMDGCN_MATRICES_H_
#define GPURTC_DEVICE_PRELUDE_AMDGCN_MATRICES_H_

#include "amdgcn.h"

namespace __gpurtc {

template <class T, int N>
using gnu_vector __attribute__((vector_size(N * sizeof(T)))) = T;

typedef gnu_vector<float, 2> float_two;
typedef gnu_vector<_Float16, 4> float16_four;
typedef gnu_vector<short, 4> short_four;

struct stored_bfloat16 {
  unsigned short bits;
  __GPURTC_DEVICE operator float() const {
    return bfloat16_format::widen(bits);
  }
};

// Where a lane keeps its sums. The lanes form `groups` runs of `side`.
enum sum_layout {
  rows_in_fours,  // Its place is the column; the runs take four rows in turn.
  rows_in_ones,   // The same, with one row.
  columns_in_ones,
};

// A lane holds part of the row of A, and of the column of B, at its place in a
// run. Later runs are further along K.
template <int side, sum_layout layout, class Element, class Operand, class Sums>
__GPURTC_DEVICE Sums multiply_matrices(Operand a, Operand b, Sums sums) {
  typedef __remove_cvref(decltype(sums[0])) Sum;
  struct Elements {
    Element at[sizeof(Operand) / sizeof(Element)];
  };
  if (warp_size() != 64)
    assert_fail("a matrix instruction needs 64 lanes", "", 0, "");
  const int groups = 64 / side, place = lane_id() % side,
            group = lane_id() / side;
  const bool holds_row = layout == columns_in_ones;
  const Elements own = __builtin_bit_cast(Elements, holds_row ? a : b),
                 other = __builtin_bit_cast(Elements, holds_row ? b : a);
#pragma unroll
  for (int first = 0; first < 64; first += side) {
    const Elements x =
        shuffle<shuffle_index>(all_lanes, own, first + place, 64);
#pragma unroll
    for (int i = 0; i < side / groups; ++i) {
      const int line = layout == rows_in_fours
                           ? (i / 4 * groups + group) * 4 + i % 4
                           : i * groups + group;
      const Elements y =
          shuffle<shuffle_index>(all_lanes, other, first + line, 64);
#pragma unroll
      for (unsigned k = 0; k < sizeof x / sizeof(Element); ++k)
        sums[i] += (Sum)x.at[k] * (Sum)y.at[k];
    }
  }
  return sums;
}

}  // namespace __gpurtc

#define __GPURTC_VECTOR(T, N) __gpurtc::gnu_vector<T, N>
#define __GPURTC_MFMA(name, feature, side, layout, Sum, Element, Operand)     \
  __GPURTC_DEVICE __GPURTC_VECTOR(Sum, side* side / 64)                       \
      __builtin_amdgcn_mfma_##name(Operand a, Operand b,                      \
                                   __GPURTC_VECTOR(Sum, side* side / 64) c,   \
                                   int cbsz, int abid, int blgp)              \
          __attribute__((                                                     \
              enable_if((cbsz | abid | blgp) == 0,                            \
                        "gpurtc does not support broadcasts in mfma"))) {     \
    __gpurtc::need_##feature();                                               \
    return __gpurtc::multiply_matrices<side, __gpurtc::layout, Element>(a, b, \
                                                                        c);   \
  }
#define __GPURTC_MMAC(name, Element, Operand)                             \
  __GPURTC_DEVICE __GPURTC_VECTOR(float, 4) __builtin_amdgcn_mmac_##name( \
      Operand a, Operand b, __GPURTC_VECTOR(float, 4) c) {                \
    return __gpurtc::multiply_matrices<16, __gpurtc::columns_in_ones,     \
                                       Element>(a, b, c);                 \
  }

__GPURTC_MFMA(f32_16x16x4f32, mfma, 16, rows_in_fours, float, float, float)
__GPURTC_MFMA(f32_32x32x2f32, mfma, 32, rows_in_fours, float, float, float)
__GPURTC_MFMA(f32_16x16x16f16, mfma, 16, rows_in_fours, float, _Float16,
              __gpurtc::float16_four)
__GPURTC_MFMA(f32_32x32x8f16, mfma, 32, rows_in_fours, float, _Float16,
              __gpurtc::float16_four)

__GPURTC_MFMA(f32_16x16x16bf16_1k, mfma_of_gfx90a, 16, rows_in_fours, float,
              __gpurtc::stored_bfloat16, __gpurtc::short_four)
__GPURTC_MFMA(f32_32x32x8bf16_1k, mfma_of_gfx90a, 32, rows_in_fours, float,
              __gpurtc::stored_bfloat16, __gpurtc::short_four)
__GPURTC_MFMA(f64_16x16x4f64, mfma_of_gfx90a, 16, rows_in_ones, double, double,
              double)

__GPURTC_MFMA(i32_16x16x16i8, mfma_of_four_bytes, 16, rows_in_fours, int,
              signed char, int)
__GPURTC_MFMA(i32_32x32x8i8, mfma_of_four_bytes, 32, rows_in_fours, int,
              signed char, int)

__GPURTC_MFMA(i32_16x16x32_i8, mfma_of_eight_bytes, 16, rows_in_fours, int,
              signed char, long)
__GPURTC_MFMA(i32_32x32x16_i8, mfma_of_eight_bytes, 32, rows_in_fours, int,
              signed char, long)

__GPURTC_MMAC(f32_16x16x4f32, float, float)
__GPURTC_MMAC(f32_16x16x8f32, float, __gpurtc::float_two)
__GPURTC_MMAC(f32_16x16x16f16, _Float16, __gpurtc::float16_four)
__GPURTC_MMAC(f32_16x16x16bf16, __gpurtc::stored_bfloat16, __gpurtc::short_four)

#endif  // GPURTC_DEVICE_PRELUDE_AMDGCN_MATRICES_H_
