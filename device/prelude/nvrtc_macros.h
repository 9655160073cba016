// What cuda_tail.h needs to make NVRTC's macros, kept here so that it is not
// read for each compilation.
#ifndef GPURTC_DEVICE_PRELUDE_NVRTC_MACROS_H_
#define GPURTC_DEVICE_PRELUDE_NVRTC_MACROS_H_

// 1 if `name` is a macro for 1, and otherwise 0.
#define __GPURTC_IS_SET(name) __GPURTC_IS_ONE(name)
#define __GPURTC_IS_ONE(value) \
  __GPURTC_APPLY_SECOND(__GPURTC_PROBE_##value, 0, ~)
#define __GPURTC_PROBE_1 ~, 1
#define __GPURTC_APPLY_SECOND(...) __GPURTC_SECOND(__VA_ARGS__)
#define __GPURTC_SECOND(first, second, ...) second

// Removes the parentheses around code, if it has them.
#define __GPURTC_BARE(code) __GPURTC_DROP_MARK(__GPURTC_MARK code)
#define __GPURTC_MARK(...) __GPURTC_MARK __VA_ARGS__
#define __GPURTC_DROP_MARK(...) __GPURTC_PASTE_NO(__VA_ARGS__)
#define __GPURTC_PASTE_NO(...) __GPURTC_NO##__VA_ARGS__
#define __GPURTC_NO__GPURTC_MARK

// Chooses code by a question about the target, such as NV_PROVIDES_SM_80. The
// answer is yes if __GPURTC_HOLDS_<question> is set.
#define __GPURTC_IF_TARGET(question, yes, no, ...)             \
  {__GPURTC_CHOOSE(__GPURTC_IS_SET(__GPURTC_HOLDS_##question), \
                   (__GPURTC_BARE(yes)), (__GPURTC_BARE(no)))}
#define __GPURTC_CHOOSE(bit, yes, no) __GPURTC_CHOOSE_BY(bit, yes, no)
#define __GPURTC_CHOOSE_BY(bit, yes, no) __GPURTC_CHOICE_##bit(yes, no)
#define __GPURTC_CHOICE_1(yes, no) __GPURTC_CONTENTS yes
#define __GPURTC_CHOICE_0(yes, no) __GPURTC_CONTENTS no
#define __GPURTC_CONTENTS(...) __VA_ARGS__
#define __GPURTC_HOLDS_NV_ANY_TARGET 1
#define __GPURTC_HOLDS_NV_IS_DEVICE 1
#define __GPURTC_HOLDS_NV_PROVIDES_SM_35 1
#define __GPURTC_HOLDS_NV_PROVIDES_SM_37 1
#define __GPURTC_HOLDS_NV_PROVIDES_SM_50 1

#define __GPURTC_IS_ARCH(number) __GPURTC_ARE_SAME(number, __CUDA_ARCH__)
#define __GPURTC_ARE_SAME(a, b) __GPURTC_PASTE_SAME(a, b)
#define __GPURTC_PASTE_SAME(a, b) __GPURTC_SAME_##a##_##b
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_50 __GPURTC_IS_ARCH(500)
#define __GPURTC_SAME_500_500 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_52 __GPURTC_IS_ARCH(520)
#define __GPURTC_SAME_520_520 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_53 __GPURTC_IS_ARCH(530)
#define __GPURTC_SAME_530_530 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_60 __GPURTC_IS_ARCH(600)
#define __GPURTC_SAME_600_600 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_61 __GPURTC_IS_ARCH(610)
#define __GPURTC_SAME_610_610 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_62 __GPURTC_IS_ARCH(620)
#define __GPURTC_SAME_620_620 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_70 __GPURTC_IS_ARCH(700)
#define __GPURTC_SAME_700_700 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_72 __GPURTC_IS_ARCH(720)
#define __GPURTC_SAME_720_720 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_75 __GPURTC_IS_ARCH(750)
#define __GPURTC_SAME_750_750 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_80 __GPURTC_IS_ARCH(800)
#define __GPURTC_SAME_800_800 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_86 __GPURTC_IS_ARCH(860)
#define __GPURTC_SAME_860_860 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_87 __GPURTC_IS_ARCH(870)
#define __GPURTC_SAME_870_870 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_89 __GPURTC_IS_ARCH(890)
#define __GPURTC_SAME_890_890 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_90 __GPURTC_IS_ARCH(900)
#define __GPURTC_SAME_900_900 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_100 __GPURTC_IS_ARCH(1000)
#define __GPURTC_SAME_1000_1000 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_101 __GPURTC_IS_ARCH(1010)
#define __GPURTC_SAME_1010_1010 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_103 __GPURTC_IS_ARCH(1030)
#define __GPURTC_SAME_1030_1030 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_110 __GPURTC_IS_ARCH(1100)
#define __GPURTC_SAME_1100_1100 1
#define __GPURTC_HOLDS_NV_IS_EXACTLY_SM_120 __GPURTC_IS_ARCH(1200)
#define __GPURTC_SAME_1200_1200 1

// The first of up to 16 pairs of a question and code that holds.
#define __GPURTC_FIRST_OF_4(rest, a, a_code, b, b_code, c, c_code, d, d_code, \
                            ...)                                              \
  __GPURTC_IF_TARGET(                                                         \
      a, a_code,                                                              \
      (__GPURTC_IF_TARGET(                                                    \
          b, b_code,                                                          \
          (__GPURTC_IF_TARGET(                                                \
              c, c_code, (__GPURTC_IF_TARGET(d, d_code, rest, )), )), )), )
#define __GPURTC_AFTER_4(a, b, c, d, e, f, g, h, ...) __VA_ARGS__, , , , , , , ,
#define __GPURTC_APPLY_FIRST_OF_4(...) __GPURTC_FIRST_OF_4(__VA_ARGS__)
#define __GPURTC_FIRST_OF_8(rest, ...)                                  \
  __GPURTC_FIRST_OF_4(                                                  \
      (__GPURTC_APPLY_FIRST_OF_4(rest, __GPURTC_AFTER_4(__VA_ARGS__))), \
      __VA_ARGS__)
#define __GPURTC_AFTER_8(a, b, c, d, e, f, g, h, ...) \
  __GPURTC_AFTER_4(__VA_ARGS__, , , , , , , , )
#define __GPURTC_APPLY_FIRST_OF_8(...) __GPURTC_FIRST_OF_8(__VA_ARGS__)
#define __GPURTC_FIRST_OF_16(...)                                     \
  __GPURTC_FIRST_OF_8(                                                \
      (__GPURTC_APPLY_FIRST_OF_8((), __GPURTC_AFTER_8(__VA_ARGS__))), \
      __VA_ARGS__)

// The builtins of Clang that NVRTC has too. __has_builtin answers from this
// list, and a call to any other is refused.
#define __GPURTC_HAS___add_lvalue_reference 1
#define __GPURTC_HAS___add_pointer 1
#define __GPURTC_HAS___add_rvalue_reference 1
#define __GPURTC_HAS___builtin_COLUMN 1
#define __GPURTC_HAS___builtin_FILE 1
#define __GPURTC_HAS___builtin_FILE_NAME 1
#define __GPURTC_HAS___builtin_FUNCTION 1
#define __GPURTC_HAS___builtin_LINE 1
#define __GPURTC_HAS___builtin_addressof 1
#define __GPURTC_HAS___builtin_assume 1
#define __GPURTC_HAS___builtin_assume_aligned 1
#define __GPURTC_HAS___builtin_bit_cast 1
#define __GPURTC_HAS___builtin_copysign 1
#define __GPURTC_HAS___builtin_copysignf 1
#define __GPURTC_HAS___builtin_expect 1
#define __GPURTC_HAS___builtin_is_constant_evaluated 1
#define __GPURTC_HAS___builtin_isfinite 1
#define __GPURTC_HAS___builtin_isinf 1
#define __GPURTC_HAS___builtin_isnan 1
#define __GPURTC_HAS___builtin_unreachable 1
#define __GPURTC_HAS___decay 1
#define __GPURTC_HAS___has_unique_object_representations 1
#define __GPURTC_HAS___has_virtual_destructor 1
#define __GPURTC_HAS___is_abstract 1
#define __GPURTC_HAS___is_aggregate 1
#define __GPURTC_HAS___is_assignable 1
#define __GPURTC_HAS___is_base_of 1
#define __GPURTC_HAS___is_class 1
#define __GPURTC_HAS___is_constructible 1
#define __GPURTC_HAS___is_destructible 1
#define __GPURTC_HAS___is_empty 1
#define __GPURTC_HAS___is_enum 1
#define __GPURTC_HAS___is_final 1
#define __GPURTC_HAS___is_function 1
#define __GPURTC_HAS___is_nothrow_assignable 1
#define __GPURTC_HAS___is_nothrow_constructible 1
#define __GPURTC_HAS___is_nothrow_destructible 1
#define __GPURTC_HAS___is_pod 1
#define __GPURTC_HAS___is_polymorphic 1
#define __GPURTC_HAS___is_standard_layout 1
#define __GPURTC_HAS___is_trivial 1
#define __GPURTC_HAS___is_trivially_assignable 1
#define __GPURTC_HAS___is_trivially_constructible 1
#define __GPURTC_HAS___is_trivially_copyable 1
#define __GPURTC_HAS___is_trivially_destructible 1
#define __GPURTC_HAS___is_union 1
#define __GPURTC_HAS___make_signed 1
#define __GPURTC_HAS___make_unsigned 1
#define __GPURTC_HAS___remove_all_extents 1
#define __GPURTC_HAS___remove_const 1
#define __GPURTC_HAS___remove_cv 1
#define __GPURTC_HAS___remove_cvref 1
#define __GPURTC_HAS___remove_extent 1
#define __GPURTC_HAS___remove_pointer 1
#define __GPURTC_HAS___remove_reference_t 1
#define __GPURTC_HAS___remove_restrict 1
#define __GPURTC_HAS___remove_volatile 1
#define __GPURTC_HAS___syncthreads 1
#define __GPURTC_HAS___underlying_type 1

#endif  // GPURTC_DEVICE_PRELUDE_NVRTC_MACROS_H_
