// Warp-level matrix multiplication: mma.h.
//
// The vendors leave the layout of a fragment open. Here element e is in slot
// e / 32 of lane e % 32. Accumulators and B count along rows and A along
// columns, so that all lanes find the operands of one step in the same slot.
#ifndef GPURTC_RTC_HEADERS_LIBRARY_MMA_H_
#define GPURTC_RTC_HEADERS_LIBRARY_MMA_H_

#include "bf16.h"

namespace __GPURTC_MATRIX_NAMESPACE {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}  // namespace precision

// Rounds to ten bits of fraction, with ties away from zero.
__GPURTC_DEVICE float __float_to_tf32(float value) {
  return isfinite(value)
             ? __uint_as_float((__float_as_uint(value) + 0x1000) & ~0x1fffu)
             : value;
}

// How an element is stored, and what it counts as in a product.
template <class _Tp>
struct __element {
  typedef _Tp stored;
  static __GPURTC_DEVICE _Tp value(_Tp element) { return element; }
};
template <>
struct __element<precision::tf32> {
  typedef float stored;
  static __GPURTC_DEVICE float value(float element) {
    return __uint_as_float(__float_as_uint(element) & ~0x1fffu);
  }
};
template <>
struct __element<__half> {
  typedef __half stored;
  static __GPURTC_DEVICE float value(__half element) {
    return element.__wide();
  }
};
template <>
struct __element<__GPURTC_BFLOAT16(__, )> {
  typedef __GPURTC_BFLOAT16(__, ) stored;
  static __GPURTC_DEVICE float value(stored element) {
    return element.__wide();
  }
};

template <class _Use, int _Rows, int _Columns, int _Depth, class _Tp,
          class _Layout = void>
struct fragment {
  static_assert((_Depth == 16 && _Rows * _Columns == 256 && _Rows >= 8 &&
                 _Columns >= 8) ||
                    (_Depth == 8 && _Rows == 16 && _Columns == 16) ||
                    (_Depth == 4 && _Rows == 8 && _Columns == 8),
                "There is no fragment of this shape.");

  typedef _Tp element_type;
  typedef typename __element<_Tp>::stored storage_element_type;
  enum {
    __is_a = __is_same(_Use, matrix_a),
    __run = __is_a ? _Rows : _Columns,
    num_elements = __run * (__is_same(_Use, accumulator) ? _Rows : _Depth) / 32,
    num_storage_elements = num_elements
  };

  // Where this lane's element in `slot` is in memory.
  static __GPURTC_DEVICE size_t __offset(int slot, unsigned stride,
                                         bool is_row_major) {
    const size_t index = slot * 32 + __gpurtc::lane_id() % 32,
                 along = index % __run, across = index / __run;
    return is_row_major == (bool)__is_a ? along * stride + across
                                        : across * stride + along;
  }

  // The element at `along` in step `step` of the product.
  __GPURTC_DEVICE auto __operand(int step, int along) const
      -> decltype(__element<_Tp>::value(storage_element_type())) {
    return __gpurtc::shuffle<__gpurtc::shuffle_index>(
        __gpurtc::all_lanes, __element<_Tp>::value(x[step * __run / 32]),
        step * __run + along, 32);
  }

  storage_element_type x[num_elements];
};

template <class _Fragment>
__GPURTC_DEVICE void fill_fragment(
    _Fragment& matrix, const typename _Fragment::storage_element_type& value) {
  for (int i = 0; i < matrix.num_elements; ++i) matrix.x[i] = value;
}

template <class _Fragment>
__GPURTC_DEVICE void load_matrix_sync(
    _Fragment& matrix, const typename _Fragment::storage_element_type* from,
    unsigned stride, layout_t layout) {
  __gpurtc::warp_sync(__gpurtc::all_lanes);
#pragma unroll
  for (int i = 0; i < matrix.num_elements; ++i)
    matrix.x[i] = from[matrix.__offset(i, stride, layout == mem_row_major)];
  __gpurtc::warp_sync(__gpurtc::all_lanes);
}

template <class _Use, int _Rows, int _Columns, int _Depth, class _Tp,
          class _Layout>
__GPURTC_DEVICE void load_matrix_sync(
    fragment<_Use, _Rows, _Columns, _Depth, _Tp, _Layout>& matrix,
    const typename __element<_Tp>::stored* from, unsigned stride) {
  static_assert(!__is_same(_Use, accumulator),
                "Loading an accumulator needs a layout.");
  load_matrix_sync(
      matrix, from, stride,
      __is_same(_Layout, row_major) ? mem_row_major : mem_col_major);
}

template <int _Rows, int _Columns, int _Depth, class _Tp>
__GPURTC_DEVICE void store_matrix_sync(
    _Tp* to, const fragment<accumulator, _Rows, _Columns, _Depth, _Tp>& matrix,
    unsigned stride, layout_t layout) {
  __gpurtc::warp_sync(__gpurtc::all_lanes);
#pragma unroll
  for (int i = 0; i < matrix.num_elements; ++i)
    to[matrix.__offset(i, stride, layout == mem_row_major)] = matrix.x[i];
  __gpurtc::warp_sync(__gpurtc::all_lanes);
}

// Integers are summed in 64 bits, so that they can saturate.
template <class _Tp>
__GPURTC_DEVICE _Tp __start(_Tp addend) {
  return addend;
}
__GPURTC_DEVICE float __start(__half addend) { return addend.__wide(); }
__GPURTC_DEVICE long long __start(int addend) { return addend; }

template <class _Tp>
__GPURTC_DEVICE void __finish(_Tp& result, _Tp sum, bool) {
  result = sum;
}
__GPURTC_DEVICE void __finish(__half& result, float sum, bool) {
  result = __float2half(sum);
}
__GPURTC_DEVICE void __finish(int& result, long long sum, bool saturates) {
  result = saturates ? min(max(sum, -0x80000000ll), 0x7fffffffll) : sum;
}

template <int _Rows, int _Columns, int _Depth, class _Result, class _Tp,
          class _LayoutA, class _LayoutB, class _Addend>
__GPURTC_DEVICE void mma_sync(
    fragment<accumulator, _Rows, _Columns, _Depth, _Result>& result,
    const fragment<matrix_a, _Rows, _Columns, _Depth, _Tp, _LayoutA>& a,
    const fragment<matrix_b, _Rows, _Columns, _Depth, _Tp, _LayoutB>& b,
    const fragment<accumulator, _Rows, _Columns, _Depth, _Addend>& addend,
    bool saturates = false) {
  const int lane = __gpurtc::lane_id() % 32;
  for (int i = 0; i < result.num_elements; ++i) {
    auto sum = __start(addend.x[i]);
#pragma unroll
    for (int step = 0; step < _Depth; ++step)
      sum += a.__operand(step, (i * 32 + lane) / _Columns) *
             b.__operand(step, lane % _Columns);
    __finish(result.x[i], sum, saturates);
  }
}

}  // namespace __GPURTC_MATRIX_NAMESPACE

#endif  // GPURTC_RTC_HEADERS_LIBRARY_MMA_H_
