// How GCN instructions are defined, as device code.
//
// An instruction is a function named by its mnemonic. The reader gets its
// parameter list as text, and matches that with the operands, in order. Results
// are references. A number's type gives the register's size, and says which of
// neg, abs, op_sel, clamp, SDWA and DPP apply; the reader applies them.
//
// These names have a meaning of their own:
//   old            no operand: what the first result's register holds
//   scc, m0, exec  no operand: that register. A result may end in _
//   low, high      a result that fills this half of a register, and keeps the
//                  other
//   scalar         a vector instruction's result in a scalar register
//   unmasked       a result that is written whatever exec holds
//
// A mnemonic may have variants: "NAME lds" with that modifier, "NAME returning"
// for an atomic that asks for the old value, and "NAME/4" with four operands.
// A name that starts with a space is for the reader's own use.
#ifndef GPURTC_DEVICE_GCN_INSTRUCTION_H_
#define GPURTC_DEVICE_GCN_INSTRUCTION_H_

#include "device/prelude/plain_vectors.h"
// The coordinates need the vector types.
#include "device/math/support.h"
#include "device/prelude/amdgcn.h"
#include "device/ptx/definition.h"

template <class T, int kCount>
using Vector = T __attribute__((ext_vector_type(kCount)));

using i16 = short;
using i32 = int;
using i64 = long long;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using f16 = _Float16;
using f32 = float;
using f64 = double;
using b16 = u16;
using b32 = u32;
using b64 = u64;
using b96 = Vector<u32, 4>;  // The last word is unused.
using b128 = Vector<u32, 4>;
using b256 = Vector<u32, 8>;
using b512 = Vector<u32, 16>;

// op_sel, op_sel_hi, neg_lo and neg_hi have made the halves of these.
using i16x2 = Vector<i16, 2>;
using u16x2 = Vector<u16, 2>;
using f16x2 = Vector<f16, 2>;
using f32x2 = Vector<f32, 2>;
// A float or either half of a register, as op_sel_hi and op_sel say.
using mixed = float;

// This lane's bit of a scalar register. If all are left out, they are vcc.
using mask = bool;
// The modifier that has the parameter's name, or 0. `coherent` stands for glc
// and its kin.
using field = int;
using literal = int;        // A constant.
using optional = unsigned;  // A last operand, or 0.
using barrier = int;        // The constant -1, for the block's barrier.

// Addresses. `global` also takes the last operand, a scalar base or `off`.
using lds = char*;
using flat = char*;
using global = char*;
// A lane's index and offset in a buffer, as idxen and offen say.
using place = Vector<u32, 2>;

#define INSTRUCTION(name, ...) \
  DEFINE(__COUNTER__, "gcn." name, "(" #__VA_ARGS__ ")", __VA_ARGS__)
// Another generation's name for an instruction and its variants.
#define ALIAS(name, original) \
  DEFINE(__COUNTER__, "gcn." name, "=" original, ) {}

template <class T>
constexpr u32 kBits = 8 * sizeof(T);

template <class T>
HELPER T Least(T a, T b) {
  if constexpr (T(0.5) != 0) {
    return a != a || b < a || (a == b && signbit(f64{b})) ? b : a;
  } else {
    return a < b ? a : b;
  }
}
template <class T>
HELPER T Most(T a, T b) {
  if constexpr (T(0.5) != 0) {
    return a != a || b > a || (a == b && signbit(f64{a})) ? b : a;
  } else {
    return a > b ? a : b;
  }
}

// Wraps, or with `clamps` gives the nearest value of T.
template <class T>
HELPER T Fit(i64 exact, bool clamps) {
  constexpr i64 kLeast = T(-1) < 0 ? -(1ll << (kBits<T> - 1)) : 0;
  return clamps ? Clamp(exact, kLeast, kLeast + (1ll << kBits<T>)-1) : exact;
}

// The position of the first one, from either end, or -1.
template <class T>
HELPER i32 FromTop(T x) {
  return __builtin_clzg(x, -1);
}
template <class T>
HELPER i32 FromBottom(T x) {
  return __builtin_ctzg(x, -1);
}

#endif  // GPURTC_DEVICE_GCN_INSTRUCTION_H_
