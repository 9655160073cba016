// The part of <type_traits> that HIP has its own copy of. hip_traits.h includes
// this file in each namespace that has one. Unlike the standard's, these traits
// are false of a const type.

template <class T, T constant>
struct integral_constant {
  typedef T value_type;
  typedef integral_constant type;

  static constexpr T value = constant;

  constexpr operator T() const { return constant; }
  constexpr T operator()() const { return constant; }
};
template <bool truth>
using bool_constant = integral_constant<bool, truth>;
typedef bool_constant<true> true_type;
typedef bool_constant<false> false_type;

template <bool condition, class T = void>
struct enable_if : __gpurtc::only_if<condition, T> {};

template <class A, class B>
struct is_same : bool_constant<__is_same(A, B)> {};
template <class From, class To>
struct is_convertible : bool_constant<__is_convertible(From, To)> {};

template <class T>
struct is_integral
    : bool_constant<__gpurtc::is_one_of<T, __GPURTC_HIP_INTEGERS>::value> {};
template <class T>
struct is_arithmetic
    : bool_constant<
          __gpurtc::is_one_of<T, __GPURTC_HIP_INTEGERS, float, double>::value> {
};
template <class T>
struct is_floating_point
    : bool_constant<
          __gpurtc::is_one_of<T, _Float16, float, double, long double>::value> {
};
template <class T, bool is_number = is_arithmetic<T>::value>
struct is_signed : bool_constant<is_number&& __is_signed(T)> {};

template <class Character>
struct char_traits;
template <class Character, class = char_traits<Character>>
class basic_istream;
template <class Character, class = char_traits<Character>>
class basic_ostream;
typedef basic_istream<char> istream;
typedef basic_ostream<char> ostream;
