// Special registers, barriers, and instructions that involve a whole warp. PTX
// has 32 lanes, so each half of a wider warp acts as one warp.
#include "rtc/ir/ptx/instructions/formats.h"

using __gpurtc::widen;

HELPER u32 Lane() { return __gpurtc::lane_id() % 32; }
HELPER u32 OwnHalf(__gpurtc::lane_mask lanes) {
  return lanes >> (__gpurtc::lane_id() & 32);
}
HELPER u32 Ballot(u32 mask, bool vote) {
  return OwnHalf(__gpurtc::ballot(widen(mask), vote));
}

template <class T>
HELPER T From(u32 lane, T value, u32 mask = ~0u) {
  return __gpurtc::shuffle<__gpurtc::shuffle_index>(widen(mask), value, lane,
                                                    32);
}

#define AXIS(name, operation, axis)                                        \
  __device__ u32 operation##axis() __asm__("gpurtc." #operation "." #axis) \
      __attribute__((const));                                              \
  SPECIAL_REGISTER(u32, name "." #axis) { return operation##axis(); }
#define AXES(name, operation) \
  AXIS(name, operation, x) AXIS(name, operation, y) AXIS(name, operation, z)
AXES("%tid", thread_id)
AXES("%ntid", block_dim)
AXES("%ctaid", block_id)
AXES("%nctaid", grid_dim)

SPECIAL_REGISTER(u32, "WARP_SZ") { return __gpurtc::warp_size(); }
SPECIAL_REGISTER(u32, "%laneid") { return __gpurtc::lane_id(); }
SPECIAL_REGISTER(u32, "%warpid") {
  return ((thread_idz() * block_dimy() + thread_idy()) * block_dimx() +
          thread_idx()) /
         __gpurtc::warp_size();
}
SPECIAL_REGISTER(u32, "%lanemask_eq") { return 1u << Lane(); }
SPECIAL_REGISTER(u32, "%lanemask_lt") { return ~(~0u << Lane()); }
SPECIAL_REGISTER(u32, "%lanemask_le") { return ~(~1u << Lane()); }
SPECIAL_REGISTER(u32, "%lanemask_ge") { return ~0u << Lane(); }
SPECIAL_REGISTER(u32, "%lanemask_gt") { return ~1u << Lane(); }
SPECIAL_REGISTER(u32, "%dynamic_smem_size") {
  return __gpurtc::dynamic_shared_size();
}
SPECIAL_REGISTER(u32, "%clock") { return __gpurtc::clock(); }
SPECIAL_REGISTER(u64, "%clock64") { return __gpurtc::clock(); }
SPECIAL_REGISTER(u64, "%globaltimer") { return __gpurtc::clock(); }

INSTRUCTION("trap", "") { __gpurtc::trap(); }
INSTRUCTION("brkpt", "") { __gpurtc::trap(); }
INSTRUCTION("nanosleep.u32", "", u32 time) { __gpurtc::sleep(time); }

// With no thread count, a barrier of any number is for the whole block.
#define BARRIERS(name)                                            \
  INSTRUCTION(name, "", u32) { __gpurtc::barrier(); }             \
  INSTRUCTION(name ".red.popc.u32", "", u32& d, u32, pred p) {    \
    d = __syncthreads_count(p);                                   \
  }                                                               \
  INSTRUCTION(name ".red.pred", "and or", pred& d, u32, pred p) { \
    d = HAS(and) ? __syncthreads_and(p) : __syncthreads_or(p);    \
  }
BARRIERS("bar")
BARRIERS("barrier")
INSTRUCTION("bar.warp", "", u32 mask) { __syncwarp(mask); }

INSTRUCTION("activemask.b32", "", u32& d) {
  d = OwnHalf(__gpurtc::active_mask());
}
INSTRUCTION("vote.ballot.b32", "", u32& d, pred a, u32 mask) {
  d = Ballot(mask, a);
}
INSTRUCTION("vote.any.pred", "", pred& d, pred a, u32 mask) {
  d = Ballot(mask, a) != 0;
}
INSTRUCTION("vote.all.pred", "", pred& d, pred a, u32 mask) {
  d = Ballot(mask, !a) == 0;
}
INSTRUCTION("vote.uni.pred", "", pred& d, pred a, u32 mask) {
  d = Ballot(mask, a) == 0 || Ballot(mask, !a) == 0;
}
INSTRUCTION("elect", "", u32& lane, pred& is_elected, u32 mask) {
  lane = __ffs(Ballot(mask, true)) - 1;
  is_elected = lane == Lane();
}

// `limits` holds the last lane of a segment, and the bits that select a
// segment.
#define SHUFFLE(name, source, in_range)                                     \
  INSTRUCTION("shfl." name ".b32", "", u32& d, pred& p, u32 a, u32 operand, \
              u32 limits, u32 mask) {                                       \
    const int lane = Lane(), b = operand & 31, segment = limits >> 8 & 31;  \
    const int limit = (lane & segment) | (limits & 31 & ~segment),          \
              from = source;                                                \
    p = from in_range limit;                                                \
    d = From(p ? from : lane, a, mask);                                     \
  }
SHUFFLE("up", lane - b, >=)
SHUFFLE("down", lane + b, <=)
SHUFFLE("bfly", lane ^ b, <=)
SHUFFLE("idx", (lane & segment) | (b & ~segment), <=)

#define MATCH(T)                                                        \
  INSTRUCTION("match.any." #T, "", u32& d, T a, u32 mask) {             \
    d = OwnHalf(__gpurtc::match(widen(mask), a));                       \
  }                                                                     \
  INSTRUCTION("match.all." #T, "", u32& d, pred& p, T a, u32 mask) {    \
    p = OwnHalf(__gpurtc::match(widen(mask), a)) == Ballot(mask, true); \
    d = p ? mask : 0;                                                   \
  }
MATCH(b32)
MATCH(b64)

using namespace __gpurtc_reductions;
#define REDUCE(name, T)                                         \
  INSTRUCTION("redux." #name "." #T, "", T& d, T a, u32 mask) { \
    d = __reduce_##name##_sync(mask, a);                        \
  }
#define REDUCTIONS(T) REDUCE(add, T) REDUCE(min, T) REDUCE(max, T)
REDUCTIONS(s32)
REDUCTIONS(u32)
INSTRUCTION("redux.b32", "and or xor", u32& d, u32 a, u32 mask) {
  d = HAS(and)  ? __reduce_and_sync(mask, a)
      : HAS(or) ? __reduce_or_sync(mask, a)
                : __reduce_xor_sync(mask, a);
}

// Matrices. Four neighbouring lanes share a row of A and C, or a column of B.

// Lanes 8 * i to 8 * i + 7 have the addresses of the rows of matrix i.
template <class... Results>
HELPER void LoadMatrices(Modifiers modifiers, u64 address,
                         Results&... results) {
  const u32 group = Lane() / 4, member = Lane() % 4;
  const auto row = [&](u32 index) {
    return reinterpret_cast<const u16*>(From(index, address));
  };
  const auto load = [&](u32 first) {
    if (!HAS(trans))
      return reinterpret_cast<const u32*>(row(first + group))[member];
    const u32 low = row(first + 2 * member)[group];
    return low | u32{row(first + 2 * member + 1)[group]} << 16;
  };
  u32 index = 0;
  __syncwarp();
  ((results = load(8 * index++)), ...);
  __syncwarp();
}

#define LOAD_MATRICES(spell)                                                   \
  INSTRUCTION("ldmatrix." spell("x1") ".b16", "trans", u32& a, u64 from) {     \
    LoadMatrices(modifiers, from, a);                                          \
  }                                                                            \
  INSTRUCTION("ldmatrix." spell("x2") ".b16", "trans", u32& a, u32& b,         \
              u64 from) {                                                      \
    LoadMatrices(modifiers, from, a, b);                                       \
  }                                                                            \
  INSTRUCTION("ldmatrix." spell("x4") ".b16", "trans", u32& a, u32& b, u32& c, \
              u32& d, u64 from) {                                              \
    LoadMatrices(modifiers, from, a, b, c, d);                                 \
  }
// Both orders of the shape and the count are in use.
#define SHAPE_FIRST(count) "m8n8." count
#define COUNT_FIRST(count) count ".m8n8"
LOAD_MATRICES(SHAPE_FIRST)
LOAD_MATRICES(COUNT_FIRST)

// Each adds to `sum` the products of the elements of two registers.
template <class Format>
HELPER f32 NarrowDot(u32 a, u32 b, f32 sum) {
  return fmaf(Format::Get(0, a, 1), Format::Get(0, b, 1),
              fmaf(Format::Get(0, a, 0), Format::Get(0, b, 0), sum));
}
HELPER f32 Tf32Dot(u32 a, u32 b, f32 sum) {
  return fmaf(__uint_as_float(a & ~0x1fffu), __uint_as_float(b & ~0x1fffu),
              sum);
}
template <bool kIsE5m2>
HELPER f32 Fp8Dot(u32 a, u32 b, f32 sum) {
  for (int i = 0; i < 32; i += 8)
    sum = fmaf(__gpurtc::from_fp8(a >> i, kIsE5m2),
               __gpurtc::from_fp8(b >> i, kIsE5m2), sum);
  return sum;
}
template <class A, class B>
HELPER u32 ByteDot(u32 a, u32 b, u32 sum) {
  for (int i = 0; i < 32; i += 8) sum += A(a >> i) * B(b >> i);
  return sum;
}

// Accumulates one register of B and the two of A that go with it.
template <auto kDot, class T>
HELPER void Accumulate(u32 upper, u32 lower, u32 b, T& d0, T& d1, T& d2,
                       T& d3) {
#pragma unroll
  for (u32 k = 0; k < 4; ++k) {
    const u32 row = Lane() / 4 * 4 + k, column = Lane() % 4 * 8 + k;
    const u32 top = From(row, upper), bottom = From(row, lower),
              left = From(column, b), right = From(column + 4, b);
    d0 = kDot(top, left, d0), d1 = kDot(top, right, d1);
    d2 = kDot(bottom, left, d2), d3 = kDot(bottom, right, d3);
  }
}

#define MMA(half_depth, depth, T, Sum, types, ...)                           \
  INSTRUCTION("mma.m16n8k" #half_depth ".row.col." #T "." types "." #T, "",  \
              Sum& d0, Sum& d1, Sum& d2, Sum& d3, u32 a0, u32 a1, u32 b0,    \
              Sum c0, Sum c1, Sum c2, Sum c3) {                              \
    Accumulate<__VA_ARGS__>(a0, a1, b0, d0 = c0, d1 = c1, d2 = c2, d3 = c3); \
  }                                                                          \
  INSTRUCTION("mma.m16n8k" #depth ".row.col." #T "." types "." #T, "",       \
              Sum& d0, Sum& d1, Sum& d2, Sum& d3, u32 a0, u32 a1, u32 a2,    \
              u32 a3, u32 b0, u32 b1, Sum c0, Sum c1, Sum c2, Sum c3) {      \
    Accumulate<__VA_ARGS__>(a0, a1, b0, d0 = c0, d1 = c1, d2 = c2, d3 = c3); \
    Accumulate<__VA_ARGS__>(a2, a3, b1, d0, d1, d2, d3);                     \
  }
MMA(8, 16, f32, f32, "f16.f16", NarrowDot<format::f16x2>)
MMA(8, 16, f32, f32, "bf16.bf16", NarrowDot<format::bf16x2>)
MMA(4, 8, f32, f32, "tf32.tf32", Tf32Dot)
MMA(16, 32, f32, f32, "e4m3.e4m3", Fp8Dot<false>)
MMA(16, 32, f32, f32, "e5m2.e5m2", Fp8Dot<true>)
MMA(16, 32, s32, u32, "s8.s8", ByteDot<s8, s8>)
MMA(16, 32, s32, u32, "s8.u8", ByteDot<s8, u8>)
MMA(16, 32, s32, u32, "u8.s8", ByteDot<u8, s8>)
MMA(16, 32, s32, u32, "u8.u8", ByteDot<u8, u8>)

// Sums of halves are kept in float, and rounded once.
template <int kSteps>
HELPER void MultiplyHalves(u32& upper, u32& lower, const u32 (&a)[2 * kSteps],
                           const u32 (&b)[kSteps], u32 c0, u32 c1) {
  using Format = format::f16x2;
  f32 d[] = {Format::Get(0, c0, 0), Format::Get(0, c0, 1),
             Format::Get(0, c1, 0), Format::Get(0, c1, 1)};
#pragma unroll
  for (int i = 0; i < kSteps; ++i)
    Accumulate<NarrowDot<Format>>(a[2 * i], a[2 * i + 1], b[i], d[0], d[1],
                                  d[2], d[3]);
  upper = Format::Put(0, d[0]) | u32{Format::Put(0, d[1])} << 16;
  lower = Format::Put(0, d[2]) | u32{Format::Put(0, d[3])} << 16;
}
INSTRUCTION("mma.m16n8k8.row.col.f16.f16.f16.f16", "", u32& d0, u32& d1, u32 a0,
            u32 a1, u32 b0, u32 c0, u32 c1) {
  MultiplyHalves<1>(d0, d1, {a0, a1}, {b0}, c0, c1);
}
INSTRUCTION("mma.m16n8k16.row.col.f16.f16.f16.f16", "", u32& d0, u32& d1,
            u32 a0, u32 a1, u32 a2, u32 a3, u32 b0, u32 b1, u32 c0, u32 c1) {
  MultiplyHalves<2>(d0, d1, {a0, a1, a2, a3}, {b0, b1}, c0, c1);
}
