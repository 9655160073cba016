// How PTX instructions are defined, as device code.
//
// An instruction is a function named by its opcode, other words and types:
// "mul.wide.u32". A type *32 is both s32 and u32, and a suffix such as /3 keeps
// the definition to that many operands. Its parameters are the modifiers, which
// are constant and fold away, its results as references, and its inputs. Vector
// operands are spread out, and addresses are pointers. The definition lists the
// modifiers that it accepts, and these traits:
//   carry      the carry flag is the first reference
//   reads      ... and an earlier instruction must have set it
//   extends    results are extended, to fit a wider register
//   fuses      with no rounding modifier, a product and a sum may be fused
//   optional   the last input may be left out, and then has all bits set
//
// A name with a space in it is for the reader's own use.
#ifndef GPURTC_DEVICE_PTX_INSTRUCTION_H_
#define GPURTC_DEVICE_PTX_INSTRUCTION_H_

#include "device/prelude/plain_vectors.h"
// The coordinates need the vector types.
#include "device/math/support.h"
#include "device/prelude/coordinates.h"
#include "device/prelude/cuda_warp.h"
#include "device/ptx/definition.h"
#include "device/ptx/modifiers.h"

using s8 = signed char;
using s16 = short;
using s32 = int;
using s64 = long long;
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using b8 = u8;
using b16 = u16;
using b32 = u32;
using b64 = u64;
using f16 = u16;
using bf16 = u16;
using f32 = float;
using f64 = double;
using pred = bool;

using Modifiers = u64;
#define HAS(name)                                                         \
  ((modifiers >> static_cast<int>(gpurtc::ptx::ModifierIndex::k_##name) & \
    1) != 0)

#define INSTRUCTION(name, accepts, ...)          \
  DEFINE(__COUNTER__, "ptx." name, "- " accepts, \
         Modifiers modifiers __VA_OPT__(, ) __VA_ARGS__)
#define SPECIAL_REGISTER(Type, name, ...) \
  INSTRUCTION("register " name, "", Type& d) { d = __VA_ARGS__; }

#define SIGNED_TYPES(X) X(s16) X(s32) X(s64)
#define UNSIGNED_TYPES(X) X(u16) X(u32) X(u64)
#define INTEGER_TYPES(X) SIGNED_TYPES(X) UNSIGNED_TYPES(X)
#define BIT_TYPES(X) X(b16) X(b32) X(b64)
#define SCALAR_TYPES(X) INTEGER_TYPES(X) BIT_TYPES(X) X(f32) X(f64)

template <class T>
constexpr u32 kBits = 8 * sizeof(T);
template <class T>
constexpr bool kIsSigned = T(-1) < 0;
template <class T>
constexpr T kLargest = ~0ull >> (64 - kBits<T> + kIsSigned<T>);
template <class T>
constexpr T kLeast = ~kLargest<T>;

#define COMPARISONS                                                           \
  "eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan and or xor " \
  "ftz optional"

template <class T>
HELPER bool Compare(Modifiers modifiers, T a, T b) {
  if (a != a || b != b)
    return HAS(equ) || HAS(neu) || HAS(ltu) || HAS(leu) || HAS(gtu) ||
           HAS(geu) || HAS(nan);
  if (HAS(eq) || HAS(equ)) return a == b;
  if (HAS(ne) || HAS(neu)) return a != b;
  if (HAS(lt) || HAS(ltu) || HAS(lo)) return a < b;
  if (HAS(le) || HAS(leu) || HAS(ls)) return a <= b;
  if (HAS(gt) || HAS(gtu) || HAS(hi)) return a > b;
  if (HAS(ge) || HAS(geu) || HAS(hs)) return a >= b;
  return HAS(num);
}

HELPER bool Combine(Modifiers modifiers, bool a, bool b) {
  return HAS(or) ? a || b : HAS(xor) ? a != b : a && b;
}

// setp and set for a type whose operands `value` turns into comparable ones.
#define DEFINE_COMPARISONS(T, Bits, value)                               \
  INSTRUCTION("setp." #T, COMPARISONS, pred& p, pred& q, Bits a, Bits b, \
              pred c) {                                                  \
    const bool holds = Compare(modifiers, value(a), value(b));           \
    p = Combine(modifiers, holds, c);                                    \
    q = Combine(modifiers, !holds, c);                                   \
  }                                                                      \
  DEFINE_SET(u32, ~0u, T, Bits, value)                                   \
  DEFINE_SET(s32, -1, T, Bits, value)                                    \
  DEFINE_SET(f32, 1.0f, T, Bits, value)                                  \
  DEFINE_SET(f16, 0x3c00, T, Bits, value)                                \
  DEFINE_SET(bf16, 0x3f80, T, Bits, value)
#define DEFINE_SET(Result, yes, T, Bits, value)                              \
  INSTRUCTION("set." #Result "." #T, COMPARISONS, Result& d, Bits a, Bits b, \
              pred c) {                                                      \
    d = Combine(modifiers, Compare(modifiers, value(a), value(b)), c) ? yes  \
                                                                      : 0;   \
  }

#endif  // GPURTC_DEVICE_PTX_INSTRUCTION_H_
