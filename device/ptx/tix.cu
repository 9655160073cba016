// What PPU's TIX has and PTX lacks. Its dialect respells these to begin with
// "tix ", which no PTX can.
#include "device/ptx/lanes.h"

INSTRUCTION("tix cvta.to.u32", "", u32& d, u32 a) { d = a; }

INSTRUCTION("tix st.bulk", "", u64* to, u32 size, u32) {
  for (u32 i = 0; i < size / 8; ++i) to[i] = 0;
}

#define REGISTERS(T, name) T name##0, T name##1, T name##2, T name##3

// The unit that copies tensors may lay out a swizzled cube as it likes, since
// only ldmatrix.swzl reads one. Here, each slice of 32 bytes of all the pixels
// follows the last, which takes the documented room.

constexpr int kSlice = 32;

HELPER int SwizzledOffset(int pixels, int pixel, int byte) {
  return (byte / kSlice * ((pixels + 7) & ~7) + pixel) * kSlice + byte % kSlice;
}

struct Extent {
  int h, w, c;
};

template <bool kSwizzles, class T>
HELPER void CopyCube(T* to, const T* from, Extent tensor, Extent start,
                     Extent cube, int batches) {
  const __gpurtc::in_region copy(__gpurtc::copy_region);
  constexpr int kPerSlice = kSlice / sizeof(T);
  const int pixels = batches * cube.h * cube.w;
  const int channels =
      kSwizzles ? (cube.c + kPerSlice - 1) / kPerSlice * kPerSlice : cube.c;
  for (int pixel = 0; pixel < pixels; ++pixel) {
    const s64 batch = pixel / (cube.h * cube.w);
    const u32 h = start.h + pixel / cube.w % cube.h,
              w = start.w + pixel % cube.w;
    const T* source = from + ((batch * tensor.h + h) * tensor.w + w) * tensor.c;
    for (int i = 0; i < channels; ++i) {
      const u32 c = start.c + i;
      const bool is_inside =
          i < cube.c && h < tensor.h && w < tensor.w && c < tensor.c;
      to[kSwizzles ? SwizzledOffset(pixels, pixel, i * sizeof(T)) / sizeof(T)
                   : pixel * channels + i] = is_inside ? source[c] : 0;
    }
  }
}
#define COPY_CUBE(mode, swizzles, T)                                       \
  INSTRUCTION("tix aiu.bulk.tensor" mode "." #T, "", T* to, const T* from, \
              s32 h, s32 w, s32 c, s32 start_h, s32 start_w, s32 start_c,  \
              s32 cube_h, s32 cube_w, s32 cube_c, s32 cube_n) {            \
    CopyCube<swizzles>(to, from, {h, w, c}, {start_h, start_w, start_c},   \
                       {cube_h, cube_w, cube_c}, cube_n);                  \
  }
#define COPY_CUBES(T) COPY_CUBE(".swzl", true, T) COPY_CUBE(".linear", false, T)
COPY_CUBES(b8)
COPY_CUBES(b16)
COPY_CUBES(b32)

// Each loads 16 rows of 16 halves. `second` and `third` are where the upper
// right and lower left quarters go.
#define LOAD_SQUARE(shape, accepts, second, third)                            \
  INSTRUCTION("tix tc01.ldmatrix." shape ".b16", accepts, REGISTERS(u32&, d), \
              u16* row) {                                                     \
    MoveMatrices<false>(modifiers, row, d0, second, third, d3);               \
  }                                                                           \
  INSTRUCTION("tix tc01.ldmatrix.swzl." shape ".b16", accepts,                \
              REGISTERS(u32&, d), u16* cube, s32 start_h, s32 start_w,        \
              s32 cube_h, s32 cube_w, s32 cube_n, s32 byte) {                 \
    const int pixel =                                                         \
        start_h * cube_w + start_w + Lane() / 16 * 8 + Lane() % 8;            \
    const int offset = SwizzledOffset(cube_n * cube_h * cube_w, pixel,        \
                                      byte + Lane() / 8 % 2 * 16);            \
    MoveMatrices<false>(modifiers, cube + offset / 2, d0, second, third, d3); \
  }
LOAD_SQUARE("m8n8.x4", "", d1, d2)
LOAD_SQUARE("m16n16.x1", "trans", d2, d1)

// Loads B for a product of bytes. Each lane has the address of one row along K.
INSTRUCTION("tix tc01.ldmatrix.m16n16.x2.diagswap.b8", "trans",
            REGISTERS(u32&, d), u8* row) {
  u32 words[4] = {};
  const __gpurtc::in_matrix_access access(widen(~0u));
#pragma unroll
  for (u32 i = 0; i < 8; ++i) {
    const auto* source = reinterpret_cast<const u8*>(
        From(i / 4 * 16 + Lane() % 4 * 4 + i % 4, reinterpret_cast<u64>(row)));
    words[i / 4] |= u32{source[Lane() / 4]} << i % 4 * 8;
    words[2 + i / 4] |= u32{source[8 + Lane() / 4]} << i % 4 * 8;
  }
  d0 = words[0], d1 = words[1], d2 = words[2], d3 = words[3];
}
