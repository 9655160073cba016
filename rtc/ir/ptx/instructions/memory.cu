// Loads, stores, atomics, fences and addresses. Every scope is the system's.
#include "rtc/ir/ptx/instructions/formats.h"

extern __shared__ char gpurtc_shared_anchor[];

// A shared address is the low half of the generic one. All of a block's shared
// memory is close to any one shared variable, which supplies the upper half.
DEFINE(__COUNTER__, u64, "ptx shared address", "-", u64 address) {
  const u64 anchor = reinterpret_cast<u64>(gpurtc_shared_anchor);
  return anchor + static_cast<s32>(address - anchor);
}
__device__ u64 SharedAddress(u64 address) __asm__("ptx shared address");

INSTRUCTION("cvta.shared.u64", "", u64& d, u64 a) { d = SharedAddress(a); }
INSTRUCTION("cvta.to.shared.u64", "", u64& d, u64 a) {
  d = static_cast<u32>(a);
}
#define SAME_ADDRESS(space)                                        \
  INSTRUCTION("cvta." #space ".u64", "", u64& d, u64 a) { d = a; } \
  INSTRUCTION("cvta.to." #space ".u64", "", u64& d, u64 a) { d = a; }
SAME_ADDRESS(global)
SAME_ADDRESS(local)
SAME_ADDRESS(const)

namespace {

// Puts the fences that the modifiers ask for around its scope.
struct Ordered {
  __device__ explicit Ordered(Modifiers modifiers) : modifiers(modifiers) {
    if (HAS(release) || HAS(acq_rel)) __threadfence_system();
  }
  __device__ ~Ordered() {
    if (HAS(acquire) || HAS(acq_rel)) __threadfence_system();
  }

  Modifiers modifiers;
};

template <class T, class... Results>
__device__ __forceinline__ void Load(Modifiers modifiers, u64 address,
                                     Results&... results) {
  const Ordered ordered(modifiers);
  const bool is_strong = HAS(volatile) || HAS(relaxed) || HAS(acquire);
  T* next = reinterpret_cast<T*>(address);
  ((results = is_strong ? T{*static_cast<volatile T*>(next)} : T{*next},
    ++next),
   ...);
}

template <class T, class... Rest>
__device__ __forceinline__ void Store(Modifiers modifiers, u64 address,
                                      Rest... values) {
  const Ordered ordered(modifiers);
  T* next = reinterpret_cast<T*>(address);
  if (HAS(volatile) || HAS(relaxed) || HAS(release)) {
    for (const T value : (T[]){values...})
      *static_cast<volatile T*>(next++) = value;
  } else {
    ((*next++ = values), ...);
  }
}

template <class Format, class T>
__device__ __forceinline__ T AddNarrow(T* address, T value) {
  T seen = *static_cast<volatile T*>(address), sum;
  do {
    sum = 0;
    for (int i = 0; i < Format::kLanes; ++i)
      sum |=
          T{Format::Put(0, Format::Get(0, seen, i) + Format::Get(0, value, i))}
          << 16 * i;
  } while (!__atomic_compare_exchange_n(address, &seen, sum, false,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return seen;
}

}  // namespace

#define LOADS "volatile relaxed acquire extends"
#define STORES "volatile relaxed release"
#define ACCESSES(T, Result)                                                   \
  INSTRUCTION("ld." #T, LOADS, Result& a, u64 from) {                         \
    Load<T>(modifiers, from, a);                                              \
  }                                                                           \
  INSTRUCTION("ldu." #T, "extends", Result& a, u64 from) {                    \
    Load<T>(modifiers, from, a);                                              \
  }                                                                           \
  INSTRUCTION("ld.v2." #T, LOADS, Result& a, Result& b, u64 from) {           \
    Load<T>(modifiers, from, a, b);                                           \
  }                                                                           \
  INSTRUCTION("ld.v4." #T, LOADS, Result& a, Result& b, Result& c, Result& d, \
              u64 from) {                                                     \
    Load<T>(modifiers, from, a, b, c, d);                                     \
  }                                                                           \
  INSTRUCTION("st." #T, STORES, u64 to, T a) { Store<T>(modifiers, to, a); }  \
  INSTRUCTION("st.v2." #T, STORES, u64 to, T a, T b) {                        \
    Store<T>(modifiers, to, a, b);                                            \
  }                                                                           \
  INSTRUCTION("st.v4." #T, STORES, u64 to, T a, T b, T c, T d) {              \
    Store<T>(modifiers, to, a, b, c, d);                                      \
  }
#define INTEGER_ACCESSES(T) ACCESSES(T, s64)
INTEGER_ACCESSES(s8)
INTEGER_ACCESSES(u8)
INTEGER_ACCESSES(b8)
INTEGER_TYPES(INTEGER_ACCESSES)
BIT_TYPES(INTEGER_ACCESSES)
ACCESSES(f32, f32)
ACCESSES(f64, f64)

#define ORDERINGS "relaxed acquire release acq_rel "
#define ATOMIC(name, accepts, T, expression)                                 \
  INSTRUCTION("atom." name, ORDERINGS accepts, T& d, u64 address, T value) { \
    const Ordered ordered(modifiers);                                        \
    T* to = reinterpret_cast<T*>(address);                                   \
    d = expression;                                                          \
  }                                                                          \
  INSTRUCTION("red." name, ORDERINGS accepts, u64 address, T value) {        \
    const Ordered ordered(modifiers);                                        \
    T* to = reinterpret_cast<T*>(address);                                   \
    (void)(expression);                                                      \
  }
#define FETCH(operation)                                   \
  __scoped_atomic_##operation(to, value, __ATOMIC_RELAXED, \
                              __MEMORY_SCOPE_SYSTEM)
#define INTEGER_ATOMICS(T)                   \
  ATOMIC("add." #T, "", T, FETCH(fetch_add)) \
  ATOMIC("min." #T, "", T, FETCH(fetch_min)) \
  ATOMIC("max." #T, "", T, FETCH(fetch_max))
#define BIT_ATOMICS(T)                                                    \
  ATOMIC(#T, "and or xor", T,                                             \
         HAS(and)  ? FETCH(fetch_and)                                     \
         : HAS(or) ? FETCH(fetch_or)                                      \
                   : FETCH(fetch_xor))                                    \
  ATOMIC("exch." #T, "", T, FETCH(exchange_n))                            \
  INSTRUCTION("atom.cas." #T, ORDERINGS, T& d, u64 address, T expected,   \
              T value) {                                                  \
    const Ordered ordered(modifiers);                                     \
    __atomic_compare_exchange_n(reinterpret_cast<T*>(address), &expected, \
                                value, false, __ATOMIC_RELAXED,           \
                                __ATOMIC_RELAXED);                        \
    d = expected;                                                         \
  }
#define NARROW_ATOMIC(F) \
  ATOMIC("add.noftz." #F, "", BITS(F), AddNarrow<format::F>(to, value))
INTEGER_ATOMICS(s32)
INTEGER_ATOMICS(u32)
INTEGER_ATOMICS(s64)
INTEGER_ATOMICS(u64)
BIT_TYPES(BIT_ATOMICS)
ATOMIC("inc.u32", "", u32, FETCH(fetch_uinc))
ATOMIC("dec.u32", "", u32, FETCH(fetch_udec))
ATOMIC("add.f32", "", f32, FETCH(fetch_add))
ATOMIC("add.f64", "", f64, FETCH(fetch_add))
NARROW_ATOMIC(f16)
NARROW_ATOMIC(f16x2)
NARROW_ATOMIC(bf16)
NARROW_ATOMIC(bf16x2)

INSTRUCTION("membar", "") { __threadfence_system(); }
INSTRUCTION("fence", "sc acq_rel acquire release") { __threadfence_system(); }
INSTRUCTION("prefetch.L1", "", u64) {}
INSTRUCTION("prefetch.L2", "", u64) {}

// Copies finish at once, so there is nothing to wait for.
INSTRUCTION("cp.async", "optional", u64 to, u64 from, u32 size, u32 available) {
  for (u32 word = 0; word < size; word += 4) {
    u32 value = 0;
    if (word + 4 <= available) {
      value = *reinterpret_cast<u32*>(from + word);
    } else {
      for (u32 i = word; i < available; ++i)
        value |= *reinterpret_cast<u8*>(from + i) << 8 * (i - word);
    }
    *reinterpret_cast<u32*>(to + word) = value;
  }
}
INSTRUCTION("cp.async.commit_group", "") {}
INSTRUCTION("cp.async.wait_group", "", u32) {}
INSTRUCTION("cp.async.wait_all", "") {}
