// The matrix instructions of MUSA's mp_22, which 128 threads share.
// matrix_forms.h explains the layouts.
#ifndef GPURTC_DEVICE_PRELUDE_MUSA_MATRICES_H_
#define GPURTC_DEVICE_PRELUDE_MUSA_MATRICES_H_

#include "matrices.h"

namespace __gpurtc {
namespace matrices {

// A register has 2^Packed elements, which are neighbours along K or across it.
template <int Sum, int Factor, int Packed>
struct musa_product {
  static const layout along = __GPURTC_LAYOUT(
      __GPURTC_BITS(t2, t3, t4, t5, v0 + Packed),
      __GPURTC_RUN(0, v0, Packed) | __GPURTC_BITS(t0, t1, t6) << 4 * Packed);
  static const layout across = __GPURTC_LAYOUT(
      __GPURTC_RUN(0, v0, Packed) | __GPURTC_RUN(Packed, t0, 4 - Packed) |
          __GPURTC_RUN(4, v0 + Packed, 1),
      __GPURTC_RUN(0, t4 - Packed, 3 + Packed));
  static const layout sums = __GPURTC_LAYOUT(__GPURTC_BITS(t3, t4, t6, v1, v2),
                                             __GPURTC_BITS(t0, t1, t2, t5, v0));

  template <layout OfA, layout OfB>
  static __GPURTC_DEVICE void with(int* d, const int* a, const int* b,
                                   const int* c) {
    product<Sum, Factor, Factor, Sum, false, OfA, OfB, sums>(d, a, b, c);
  }

  // The orders are those that BLAS calls TT, TN, NT and NN.
  static __GPURTC_DEVICE void in_order(int order, int* d, const int* a,
                                       const int* b, const int* c) {
    if (order == 0) with<along, across>(d, a, b, c);
    if (order == 1) with<along, along>(d, a, b, c);
    if (order == 2) with<across, across>(d, a, b, c);
    if (order == 3) with<across, along>(d, a, b, c);
  }
};

}  // namespace matrices
}  // namespace __gpurtc

namespace __gpurtc_musa {

// Public code gives the five other constants only these values.
#define __GPURTC_MUSA_MMA(name, Sum, Factor, packed)                           \
  __GPURTC_DEVICE void __musa_##name##_mma(                                    \
      int* d, const int* a, const int* b, const int* c, int first, int second, \
      int third, int fourth, int fifth, int order)                             \
      __attribute__((                                                          \
          diagnose_if(!__builtin_constant_p(first | second | third | fourth |  \
                                            fifth | order) ||                  \
                          (first | second | third | fourth) != 0 ||            \
                          fifth != 1 || order >> 2 != 0,                       \
                      "gpurtc supports only the constants 0, 0, 0, 0, 1 and "  \
                      "an order from 0 to 3",                                  \
                      "error"))) {                                             \
    __gpurtc::matrices::musa_product<__gpurtc::matrices::Sum,                  \
                                     __gpurtc::matrices::Factor,               \
                                     packed>::in_order(order, d, a, b, c);     \
  }
__GPURTC_MUSA_MMA(tfmma_m32n32k8, f32, tf32, 0)
__GPURTC_MUSA_MMA(fmma_m32n32k16, f32, f16, 1)
__GPURTC_MUSA_MMA(bfmma_m32n32k16, f32, bf16, 1)
__GPURTC_MUSA_MMA(imma_m32n32k32, s32, s8, 2)
#undef __GPURTC_MUSA_MMA

}  // namespace __gpurtc_musa

#endif  // GPURTC_DEVICE_PRELUDE_MUSA_MATRICES_H_
