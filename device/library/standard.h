// hggc/std/*: the common parts of <cstddef>, <cstdint>, <limits>,
// <type_traits> and <utility>, in the namespace hggc::std. A single-source
// program gets the host's, and HGRTC, which has no host library, gets ours.
#ifndef GPURTC_DEVICE_LIBRARY_STANDARD_H_
#define GPURTC_DEVICE_LIBRARY_STANDARD_H_

#ifdef __GPURTC_SINGLE_SOURCE
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

namespace hggc {
namespace std {
using namespace ::std;
}  // namespace std
}  // namespace hggc
#else
namespace hggc {
namespace std {

using ::ptrdiff_t;
using ::size_t;
typedef decltype(nullptr) nullptr_t;

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t, intptr_t, intmax_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long uint64_t, uintptr_t, uintmax_t;

template <class _T, _T __value>
struct integral_constant {
  typedef _T value_type;
  typedef integral_constant type;
  static constexpr _T value = __value;
  __GPURTC_DEVICE constexpr operator _T() const { return __value; }
  __GPURTC_DEVICE constexpr _T operator()() const { return __value; }
};
template <bool __value>
using bool_constant = integral_constant<bool, __value>;
typedef bool_constant<true> true_type;
typedef bool_constant<false> false_type;

template <class...>
using void_t = void;

template <bool, class _T = void>
struct enable_if {};
template <class _T>
struct enable_if<true, _T> {
  typedef _T type;
};
template <bool __condition, class _T = void>
using enable_if_t = typename enable_if<__condition, _T>::type;

template <bool, class _Then, class>
struct conditional {
  typedef _Then type;
};
template <class _Then, class _Else>
struct conditional<false, _Then, _Else> {
  typedef _Else type;
};
template <bool __condition, class _Then, class _Else>
using conditional_t = typename conditional<__condition, _Then, _Else>::type;

// Each of these is Clang's built-in of the same name.
#define __TRAIT(name)                             \
  template <class _T>                             \
  constexpr bool is_##name##_v = __is_##name(_T); \
  template <class _T>                             \
  struct is_##name : bool_constant<__is_##name(_T)> {};
#define __RELATION(name)                              \
  template <class _A, class _B>                       \
  constexpr bool is_##name##_v = __is_##name(_A, _B); \
  template <class _A, class _B>                       \
  struct is_##name : bool_constant<__is_##name(_A, _B)> {};
#define __TRANSFORM(name, builtin) \
  template <class _T>              \
  struct name {                    \
    typedef builtin(_T) type;      \
  };                               \
  template <class _T>              \
  using name##_t = typename name<_T>::type;
__TRAIT(void)
__TRAIT(integral)
__TRAIT(floating_point)
__TRAIT(arithmetic)
__TRAIT(array)
__TRAIT(enum)
__TRAIT(union)
__TRAIT(class)
__TRAIT(function)
__TRAIT(pointer)
__TRAIT(reference)
__TRAIT(lvalue_reference)
__TRAIT(rvalue_reference)
__TRAIT(fundamental)
__TRAIT(scalar)
__TRAIT(object)
__TRAIT(compound)
__TRAIT(const)
__TRAIT(volatile)
__TRAIT(signed)
__TRAIT(unsigned)
__TRAIT(empty)
__TRAIT(abstract)
__TRAIT(polymorphic)
__TRAIT(standard_layout)
__TRAIT(trivial)
__TRAIT(trivially_copyable)
__TRAIT(trivially_destructible)
__RELATION(same)
__RELATION(base_of)
__RELATION(convertible)
__RELATION(assignable)
__TRANSFORM(remove_const, __remove_const)
__TRANSFORM(remove_volatile, __remove_volatile)
__TRANSFORM(remove_cv, __remove_cv)
__TRANSFORM(remove_cvref, __remove_cvref)
__TRANSFORM(remove_extent, __remove_extent)
__TRANSFORM(remove_all_extents, __remove_all_extents)
__TRANSFORM(remove_pointer, __remove_pointer)
__TRANSFORM(add_pointer, __add_pointer)
__TRANSFORM(add_lvalue_reference, __add_lvalue_reference)
__TRANSFORM(add_rvalue_reference, __add_rvalue_reference)
__TRANSFORM(decay, __decay)
__TRANSFORM(make_signed, __make_signed)
__TRANSFORM(make_unsigned, __make_unsigned)
__TRANSFORM(underlying_type, __underlying_type)
__TRANSFORM(remove_reference, __remove_reference_t)
#undef __TRAIT
#undef __RELATION
#undef __TRANSFORM

template <class _T, unsigned __axis = 0>
constexpr size_t extent_v = __array_extent(_T, __axis);
template <class _T, unsigned __axis = 0>
struct extent : integral_constant<size_t, extent_v<_T, __axis> > {};

template <class _T>
__GPURTC_DEVICE add_rvalue_reference_t<_T> declval() noexcept;
template <class _T>
__GPURTC_DEVICE constexpr remove_reference_t<_T>&& move(_T&& value) noexcept {
  return static_cast<remove_reference_t<_T>&&>(value);
}
template <class _T>
__GPURTC_DEVICE constexpr _T&& forward(remove_reference_t<_T>& value) noexcept {
  return static_cast<_T&&>(value);
}
template <class _T>
__GPURTC_DEVICE constexpr _T&& forward(
    remove_reference_t<_T>&& value) noexcept {
  return static_cast<_T&&>(value);
}
template <class _T>
__GPURTC_DEVICE void swap(_T& a, _T& b) {
  _T first = static_cast<_T&&>(a);
  a = static_cast<_T&&>(b);
  b = static_cast<_T&&>(first);
}

template <class _T, _T... __values>
struct integer_sequence {
  typedef _T value_type;
  static __GPURTC_DEVICE constexpr size_t size() { return sizeof...(__values); }
};
template <class _T, _T __count>
using make_integer_sequence = __make_integer_seq<integer_sequence, _T, __count>;
template <size_t... __values>
using index_sequence = integer_sequence<size_t, __values...>;
template <size_t __count>
using make_index_sequence = make_integer_sequence<size_t, __count>;
template <class... _Types>
using index_sequence_for = make_index_sequence<sizeof...(_Types)>;

// Of an integer. Another type's has only `is_specialized`.
template <class _T, bool = __is_integral(_T)>
struct __limits {
  static constexpr bool is_specialized = true, is_integer = true,
                        is_exact = true, is_signed = __is_signed(_T),
                        has_infinity = false, has_quiet_NaN = false;
  static constexpr int radix = 2, digits = __is_same(_T, bool)
                                               ? 1
                                               : 8 * sizeof(_T) - is_signed;
  static __GPURTC_DEVICE constexpr _T max() {
    return _T(((_T(1) << (digits - 1)) - 1) * 2 + 1);
  }
  static __GPURTC_DEVICE constexpr _T min() {
    return _T(is_signed ? -max() - 1 : 0);
  }
  static __GPURTC_DEVICE constexpr _T lowest() { return min(); }
  static __GPURTC_DEVICE constexpr _T epsilon() { return 0; }
  static __GPURTC_DEVICE constexpr _T infinity() { return 0; }
  static __GPURTC_DEVICE constexpr _T quiet_NaN() { return 0; }
  static __GPURTC_DEVICE constexpr _T denorm_min() { return 0; }
};
template <class _T>
struct __limits<_T, false> {
  static constexpr bool is_specialized = false;
};

#define __FLOAT_LIMITS(T, significand, least, most, step, tiniest)            \
  template <>                                                                 \
  struct __limits<T, false> {                                                 \
    static constexpr bool is_specialized = true, is_integer = false,          \
                          is_exact = false, is_signed = true,                 \
                          has_infinity = true, has_quiet_NaN = true;          \
    static constexpr int radix = 2, digits = significand;                     \
    static __GPURTC_DEVICE constexpr T max() { return most; }                 \
    static __GPURTC_DEVICE constexpr T min() { return least; }                \
    static __GPURTC_DEVICE constexpr T lowest() { return -most; }             \
    static __GPURTC_DEVICE constexpr T epsilon() { return step; }             \
    static __GPURTC_DEVICE constexpr T infinity() { return __builtin_inf(); } \
    static __GPURTC_DEVICE constexpr T quiet_NaN() {                          \
      return __builtin_nan("");                                               \
    }                                                                         \
    static __GPURTC_DEVICE constexpr T denorm_min() { return tiniest; }       \
  };
__FLOAT_LIMITS(float, 24, 0x1p-126f, 0x1.fffffep127f, 0x1p-23f, 0x1p-149f)
__FLOAT_LIMITS(double, 53, 0x1p-1022, 0x1.fffffffffffffp1023, 0x1p-52,
               0x1p-1074)
#undef __FLOAT_LIMITS

template <class _T>
struct numeric_limits : __limits<remove_cv_t<_T> > {};

}  // namespace std
}  // namespace hggc
#endif  // __GPURTC_SINGLE_SOURCE

#endif  // GPURTC_DEVICE_LIBRARY_STANDARD_H_
