// The functions on a 16-bit floating-point type and its pair. Arithmetic is
// by default done in float and rounded once. This file is included once for
// each type, after its classes, with the macros of small_float_types.h and:
//   __NAMED(prefix, suffix)    a function name with the type's name inside
//   __OPERATORS, __PAIR_OPERATORS   if those are wanted
//   __OPERATOR_SPACE           a namespace for them, if not the global one
//   __BASICS_ONLY              to leave out the functions that HIP's bfloat16
//                              lacks
//   __EXTRAS                   to add those that HIP's half lacks too
//   __IGNORES_INTEGER_MODES    if integers convert as in a cast, in every mode
//   __FUSING_TYPE              a type of Clang's for sums and products, so that
//                              they may fuse
//   __CLAMPS_KEEP_NAN          if the _sat functions do not turn NaN into 0
//   __NEGATES_RELATIONS        if !=, <= and >= negate ==, > and <

// Conversions and moves.

#define __MODES(X, ...)      \
  X(rn, rintf, __VA_ARGS__)  \
  X(rz, truncf, __VA_ARGS__) \
  X(ru, ceilf, __VA_ARGS__) X(rd, floorf, __VA_ARGS__)
#define __FROM(mode, whole, name, From, Wide)                     \
  __GPURTC_DEVICE __T __NAMED(__##name##2, _##mode)(From value) { \
    return __T::__rounded((Wide)value, __gpurtc::round_##mode);   \
  }
#define __TO(mode, whole, name, To)                         \
  __GPURTC_DEVICE To __NAMED(__, 2##name##_##mode)(__T a) { \
    return __gpurtc::to_integer<To>(whole(a.__wide()));     \
  }
#ifdef __IGNORES_INTEGER_MODES
#define __CASTS(mode, whole, name, Type, Wide)                    \
  __GPURTC_DEVICE __T __NAMED(__##name##2, _##mode)(Type value) { \
    return __T::__rounded((Wide)value);                           \
  }                                                               \
  __TO(mode, truncf, name, Type)
#define __BOTH_WAYS(name, Type, Wide) __MODES(__CASTS, name, Type, Wide)
#else
#define __BOTH_WAYS(name, Type, Wide) \
  __MODES(__FROM, name, Type, Wide) __MODES(__TO, name, Type)
#endif

__GPURTC_DEVICE __T __NAMED(__float2, )(float value) {
  return __T::__rounded(value);
}
__GPURTC_DEVICE float __NAMED(__, 2float)(__T a) { return a.__wide(); }
__GPURTC_DEVICE short __NAMED(__, _as_short)(__T a) { return a.__bits(); }
__GPURTC_DEVICE unsigned short __NAMED(__, _as_ushort)(__T a) {
  return a.__bits();
}
__GPURTC_DEVICE __T __NAMED(__short_as_, )(short bits) {
  return __T::__of_bits(bits);
}
__GPURTC_DEVICE __T __NAMED(__ushort_as_, )(unsigned short bits) {
  return __T::__of_bits(bits);
}

__GPURTC_DEVICE __T2 __NAMED(__halves2, 2)(__T low, __T high) {
  return __T2(low, high);
}
__GPURTC_DEVICE __T2 __NAMED(__float22, 2_rn)(float2 pair) {
  return __T2(__T::__rounded(pair.x), __T::__rounded(pair.y));
}
__GPURTC_DEVICE float2 __NAMED(__, 22float2)(__T2 a) {
  return make_float2(a.x.__wide(), a.y.__wide());
}
__GPURTC_DEVICE __T2 __lowhigh2highlow(__T2 a) { return __T2(a.y, a.x); }

#define __SIDE(side, part)                                                   \
  __GPURTC_DEVICE float __##side##2float(__T2 a) { return a.part.__wide(); } \
  __GPURTC_DEVICE __T __NAMED(__##side##2, )(__T2 a) { return a.part; }      \
  __GPURTC_DEVICE __T2 __NAMED(__##side##2, 2)(__T2 a) {                     \
    return __T2(a.part, a.part);                                             \
  }                                                                          \
  __GPURTC_DEVICE __T2 __NAMED(__##side##s2, 2)(__T2 a, __T2 b) {            \
    return __T2(a.part, b.part);                                             \
  }
__SIDE(low, x)
__SIDE(high, y)

// Arithmetic: each expression is of the floats a, b and c.

#define __UNARY(name, pair_name, expression) \
  __GPURTC_DEVICE __T name(__T first) {      \
    const float a = first.__wide();          \
    return __T::__rounded(expression);       \
  }                                          \
  __GPURTC_DEVICE __T2 pair_name(__T2 a) { return __T2(name(a.x), name(a.y)); }
#define __SINGLE(name, expression)                                     \
  __GPURTC_DEVICE __T name(__T first, __T second) {                    \
    _Pragma("clang fp contract(off)") const float a = first.__wide(),  \
                                                  b = second.__wide(); \
    return __T::__rounded(expression);                                 \
  }
#define __PAIRED(name, pair_name)                  \
  __GPURTC_DEVICE __T2 pair_name(__T2 a, __T2 b) { \
    return __T2(name(a.x, b.x), name(a.y, b.y));   \
  }
#define __BINARY(name, pair_name, expression) \
  __SINGLE(name, expression) __PAIRED(name, pair_name)
#define __FUSED(suffix, expression)                                            \
  __GPURTC_DEVICE __T __hfma##suffix(__T a, __T b, __T c) {                    \
    const float sum =                                                          \
        __gpurtc::fma_to_odd(a.__wide(), b.__wide(), c.__wide());              \
    return __T::__rounded(expression);                                         \
  }                                                                            \
  __GPURTC_DEVICE __T2 __hfma2##suffix(__T2 a, __T2 b, __T2 c) {               \
    return __T2(__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)); \
  }
#define __FUNCTION(name) __UNARY(h##name, h2##name, name##f(a))

#ifdef __FUSING_TYPE
#define __OPERAND(a) __builtin_bit_cast(__FUSING_TYPE, a.__bits())
#define __RESULT(expression) \
  __T::__of_bits(__builtin_bit_cast(unsigned short, expression))
#define __ARITHMETIC(name, op)                     \
  __GPURTC_DEVICE __T name(__T a, __T b) {         \
    return __RESULT(__OPERAND(a) op __OPERAND(b)); \
  }                                                \
  __PAIRED(name, name##2)
__GPURTC_DEVICE __T __hneg(__T a) { return __RESULT(-__OPERAND(a)); }
__GPURTC_DEVICE __T2 __hneg2(__T2 a) { return __T2(__hneg(a.x), __hneg(a.y)); }
#else
#define __ARITHMETIC(name, op) __BINARY(name, name##2, a op b)
__UNARY(__hneg, __hneg2, -a)
#endif
__ARITHMETIC(__hadd, +)
__ARITHMETIC(__hsub, -)
__ARITHMETIC(__hmul, *)
__BINARY(__hdiv, __h2div, a / b)
__SINGLE(__hmin, fminf(a, b))
__SINGLE(__hmax, fmaxf(a, b))
__FUSED(, sum)
__UNARY(__habs, __habs2, fabsf(a))
#ifndef __GPURTC_HOST_COMPILER
__UNARY(hrcp, h2rcp, 1 / a)
__FUNCTION(ceil)
__FUNCTION(cos)
__FUNCTION(exp)
__FUNCTION(exp10)
__FUNCTION(exp2)
__FUNCTION(floor)
__FUNCTION(log)
__FUNCTION(log10)
__FUNCTION(log2)
__FUNCTION(rint)
__FUNCTION(rsqrt)
__FUNCTION(sin)
__FUNCTION(sqrt)
__FUNCTION(trunc)
#endif

#ifndef __BASICS_ONLY
__MODES(__FROM, float, float, float)
__GPURTC_SMALL_FLOAT_INTEGERS(__BOTH_WAYS)
__GPURTC_DEVICE __T2 __NAMED(make_, 2)(__T low, __T high) {
  return __T2(low, high);
}
__GPURTC_DEVICE __T2 __NAMED(__floats2, 2_rn)(float low, float high) {
  return __T2(__T::__rounded(low), __T::__rounded(high));
}
__GPURTC_DEVICE __T2 __NAMED(__float2, 2_rn)(float both) {
  return __NAMED(__floats2, 2_rn)(both, both);
}

#ifdef __CLAMPS_KEEP_NAN
#define __CLAMP(x) (__builtin_isnan(x) ? x : __saturatef(x))
#else
#define __CLAMP(x) __saturatef(x)
#endif
#define __SATURATING(name)                       \
  __GPURTC_DEVICE __T name##_sat(__T a, __T b) { \
    const float result = name(a, b).__wide();    \
    return __T::__rounded(__CLAMP(result));      \
  }                                              \
  __PAIRED(name##_sat, name##2_sat)
__SATURATING(__hadd)
__SATURATING(__hsub)
__SATURATING(__hmul)
__FUSED(_sat, __CLAMP(sum))
__SINGLE(__hmin_nan, __builtin_isunordered(a, b) ? a + b : fminf(a, b))
__SINGLE(__hmax_nan, __builtin_isunordered(a, b) ? a + b : fmaxf(a, b))
#endif

#if defined(__EXTRAS) || defined(__GPURTC_HIP_7)
__BINARY(__hadd_rn, __hadd2_rn, a + b)
__BINARY(__hsub_rn, __hsub2_rn, a - b)
__BINARY(__hmul_rn, __hmul2_rn, (a * b))
#endif

#ifdef __EXTRAS
__TO(rz, truncf, char, signed char)
__TO(rz, truncf, uchar, unsigned char)
__GPURTC_DEVICE __T __NAMED(__double2, )(double value) {
  return __T::__rounded(value);
}

__PAIRED(__hmin, __hmin2)
__PAIRED(__hmax, __hmax2)
__PAIRED(__hmin_nan, __hmin2_nan)
__PAIRED(__hmax_nan, __hmax2_nan)
__FUSED(_relu, sum <= 0 ? 0.0f : sum)
__UNARY(htanh_approx, h2tanh_approx, tanhf(a))
__FUNCTION(tanh)

// Takes each pair as a complex number.
__GPURTC_DEVICE __T2 __hcmadd(__T2 a, __T2 b, __T2 c) {
  return __T2(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
              __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));
}

#define __MASK(name)                                                          \
  __GPURTC_DEVICE unsigned __h##name##2_mask(__T2 a, __T2 b) {                \
    return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u; \
  }
#else
#define __MASK(name)
#endif

// Comparisons. Those that end in u are true if either operand is NaN.

#define __COMPARISON(name, expression)                    \
  __GPURTC_DEVICE bool __h##name(__T first, __T second) { \
    const float a = first.__wide(), b = second.__wide();  \
    return expression;                                    \
  }                                                       \
  __GPURTC_DEVICE bool __hb##name##2(__T2 a, __T2 b) {    \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);    \
  }                                                       \
  __MASK(name)
#define __OF_EACH(name)                                      \
  __GPURTC_DEVICE __T2 __h##name##2(__T2 a, __T2 b) {        \
    return __T2(__T::__rounded((float)__h##name(a.x, b.x)),  \
                __T::__rounded((float)__h##name(a.y, b.y))); \
  }
#ifdef __BASICS_ONLY
#define __UNORDERED_OF_EACH(name)
#else
#define __UNORDERED_OF_EACH(name) __OF_EACH(name##u)
#endif
#define __COMPARISONS(name, expression)                            \
  __COMPARISON(name, expression)                                   \
  __COMPARISON(name##u, __builtin_isunordered(a, b) || expression) \
  __OF_EACH(name) __UNORDERED_OF_EACH(name)
__COMPARISONS(eq, a == b)
__COMPARISONS(lt, a < b)
__COMPARISONS(le, a <= b)
__COMPARISONS(gt, a > b)
__COMPARISONS(ge, a >= b)
#ifdef __GPURTC_HIP_FORMATS
__COMPARISONS(ne, a != b)
__GPURTC_DEVICE bool __hisinf(__T a) { return __builtin_isinf(a.__wide()); }
#else
__COMPARISONS(ne, __builtin_islessgreater(a, b))
__GPURTC_DEVICE int __hisinf(__T a) { return __builtin_isinf_sign(a.__wide()); }
#endif

__GPURTC_DEVICE bool __hisnan(__T a) { return __hneu(a, a); }
__GPURTC_DEVICE __T2 __hisnan2(__T2 a) {
  return __T2(__T::__rounded((float)__hisnan(a.x)),
              __T::__rounded((float)__hisnan(a.y)));
}

#define __OPERATOR(Type, op, function)                              \
  __GPURTC_DEVICE Type operator op(const Type& a, const Type& b) {  \
    return function(a, b);                                          \
  }                                                                 \
  __GPURTC_DEVICE Type& operator op## = (Type & a, const Type& b) { \
    return a = function(a, b);                                      \
  }
#define __STEP(Type, op, function, one)                                       \
  __GPURTC_DEVICE Type& operator op(Type& a) { return a = function(a, one); } \
  __GPURTC_DEVICE Type operator op(Type& a, int) {                            \
    const Type old = a;                                                       \
    op a;                                                                     \
    return old;                                                               \
  }
#define __RELATION(Type, op, function)                             \
  __GPURTC_DEVICE bool operator op(const Type& a, const Type& b) { \
    return function(a, b);                                         \
  }
#ifdef __NEGATES_RELATIONS
#define __WIDER_RELATIONS(Type, two, all) \
  __RELATION(Type, !=, !all##eq##two)     \
  __RELATION(Type, <=, !all##gt##two) __RELATION(Type, >=, !all##lt##two)
#else
#define __WIDER_RELATIONS(Type, two, all) \
  __RELATION(Type, !=, all##neu##two)     \
  __RELATION(Type, <=, all##le##two) __RELATION(Type, >=, all##ge##two)
#endif
#define __ALL_OPERATORS(Type, two, all, divide, one)          \
  __OPERATOR(Type, +, __hadd##two)                            \
  __OPERATOR(Type, -, __hsub##two)                            \
  __OPERATOR(Type, *, __hmul##two)                            \
  __OPERATOR(Type, /, divide)                                 \
  __STEP(Type, ++, __hadd##two, one)                          \
  __STEP(Type, --, __hsub##two, one)                          \
  __RELATION(Type, ==, all##eq##two)                          \
  __RELATION(Type, <, all##lt##two)                           \
  __RELATION(Type, >, all##gt##two)                           \
  __WIDER_RELATIONS(Type, two, all)                           \
  __GPURTC_DEVICE Type operator+(const Type& a) { return a; } \
  __GPURTC_DEVICE Type operator-(const Type& a) { return __hneg##two(a); }
#ifdef __OPERATOR_SPACE
namespace __OPERATOR_SPACE {
#endif
#ifdef __OPERATORS
__ALL_OPERATORS(__T, , __h, __hdiv, __T::__rounded(1.0f))
#endif
#ifdef __PAIR_OPERATORS
__ALL_OPERATORS(__T2, 2, __hb, __h2div,
                __T2(__T::__rounded(1.0f), __T::__rounded(1.0f)))
#endif
#ifdef __OPERATOR_SPACE
}
#endif

#if !defined(__GPURTC_HOST_COMPILER) && !defined(__BASICS_ONLY)
#ifdef __GPURTC_HINTED_ACCESSES
__GPURTC_HINTED_ACCESSES(__T)
__GPURTC_HINTED_ACCESSES(__T2)
#endif
__GPURTC_READ_ONLY_LOAD(__T)
__GPURTC_READ_ONLY_LOAD(__T2)
__GPURTC_SHUFFLES(__T)
__GPURTC_SHUFFLES(__T2)

#ifdef __EXTRAS
__GPURTC_DEVICE __T atomicAdd(__T* address, __T value) {
  __RAW seen = {
      __atomic_load_n((unsigned short*)address, __gpurtc::order_relaxed)};
  while (!__atomic_compare_exchange_n(
      (unsigned short*)address, &seen.x, __hadd(seen, value).__bits(), false,
      __gpurtc::order_relaxed, __gpurtc::order_relaxed)) {
  }
  return seen;
}
// Each half is added atomically, but not the pair as a whole.
__GPURTC_DEVICE __T2 atomicAdd(__T2* address, __T2 value) {
  return __T2(atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y));
}
#endif
#endif

#undef __ALL_OPERATORS
#undef __ARITHMETIC
#undef __BINARY
#undef __BOTH_WAYS
#undef __CASTS
#undef __CLAMP
#undef __COMPARISON
#undef __COMPARISONS
#undef __FROM
#undef __FUNCTION
#undef __FUSED
#undef __MASK
#undef __MODES
#undef __OF_EACH
#undef __OPERAND
#undef __OPERATOR
#undef __PAIRED
#undef __RELATION
#undef __RESULT
#undef __SATURATING
#undef __SIDE
#undef __SINGLE
#undef __STEP
#undef __TO
#undef __UNARY
#undef __UNORDERED_OF_EACH
#undef __WIDER_RELATIONS
#undef __T
#undef __T2
#undef __RAW
#undef __RAW2
#undef __RAW_DATA
#undef __FORMAT
#undef __NAMED
#undef __OTHER
#undef __NATIVE
#undef __BASICS_ONLY
#undef __CLAMPS_KEEP_NAN
#undef __CONVERTS
#undef __EXTRAS
#undef __FUSING_TYPE
#undef __IGNORES_INTEGER_MODES
#undef __NEGATES_RELATIONS
#undef __OPERATORS
#undef __OPERATOR_SPACE
#undef __PAIR_MEMBERS
#undef __PAIR_OPERATORS
