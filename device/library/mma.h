// Warp-level matrix multiplication: mma.h.
//
// The vendors leave the layout of a fragment open, but programs rely on it, so
// this is an H100's. A wide product is laid out as the transpose of a tall one.
#ifndef GPURTC_DEVICE_LIBRARY_MMA_H_
#define GPURTC_DEVICE_LIBRARY_MMA_H_

// Which operands there are: the same as on this architecture of NVIDIA's.
#ifdef __CUDA_ARCH__
#define __LEVEL __CUDA_ARCH__
#else
#define __LEVEL 800
#endif

#if __LEVEL < 800
#include "fp16.h"
#else
#include "bf16.h"
#endif

#if __LEVEL >= 700
namespace __GPURTC_MATRIX_NAMESPACE {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

// An operand's type: how it is stored, the depth of a product, its kind of
// element, and the type that products are summed in.
template <class _Tp>
struct __operand;
#define __OPERAND(Type, Stored, element_bits, product_depth, name, Sum) \
  template <>                                                           \
  struct __operand<Type> {                                              \
    typedef Stored stored;                                              \
    typedef Sum sum;                                                    \
    enum {                                                              \
      bits = element_bits,                                              \
      depth = product_depth,                                            \
      element = __gpurtc::matrices::element_##name                      \
    };                                                                  \
  };
__OPERAND(__half, __half, 16, 16, f16, float)
#if __LEVEL >= 720
__OPERAND(signed char, signed char, 8, 16, s8, int)
__OPERAND(unsigned char, unsigned char, 8, 16, u8, int)
#endif
#if __LEVEL >= 750 && !defined(__GPURTC_MATRIX_LACKS_SUB_BYTES)
__OPERAND(experimental::precision::s4, int, 4, 32, s4, int)
__OPERAND(experimental::precision::u4, unsigned, 4, 32, u4, int)
__OPERAND(experimental::precision::b1, unsigned, 1, 128, xor_bits, int)
#define __HAS_SUB_BYTES
#endif

#if __LEVEL >= 800
namespace precision {
struct tf32;
}  // namespace precision

__OPERAND(__GPURTC_BFLOAT16(__, ), __GPURTC_BFLOAT16(__, ), 16, 16, bf16, float)
__OPERAND(precision::tf32, float, 32, 8, tf32, float)
#ifndef __GPURTC_MATRIX_LACKS_DOUBLE
__OPERAND(double, double, 64, 4, f64, double)
#endif

// Rounds to ten bits of fraction, with ties away from zero.
__GPURTC_DEVICE float __float_to_tf32(float value) {
  return isfinite(value)
             ? __uint_as_float((__float_as_uint(value) + 0x1000) & ~0x1fffu)
             : value;
}
#endif
#undef __OPERAND

// Whether some product of that depth is summed in the type.
template <class _Tp, int _Depth>
struct __accumulates {
  enum { value = false };
};
#define __ACCUMULATOR(Type, depth, name)                                 \
  template <>                                                            \
  struct __accumulates<Type, depth> {                                    \
    enum { value = true, element = __gpurtc::matrices::element_##name }; \
  };
__ACCUMULATOR(__half, 16, f16)
__ACCUMULATOR(float, 16, f32)
#if __LEVEL >= 720
__ACCUMULATOR(int, 16, s32)
#endif
#ifdef __HAS_SUB_BYTES
__ACCUMULATOR(int, 32, s32)
__ACCUMULATOR(int, 128, s32)
#endif
#if __LEVEL >= 800
__ACCUMULATOR(float, 8, f32)
#ifndef __GPURTC_MATRIX_LACKS_DOUBLE
__ACCUMULATOR(double, 4, f64)
#endif
#endif
#undef __ACCUMULATOR

template <int _Rows, int _Columns, int _Depth>
struct __shape {
  static_assert(_Depth == 16
                    ? _Rows * _Columns == 256 && _Rows >= 8 && _Columns >= 8
                    : _Rows == _Columns && _Rows == (_Depth == 8 ? 16 : 8),
                "There is no fragment of this shape.");
};

template <class _Use, int _Rows, int _Columns, int _Depth, class _Tp,
          class _Layout = void>
struct __align__(8) fragment : __shape<_Rows, _Columns, _Depth> {
  typedef __operand<_Tp> __traits;
  typedef _Tp element_type;
  typedef typename __traits::stored storage_element_type;
  enum {
    __is_a = __is_same(_Use, matrix_a),
    __follows_depth = __is_a == __is_same(_Layout, row_major),
    __is_packed = __traits::bits < 8,
    __per_word = __traits::bits < 32 ? 32 / __traits::bits : 1,
    __distinct = (__is_a ? _Rows : _Columns) * _Depth / 32,
    // Halves are repeated to fill the fragment.
    num_elements = __is_same(_Tp, __half) ? 16 : __distinct,
    num_storage_elements = __is_packed ? 1 : num_elements
  };
  static_assert(_Depth == __traits::depth && !__is_same(_Layout, void) &&
                    (!__is_packed || __follows_depth),
                "There is no fragment of this type, shape and layout.");

  // A layout takes 32 single bits as one element.
  typedef __gpurtc::matrices::tiled<_Rows, _Columns,
                                    __traits::bits == 1 ? _Depth / 32 : _Depth,
                                    __traits::bits == 1 ? 1 : __per_word>
      __layouts;
  typedef __gpurtc::matrices::place<
      __is_a != (_Columns > _Rows) ? __layouts::longer : __layouts::shorter>
      __place;

  storage_element_type x[num_storage_elements];
};

template <int _Rows, int _Columns, int _Depth, class _Tp>
struct __align__(8) fragment<accumulator, _Rows, _Columns, _Depth, _Tp, void>
    : __shape<_Rows, _Columns, _Depth> {
  static_assert(__accumulates<_Tp, _Depth>::value,
                "There is no accumulator of this type and shape.");
  typedef _Tp element_type, storage_element_type;
  enum {
    __is_packed = false,
    num_elements = _Rows * _Columns / 32,
    num_storage_elements = num_elements
  };

  template <class _Stored>
  static __GPURTC_DEVICE _Stored& __in(_Stored* matrix, int value,
                                       size_t stride, layout_t layout) {
    typedef __gpurtc::matrices::tiled<_Rows, _Columns, 4, 1> _Layouts;
    return *__gpurtc::matrices::place<_Layouts::sums>::in(
        matrix, value, stride, (layout == mem_row_major) != (_Columns > _Rows));
  }

  _Tp x[num_elements];
};

template <class _Fragment>
__GPURTC_DEVICE void fill_fragment(
    _Fragment& matrix, const typename _Fragment::storage_element_type& value) {
  for (int i = 0; i < matrix.num_storage_elements; ++i) matrix.x[i] = value;
}
#define __FILL_PACKED(Type, Stored, mask)                                   \
  template <class _Use, int _Depth, class _Layout>                          \
  __GPURTC_DEVICE void fill_fragment(                                       \
      fragment<_Use, 8, 8, _Depth, experimental::precision::Type, _Layout>& \
          matrix,                                                           \
      const Stored& value) {                                                \
    matrix.x[0] = (value & mask) * (~0u / mask);                            \
  }
__FILL_PACKED(s4, int, 0xf)
__FILL_PACKED(u4, unsigned, 0xf)
__FILL_PACKED(b1, unsigned, 1)
#undef __FILL_PACKED

template <class _Use, int _Rows, int _Columns, int _Depth, class _Tp,
          class _Layout>
__GPURTC_DEVICE
    typename __gpurtc::only_if<(__operand<_Tp>::bits >= 8), void>::type
    load_matrix_sync(
        fragment<_Use, _Rows, _Columns, _Depth, _Tp, _Layout>& matrix,
        const typename __operand<_Tp>::stored* from, unsigned stride) {
  typedef fragment<_Use, _Rows, _Columns, _Depth, _Tp, _Layout> _Fragment;
  // The elements of a word are neighbours along the depth.
  const int together = _Fragment::__follows_depth ? _Fragment::__per_word : 1;
  const __gpurtc::in_matrix_access access(__gpurtc::all_lanes);
#pragma unroll
  for (int i = 0; i < _Fragment::__distinct; i += together) {
    __builtin_memcpy(
        &matrix.x[i],
        _Fragment::__place::in(from, i, stride, _Fragment::__follows_depth),
        together * sizeof *from);
  }
#pragma unroll
  for (int i = _Fragment::__distinct; i < matrix.num_elements; ++i)
    matrix.x[i] = matrix.x[i - _Fragment::__distinct];
}

template <class _Fragment>
__GPURTC_DEVICE
    typename __gpurtc::only_if<_Fragment::__is_packed != 0, void>::type
    load_matrix_sync(_Fragment& matrix, const void* from, unsigned stride) {
  const __gpurtc::in_matrix_access access(__gpurtc::all_lanes);
  // Each lane has one word, so words lie as the elements of tf32 do.
  matrix.x[0] =
      *__gpurtc::matrices::
          place<__gpurtc::matrices::tiled<8, 8, 4, 1>::longer>::in(
              (const unsigned*)from, 0, stride / _Fragment::__per_word, true);
}

template <int _Rows, int _Columns, int _Depth, class _Tp>
__GPURTC_DEVICE void load_matrix_sync(
    fragment<accumulator, _Rows, _Columns, _Depth, _Tp>& matrix,
    const _Tp* from, unsigned stride, layout_t layout) {
  const __gpurtc::in_matrix_access access(__gpurtc::all_lanes);
#pragma unroll
  for (int i = 0; i < matrix.num_elements; ++i)
    matrix.x[i] = matrix.__in(from, i, stride, layout);
}

template <int _Rows, int _Columns, int _Depth, class _Tp>
__GPURTC_DEVICE void store_matrix_sync(
    _Tp* to, const fragment<accumulator, _Rows, _Columns, _Depth, _Tp>& matrix,
    unsigned stride, layout_t layout) {
  const __gpurtc::in_matrix_access access(__gpurtc::all_lanes);
#pragma unroll
  for (int i = 0; i < matrix.num_elements; ++i)
    matrix.__in(to, i, stride, layout) = matrix.x[i];
}

template <int _Factor, bool _Saturates, int _Rows, int _Columns, int _Depth,
          class _Result, class _FragmentA, class _FragmentB, class _Addend>
__GPURTC_DEVICE void __multiply(
    fragment<accumulator, _Rows, _Columns, _Depth, _Result>& result,
    const _FragmentA& a, const _FragmentB& b,
    const fragment<accumulator, _Rows, _Columns, _Depth, _Addend>& addend) {
  typedef typename _FragmentA::__layouts _Layouts;
  const bool is_wide = _Columns > _Rows;
  __gpurtc::matrices::product<__accumulates<_Result, _Depth>::element, _Factor,
                              _Factor, __accumulates<_Addend, _Depth>::element,
                              _Saturates, _Layouts::longer, _Layouts::shorter,
                              _Layouts::sums>(
      result.x, is_wide ? (const void*)b.x : a.x,
      is_wide ? (const void*)a.x : b.x, addend.x);
}

template <int _Rows, int _Columns, int _Depth, class _Result, class _Tp,
          class _LayoutA, class _LayoutB, class _Addend>
__GPURTC_DEVICE void mma_sync(
    fragment<accumulator, _Rows, _Columns, _Depth, _Result>& result,
    const fragment<matrix_a, _Rows, _Columns, _Depth, _Tp, _LayoutA>& a,
    const fragment<matrix_b, _Rows, _Columns, _Depth, _Tp, _LayoutB>& b,
    const fragment<accumulator, _Rows, _Columns, _Depth, _Addend>& addend,
    bool saturates = false) {
  typedef __operand<_Tp> _Traits;
  typedef typename _Traits::sum _Sum;
  static_assert(((__is_same(_Result, _Sum) && __is_same(_Addend, _Sum)) ||
                 (__is_same(_Tp, __half) && !__is_same(_Result, int) &&
                  !__is_same(_Addend, int))) &&
                    _Traits::bits > 1,
                "These fragments cannot be multiplied into this accumulator.");
  if constexpr (__is_same(_Sum, int)) {
    if (saturates)
      return __multiply<_Traits::element, true>(result, a, b, addend);
  }
  __multiply<_Traits::element, false>(result, a, b, addend);
}

template <int _Depth>
__GPURTC_DEVICE void bmma_sync(
    fragment<accumulator, 8, 8, _Depth, int>& result,
    const fragment<matrix_a, 8, 8, _Depth, experimental::precision::b1,
                   row_major>& a,
    const fragment<matrix_b, 8, 8, _Depth, experimental::precision::b1,
                   col_major>& b,
    const fragment<accumulator, 8, 8, _Depth, int>& addend,
    experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
    experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (operation == experimental::bmmaBitOpXOR) {
    __multiply<__gpurtc::matrices::xor_bits, false>(result, a, b, addend);
  } else {
    __multiply<__gpurtc::matrices::and_bits, false>(result, a, b, addend);
  }
}

}  // namespace __GPURTC_MATRIX_NAMESPACE
#endif  // __LEVEL >= 700

#undef __HAS_SUB_BYTES
#undef __LEVEL

#endif  // GPURTC_DEVICE_LIBRARY_MMA_H_
