// HIP's vector types: one template, with element-wise operators.
//
// Programs ported from CUDA bring their own operators, and whether a use of one
// is ambiguous depends on how HIP's is declared. So each here has the form of
// AMD's: a member, a friend or a template, with the same parameters.
#ifndef GPURTC_DEVICE_PRELUDE_HIP_VECTORS_H_
#define GPURTC_DEVICE_PRELUDE_HIP_VECTORS_H_

#include "hip_traits.h"
#include "vector_families.h"

// Under hipRTC, host code cannot use a vector's functions.
#pragma push_macro("__GPURTC_ANYWHERE")
#ifndef __GPURTC_SINGLE_SOURCE
#undef __GPURTC_ANYWHERE
#define __GPURTC_ANYWHERE __GPURTC_DEVICE
#endif

namespace __gpurtc {

// A vector of three has no padding, which Clang's would.
template <class T>
struct three_elements {
  T d[3];

  __GPURTC_ANYWHERE T& operator[](unsigned i) { return d[i]; }
  __GPURTC_ANYWHERE T operator[](unsigned i) const { return d[i]; }
};

template <class From, class To>
using if_converts = typename only_if<__is_convertible(From, To)>::type;
template <class T>
using if_integer = typename only_if<__is_integral(T)>::type;

// The element of char2 and its kin is plain char.
template <class T>
using vector_element =
    typename __hip_internal::conditional<__is_same(T, signed char), char,
                                         T>::type;

}  // namespace __gpurtc

#ifdef __GPURTC_HIP_7
#define __ELEMENTS(alignment, first, ...) \
  alignas(alignment * sizeof(T)) T first; \
  __VA_ARGS__                             \
  HIP_vector_base() = default
#else
// The named members come first and are aligned as the whole, so that the IR has
// their types and not a vector's.
#define __ELEMENTS(alignment, first, ...)   \
  union {                                   \
    struct alignas(alignment * sizeof(T)) { \
      T first;                              \
      __VA_ARGS__                           \
    };                                      \
    Native_vec_ data;                       \
  };                                        \
  HIP_vector_base() = default
#endif

template <class T, unsigned N>
struct HIP_vector_base;
template <class T>
struct HIP_vector_base<T, 1> {
  typedef T Native_vec_ __attribute__((ext_vector_type(1)));
  __ELEMENTS(1, x, );
  __GPURTC_ANYWHERE constexpr HIP_vector_base(T x, T, T, T) : x(x) {}
};
template <class T>
struct HIP_vector_base<T, 2> {
  typedef T Native_vec_ __attribute__((ext_vector_type(2)));
  __ELEMENTS(2, x, T y;);
  __GPURTC_ANYWHERE constexpr HIP_vector_base(T x, T y, T = 0, T = 0)
      : x(x), y(y) {}
};
template <class T>
struct HIP_vector_base<T, 3> {
  typedef __gpurtc::three_elements<T> Native_vec_;
  __ELEMENTS(1, x, T y, z;);
  __GPURTC_ANYWHERE constexpr HIP_vector_base(T x, T y, T z, T = 0)
      : x(x), y(y), z(z) {}
};
template <class T>
struct HIP_vector_base<T, 4> {
  typedef T Native_vec_ __attribute__((ext_vector_type(4)));
  __ELEMENTS(4, x, T y, z, w;);
  __GPURTC_ANYWHERE constexpr HIP_vector_base(T x, T y, T z, T w)
      : x(x), y(y), z(z), w(w) {}
};

#define __ASSIGNMENT(op)                                       \
  __GPURTC_ANYWHERE HIP_vector_type& operator op(              \
      const HIP_vector_type& other) {                          \
    for (unsigned i = 0; i < N; ++i) __at(i) op other.__at(i); \
    return *this;                                              \
  }
#define __ARITHMETIC_ASSIGNMENT(op)                          \
  __ASSIGNMENT(op)                                           \
  template <class U, __gpurtc::if_converts<U, T> = 0>        \
  __GPURTC_ANYWHERE HIP_vector_type& operator op(U scalar) { \
    return operator op(__all(scalar));                       \
  }
#define __INTEGER_ASSIGNMENT(op)                      \
  template <class U = T, __gpurtc::if_integer<U> = 0> \
  __ASSIGNMENT(op)
#define __FRIEND(op)                                    \
  friend __GPURTC_ANYWHERE HIP_vector_type operator op( \
      HIP_vector_type a, const HIP_vector_type& b) {    \
    return a.operator op## = (b);                       \
  }
#define __STEP(op)                                         \
  __GPURTC_ANYWHERE HIP_vector_type& operator op##op() {   \
    return operator op## = (1);                            \
  }                                                        \
  __GPURTC_ANYWHERE HIP_vector_type operator op##op(int) { \
    const HIP_vector_type old = *this;                     \
    operator op## = (1);                                   \
    return old;                                            \
  }
#define __UNARY(op, condition)                                               \
  template <class U = T, typename __gpurtc::only_if<condition(U)>::type = 0> \
  __GPURTC_ANYWHERE HIP_vector_type operator op() const {                    \
    HIP_vector_type result;                                                  \
    for (unsigned i = 0; i < N; ++i) result.__at(i) = op __at(i);            \
    return result;                                                           \
  }

template <class T, unsigned N>
struct HIP_vector_type : HIP_vector_base<T, N> {
  using value_type = T;

  HIP_vector_type() = default;
#ifdef __GPURTC_HIP_7
  template <class U, __gpurtc::if_converts<U, T> = 0>
  __GPURTC_ANYWHERE explicit constexpr HIP_vector_type(U first)
      : HIP_vector_base<T, N>(T(first), 0, 0, 0) {}
#else
  template <class U, __gpurtc::if_converts<U, T> = 0>
  __GPURTC_ANYWHERE explicit constexpr HIP_vector_type(U all)
      : HIP_vector_base<T, N>(T(all), T(all), T(all), T(all)) {}
#endif
  template <class... U,
            typename __gpurtc::only_if<(N > 1 && sizeof...(U) == N)>::type = 0>
  __GPURTC_ANYWHERE constexpr HIP_vector_type(U... each)
      : HIP_vector_base<T, N>(static_cast<T>(each)...) {}

  __GPURTC_ANYWHERE T& __at(unsigned i) { return (&this->x)[i]; }
  __GPURTC_ANYWHERE const T& __at(unsigned i) const { return (&this->x)[i]; }
#ifdef __GPURTC_HIP_7
  __GPURTC_ANYWHERE T& operator[](size_t i) { return __at(i); }
  __GPURTC_ANYWHERE const T& operator[](size_t i) const { return __at(i); }
#endif

  // The operand that an operator makes of a scalar, or of a derived class.
  static __GPURTC_ANYWHERE HIP_vector_type __all(const HIP_vector_type& same) {
    return same;
  }
  template <class U, __gpurtc::if_converts<U, T> = 0>
  static __GPURTC_ANYWHERE HIP_vector_type __all(U scalar) {
    HIP_vector_type result;
    for (unsigned i = 0; i < N; ++i) result.__at(i) = static_cast<T>(scalar);
    return result;
  }

  __ARITHMETIC_ASSIGNMENT(+=)
  __ARITHMETIC_ASSIGNMENT(-=)
  __ARITHMETIC_ASSIGNMENT(*=)
  __ARITHMETIC_ASSIGNMENT(/=)
  __INTEGER_ASSIGNMENT(%=)
  __INTEGER_ASSIGNMENT(&=)
  __INTEGER_ASSIGNMENT(|=)
  __INTEGER_ASSIGNMENT(^=)
  __INTEGER_ASSIGNMENT(<<=)
  __INTEGER_ASSIGNMENT(>>=)
  __FRIEND(*)
  __FRIEND(/)
  __STEP(+)
  __STEP(-)
  __UNARY(-, __is_signed)
  __UNARY(~, __is_integral)
};

namespace __gpurtc {

template <class T, unsigned N>
__GPURTC_ANYWHERE bool equal(HIP_vector_type<T, N> a, HIP_vector_type<T, N> b) {
  bool result = true;
  for (unsigned i = 0; i < N; ++i) result &= a.__at(i) == b.__at(i);
  return result;
}

}  // namespace __gpurtc

// The operators take anything for a scalar, and fail inside if it is not one.
// Each expression is of the vectors a and b.
#define __VECTOR HIP_vector_type<T, N>
#define __DEFINE(Result, op, Left, Right, expression)               \
  __GPURTC_ANYWHERE Result operator op(Left left, Right right) {    \
    __VECTOR a = __VECTOR::__all(left), b = __VECTOR::__all(right); \
    return expression;                                              \
  }
#define __OF_VECTORS(op)                                   \
  template <class T, unsigned N>                           \
  __DEFINE(__VECTOR, op, const __VECTOR&, const __VECTOR&, \
           a.operator op## = (b))
#define __SCALAR_ON_RIGHT(op)             \
  template <class T, unsigned N, class U> \
  __DEFINE(__VECTOR, op, const __VECTOR&, U, a.operator op## = (b))
#define __WITH_SCALAR(op)                 \
  __SCALAR_ON_RIGHT(op)                   \
  template <class T, unsigned N, class U> \
  __DEFINE(__VECTOR, op, U, const __VECTOR&, a.operator op## = (b))
#define __RELATION(op)                                                  \
  template <class T, unsigned N>                                        \
  __DEFINE(bool, op, const __VECTOR&, const __VECTOR&,                  \
           __gpurtc::equal(a, b) op true)                               \
  template <class T, unsigned N, class U>                               \
  __DEFINE(bool, op, const __VECTOR&, U, __gpurtc::equal(a, b) op true) \
  template <class T, unsigned N, class U>                               \
  __DEFINE(bool, op, U, const __VECTOR&, __gpurtc::equal(a, b) op true)

// clang-format off
__OF_VECTORS(+) __WITH_SCALAR(+)
__OF_VECTORS(-) __WITH_SCALAR(-)
__WITH_SCALAR(*)
__WITH_SCALAR(/)
__OF_VECTORS(%) __WITH_SCALAR(%)
__OF_VECTORS(&) __WITH_SCALAR(&)
__OF_VECTORS(|) __WITH_SCALAR(|)
__OF_VECTORS(^) __WITH_SCALAR(^)
__OF_VECTORS(>>) __WITH_SCALAR(>>)
__OF_VECTORS(<<) __SCALAR_ON_RIGHT(<<)
__RELATION(==)
__RELATION(!=)
// clang-format on

#define __FAMILY(name, T)                                          \
  using name##1 = HIP_vector_type<__gpurtc::vector_element<T>, 1>; \
  using name##2 = HIP_vector_type<__gpurtc::vector_element<T>, 2>; \
  using name##3 = HIP_vector_type<__gpurtc::vector_element<T>, 3>; \
  using name##4 = HIP_vector_type<__gpurtc::vector_element<T>, 4>; \
  __GPURTC_MAKE_VECTORS(name, T)
                    __GPURTC_VECTOR_FAMILIES(__FAMILY)

#undef __ARITHMETIC_ASSIGNMENT
#undef __ASSIGNMENT
#undef __DEFINE
#undef __ELEMENTS
#undef __FAMILY
#undef __FRIEND
#undef __INTEGER_ASSIGNMENT
#undef __OF_VECTORS
#undef __RELATION
#undef __SCALAR_ON_RIGHT
#undef __STEP
#undef __UNARY
#undef __VECTOR
#undef __WITH_SCALAR
#pragma pop_macro("__GPURTC_ANYWHERE")

#endif  // GPURTC_DEVICE_PRELUDE_HIP_VECTORS_H_
