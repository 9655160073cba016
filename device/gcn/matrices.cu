// Matrix instructions, as the built-ins that stand for them.
#include "device/gcn/instruction.h"
// The built-ins need the prelude above.
#include "device/prelude/amdgcn_matrices.h"

// Converts to whichever type of that size a built-in takes.
template <class Bits>
struct Registers {
  template <class T>
  __device__ operator T() const {
    return __builtin_bit_cast(T, bits);
  }

  Bits bits;
};

#define PRODUCT(name, builtin, Factor, Sums, ...)                            \
  INSTRUCTION(name, Sums& d, Factor a, Factor b, Sums c) {                   \
    d = __builtin_bit_cast(                                                  \
        Sums,                                                                \
        __builtin_##builtin(Registers<Factor>{a}, Registers<Factor>{b},      \
                            Registers<Sums>{c} __VA_OPT__(, ) __VA_ARGS__)); \
  }

#define MFMA(name, Factor, Sums) \
  PRODUCT("v_mfma_" #name, amdgcn_mfma_##name, Factor, Sums, 0, 0, 0)
// From gfx940 on, the name has another form as well.
#define OLD_MFMA(name, later, Factor, Sums) \
  MFMA(name, Factor, Sums) ALIAS("v_mfma_" later, "v_mfma_" #name)
OLD_MFMA(f32_16x16x4f32, "f32_16x16x4_f32", b32, b128)
OLD_MFMA(f32_32x32x2f32, "f32_32x32x2_f32", b32, b512)
OLD_MFMA(f32_4x4x1f32, "f32_4x4x1_16b_f32", b32, b128)
OLD_MFMA(f32_16x16x1f32, "f32_16x16x1_4b_f32", b32, b512)
OLD_MFMA(f32_16x16x16f16, "f32_16x16x16_f16", b64, b128)
OLD_MFMA(f32_32x32x8f16, "f32_32x32x8_f16", b64, b512)
OLD_MFMA(f32_4x4x4f16, "f32_4x4x4_16b_f16", b64, b128)
OLD_MFMA(f32_16x16x16bf16_1k, "f32_16x16x16_bf16", b64, b128)
OLD_MFMA(f32_32x32x8bf16_1k, "f32_32x32x8_bf16", b64, b512)
OLD_MFMA(f32_4x4x4bf16_1k, "f32_4x4x4_16b_bf16", b64, b128)
OLD_MFMA(f64_16x16x4f64, "f64_16x16x4_f64", b64, b256)
MFMA(i32_16x16x16i8, b32, b128)
MFMA(i32_32x32x8i8, b32, b512)
MFMA(i32_16x16x32_i8, b64, b128)
MFMA(i32_32x32x16_i8, b64, b512)
MFMA(f32_16x16x32_fp8_fp8, b64, b128)
MFMA(f32_32x32x16_fp8_fp8, b64, b512)
MFMA(f32_16x16x32_bf8_bf8, b64, b128)
MFMA(f32_32x32x16_bf8_bf8, b64, b512)
MFMA(f32_16x16x32_f16, b128, b128)
MFMA(f32_32x32x16_f16, b128, b512)
MFMA(f32_16x16x32_bf16, b128, b128)
MFMA(f32_32x32x16_bf16, b128, b512)

#define MMAC(name, Factor) \
  PRODUCT("v_mmac_" #name, hcu_mmac_##name, Factor, b128)
// Public kernels write vstep:0, and nothing says what other values do.
INSTRUCTION("v_mmac_16x16x4_f32", b128& d, f32 a, f32 b, b128 c, field vstep) {
  d = __builtin_bit_cast(
      b128, __builtin_hcu_mmac_16x16x4_f32(a, b, Registers<b128>{c}));
}
MMAC(16x16x8_f32, b64)
MMAC(f32_16x16x8_tf32, b64)
MMAC(f32_16x16x16_f16, b64)
MMAC(f32_16x16x16_bf16, b64)
MMAC(i32_16x16x32_i8, b64)
MMAC(i32_16x16x32_u8, b64)
