// Warp-level matrix multiplication: mma.h.
//
// The vendors leave the layout of a fragment open, but programs rely on it, so
// this is an H100's. Lanes come in quads. A quad holds every eighth row of A,
// or column of B, and its four lanes take turns at words along the depth. A
// wide product is laid out as the transpose of a tall one.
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

// An operand's type: how it is stored, the depth of a product, and what the
// element in the low bits of a word counts as.
template <class _Tp>
struct __operand;
#define __OPERAND(Type, Stored, Word, element_bits, product_depth, expression) \
  template <>                                                                  \
  struct __operand<Type> {                                                     \
    typedef Stored stored;                                                     \
    typedef Word word;                                                         \
    enum { bits = element_bits, depth = product_depth };                       \
    static __GPURTC_DEVICE auto value(Word low) -> decltype(expression) {      \
      return expression;                                                       \
    }                                                                          \
  };
__OPERAND(__half, __half, unsigned, 16, 16, __gpurtc::half_format::widen(low))
#if __LEVEL >= 720
__OPERAND(signed char, signed char, unsigned, 8, 16, (int)(signed char)low)
__OPERAND(unsigned char, unsigned char, unsigned, 8, 16, (int)(low & 0xff))
#endif
#if __LEVEL >= 750 && !defined(__GPURTC_MATRIX_LACKS_SUB_BYTES)
__OPERAND(experimental::precision::s4, int, unsigned, 4, 32,
          (int)(low << 28) >> 28)
__OPERAND(experimental::precision::u4, unsigned, unsigned, 4, 32,
          (int)(low & 0xf))
__OPERAND(experimental::precision::b1, unsigned, unsigned, 1, 128,
          (int)(low & 1))
#define __HAS_SUB_BYTES
#endif

#if __LEVEL >= 800
namespace precision {
struct tf32;
}  // namespace precision

__OPERAND(__GPURTC_BFLOAT16(__, ), __GPURTC_BFLOAT16(__, ), unsigned, 16, 16,
          __gpurtc::bfloat16_format::widen(low))
__OPERAND(precision::tf32, float, unsigned, 32, 8,
          __uint_as_float(low & ~0x1fffu))
#ifndef __GPURTC_MATRIX_LACKS_DOUBLE
__OPERAND(double, double, long long, 64, 4, __longlong_as_double(low))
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
#define __ACCUMULATOR(Type, depth)    \
  template <>                         \
  struct __accumulates<Type, depth> { \
    enum { value = true };            \
  };
__ACCUMULATOR(__half, 16)
__ACCUMULATOR(float, 16)
#if __LEVEL >= 720
__ACCUMULATOR(int, 16)
#endif
#ifdef __HAS_SUB_BYTES
__ACCUMULATOR(int, 32)
__ACCUMULATOR(int, 128)
#endif
#if __LEVEL >= 800
__ACCUMULATOR(float, 8)
#ifndef __GPURTC_MATRIX_LACKS_DOUBLE
__ACCUMULATOR(double, 4)
#endif
#endif
#undef __ACCUMULATOR

// An accumulator's type: what it is summed in, and how the sum is stored.
template <class _Tp>
struct __sum {
  static __GPURTC_DEVICE _Tp start(_Tp addend) { return addend; }
  static __GPURTC_DEVICE _Tp finish(_Tp sum, bool) { return sum; }
};
template <>
struct __sum<__half> {
  static __GPURTC_DEVICE float start(__half addend) { return addend.__wide(); }
  static __GPURTC_DEVICE __half finish(float sum, bool) {
    return __float2half(sum);
  }
};
template <>
struct __sum<int> {
  static __GPURTC_DEVICE long long start(int addend) { return addend; }
  static __GPURTC_DEVICE int finish(long long sum, bool saturates) {
    return saturates ? min(max(sum, -0x80000000ll), 0x7fffffffll) : sum;
  }
};

__GPURTC_DEVICE int __quad() { return __gpurtc::lane_id() % 32 / 4; }
__GPURTC_DEVICE int __lane_in_quad() { return __gpurtc::lane_id() % 4; }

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
    __per_word = 8 * sizeof(typename __traits::word) / __traits::bits,
    __is_packed = __traits::bits < 8,
    // A block is eight rows of A or columns of B.
    // A step is a quad's four words.
    __blocks = (__is_a ? _Rows : _Columns) / 8,
    __steps = _Depth / (4 * __per_word),
    __interleaved_blocks = __blocks > 1 && __is_a != (_Columns > _Rows) ? 2 : 1,
    __distinct = __blocks * __steps * __per_word,
    // Halves are repeated to fill the fragment.
    num_elements = __is_same(_Tp, __half) ? 16 : __distinct,
    num_storage_elements = __is_packed ? 1 : num_elements
  };
  static_assert(_Depth == __traits::depth && !__is_same(_Layout, void) &&
                    (!__is_packed || __follows_depth),
                "There is no fragment of this type, shape and layout.");

  static __GPURTC_DEVICE int __word_index(int block, int step) {
    const int run = __interleaved_blocks;
    return (block / run * __steps + step) * run + block % run;
  }

  __GPURTC_DEVICE typename __traits::word __word_in(int lane, int block,
                                                    int step) const {
    typename __traits::word word;
    __builtin_memcpy(&word,
                     (const char*)x + sizeof(word) * __word_index(block, step),
                     sizeof(word));
    return __gpurtc::shuffle<__gpurtc::shuffle_index>(__gpurtc::all_lanes, word,
                                                      lane, 32);
  }

  storage_element_type x[num_storage_elements];
};

// A quad holds every eighth line of the longer side, and each of its lanes two
// neighbours in every eight along the line.
template <int _Rows, int _Columns, int _Depth, class _Tp>
struct __align__(8) fragment<accumulator, _Rows, _Columns, _Depth, _Tp, void>
    : __shape<_Rows, _Columns, _Depth> {
  static_assert(__accumulates<_Tp, _Depth>::value,
                "There is no accumulator of this type and shape.");
  typedef _Tp element_type, storage_element_type;
  enum {
    __is_packed = false,
    __long_blocks = (_Rows > _Columns ? _Rows : _Columns) / 8,
    num_elements = _Rows * _Columns / 32,
    num_storage_elements = num_elements
  };

  static __GPURTC_DEVICE size_t __offset(int slot, size_t stride,
                                         layout_t layout) {
    const int line = slot / 2 % __long_blocks * 8 + __quad(),
              along = slot / 2 / __long_blocks * 8 + 2 * __lane_in_quad() +
                      slot % 2;
    return (layout == mem_row_major) != (_Columns > _Rows)
               ? line * stride + along
               : along * stride + line;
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
  const int per_word = _Fragment::__per_word;
  const __gpurtc::in_matrix_access access(__gpurtc::all_lanes);
#pragma unroll
  for (int i = 0; i < _Fragment::__distinct; ++i) {
    const int block = i / per_word / _Fragment::__steps,
              step = i / per_word % _Fragment::__steps;
    const size_t line = 8 * block + __quad(),
                 depth =
                     (4 * step + __lane_in_quad()) * per_word + i % per_word;
    matrix.x[_Fragment::__word_index(block, step) * per_word + i % per_word] =
        from[_Fragment::__follows_depth ? line * stride + depth
                                        : depth * stride + line];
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
  matrix.x[0] =
      ((const unsigned*)from)[__quad() * (stride / _Fragment::__per_word) +
                              __lane_in_quad()];
}

template <int _Rows, int _Columns, int _Depth, class _Tp>
__GPURTC_DEVICE void load_matrix_sync(
    fragment<accumulator, _Rows, _Columns, _Depth, _Tp>& matrix,
    const _Tp* from, unsigned stride, layout_t layout) {
  const __gpurtc::in_matrix_access access(__gpurtc::all_lanes);
#pragma unroll
  for (int i = 0; i < matrix.num_elements; ++i)
    matrix.x[i] = from[matrix.__offset(i, stride, layout)];
}

template <int _Rows, int _Columns, int _Depth, class _Tp>
__GPURTC_DEVICE void store_matrix_sync(
    _Tp* to, const fragment<accumulator, _Rows, _Columns, _Depth, _Tp>& matrix,
    unsigned stride, layout_t layout) {
  const __gpurtc::in_matrix_access access(__gpurtc::all_lanes);
#pragma unroll
  for (int i = 0; i < matrix.num_elements; ++i)
    to[matrix.__offset(i, stride, layout)] = matrix.x[i];
}

// Adds the products of the elements of two words.
template <class _Tp>
struct __dot {
  template <class _Sum, class _Word>
  __GPURTC_DEVICE void operator()(_Sum& sum, _Word a, _Word b) const {
    typedef __operand<_Tp> _Traits;
#pragma unroll
    for (unsigned shift = 0; shift < 8 * sizeof(_Word); shift += _Traits::bits)
      sum += _Traits::value(a >> shift) * _Traits::value(b >> shift);
  }
};

struct __count_bits {
  __GPURTC_DEVICE void operator()(long long& sum, unsigned a,
                                  unsigned b) const {
    sum += __popc(operation == experimental::bmmaBitOpXOR ? a ^ b : a & b);
  }
  experimental::bmmaBitOp operation;
};

// `longer` is the operand that gives the result its lines.
template <class _Result, class _Longer, class _Shorter, class _Addend,
          class _AddWords>
__GPURTC_DEVICE void __multiply(_Result& result, const _Longer& longer,
                                const _Shorter& shorter, const _Addend& addend,
                                bool saturates, _AddWords add_words) {
  const int blocks = _Longer::__blocks;
  decltype(__sum<typename _Result::element_type>::start(
      result.x[0])) sums[_Result::num_elements];
#pragma unroll
  for (int i = 0; i < result.num_elements; ++i)
    sums[i] = __sum<typename _Addend::element_type>::start(addend.x[i]);
#pragma unroll
  for (int step = 0; step < _Longer::__steps; ++step) {
#pragma unroll 1
    for (int lane = 0; lane < 4; ++lane) {
      typename _Longer::__traits::word lines[blocks];
#pragma unroll
      for (int block = 0; block < blocks; ++block)
        lines[block] = longer.__word_in(4 * __quad() + lane, block, step);
#pragma unroll
      for (int along = 0; along < 2 * _Shorter::__blocks; ++along) {
        const auto across = shorter.__word_in(
            4 * (2 * __lane_in_quad() + along % 2) + lane, along / 2, step);
#pragma unroll
        for (int block = 0; block < blocks; ++block)
          add_words(sums[2 * (along / 2 * blocks + block) + along % 2],
                    lines[block], across);
      }
    }
  }
#pragma unroll
  for (int i = 0; i < result.num_elements; ++i)
    result.x[i] =
        __sum<typename _Result::element_type>::finish(sums[i], saturates);
}

template <int _Rows, int _Columns, int _Depth, class _Result, class _Tp,
          class _LayoutA, class _LayoutB, class _Addend>
__GPURTC_DEVICE void mma_sync(
    fragment<accumulator, _Rows, _Columns, _Depth, _Result>& result,
    const fragment<matrix_a, _Rows, _Columns, _Depth, _Tp, _LayoutA>& a,
    const fragment<matrix_b, _Rows, _Columns, _Depth, _Tp, _LayoutB>& b,
    const fragment<accumulator, _Rows, _Columns, _Depth, _Addend>& addend,
    bool saturates = false) {
  typedef decltype(__operand<_Tp>::value(0)) _Product;
  static_assert((__is_same(_Result, _Product) ||
                 (__is_same(_Result, __half) && __is_same(_Tp, __half))) &&
                    __operand<_Tp>::bits > 1,
                "These fragments cannot be multiplied into this accumulator.");
  if constexpr (_Columns > _Rows) {
    __multiply(result, b, a, addend, saturates, __dot<_Tp>());
  } else {
    __multiply(result, a, b, addend, saturates, __dot<_Tp>());
  }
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
  __multiply(result, a, b, addend, false, (__count_bits){operation});
}

}  // namespace __GPURTC_MATRIX_NAMESPACE
#endif  // __LEVEL >= 700

#undef __HAS_SUB_BYTES
#undef __LEVEL

#endif  // GPURTC_DEVICE_LIBRARY_MMA_H_
