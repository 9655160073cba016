// A 16-bit floating-point class, its pair, and their raw forms. This file is
// included once for each type, before small_float.h, with:
//   __T, __T2, __RAW, __RAW2   the types to define
//   __RAW_DATA                 the type of the raw form's `data`, if any
//   __FORMAT                   see narrow_float.h
//   __CONVERTS                 if it converts to and from numbers
//   __OTHER                    the other 16-bit type, if they convert
//   __NATIVE                   Clang's type of this format, if they convert
//   __PAIR_MEMBERS             any further members of the pair

struct __align__(2) __RAW {
#if defined(__GPURTC_RAW_HAS_DATA) && defined(__RAW_DATA) && \
    (defined(__clang__) || !defined(__GPURTC_HOST_COMPILER))
  union {
    unsigned short x;
    __RAW_DATA data;
  };
#else
  unsigned short x;
#endif
};
struct __align__(4) __RAW2 {
  unsigned short x, y;
};

struct __align__(2) __T {
  __T() = default;
  __GPURTC_ANYWHERE __GPURTC_CONSTEXPR __T(const __RAW& raw) : __x(raw.x) {}
  __GPURTC_ANYWHERE operator __RAW() const { return (__RAW){__x}; }
  __GPURTC_ANYWHERE operator __RAW() const volatile { return (__RAW){__x}; }
  __GPURTC_ANYWHERE __T& operator=(const __RAW& raw) {
    __x = raw.x;
    return *this;
  }
  __GPURTC_ANYWHERE volatile __T& operator=(
      const volatile __RAW& raw) volatile {
    __x = raw.x;
    return *this;
  }
  __GPURTC_ANYWHERE volatile __T& operator=(const __RAW& raw) volatile {
    __x = raw.x;
    return *this;
  }

  __GPURTC_SMALL_FLOAT_MEMBERS(__T, __FORMAT)

#ifdef __CONVERTS
  // One template, since each copy would try every conversion below on each
  // plain constructor.
  template <class _From,
            class = char[__is_arithmetic(_From) || __is_enum(_From) ? 1 : -1]
#ifdef __GPURTC_HIP_FORMATS
            // HIP has no constructor from a 64-bit integer.
            ,
            class = char[__is_integral(_From) && sizeof(_From) == 8 ? -1 : 1]
#endif
            >
  __GPURTC_DEVICE __T(_From value) : __x(__rounded(+value).__x) {
  }
  // From a class, as if each type of number had a constructor of its own. The
  // deleted overload leaves a class that converts to this one to do so itself.
#define __NUMBER(Type) static __GPURTC_ANYWHERE Type __as_number(Type);
  __NUMBER(float)
  __NUMBER(double)
  __NUMBER(int)
  __NUMBER(unsigned)
  __NUMBER(long)
  __NUMBER(unsigned long)
  __NUMBER(long long)
  __NUMBER(unsigned long long)
#undef __NUMBER
  static __GPURTC_ANYWHERE void __as_number(const __T&) = delete;
  template <class _From,
            class = char[__is_class(_From) && !__is_same(_From, __T) ? 1 : -1],
            class _Number = __decltype(__as_number(*(_From*)0))>
  explicit __GPURTC_DEVICE __T(_From value, char = 0)
      : __x(__rounded(static_cast<_Number>(value)).__x) {}
#ifdef __OTHER
  explicit __GPURTC_DEVICE __T(__OTHER value);
#endif
#ifdef __NATIVE
  __GPURTC_DEVICE operator __NATIVE() const {
    return __builtin_bit_cast(__NATIVE, __x);
  }
#endif
#define __TO(name, To, Wide)                   \
  __GPURTC_DEVICE operator To() const {        \
    return __gpurtc::to_integer<To>(__wide()); \
  }
  __GPURTC_SMALL_FLOAT_INTEGERS(__TO)
  __TO(, char, )
  __TO(, signed char, )
  __TO(, unsigned char, )
  __TO(, long, )
  __TO(, unsigned long, )
  __GPURTC_DEVICE operator float() const { return __wide(); }
  __GPURTC_ANYWHERE __GPURTC_CONSTEXPR operator bool() const {
    return (__x & 0x7fff) != 0;
  }
#undef __TO
#endif

 protected:
  unsigned short __x;
};

struct __align__(4) __T2 {
  __T2() = default;
  __GPURTC_ANYWHERE __GPURTC_CONSTEXPR __T2(const __T& low, const __T& high)
      : x(low), y(high) {}
  __GPURTC_ANYWHERE __T2(const __RAW2& raw)
      : x((__RAW){raw.x}), y((__RAW){raw.y}) {}
  __GPURTC_ANYWHERE operator __RAW2() const {
    return (__RAW2){x.__bits(), y.__bits()};
  }

#ifdef __PAIR_MEMBERS
  __PAIR_MEMBERS
#endif

  __T x, y;
};
