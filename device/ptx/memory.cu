// Atomics, fences, asynchronous copies and their barriers.
#include "device/ptx/formats.h"

namespace {

__device__ void Fence(Modifiers modifiers) {
  if (HAS(cta)) {
    __threadfence_block();
  } else if (HAS(sys)) {
    __threadfence_system();
  } else {
    __threadfence();
  }
}

// Gives the atomics in its lifetime the scope and the fences that the modifiers
// ask for.
struct Ordered {
  __device__ explicit Ordered(Modifiers modifiers) : modifiers(modifiers) {
    if (HAS(release) || HAS(acq_rel)) Fence(modifiers);
    if (HAS(cta)) __gpurtc::note_region(__gpurtc::block_scope_region);
  }
  __device__ ~Ordered() {
    if (HAS(cta)) __gpurtc::note_region(__gpurtc::no_region);
    if (HAS(acquire) || HAS(acq_rel)) Fence(modifiers);
  }

  Modifiers modifiers;
};

// Replaces the value at `address` with `change` of it, and returns the old one.
template <class T, class Change>
__device__ T Update(T* address, Change change) {
  T seen = __atomic_load_n(address, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(address, &seen, change(seen), false,
                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
  return seen;
}

template <class Format, class T>
__device__ __forceinline__ T AddNarrow(T* address, T value) {
  return Update(address, [&](T seen) {
    T sum = 0;
    for (int i = 0; i < Format::kLanes; ++i)
      sum |=
          T{Format::Put(0, Format::Get(0, seen, i) + Format::Get(0, value, i))}
          << 16 * i;
    return sum;
  });
}

}  // namespace

INSTRUCTION("note region", "", u32 region) { __gpurtc::note_region(region); }

#define ORDERINGS "relaxed acquire release acq_rel "
#define ATOMIC(name, accepts, T, expression)                           \
  INSTRUCTION("atom." name, ORDERINGS accepts, T& d, T* to, T value) { \
    const Ordered ordered(modifiers);                                  \
    d = expression;                                                    \
  }                                                                    \
  INSTRUCTION("red." name, ORDERINGS accepts, T* to, T value) {        \
    const Ordered ordered(modifiers);                                  \
    (void)(expression);                                                \
  }
#define FETCH(operation)                                   \
  __scoped_atomic_##operation(to, value, __ATOMIC_RELAXED, \
                              __MEMORY_SCOPE_SYSTEM)
#define INTEGER_ATOMICS(T)                   \
  ATOMIC("add." #T, "", T, FETCH(fetch_add)) \
  ATOMIC("min." #T, "", T, FETCH(fetch_min)) \
  ATOMIC("max." #T, "", T, FETCH(fetch_max))
#define BIT_ATOMICS(T)                                                         \
  ATOMIC(#T, "and or xor", T,                                                  \
         HAS(and)  ? FETCH(fetch_and)                                          \
         : HAS(or) ? FETCH(fetch_or)                                           \
                   : FETCH(fetch_xor))                                         \
  ATOMIC("exch." #T, "", T, FETCH(exchange_n))                                 \
  INSTRUCTION("atom.cas." #T, ORDERINGS, T& d, T* to, T expected, T value) {   \
    const Ordered ordered(modifiers);                                          \
    __atomic_compare_exchange_n(to, &expected, value, false, __ATOMIC_RELAXED, \
                                __ATOMIC_RELAXED);                             \
    d = expected;                                                              \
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

using b128 = unsigned __int128;
INSTRUCTION("atom.cas.b128", ORDERINGS, b128& d, b128* to, b128 expected,
            b128 value) {
  const Ordered ordered(modifiers);
  d = __sync_val_compare_and_swap(to, expected, value);
}
INSTRUCTION("atom.exch.b128", ORDERINGS, b128& d, b128* to, b128 value) {
  const Ordered ordered(modifiers);
  b128 seen = 0, expected;
  do {
    expected = seen;
    seen = __sync_val_compare_and_swap(to, expected, value);
  } while (seen != expected);
  d = seen;
}

#define ADD_TO(i, value)                                     \
  __scoped_atomic_fetch_add(to + i, value, __ATOMIC_RELAXED, \
                            __MEMORY_SCOPE_SYSTEM)
INSTRUCTION("atom.add.v2.f32", ORDERINGS, f32& d0, f32& d1, f32* to, f32 a0,
            f32 a1) {
  const Ordered ordered(modifiers);
  d0 = ADD_TO(0, a0), d1 = ADD_TO(1, a1);
}
INSTRUCTION("atom.add.v4.f32", ORDERINGS, f32& d0, f32& d1, f32& d2, f32& d3,
            f32* to, f32 a0, f32 a1, f32 a2, f32 a3) {
  const Ordered ordered(modifiers);
  d0 = ADD_TO(0, a0), d1 = ADD_TO(1, a1), d2 = ADD_TO(2, a2),
  d3 = ADD_TO(3, a3);
}
INSTRUCTION("red.add.v2.f32", ORDERINGS, f32* to, f32 a0, f32 a1) {
  const Ordered ordered(modifiers);
  ADD_TO(0, a0), ADD_TO(1, a1);
}
INSTRUCTION("red.add.v4.f32", ORDERINGS, f32* to, f32 a0, f32 a1, f32 a2,
            f32 a3) {
  const Ordered ordered(modifiers);
  ADD_TO(0, a0), ADD_TO(1, a1), ADD_TO(2, a2), ADD_TO(3, a3);
}

#define FENCE(name) \
  INSTRUCTION(name, "sc acq_rel acquire release") { Fence(modifiers); }
FENCE("membar")
FENCE("fence")
FENCE("fence.mbarrier_init")
FENCE("fence.proxy.alias")
FENCE("fence.proxy.async")
FENCE("membar.proxy.alias")

__device__ u32 AddressSpaceOf(const void*) __asm__("gpurtc.address_space");
#define SPACE(name, number)                                   \
  INSTRUCTION("isspacep." name, "", pred& p, const void* a) { \
    p = AddressSpaceOf(a) == number;                          \
  }
SPACE("global", 1)
SPACE("shared", 3)
SPACE("const", 4)
SPACE("local", 5)

// There are no caches to advise.
#define ADVICE(name, ...) \
  INSTRUCTION(name, "" __VA_OPT__(, ) __VA_ARGS__) {}
ADVICE("prefetch", void*)
ADVICE("prefetch.L1", void*)
ADVICE("prefetch.L2", void*)
ADVICE("prefetchu.L1", void*)
ADVICE("applypriority", void*, u32)
ADVICE("discard.L2", void*, u32)
ADVICE("cp.async.bulk.prefetch.L2", void*, u32)
INSTRUCTION("createpolicy.fractional.b64", "optional", u64& d, u32) { d = 0; }

// An mbarrier counts down the arrivals and bytes that a phase still waits for.
namespace {

struct Phase {
  s64 bytes : 22;
  u64 pending : 21;
  u64 expected : 20;
  u64 parity : 1;
};

// Returns the earlier state.
__device__ u64 Count(u64* barrier, s32 arrivals, s32 bytes,
                     bool leaves = false) {
  __threadfence_block();
  return Update(barrier, [&](u64 bits) {
    auto phase = __builtin_bit_cast(Phase, bits);
    phase.expected -= leaves ? arrivals : 0;
    phase.pending -= arrivals;
    phase.bytes += bytes;
    if (phase.pending == 0 && phase.bytes == 0)
      phase = {0, phase.expected, phase.expected, !phase.parity};
    return __builtin_bit_cast(u64, phase);
  });
}

__device__ bool HasEnded(const volatile u64* barrier, bool parity) {
  const u64 bits = __atomic_load_n(barrier, __ATOMIC_RELAXED);
  __threadfence_block();
  const bool has_ended = __builtin_bit_cast(Phase, bits).parity != parity;
  __gpurtc::note_passed(has_ended * reinterpret_cast<u64>(barrier));
  return has_ended;
}

}  // namespace

INSTRUCTION("mbarrier.init.b64", "", volatile u64* barrier, u32 count) {
  *barrier = __builtin_bit_cast(u64, Phase{0, count, count, 0});
}
INSTRUCTION("mbarrier.inval.b64", "", u64*) {}
INSTRUCTION("mbarrier.pending_count.b64", "", u32& d, u64 state) {
  d = __builtin_bit_cast(Phase, state).pending;
}
INSTRUCTION("mbarrier.expect_tx.b64", ORDERINGS, u64* barrier, s32 bytes) {
  Count(barrier, 0, bytes);
}
INSTRUCTION("mbarrier.complete_tx.b64", ORDERINGS, u64* barrier, s32 bytes) {
  Count(barrier, 0, -bytes);
}
#define ARRIVE(name, leaves)                                                 \
  INSTRUCTION(name ".b64/2", ORDERINGS, u64& state, u64* barrier) {          \
    state = Count(barrier, 1, 0, leaves);                                    \
  }                                                                          \
  INSTRUCTION(name ".b64", ORDERINGS, u64& state, u64* barrier, s32 count) { \
    state = Count(barrier, count, 0, leaves);                                \
  }                                                                          \
  INSTRUCTION(name ".noComplete.b64", ORDERINGS, u64& state, u64* barrier,   \
              s32 count) {                                                   \
    state = Count(barrier, count, 0, leaves);                                \
  }                                                                          \
  INSTRUCTION(name ".expect_tx.b64", ORDERINGS, u64& state, u64* barrier,    \
              s32 bytes) {                                                   \
    state = Count(barrier, 1, bytes, leaves);                                \
  }
ARRIVE("mbarrier.arrive", false)
ARRIVE("mbarrier.arrive_drop", true)
#define WAIT(name, traits)                                                     \
  INSTRUCTION(name ".b64", ORDERINGS traits, pred& p, u64* barrier, u64 state, \
              u32) {                                                           \
    p = HasEnded(barrier, __builtin_bit_cast(Phase, state).parity);            \
  }                                                                            \
  INSTRUCTION(name ".parity.b64", ORDERINGS traits, pred& p, u64* barrier,     \
              u32 parity, u32) {                                               \
    p = HasEnded(barrier, parity & 1);                                         \
  }
WAIT("mbarrier.test_wait", "optional")
WAIT("mbarrier.try_wait", "optional")
// TIX may put the answer in an integer.
WAIT("tix test_wait", "optional extends")

// Copies finish at once, so only the checker has anything to wait for.
HELPER void Copy(u32* to, const u32* from, u32 size, u32 available) {
  for (u32 word = 0; word < size / 4; ++word) {
    u32 value = 0;
    if (4 * word + 4 <= available) {
      value = from[word];
    } else {
      for (u32 i = 4 * word; i < available; ++i)
        value |= reinterpret_cast<const u8*>(from)[i] << 8 * (i % 4);
    }
    to[word] = value;
  }
}
INSTRUCTION("cp.async", "optional", u32* to, const u32* from, u32 size,
            u32 available) {
  const __gpurtc::in_region copy(__gpurtc::copy_region);
  if (size < 4) {  // Only in TIX.
    __builtin_memcpy(static_cast<void*>(to), static_cast<const void*>(from),
                     size);
  } else {
    Copy(to, from, size, available);
  }
}
INSTRUCTION("cp.async.bulk.bulk_group", "", u32* to, const u32* from,
            u32 size) {
  const __gpurtc::in_region copy(__gpurtc::bulk_copy_region);
  Copy(to, from, size, size);
}
INSTRUCTION("cp.async.bulk.mbarrier", "", u32* to, const u32* from, u32 size,
            u64* barrier) {
  __gpurtc::note_region(__gpurtc::barrier_copy_region);
  Copy(to, from, size, size);
  __gpurtc::note_region(__gpurtc::no_region);
  __gpurtc::note_tie(__gpurtc::barrier_copy_region,
                     reinterpret_cast<u64>(barrier));
  Count(barrier, 0, -size);
}
INSTRUCTION("cp.async.mbarrier.arrive.b64", "noinc", u64* barrier) {
  __gpurtc::note_tie(__gpurtc::copy_region, reinterpret_cast<u64>(barrier));
  if (HAS(noinc)) Count(barrier, 1, 0);
}
INSTRUCTION("cp.async.commit_group", "") {
  __gpurtc::note_commit(__gpurtc::copy_region);
}
INSTRUCTION("cp.async.wait_group", "", u32 left) {
  __gpurtc::note_wait(__gpurtc::copy_region, left);
}
INSTRUCTION("cp.async.wait_all", "") {
  __gpurtc::note_commit(__gpurtc::copy_region);
  __gpurtc::note_wait(__gpurtc::copy_region, 0);
}
INSTRUCTION("cp.async.bulk.commit_group", "") {
  __gpurtc::note_commit(__gpurtc::bulk_copy_region);
}
INSTRUCTION("cp.async.bulk.wait_group", "", u32 left) {
  __gpurtc::note_wait(__gpurtc::bulk_copy_region, left);
}
INSTRUCTION("cp.async.bulk.wait_group.read", "", u32 left) {
  __gpurtc::note_wait(__gpurtc::bulk_copy_region, left, /*only_reads=*/1);
}
