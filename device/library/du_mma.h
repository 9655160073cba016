// Wave-level matrix multiplication on Hygon's DCU: du_mma.h. Fragments have the
// layouts of the mmac instructions.
#ifndef GPURTC_DEVICE_LIBRARY_DU_MMA_H_
#define GPURTC_DEVICE_LIBRARY_DU_MMA_H_

#include "fp8.h"
#include "hip_bf16.h"
#include "hip_fp16.h"

// The host's pass sees the fragments of every architecture.
#if !defined(__HIP_DEVICE_COMPILE__) || defined(__gfx938__)
#define __LEVEL 938
#elif defined(__gfx936__)
#define __LEVEL 936
#elif defined(__gfx928__)
#define __LEVEL 928
#elif defined(__gfx926__)
#define __LEVEL 926
#else
#error "du_mma.h is only for gfx926, gfx928, gfx936 and gfx938"
#endif

namespace du {
namespace dumma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}  // namespace precision
namespace experimental {
namespace precision {
struct s4;
struct u4;
}  // namespace precision
}  // namespace experimental

// Rounds to ten bits of fraction, with ties to even.
__GPURTC_ANYWHERE float __du_float_to_tf32(float value) {
  const unsigned bits = __builtin_bit_cast(unsigned, value);
  const unsigned rounded = __builtin_isnan(value)
                               ? bits | ((bits & 0x1fff) != 0) << 13
                               : bits + 0xfff + (bits >> 13 & 1);
  return __builtin_bit_cast(float, rounded & ~0x1fffu);
}

// The factors that a product of that depth can have, and what they are summed
// in.
template <class _Tp, int _Depth>
struct __factor;
#define __FACTOR(Type, depth, Stored, name, Sum)           \
  template <>                                              \
  struct __factor<Type, depth> {                           \
    typedef Stored stored;                                 \
    typedef Sum sum;                                       \
    enum { element = __gpurtc::matrices::element_##name }; \
  };
__FACTOR(float, 4, float, f32, float)
#if __LEVEL != 928
__FACTOR(double, 4, double, f64, double)
#endif
#if __LEVEL >= 928
__FACTOR(float, 8, float, f32, float)
__FACTOR(precision::tf32, 8, float, tf32, float)
__FACTOR(__half, 16, __half, f16, float)
__FACTOR(__hip_bfloat16, 16, __hip_bfloat16, bf16, float)
__FACTOR(signed char, 32, signed char, s8, int)
__FACTOR(unsigned char, 32, unsigned char, u8, int)
#endif
#if __LEVEL >= 936
__FACTOR(experimental::precision::s4, 64, int, s4, int)
__FACTOR(experimental::precision::u4, 64, int, u4, int)
#endif
#if __LEVEL >= 938
__FACTOR(__hip_fp8_e4m3, 32, __hip_fp8_e4m3, e4m3, float)
__FACTOR(__hip_fp8_e5m2, 32, __hip_fp8_e5m2, e5m2, float)
#endif
#undef __FACTOR

template <class _Tp, class _Stored, int _Count>
struct __align__(8) __registers {
  typedef _Tp element_type;
  typedef _Stored storage_element_type;
  enum { num_elements = _Count, num_storage_elements = _Count };

  _Stored x[_Count] = {};
};

// Integers of 4 bits are counted and moved by the word.
template <class _Use, int _Rows, int _Columns, int _Depth, class _Tp,
          class _Layout = void>
class DUFragment
    : public __registers<_Tp, typename __factor<_Tp, _Depth>::stored,
                         _Depth == 64 ? 2 : _Depth / 4> {
 public:
  enum {
    __follows_depth = __is_same(_Use, matrix_a) == __is_same(_Layout, row_major)
  };
  static_assert(_Rows == 16 && _Columns == 16 && !__is_same(_Layout, void) &&
                    (_Depth != 64 || __follows_depth),
                "There is no fragment of this type, shape and layout.");
};

template <int _Depth, class _Tp>
class DUFragment<accumulator, 16, 16, _Depth, _Tp, void>
    : public __registers<_Tp, _Tp, 4> {};

template <class _Tp, class _Stored, int _Count>
__GPURTC_DEVICE void du_fill_fragment(
    __registers<_Tp, _Stored, _Count>& matrix,
    const typename __gpurtc::same<_Stored>::type& value) {
  _Stored stored = value;
  if constexpr (__is_same(_Tp, experimental::precision::s4) ||
                __is_same(_Tp, experimental::precision::u4))
    stored = (value & 0xf) * 0x11111111u;
#pragma unroll
  for (int i = 0; i < _Count; ++i) matrix.x[i] = stored;
}

template <class _Fragment, class _Stored>
__GPURTC_DEVICE void __load_factor(_Fragment& matrix, const _Stored* from,
                                   unsigned stride) {
  typedef __gpurtc::matrices::place<
      __gpurtc::matrices::in_runs<16, 1, _Fragment::num_elements>::factor>
      _Place;
  // A lane's elements are neighbours along the depth.
  const int together = _Fragment::__follows_depth ? _Fragment::num_elements : 1;
#pragma unroll
  for (int i = 0; i < _Fragment::num_elements; i += together)
    __builtin_memcpy((void*)&matrix.x[i],
                     _Place::in(from, i, stride, _Fragment::__follows_depth),
                     together * sizeof *from);
}

template <class _Use, int _Depth, class _Tp, class _Layout>
__GPURTC_DEVICE typename __gpurtc::only_if<_Depth != 64, void>::type
du_load_matrix_sync(DUFragment<_Use, 16, 16, _Depth, _Tp, _Layout>& matrix,
                    const typename __factor<_Tp, _Depth>::stored* from,
                    unsigned stride) {
  __load_factor(matrix, from, stride);
}

template <class _Use, class _Tp, class _Layout>
__GPURTC_DEVICE void du_load_matrix_sync(
    DUFragment<_Use, 16, 16, 64, _Tp, _Layout>& matrix, const void* from,
    unsigned stride) {
  typedef __gpurtc::matrices::place<
      __gpurtc::matrices::in_runs<16, 1, 8>::factor>
      _PlaceInBytes;
  __builtin_memcpy(matrix.x,
                   _PlaceInBytes::in((const char*)from, 0, stride / 2, true),
                   sizeof matrix.x);
}

typedef __gpurtc::matrices::place<__gpurtc::matrices::dcu_sums> __place_of_sums;

template <int _Depth, class _Tp>
__GPURTC_DEVICE void du_load_matrix_sync(
    DUFragment<accumulator, 16, 16, _Depth, _Tp>& matrix,
    const typename __gpurtc::same<_Tp>::type* from, unsigned stride,
    layout_t layout) {
#pragma unroll
  for (int i = 0; i < matrix.num_elements; ++i)
    matrix.x[i] =
        *__place_of_sums::in(from, i, stride, layout == mem_row_major);
}

template <int _Depth, class _Tp>
__GPURTC_DEVICE void du_store_matrix_sync(
    typename __gpurtc::same<_Tp>::type* to,
    const DUFragment<accumulator, 16, 16, _Depth, _Tp>& matrix, unsigned stride,
    layout_t layout) {
#pragma unroll
  for (int i = 0; i < matrix.num_elements; ++i)
    *__place_of_sums::in(to, i, stride, layout == mem_row_major) = matrix.x[i];
}

template <int _Depth, class _Sum, class _TypeA, class _LayoutA, class _TypeB,
          class _LayoutB>
__GPURTC_DEVICE void du_mma_sync(
    DUFragment<accumulator, 16, 16, _Depth, _Sum>& result,
    const DUFragment<matrix_a, 16, 16, _Depth, _TypeA, _LayoutA>& a,
    const DUFragment<matrix_b, 16, 16, _Depth, _TypeB, _LayoutB>& b,
    const DUFragment<accumulator, 16, 16, _Depth, _Sum>& addend) {
  typedef __factor<_TypeA, _Depth> _FactorA;
  typedef __factor<_TypeB, _Depth> _FactorB;
  // Only the two kinds of fp8 mix.
  static_assert(__is_same(_Sum, typename _FactorA::sum) &&
                    __is_same(_Sum, typename _FactorB::sum) &&
                    (__is_same(_TypeA, _TypeB) ||
                     (_Depth == 32 && __is_same(_Sum, float))),
                "These fragments cannot be multiplied into this accumulator.");
  enum {
    sum = __is_same(_Sum, int)     ? __gpurtc::matrices::element_s32
          : __is_same(_Sum, float) ? __gpurtc::matrices::element_f32
                                   : __gpurtc::matrices::element_f64
  };
  result = __gpurtc::matrices::wave<
      64, __gpurtc::matrices::in_runs<16, 1, _Depth / 4>::factor,
      __gpurtc::matrices::dcu_sums>::
      template multiply<sum, _FactorA::element, _FactorB::element, false>(
          __builtin_bit_cast(long, a), __builtin_bit_cast(long, b), addend);
}

}  // namespace dumma
}  // namespace du

#undef __LEVEL

#endif  // GPURTC_DEVICE_LIBRARY_DU_MMA_H_
