// The functions of ROCm's device libraries, OCML and OCKL, which generated
// kernels call by name. Those that HIP's headers do not declare are in
// device/math/rocm.cu.
#ifndef GPURTC_DEVICE_PRELUDE_ROCM_LIBRARIES_H_
#define GPURTC_DEVICE_PRELUDE_ROCM_LIBRARIES_H_

#include "amdgcn.h"
#include "coordinates.h"
#include "hip_math.h"
#include "hip_warp.h"

typedef _Float16 __2f16 __attribute__((ext_vector_type(2)));
typedef short __2i16 __attribute__((ext_vector_type(2)));

// Each of these defines __ocml_NAME for the type T as a call of `function`.
#define __OF_ONE(name, T, function) \
  __GPURTC_DEVICE T __ocml_##name(T x) { return function(x); }
#define __OF_TWO(name, T, function) \
  __GPURTC_DEVICE T __ocml_##name(T x, T y) { return function(x, y); }
#define __OF_THREE(name, T, function) \
  __GPURTC_DEVICE T __ocml_##name(T x, T y, T z) { return function(x, y, z); }
#define __OF_FOUR(name, T, function)                    \
  __GPURTC_DEVICE T __ocml_##name(T x, T y, T z, T w) { \
    return function(x, y, z, w);                        \
  }
#define __WITH_INTEGER(name, T, function) \
  __GPURTC_DEVICE T __ocml_##name(T x, int n) { return function(x, n); }
#define __TO_INTEGER(name, T, function) \
  __GPURTC_DEVICE int __ocml_##name(T x) { return function(x); }

#define __RENAMED(X, name, function) \
  X(name##_f32, float, function##f) X(name##_f64, double, function)
#define __UNARY(name) __RENAMED(__OF_ONE, name, name)
#define __BINARY(name) __RENAMED(__OF_TWO, name, name)
#define __HALF_UNARY(name)                                       \
  __OF_ONE(name##_f16, _Float16, name##f)                        \
  __GPURTC_DEVICE __2f16 __ocml_##name##_2f16(__2f16 x) {        \
    return {__ocml_##name##_f16(x.x), __ocml_##name##_f16(x.y)}; \
  }
#define __HALF_BINARY(name) __OF_TWO(name##_f16, _Float16, name##f)
#define __NATIVE(name, function) __OF_ONE(native_##name##_f32, float, function)

#define __CONVERSION(name, From, To, function)                                 \
  __GPURTC_DEVICE To __ocml_cvtrtn_##name(From x) { return function##_rd(x); } \
  __GPURTC_DEVICE To __ocml_cvtrtp_##name(From x) { return function##_ru(x); } \
  __GPURTC_DEVICE To __ocml_cvtrtz_##name(From x) { return function##_rz(x); }
#define __TO_HALF(mode, rounding)                                        \
  __GPURTC_DEVICE _Float16 __ocml_cvt##mode##_f16_f32(float x) {         \
    return __builtin_bit_cast(                                           \
        _Float16,                                                        \
        __gpurtc::narrow<__gpurtc::half_format>(x, __gpurtc::rounding)); \
  }

#define __AXES(name, variable, beyond)                      \
  __GPURTC_DEVICE size_t __ockl_get_##name(unsigned axis) { \
    return axis == 0   ? variable.x                         \
           : axis == 1 ? variable.y                         \
           : axis == 2 ? variable.z                         \
                       : beyond;                            \
  }
#define __DOT(name, Sum, Vector, bits)                                    \
  __GPURTC_DEVICE Sum __ockl_##name(Vector a, Vector b, Sum addend,       \
                                    bool clamps) {                        \
    return __gpurtc::packed_dot<bits>(__builtin_bit_cast(Sum, a),         \
                                      __builtin_bit_cast(Sum, b), addend, \
                                      clamps);                            \
  }

extern "C" {

// clang-format off
__GPURTC_UNARY_INSTRUCTIONS(__UNARY)
__GPURTC_STANDARD_UNARY_MATH(__UNARY)
__UNARY(cospi) __UNARY(erfcinv) __UNARY(erfcx) __UNARY(erfinv) __UNARY(exp10)
__UNARY(j0) __UNARY(j1) __UNARY(rcbrt) __UNARY(rsqrt) __UNARY(sinpi)
__UNARY(y0) __UNARY(y1)
__GPURTC_STANDARD_BINARY_MATH(__BINARY)
__BINARY(copysign) __BINARY(fmax) __BINARY(fmin) __BINARY(rhypot)
__RENAMED(__OF_ONE, i0, cyl_bessel_i0) __RENAMED(__OF_ONE, i1, cyl_bessel_i1)
__RENAMED(__OF_ONE, ncdf, normcdf) __RENAMED(__OF_ONE, ncdfinv, normcdfinv)
__RENAMED(__OF_THREE, fma, fma)
__RENAMED(__OF_THREE, len3, norm3d) __RENAMED(__OF_THREE, rlen3, rnorm3d)
__RENAMED(__OF_FOUR, len4, norm4d) __RENAMED(__OF_FOUR, rlen4, rnorm4d)
__RENAMED(__WITH_INTEGER, ldexp, ldexp) __RENAMED(__WITH_INTEGER, pown, powi)
__RENAMED(__WITH_INTEGER, scalbn, scalbn) __RENAMED(__TO_INTEGER, ilogb, ilogb)
__RENAMED(__TO_INTEGER, isfinite, __finite)
__RENAMED(__TO_INTEGER, isinf, __isinf) __RENAMED(__TO_INTEGER, isnan, __isnan)
__RENAMED(__TO_INTEGER, signbit, __signbit)
__NATIVE(cos, __cosf) __NATIVE(exp, __expf) __NATIVE(exp10, __exp10f)
__NATIVE(log, __logf) __NATIVE(log10, __log10f) __NATIVE(log2, __log2f)
__NATIVE(sin, __sinf) __NATIVE(sqrt, sqrtf)
__CONVERSION(f32_f64, double, float, __double2float)
__CONVERSION(f32_s32, int, float, __int2float)
__CONVERSION(f32_u32, unsigned, float, __uint2float)
__CONVERSION(f32_s64, long long, float, __ll2float)
__CONVERSION(f32_u64, unsigned long long, float, __ull2float)
__CONVERSION(f64_s64, long long, double, __ll2double)
__CONVERSION(f64_u64, unsigned long long, double, __ull2double)
__TO_HALF(rtn, round_rd) __TO_HALF(rtp, round_ru) __TO_HALF(rtz, round_rz)

__HALF_UNARY(ceil) __HALF_UNARY(cos) __HALF_UNARY(exp) __HALF_UNARY(exp10)
__HALF_UNARY(exp2) __HALF_UNARY(fabs) __HALF_UNARY(floor) __HALF_UNARY(log)
__HALF_UNARY(log10) __HALF_UNARY(log2) __HALF_UNARY(rint) __HALF_UNARY(rsqrt)
__HALF_UNARY(sin) __HALF_UNARY(sqrt) __HALF_UNARY(trunc)
__HALF_BINARY(fmax) __HALF_BINARY(fmin)
__OF_THREE(fma_f16, _Float16, fma) __WITH_INTEGER(pown_f16, _Float16, pow)
__TO_INTEGER(isinf_f16, _Float16, __isinff)
__TO_INTEGER(isnan_f16, _Float16, __isnanf)

__AXES(local_id, threadIdx, 0) __AXES(local_size, blockDim, 1)
__AXES(group_id, blockIdx, 0) __AXES(num_groups, gridDim, 1)
__DOT(sdot2, int, short2::Native_vec_, 16)
__DOT(udot2, unsigned, ushort2::Native_vec_, 16)
__DOT(sdot4, int, char4::Native_vec_, 8)
__DOT(udot4, unsigned, uchar4::Native_vec_, 8)
__DOT(sdot8, int, int, 4) __DOT(udot8, unsigned, unsigned, 4)
    // clang-format on

    __GPURTC_DEVICE __2f16 __ocml_fma_2f16(__2f16 a, __2f16 b, __2f16 c) {
  return {fma(a.x, b.x, c.x), fma(a.y, b.y, c.y)};
}
// AMD's own tests expect a sum above 1 to survive the request to clamp it.
__GPURTC_DEVICE float __ockl_fdot2(__2f16 a, __2f16 b, float addend,
                                   bool /*clamps*/) {
  return __builtin_amdgcn_fdot2(a, b, addend, false);
}

__GPURTC_DEVICE unsigned __ockl_lane_u32() { return __lane_id(); }
__GPURTC_DEVICE unsigned __ockl_activelane_u32() {
  return __popcll(__lanemask_lt());
}
__GPURTC_DEVICE bool __ockl_wfany_i32(int predicate) {
  return __any(predicate);
}
__GPURTC_DEVICE bool __ockl_wfall_i32(int predicate) {
  return __all(predicate);
}
__GPURTC_DEVICE int __ockl_mul24_i32(int a, int b) { return __mul24(a, b); }
__GPURTC_DEVICE unsigned __ockl_mul24_u32(unsigned a, unsigned b) {
  return __umul24(a, b);
}
__GPURTC_DEVICE int __ockl_mul_hi_i32(int a, int b) { return __mulhi(a, b); }
__GPURTC_DEVICE unsigned __ockl_mul_hi_u32(unsigned a, unsigned b) {
  return __umulhi(a, b);
}
__GPURTC_DEVICE int __ockl_bfe_i32(int word, unsigned offset, unsigned width) {
  return __builtin_amdgcn_sbfe(word, offset, width);
}
__GPURTC_DEVICE unsigned __ockl_bfe_u32(unsigned word, unsigned offset,
                                        unsigned width) {
  return __builtin_amdgcn_ubfe(word, offset, width);
}
__GPURTC_DEVICE unsigned __ockl_bfm_u32(unsigned width, unsigned offset) {
  return ((1u << width % 32) - 1) << offset % 32;
}
__GPURTC_DEVICE unsigned __ockl_clz_u32(unsigned x) { return __clz(x); }
__GPURTC_DEVICE __hip_uint64_t __ockl_clz_u64(__hip_uint64_t x) {
  return __clzll(x);
}

}  // extern "C"

#undef __AXES
#undef __BINARY
#undef __CONVERSION
#undef __DOT
#undef __HALF_BINARY
#undef __HALF_UNARY
#undef __NATIVE
#undef __OF_FOUR
#undef __OF_ONE
#undef __OF_THREE
#undef __OF_TWO
#undef __RENAMED
#undef __TO_HALF
#undef __TO_INTEGER
#undef __UNARY
#undef __WITH_INTEGER

#endif  // GPURTC_DEVICE_PRELUDE_ROCM_LIBRARIES_H_
