// Loads, stores and atomics on LDS, on global and flat addresses, and through
// buffers. Each has finished when the next instruction starts.
#include "device/gcn/instruction.h"

namespace {

// Where an access goes. Only in a buffer can a part be out of range.
struct Plain {
  template <class Part>
  __device__ Part* At(u32 index) const {
    return reinterpret_cast<Part*>(address) + index;
  }

  char* address;
};

struct InBuffer {
  __device__ InBuffer(b128 descriptor, place lane, u32 scalar_offset,
                      int offset, bool has_index)
      : buffer(__gpurtc::buffer_of(descriptor, has_index, lane.x)),
        offset(u64{lane.y} + offset),
        scalar_offset(scalar_offset) {}

  template <class Part>
  __device__ Part* At(u32 index) const {
    return __gpurtc::buffer_part<Part>(buffer, offset, scalar_offset, index);
  }

  __amdgpu_buffer_rsrc_t buffer;
  u64 offset;
  u32 scalar_offset;
};

// The hardware takes any alignment. A coherent access is made every time.
template <class Part, class Where>
__device__ Part LoadPart(Where where, u32 index, bool coherent) {
  typedef Part Unaligned __attribute__((aligned(1)));
  const Unaligned* from = where.template At<Part>(index);
  if (__is_same(Where, InBuffer) && from == nullptr) return 0;
  return coherent ? *(const volatile Unaligned*)from : *from;
}
template <class Part, class Where>
__device__ void StorePart(Where where, u32 index, Part value, bool coherent) {
  typedef Part Unaligned __attribute__((aligned(1)));
  Unaligned* to = where.template At<Part>(index);
  if (__is_same(Where, InBuffer) && to == nullptr) return;
  if (coherent) {
    *(volatile Unaligned*)to = value;
  } else {
    *to = value;
  }
}

// A narrow part is extended to a word.
template <class T, class Part, u32 kCount, class Where>
__device__ T Load(Where where, bool coherent = false) {
  Vector<u32, sizeof(T) / 4> words = {};
#pragma unroll
  for (u32 i = 0; i < kCount; ++i)
    words[i] = LoadPart<Part>(where, i, coherent);
  return __builtin_bit_cast(T, words);
}
template <class Part, u32 kCount, class T, class Where>
__device__ void Store(Where where, T value, bool coherent = false) {
  const auto words = __builtin_bit_cast(Vector<u32, sizeof(T) / 4>, value);
#pragma unroll
  for (u32 i = 0; i < kCount; ++i)
    StorePart<Part>(where, i, words[i], coherent);
}

// Lanes lie side by side from the wavefront's address in m0.
template <class T, class Part, u32 kCount, class Where>
__device__ void LoadToLds(Where where, char* start, bool coherent) {
  Store<u32, kCount>(Plain{__gpurtc::lane_slot(start, sizeof(T))},
                     Load<T, Part, kCount>(where, coherent));
}

}  // namespace

#define BUFFER_OPERANDS                                                      \
  place lane, b128 descriptor, u32 scalar_offset, field offset, field idxen, \
      field coherent
#define IN_BUFFER InBuffer(descriptor, lane, scalar_offset, offset, idxen)
// The extra step expands BUFFER_OPERANDS.
#define BUFFER_INSTRUCTION(...) INSTRUCTION(__VA_ARGS__)

// A load has these names before gfx11, from then on, and for LDS.
#define ADDRESS_LOAD(space, name, later, T, Part, count)               \
  INSTRUCTION(#space "_load_" name, T& d, space address, field offset, \
              field coherent) {                                        \
    d = Load<T, Part, count>(Plain{address + offset}, coherent);       \
  }                                                                    \
  ALIAS(#space "_load_" later, #space "_load_" name)
#define LOAD(name, later, T, Part, count)                                      \
  ADDRESS_LOAD(global, name, later, T, Part, count)                            \
  ADDRESS_LOAD(flat, name, later, T, Part, count)                              \
  BUFFER_INSTRUCTION("buffer_load_" name, T& d, BUFFER_OPERANDS) {             \
    d = Load<T, Part, count>(IN_BUFFER, coherent);                             \
  }                                                                            \
  ALIAS("buffer_load_" later, "buffer_load_" name)                             \
  BUFFER_INSTRUCTION("buffer_load_" name " lds", BUFFER_OPERANDS, lds m0) {    \
    LoadToLds<T, Part, count>(IN_BUFFER, m0 + offset, coherent);               \
  }                                                                            \
  INSTRUCTION("global_load_lds_" name, global address, field offset,           \
              field coherent, lds m0) {                                        \
    LoadToLds<T, Part, count>(Plain{address + offset}, m0 + offset, coherent); \
  }                                                                            \
  INSTRUCTION("ds_read_" later, T& d, lds address, field offset) {             \
    d = Load<T, Part, count>(Plain{address + offset});                         \
  }                                                                            \
  ALIAS("ds_load_" later, "ds_read_" later)
LOAD("ubyte", "u8", b32, unsigned char, 1)
LOAD("sbyte", "i8", b32, signed char, 1)
LOAD("ushort", "u16", b32, u16, 1)
LOAD("sshort", "i16", b32, i16, 1)
LOAD("dword", "b32", b32, u32, 1)
LOAD("dwordx2", "b64", b64, u32, 2)
LOAD("dwordx3", "b96", b96, u32, 3)
LOAD("dwordx4", "b128", b128, u32, 4)

#define HALF_LOAD(suffix, half)                                              \
  INSTRUCTION("global_load_short_" suffix, u16& half, global address,        \
              field offset, field coherent) {                                \
    half = LoadPart<u16>(Plain{address + offset}, 0, coherent);              \
  }                                                                          \
  BUFFER_INSTRUCTION("buffer_load_short_" suffix, u16& half,                 \
                     BUFFER_OPERANDS) {                                      \
    half = LoadPart<u16>(IN_BUFFER, 0, coherent);                            \
  }                                                                          \
  INSTRUCTION("ds_read_u16_" suffix, u16& half, lds address, field offset) { \
    half = LoadPart<u16>(Plain{address + offset}, 0, false);                 \
  }
HALF_LOAD("d16", low)
HALF_LOAD("d16_hi", high)

#define ADDRESS_STORE(space, name, T, Part, count, value)              \
  INSTRUCTION(#space "_store_" name, space address, T a, field offset, \
              field coherent) {                                        \
    Store<Part, count>(Plain{address + offset}, value, coherent);      \
  }
#define STORE_OF(name, later, T, Part, count, value)               \
  ADDRESS_STORE(global, name, T, Part, count, value)               \
  ADDRESS_STORE(flat, name, T, Part, count, value)                 \
  BUFFER_INSTRUCTION("buffer_store_" name, T a, BUFFER_OPERANDS) { \
    Store<Part, count>(IN_BUFFER, value, coherent);                \
  }                                                                \
  INSTRUCTION("ds_write_" later, lds address, T a, field offset) { \
    Store<Part, count>(Plain{address + offset}, value);            \
  }                                                                \
  ALIAS("ds_store_" later, "ds_write_" later)
#define STORE(name, later, T, Part, count)           \
  STORE_OF(name, later, T, Part, count, a)           \
  ALIAS("global_store_" later, "global_store_" name) \
  ALIAS("flat_store_" later, "flat_store_" name)     \
  ALIAS("buffer_store_" later, "buffer_store_" name)
STORE("byte", "b8", b32, unsigned char, 1)
STORE("short", "b16", b32, u16, 1)
STORE("dword", "b32", b32, u32, 1)
STORE("dwordx2", "b64", b64, u32, 2)
STORE("dwordx3", "b96", b96, u32, 3)
STORE("dwordx4", "b128", b128, u32, 4)
STORE_OF("short_d16_hi", "b16_d16_hi", b32, u16, 1, a >> 16)

// The two offsets count elements, or with st64 rows of 64.
#define TWO_ADDRESSES(name, later, T, Pair, step)                              \
  INSTRUCTION("ds_read" name "_" #T, Pair& d, lds address, field offset0,      \
              field offset1) {                                                 \
    const auto load = [&](int offset) {                                        \
      return Load<T, u32, sizeof(T) / 4>(                                      \
          Plain{address + offset * step * sizeof(T)});                         \
    };                                                                         \
    d = __builtin_bit_cast(Pair, Vector<T, 2>{load(offset0), load(offset1)});  \
  }                                                                            \
  INSTRUCTION("ds_write" name "_" #T, lds address, T a, T b, field offset0,    \
              field offset1) {                                                 \
    Store<u32, sizeof(T) / 4>(Plain{address + offset0 * step * sizeof(T)}, a); \
    if (offset1 != offset0)                                                    \
      Store<u32, sizeof(T) / 4>(Plain{address + offset1 * step * sizeof(T)},   \
                                b);                                            \
  }                                                                            \
  ALIAS("ds_load_" later "_" #T, "ds_read" name "_" #T)                        \
  ALIAS("ds_store_" later "_" #T, "ds_write" name "_" #T)
TWO_ADDRESSES("2", "2addr", b32, b64, 1)
TWO_ADDRESSES("2", "2addr", b64, b128, 1)
TWO_ADDRESSES("2st64", "2addr_stride64", b32, b64, 64)
TWO_ADDRESSES("2st64", "2addr_stride64", b64, b128, 64)

// The address's two low bits do not count.
#define SCALAR_LOAD(name, T)                                                   \
  INSTRUCTION("s_load_" name, T& d, flat address, optional more, field offset, \
              field coherent) {                                                \
    d = Load<T, u32, sizeof(T) / 4>(                                           \
        Plain{__builtin_align_down(address + i32(more) + offset, 4)},          \
        coherent);                                                             \
  }                                                                            \
  ALIAS("s_load_" #T, "s_load_" name)
SCALAR_LOAD("dword", b32)
SCALAR_LOAD("dwordx2", b64)
SCALAR_LOAD("dwordx4", b128)
SCALAR_LOAD("dwordx8", b256)
SCALAR_LOAD("dwordx16", b512)

// The caches' instructions are the halves of a fence.
#define FENCE(name, order) \
  INSTRUCTION(name, field coherent) { __atomic_thread_fence(order); }
FENCE("buffer_wbinvl1", __ATOMIC_ACQ_REL)
FENCE("buffer_wbinvl1_vol", __ATOMIC_ACQ_REL)
FENCE("buffer_wbl2", __ATOMIC_RELEASE)
FENCE("buffer_inv", __ATOMIC_ACQUIRE)
FENCE("buffer_invl2", __ATOMIC_ACQUIRE)
FENCE("buffer_gl0_inv", __ATOMIC_ACQUIRE)
FENCE("buffer_gl1_inv", __ATOMIC_ACQUIRE)
FENCE("s_dcache_inv", __ATOMIC_ACQUIRE)
FENCE("s_dcache_wb", __ATOMIC_RELEASE)

// Each takes a pointer and the operand, and gives the old value.
#define FETCH(name, builtin)                            \
  template <class T>                                    \
  HELPER T name(T* to, T a) {                           \
    return __atomic_##builtin(to, a, __ATOMIC_RELAXED); \
  }
FETCH(Swap, exchange_n)
FETCH(Add, fetch_add)
FETCH(Sub, fetch_sub)
FETCH(And, fetch_and)
FETCH(Or, fetch_or)
FETCH(Xor, fetch_xor)
FETCH(Min, fetch_min)
FETCH(Max, fetch_max)

template <class T>
HELPER T Exchange(T* to, T expected, T wanted) {
  __atomic_compare_exchange_n(to, &expected, wanted, false, __ATOMIC_RELAXED,
                              __ATOMIC_RELAXED);
  return expected;
}
// The operand has the new value, and then the expected one.
HELPER u32 CompareAndSwap(u32* to, u64 a) {
  return Exchange<u32>(to, a >> 32, a);
}
HELPER u64 CompareAndSwap(u64* to, b128 a) {
  const auto halves = __builtin_bit_cast(Vector<u64, 2>, a);
  return Exchange<u64>(to, halves.y, halves.x);
}

template <class Change>
HELPER u32 Update(u32* to, Change change) {
  u32 seen = __atomic_load_n(to, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(to, &seen, change(seen), false,
                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
  return seen;
}
HELPER u32 AddHalves(u32* to, u32 a) {
  return Update(to, [&](u32 seen) {
    return __builtin_bit_cast(
        u32, __builtin_bit_cast(f16x2, seen) + __builtin_bit_cast(f16x2, a));
  });
}
HELPER u32 AddBfloats(u32* to, u32 a) {
  using Format = __gpurtc::bfloat16_format;
  return Update(to, [&](u32 seen) {
    const auto sum = [&](int shift) -> u32 {
      return Format::nearest(Format::widen(seen >> shift) +
                             Format::widen(a >> shift));
    };
    return sum(0) | sum(16) << 16;
  });
}

#define ADDRESS_ATOMIC(space, name, T, Operand, function)                     \
  INSTRUCTION(#space "_atomic_" name, space address, Operand a, field offset, \
              field coherent) {                                               \
    function((T*)(address + offset), a);                                      \
  }                                                                           \
  INSTRUCTION(#space "_atomic_" name " returning", T& d, space address,       \
              Operand a, field offset, field coherent) {                      \
    d = function((T*)(address + offset), a);                                  \
  }
#define ADDRESS_ATOMICS(...) \
  ADDRESS_ATOMIC(global, __VA_ARGS__) ADDRESS_ATOMIC(flat, __VA_ARGS__)
#define ATOMIC(name, T, function)                                   \
  ADDRESS_ATOMICS(name, T, T, function)                             \
  BUFFER_INSTRUCTION("buffer_atomic_" name, T a, BUFFER_OPERANDS) { \
    if (T* to = IN_BUFFER.At<T>(0)) function(to, a);                \
  }                                                                 \
  BUFFER_INSTRUCTION("buffer_atomic_" name " returning", T& d,      \
                     BUFFER_OPERANDS, T old) {                      \
    T* to = IN_BUFFER.At<T>(0);                                     \
    d = to != nullptr ? function(to, old) : 0;                      \
  }
#define LDS_ATOMIC(name, T, function)                                        \
  INSTRUCTION("ds_" name "_" #T, lds address, T a, field offset) {           \
    function((T*)(address + offset), a);                                     \
  }                                                                          \
  INSTRUCTION("ds_" name "_rtn_" #T, T& d, lds address, T a, field offset) { \
    d = function((T*)(address + offset), a);                                 \
  }
#define LATER_ATOMIC(later, name)                      \
  ALIAS("global_atomic_" later, "global_atomic_" name) \
  ALIAS("flat_atomic_" later, "flat_atomic_" name)
#define INTEGER_ATOMIC(name, later, T, function) \
  ATOMIC(name, T, function)                      \
  LATER_ATOMIC(later "_" #T, name)               \
  LDS_ATOMIC(later, T, function)
#define INTEGER_ATOMICS(x2, Bits, Signed, Unsigned, Pair)                 \
  INTEGER_ATOMIC("add" x2, "add", Unsigned, Add)                          \
  INTEGER_ATOMIC("sub" x2, "sub", Unsigned, Sub)                          \
  INTEGER_ATOMIC("and" x2, "and", Bits, And)                              \
  INTEGER_ATOMIC("or" x2, "or", Bits, Or)                                 \
  INTEGER_ATOMIC("xor" x2, "xor", Bits, Xor)                              \
  INTEGER_ATOMIC("smin" x2, "min", Signed, Min)                           \
  INTEGER_ATOMIC("smax" x2, "max", Signed, Max)                           \
  INTEGER_ATOMIC("umin" x2, "min", Unsigned, Min)                         \
  INTEGER_ATOMIC("umax" x2, "max", Unsigned, Max)                         \
  ATOMIC("swap" x2, Bits, Swap)                                           \
  LATER_ATOMIC("swap_" #Bits, "swap" x2)                                  \
  ADDRESS_ATOMICS("cmpswap" x2, Bits, Pair, CompareAndSwap)               \
  LATER_ATOMIC("cmpswap_" #Bits, "cmpswap" x2)                            \
  INSTRUCTION("ds_wrxchg_rtn_" #Bits, Bits& d, lds address, Bits a,       \
              field offset) {                                             \
    d = Swap((Bits*)(address + offset), a);                               \
  }                                                                       \
  INSTRUCTION("ds_cmpst_rtn_" #Bits, Bits& d, lds address, Bits expected, \
              Bits a, field offset) {                                     \
    d = Exchange((Bits*)(address + offset), expected, a);                 \
  }
INTEGER_ATOMICS("", b32, i32, u32, b64)
INTEGER_ATOMICS("_x2", b64, i64, u64, b128)
ATOMIC("add_f32", f32, Add)
ATOMIC("add_f64", f64, Add)
ATOMIC("pk_add_f16", b32, AddHalves)
ATOMIC("pk_add_bf16", b32, AddBfloats)
LDS_ATOMIC("add", f32, Add)
LDS_ATOMIC("add", f64, Add)
LDS_ATOMIC("min", f32, Min)
LDS_ATOMIC("max", f32, Max)
