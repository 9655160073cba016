// Scalar instructions. Each lane computes its own copy of the result.
#include "device/gcn/instruction.h"

// Memory is always ready here, and there is no pipeline to tune.
#define NO_EFFECT(name) \
  INSTRUCTION(name, literal count) {}
NO_EFFECT("s_nop")
NO_EFFECT("s_setprio")
NO_EFFECT("s_clause")
NO_EFFECT("s_wait_dscnt")
NO_EFFECT("s_wait_kmcnt")
NO_EFFECT("s_wait_loadcnt")
NO_EFFECT("s_wait_loadcnt_dscnt")
NO_EFFECT("s_wait_storecnt")
NO_EFFECT("s_wait_storecnt_dscnt")
NO_EFFECT("s_waitcnt_depctr")
INSTRUCTION("s_waitcnt", optional counts, field vmcnt, field expcnt,
            field lgkmcnt) {}
INSTRUCTION("s_waitcnt_vscnt", u32 more, literal count) {}
ALIAS("s_waitcnt_vmcnt", "s_waitcnt_vscnt")
ALIAS("s_waitcnt_lgkmcnt", "s_waitcnt_vscnt")
INSTRUCTION("s_icache_inv") {}

INSTRUCTION("s_sleep", literal ticks) { __gpurtc::sleep(64 * ticks); }
INSTRUCTION("s_barrier") { __gpurtc::barrier(); }
// Threads meet in the second half.
INSTRUCTION("s_barrier_signal", barrier id) {}
INSTRUCTION("s_barrier_wait", barrier id) { __gpurtc::barrier(); }
INSTRUCTION("s_trap", literal id) { __gpurtc::trap(); }
INSTRUCTION("s_memtime", u64& d) { d = __gpurtc::clock(); }
ALIAS("s_memrealtime", "s_memtime")

#define LOGIC(name, T, expression)                                    \
  INSTRUCTION("s_" name "_" #T, T& d, T a, T b, bool& scc) {          \
    d = expression;                                                   \
    scc = d != 0;                                                     \
  }                                                                   \
  INSTRUCTION("s_" name "_saveexec_" #T, T& d, T a, T exec, T& exec_, \
              bool& scc) {                                            \
    const T b = exec;                                                 \
    d = exec;                                                         \
    exec_ = expression;                                               \
    scc = (expression) != 0;                                          \
  }
#define SHIFT(name, T, op)                                     \
  INSTRUCTION("s_" name "_" #T, T& d, T a, u32 n, bool& scc) { \
    d = a op n % kBits<T>;                                     \
    scc = d != 0;                                              \
  }
#define BITS(T, Signed, Unsigned)                                              \
  INSTRUCTION("s_mov_" #T, T& d, T a) { d = a; }                               \
  INSTRUCTION("s_cmov_" #T, T& d, T a, T old, bool scc) { d = scc ? a : old; } \
  INSTRUCTION("s_cselect_" #T, T& d, T a, T b, bool scc) { d = scc ? a : b; }  \
  LOGIC("and", T, a& b)                                                        \
  LOGIC("or", T, a | b)                                                        \
  LOGIC("xor", T, a ^ b)                                                       \
  LOGIC("andn2", T, a & ~b)                                                    \
  LOGIC("orn2", T, a | ~b)                                                     \
  LOGIC("nand", T, ~(a & b))                                                   \
  LOGIC("nor", T, ~(a | b))                                                    \
  LOGIC("xnor", T, ~(a ^ b))                                                   \
  ALIAS("s_and_not1_" #T, "s_andn2_" #T)                                       \
  ALIAS("s_or_not1_" #T, "s_orn2_" #T)                                         \
  SHIFT("lshl", T, <<)                                                         \
  SHIFT("lshr", T, >>)                                                         \
  SHIFT("ashr", Signed, >>)                                                    \
  INSTRUCTION("s_not_" #T, T& d, T a, bool& scc) {                             \
    d = ~a;                                                                    \
    scc = d != 0;                                                              \
  }                                                                            \
  INSTRUCTION("s_brev_" #T, T& d, T a) {                                       \
    d = __builtin_elementwise_bitreverse(a);                                   \
  }                                                                            \
  INSTRUCTION("s_bfm_" #T, T& d, u32 width, u32 offset) {                      \
    d = ((T{1} << width % kBits<T>)-1) << offset % kBits<T>;                   \
  }                                                                            \
  INSTRUCTION("s_bcnt1_i32_" #T, i32& d, T a, bool& scc) {                     \
    d = __builtin_popcountg(a);                                                \
    scc = d != 0;                                                              \
  }                                                                            \
  INSTRUCTION("s_ff1_i32_" #T, i32& d, T a) { d = FromBottom(a); }             \
  INSTRUCTION("s_flbit_i32_" #T, i32& d, T a) { d = FromTop(a); }              \
  INSTRUCTION("s_bitcmp0_" #T, T a, u32 n, bool& scc) {                        \
    scc = (a >> n % kBits<T> & 1) == 0;                                        \
  }                                                                            \
  INSTRUCTION("s_bitcmp1_" #T, T a, u32 n, bool& scc) {                        \
    scc = (a >> n % kBits<T> & 1) != 0;                                        \
  }                                                                            \
  INSTRUCTION("s_cmp_eq_" #Unsigned, T a, T b, bool& scc) { scc = a == b; }    \
  INSTRUCTION("s_cmp_lg_" #Unsigned, T a, T b, bool& scc) { scc = a != b; }
BITS(b32, i32, u32)
BITS(b64, i64, u64)
ALIAS("s_cmp_eq_i32", "s_cmp_eq_u32")
ALIAS("s_cmp_lg_i32", "s_cmp_lg_u32")

// scc is the carry, or for signed numbers the overflow.
#define ARITHMETIC(T)                                                \
  INSTRUCTION("s_add_" #T, T& d, T a, T b, bool& scc) {              \
    scc = __builtin_add_overflow(a, b, &d);                          \
  }                                                                  \
  INSTRUCTION("s_sub_" #T, T& d, T a, T b, bool& scc) {              \
    scc = __builtin_sub_overflow(a, b, &d);                          \
  }                                                                  \
  ALIAS("s_add_co_" #T, "s_add_" #T)                                 \
  ALIAS("s_sub_co_" #T, "s_sub_" #T)                                 \
  INSTRUCTION("s_mul_hi_" #T, T& d, T a, T b) {                      \
    d = u64(i64{a}) * u64(i64{b}) >> 32;                             \
  }                                                                  \
  INSTRUCTION("s_min_" #T, T& d, T a, T b, bool& scc) {              \
    d = Least(a, b);                                                 \
    scc = a < b;                                                     \
  }                                                                  \
  INSTRUCTION("s_max_" #T, T& d, T a, T b, bool& scc) {              \
    d = Most(a, b);                                                  \
    scc = a > b;                                                     \
  }                                                                  \
  INSTRUCTION("s_bfe_" #T, T& d, T a, u32 b, bool& scc) {            \
    d = __gpurtc::field(a, b % 32, b >> 16 & 127);                   \
    scc = d != 0;                                                    \
  }                                                                  \
  INSTRUCTION("s_cmp_lt_" #T, T a, T b, bool& scc) { scc = a < b; }  \
  INSTRUCTION("s_cmp_le_" #T, T a, T b, bool& scc) { scc = a <= b; } \
  INSTRUCTION("s_cmp_gt_" #T, T a, T b, bool& scc) { scc = a > b; }  \
  INSTRUCTION("s_cmp_ge_" #T, T a, T b, bool& scc) { scc = a >= b; }
ARITHMETIC(i32)
ARITHMETIC(u32)

#define CHAINED(name, op)                                         \
  INSTRUCTION(name, u32& d, u32 a, u32 b, bool scc, bool& scc_) { \
    const i64 exact = i64{a} op b op scc;                         \
    d = exact;                                                    \
    scc_ = exact >> 32 != 0;                                      \
  }
CHAINED("s_addc_u32", +)
CHAINED("s_subb_u32", -)
INSTRUCTION("s_mul_i32", u32& d, u32 a, u32 b) { d = a * b; }
INSTRUCTION("s_abs_i32", u32& d, i32 a, bool& scc) {
  d = a < 0 ? -u32(a) : a;
  scc = a != 0;
}
INSTRUCTION("s_movk_i32", i32& d, literal k) { d = i16(k); }
INSTRUCTION("s_sext_i32_i8", i32& d, i32 a) { d = __gpurtc::field(a, 0, 8); }
INSTRUCTION("s_sext_i32_i16", i32& d, i32 a) { d = i16(a); }
INSTRUCTION("s_pack_ll_b32_b16", u32& d, u32 a, u32 b) { d = u16(a) | b << 16; }
