// HIP's own integer types and traits, which hipRTC 6 also puts in std.
#ifndef GPURTC_DEVICE_PRELUDE_HIP_TRAITS_H_
#define GPURTC_DEVICE_PRELUDE_HIP_TRAITS_H_

#include "qualifiers.h"

namespace __gpurtc {

template <class T, class... Others>
struct is_one_of {
  static constexpr bool value = false;
};
template <class T, class First, class... Others>
struct is_one_of<T, First, Others...> {
  static constexpr bool value =
      __is_same(T, First) || is_one_of<T, Others...>::value;
};

}  // namespace __gpurtc

#define __GPURTC_HIP_INTEGERS                                                  \
  bool, char, signed char, unsigned char, wchar_t, short, unsigned short, int, \
      unsigned, long, unsigned long, long long, unsigned long long

typedef signed char __hip_int8_t;
typedef short __hip_int16_t;
typedef int __hip_int32_t;
typedef long long __hip_int64_t;
typedef unsigned char __hip_uint8_t;
typedef unsigned short __hip_uint16_t;
typedef unsigned __hip_uint32_t;
typedef unsigned long long __hip_uint64_t;

namespace __hip_internal {

typedef __hip_int8_t int8_t;
typedef __hip_int16_t int16_t;
typedef __hip_int32_t int32_t;
typedef __hip_int64_t int64_t;
typedef __hip_uint8_t uint8_t;
typedef __hip_uint16_t uint16_t;
typedef __hip_uint32_t uint32_t;
typedef __hip_uint64_t uint64_t;

#include "hip_trait_templates.h"

template <class T>
struct is_standard_layout : bool_constant<__is_standard_layout(T)> {};
template <class T>
struct is_trivial : bool_constant<__is_trivial(T)> {};
template <bool condition, class Then, class Else>
struct conditional : __gpurtc::same<Then> {};
template <class Then, class Else>
struct conditional<false, Then, Else> : __gpurtc::same<Else> {};

}  // namespace __hip_internal

#ifndef __GPURTC_SINGLE_SOURCE
namespace std {
using ::clock_t;
using ::ptrdiff_t;
}  // namespace std

#ifndef __GPURTC_HIP_7
typedef __hip_int32_t int32_t;
typedef __hip_int64_t int64_t;
typedef __hip_uint32_t uint32_t;
typedef __hip_uint64_t uint64_t;

namespace std {

using ::int32_t;
using ::int64_t;
using ::size_t;
using ::uint32_t;
using ::uint64_t;

#include "hip_trait_templates.h"

template <class T>
struct is_scalar : bool_constant<__is_scalar(T)> {};

}  // namespace std
#endif  // __GPURTC_HIP_7
#endif  // __GPURTC_SINGLE_SOURCE

#endif  // GPURTC_DEVICE_PRELUDE_HIP_TRAITS_H_
