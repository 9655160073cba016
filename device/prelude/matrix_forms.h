// How the operation gpurtc.matrix.multiply is told what to multiply. Device
// code and the compiler both read this, and stored images hold its numbers.
//
// The threads of a group compute D = A * transpose(B) + C. A has M rows and B
// has N, both of K columns; C and D have M rows of N. Each thread holds some
// *values* of each matrix, packed into its registers from the low bits up.
//
// A *layout* says which. Every bit of an element's row, of its column, and of
// its batch (for instructions that do several products at once) is one bit of
// the thread's number or of the value's. The layout lists those, lowest first,
// in four bits each. Where A or B leaves a bit out, the elements are repeated,
// and the copy in which that bit is 0 is read.
#ifndef GPURTC_DEVICE_PRELUDE_MATRIX_FORMS_H_
#define GPURTC_DEVICE_PRELUDE_MATRIX_FORMS_H_

namespace __gpurtc {
namespace matrices {

enum element {
  f64,
  f32,
  tf32,  // A float whose low 13 bits are ignored.
  f16,
  bf16,
  e4m3,
  e5m2,
  e4m3_fnuz,
  e5m2_fnuz,
  s32,
  s8,
  u8,
  s4,
  u4,
  // 32 bits along K. The product of two counts the ones in their `and`, `xor`.
  and_bits,
  xor_bits,
  element_count
};

// The bits of the thread's number, and of the value's.
enum index_bit { t0 = 1, t1, t2, t3, t4, t5, t6, v0, v1, v2, v3, v4, v5, v6 };

// Where the parts of the two kinds of argument start, in bits.
enum { element_field = 6, saturation_shift = 4 * element_field };
enum { columns_shift = 20, batches_shift = 48 };

}  // namespace matrices
}  // namespace __gpurtc

// The macros' users open that namespace.

// With `saturates`, an integer sum is clamped instead of wrapping.
#define __GPURTC_ELEMENTS(d, a, b, c, saturates)           \
  ((d) | (a) << element_field | (b) << 2 * element_field | \
   (c) << 3 * element_field | (saturates) << saturation_shift)

#define __GPURTC_BITS(...) __GPURTC_SEVEN_BITS(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define __GPURTC_SEVEN_BITS(a, b, c, d, e, f, g, ...)                     \
  (0ull | (a) | (b) << 4 | (c) << 8 | (d) << 12 | (e) << 16 | (f) << 20 | \
   (g) << 24)
// `count` consecutive bits, to follow `at` others in a list.
#define __GPURTC_RUN(at, first, count)                                     \
  (((0x6543210ull + 0x1111111ull * (first)) & ((1ull << 4 * (count)) - 1)) \
   << 4 * (at))

#define __GPURTC_LAYOUT(rows, columns) ((rows) | (columns) << columns_shift)
#define __GPURTC_BATCHES(bits) ((bits) << batches_shift)

#define __GPURTC_LOG2(x)                                              \
  (((x) >= 2) + ((x) >= 4) + ((x) >= 8) + ((x) >= 16) + ((x) >= 32) + \
   ((x) >= 64))

// NVIDIA's layouts, which the PPU shares in part. Four neighbouring threads
// share a row, and take turns at registers along it, so one register of each
// thread makes a tile of 8 rows. The arguments are logarithms: a register has
// 2^packed values; the registers go down 2^early tiles, then along 2^steps,
// then down 2^late.
#define __GPURTC_TILED_FACTOR(packed, early, steps, late)                     \
  __GPURTC_LAYOUT(                                                            \
      __GPURTC_BITS(t2, t3, t4) | __GPURTC_RUN(3, v0 + (packed), early) |     \
          __GPURTC_RUN(3 + (early), v0 + (packed) + (early) + (steps), late), \
      __GPURTC_RUN(0, v0, packed) | __GPURTC_RUN(packed, t0, 2) |             \
          __GPURTC_RUN((packed) + 2, v0 + (packed) + (early), steps))
// These take counts.
#define __GPURTC_TILED_A(m, k, per_register)                    \
  __GPURTC_TILED_FACTOR(__GPURTC_LOG2(per_register), (m) >= 16, \
                        __GPURTC_LOG2((k) / (per_register) / 4), (m) >= 32)
#define __GPURTC_TILED_B(n, k, per_register)                     \
  __GPURTC_TILED_FACTOR(__GPURTC_LOG2(per_register), 0,          \
                        __GPURTC_LOG2((k) / (per_register) / 4), \
                        __GPURTC_LOG2((n) / 8))
// A thread has two neighbours in each tile of 8 by 8. Tiles go down first.
#define __GPURTC_TILED_SUM(m, n)                                               \
  __GPURTC_LAYOUT(                                                             \
      __GPURTC_BITS(t2, t3, t4) | __GPURTC_RUN(3, v1, __GPURTC_LOG2((m) / 8)), \
      __GPURTC_BITS(v0, t0, t1) | __GPURTC_RUN(3, v1 + __GPURTC_LOG2((m) / 8), \
                                               __GPURTC_LOG2((n) / 8)))

#endif  // GPURTC_DEVICE_PRELUDE_MATRIX_FORMS_H_
