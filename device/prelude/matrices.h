// What every vendor's matrix functions are made of. matrix_forms.h explains
// layouts.
#ifndef GPURTC_DEVICE_PRELUDE_MATRICES_H_
#define GPURTC_DEVICE_PRELUDE_MATRICES_H_

#include "matrix_forms.h"
#include "warp.h"

namespace __gpurtc {
namespace matrices {

typedef unsigned long long layout;

// For the headers that are read after a program's macros, such as `u8`.
enum {
  element_f64 = f64,
  element_f32 = f32,
  element_tf32 = tf32,
  element_f16 = f16,
  element_bf16 = bf16,
  element_e4m3 = e4m3,
  element_e5m2 = e5m2,
  element_s32 = s32,
  element_s8 = s8,
  element_u8 = u8,
  element_s4 = s4,
  element_u4 = u4,
  element_xor_bits = xor_bits
};

// The first four arguments must be constant expressions.
__device__ void multiply(unsigned elements, layout of_a, layout of_b,
                         layout of_sums, void* d, const void* a, const void* b,
                         const void* c) __asm__("gpurtc.matrix.multiply");

template <int D, int A, int B, int C, bool Saturates, layout OfA, layout OfB,
          layout OfSums>
__GPURTC_DEVICE void product(void* d, const void* a, const void* b,
                             const void* c) {
  enum { elements = __GPURTC_ELEMENTS(D, A, B, C, Saturates) };
  multiply(elements, OfA, OfB, OfSums, d, a, b, c);
}

// NVIDIA's layouts, for the factors with more and with fewer rows.
template <int M, int N, int K, int PerRegister>
struct tiled {
  static const int most = M > N ? M : N, least = M > N ? N : M;
  static const layout longer = __GPURTC_TILED_A(most, K, PerRegister);
  static const layout shorter = __GPURTC_TILED_B(least, K, PerRegister);
  static const layout sums = __GPURTC_TILED_SUM(most, least);
};

// The row or column that a list of bits selects. `index` has the thread's
// number, and above it the value's.
template <layout Bits>
struct coordinate {
  typedef coordinate<(Bits >> 4)> rest;
  static const int first = Bits & 15;
  static const int run = (Bits >> 4 & 15) == first + 1 ? rest::run + 1 : 1;
  static __GPURTC_DEVICE unsigned of(unsigned index) {
    return (index >> (first - t0) & ((1 << run) - 1)) |
           coordinate<(Bits >> 4 * run)>::of(index) << run;
  }
};
template <>
struct coordinate<0> {
  static const int run = 0;
  static __GPURTC_DEVICE unsigned of(unsigned) { return 0; }
};

// Where this lane's values lie in a matrix in memory.
template <layout Layout>
struct place {
  typedef coordinate<(Layout & ((1ull << columns_shift) - 1))> row;
  typedef coordinate<(Layout >> columns_shift)> column;

  template <class T>
  static __GPURTC_DEVICE T* in(T* matrix, unsigned value, size_t stride,
                               bool by_rows) {
    const unsigned lane = lane_id(), own = value << (v0 - t0);
    const size_t down = row::of(lane) + row::of(own),
                 along = column::of(lane) + column::of(own);
    return by_rows ? matrix + down * stride + along
                   : matrix + along * stride + down;
  }
};

}  // namespace matrices
}  // namespace __gpurtc

#endif  // GPURTC_DEVICE_PRELUDE_MATRICES_H_
