// hip/hip_fp16.h. hipRTC has hip_half.h precompiled, and reads this file after
// the program's -D options, to add what their macros leave.
#ifndef GPURTC_DEVICE_LIBRARY_HIP_FP16_H_
#define GPURTC_DEVICE_LIBRARY_HIP_FP16_H_

#include "hip_half.h"

#if !defined(__HIP_NO_HALF_CONVERSIONS__) && !defined(__GPURTC_HOST_COMPILER)
template <bool _Condition>
struct __gpurtc::half_converts_if : only_if<_Condition> {};
#endif

// Argument-dependent lookup would not follow a using-directive.
#ifndef __HIP_NO_HALF_OPERATORS__
using __gpurtc_half_operators::operator+;
using __gpurtc_half_operators::operator-;
using __gpurtc_half_operators::operator*;
using __gpurtc_half_operators::operator/;
using __gpurtc_half_operators::operator+=;
using __gpurtc_half_operators::operator-=;
using __gpurtc_half_operators::operator*=;
using __gpurtc_half_operators::operator/=;
using __gpurtc_half_operators::operator++;
using __gpurtc_half_operators::operator--;
using __gpurtc_half_operators::operator==;
using __gpurtc_half_operators::operator!=;
using __gpurtc_half_operators::operator<;
using __gpurtc_half_operators::operator>;
using __gpurtc_half_operators::operator<=;
using __gpurtc_half_operators::operator>=;
#endif

#ifndef HIP_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif

#endif  // GPURTC_DEVICE_LIBRARY_HIP_FP16_H_
